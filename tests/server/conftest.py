"""One real server for all the tests of a file: to start one takes over a second."""

import pytest

from tools.editor import Editor


@pytest.fixture(scope="package")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workspace")
    with Editor("--stdio") as editor:
        editor.initialize(folder=folder)
        editor.folder = folder
        yield editor


@pytest.fixture
def editor(running):
    """Whatever a test does, the server writes nothing to stderr."""
    yield running
    for uri in running.texts:
        running.close(uri)
    running.request("workspace/symbol", {"query": ""})  # all that came before has then been sent
    running.texts.clear()
    running.heard.clear()
    assert running.errors() == ""
