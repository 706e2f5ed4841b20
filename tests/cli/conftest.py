import io
import sys
from typing import NamedTuple

import pytest

from ptxkit.cli import main
from tests.samples import ROOT


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def ptxkit(capsysbinary, monkeypatch):
    """Runs a command in this process, from the repository's root."""
    monkeypatch.chdir(ROOT)

    def run(*words, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        try:
            status = main([str(word) for word in words])
        except SystemExit as exit:
            status = exit.code
        return Result(
            status, *(each.decode(errors="surrogateescape") for each in capsysbinary.readouterr())
        )

    return run
