import sys

from ptxkit.cli import main
from tests.samples import ROOT


def test_closed_streams_are_no_failure(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert main(["info", str(ROOT / "samples" / "saxpy.ptx")]) == 0
    sys.stdout.close()
    sys.stderr.close()
