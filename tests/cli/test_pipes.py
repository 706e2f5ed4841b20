"""A reader that leaves changes neither the status nor the work done."""

import os
import subprocess
import sys

import pytest

from ptxkit.cli import pipes
from tests.samples import kernel

MESSY = ".global   .u32 a ;"


def into_closed_pipe(*words):
    read_end, write_end = os.pipe()
    os.close(read_end)
    command = [sys.executable, "-um", "ptxkit", *words]
    status = subprocess.run(command, stdout=write_end, stderr=write_end).returncode
    os.close(write_end)
    return status


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("check", 1),
        ("check --format github", 1),
        ("parse", 1),
        ("parse -j 2", 1),
        ("fmt", 1),
        ("info", 1),
        ("find ret", 2),
        ("dump", 0),
    ],
)
def test_a_later_failure_still_counts(tmp_path, command, status):
    (tmp_path / "a.ptx").write_text(kernel("ret;"))
    (tmp_path / "b.ptx").write_text(kernel("ret; ]"))
    assert into_closed_pipe(*command.split(), tmp_path) == status


def test_fmt_writes_every_file(tmp_path):
    (tmp_path / "a.ptx").write_text("prose")
    (tmp_path / "b.ptx").write_text(MESSY)
    assert into_closed_pipe("fmt", "--write", tmp_path) == 1
    assert (tmp_path / "b.ptx").read_text() != MESSY


def test_a_long_listing_that_nobody_reads_stops_and_is_no_pass(ptxkit, monkeypatch):
    monkeypatch.setitem(pipes._closed_at, "stdout", float("-inf"))
    assert ptxkit("info", "samples") == (141, "", "")
