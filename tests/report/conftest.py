import pytest

from tests.report.pages import Report, copy_samples


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    return copy_samples(tmp_path_factory.mktemp("project"))


@pytest.fixture(scope="session")
def samples(project):
    files = [f"samples/{name}.ptx" for name in ("transpose", "reduce", "calls", "matmul")]
    blocks = [f"--block={name}=32,8" for name in ("direct", "tiled", "ordered", "padded")]
    return Report(project, *files, *blocks)
