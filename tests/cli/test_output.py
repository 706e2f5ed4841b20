"""No command loses a file, or leaves one behind."""

import os
import shutil
import signal
import subprocess
import sys

import pytest

from ptxkit import check, parse
from ptxkit.cli import workers
from tests.samples import ROOT, kernel, sample

posix = pytest.mark.skipif(os.name != "posix", reason="needs links and signals")
WRITERS = ["extract {} saxpy", "cfg {} saxpy", "ast {}", "calls {}"]
MESSY, TIDY = ".global   .u32 a ;", ".global .u32 a;\n"


@pytest.fixture
def saxpy(tmp_path):
    return shutil.copy(ROOT / "samples" / "saxpy.ptx", tmp_path / "k.ptx")


@posix
@pytest.mark.parametrize("command", WRITERS)
@pytest.mark.parametrize(
    ("read", "written"),
    [("k.ptx", "k.ptx"), ("k.ptx", "soft"), ("soft", "./k.ptx"), ("k.ptx", "hard"), (".", "k.ptx")],
)
def test_an_input_is_not_overwritten(ptxkit, saxpy, tmp_path, command, read, written):
    (tmp_path / "soft").symlink_to(saxpy)
    (tmp_path / "hard").hardlink_to(saxpy)
    words = [tmp_path / read if word == "{}" else word for word in command.split()]
    status, _, err = ptxkit(*words, "-o", f"{tmp_path}/{written}")
    assert (status, "not overwritten" in err) == (2, True)
    assert (tmp_path / written).read_text() == sample("saxpy")


def test_an_earlier_output_is_overwritten(ptxkit, saxpy, tmp_path):
    for _ in range(2):
        assert ptxkit("cfg", tmp_path, "saxpy", "-o", tmp_path / "k.dot").status == 0


def test_the_container_of_a_named_module_is_an_input(ptxkit, tmp_path):
    (path := tmp_path / "list.txt").write_text(f"Fatbin ptx code:\n====\n\n{kernel('ret;')}")
    assert "not overwritten" in ptxkit("extract", f"{path}#1", "k", "-o", path).err


@posix
def test_a_redirected_file_is_an_input(saxpy):
    with open(saxpy) as file:
        command = [sys.executable, "-m", "ptxkit", "ast", "-", "-o", saxpy]
        done = subprocess.run(command, stdin=file, capture_output=True)
    assert (done.returncode, saxpy.read_text()) == (2, sample("saxpy"))


def test_dump_into_the_directory_that_it_reads(ptxkit, saxpy, tmp_path):
    assert ptxkit("dump", tmp_path, "-o", tmp_path).status == 0
    (tmp_path / "a").mkdir()
    (tmp_path / "a" / "k.ptx").write_text(kernel("ret;"))
    status, _, err = ptxkit("dump", tmp_path, "-o", tmp_path)
    assert (status, "not overwritten" in err, saxpy.read_text()) == (2, True, sample("saxpy"))


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_read_only_file_stays_and_the_rest_are_written(ptxkit, tmp_path, jobs):
    for name in "ab":
        (tmp_path / f"{name}.ptx").write_text(MESSY)
    (locked := tmp_path / "a.ptx").chmod(0o444)
    status, _, err = ptxkit("fmt", "--write", "-j", jobs, tmp_path)
    assert (status, err) == (2, f"ptxkit: error: {locked}: the file is read-only\n")
    assert ptxkit("ast", "samples/saxpy.ptx", "-o", locked).status == 2
    assert (locked.read_text(), (tmp_path / "b.ptx").read_text()) == (MESSY, TIDY)


@posix
def test_sigterm_during_a_write_leaves_nothing_behind(tmp_path):
    (path := tmp_path / "k.ptx").write_text(MESSY)
    script = "import os, ptxkit.cli; os.fsync = lambda _: os.kill(os.getpid(), 15)"
    script += "; ptxkit.cli.run_process()"
    done = subprocess.run([sys.executable, "-c", script, "fmt", "--write", path])
    assert (done.returncode, list(tmp_path.iterdir()), path.read_text()) == (143, [path], MESSY)


@posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_workers_end_with_their_parent(name):
    command = [sys.executable, "-um", "ptxkit", "parse", "-j", "2", *[ROOT / "samples"] * 300]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(getattr(signal, name))
        process.communicate(timeout=60)  # the pipe stays open while a worker lives
    assert process.returncode == -getattr(signal, name)


def test_windows_gets_no_more_workers_than_it_can_wait_on(monkeypatch):
    assert workers.worker_count(3, 2) == 2
    monkeypatch.setattr(sys, "platform", "win32")
    assert workers.worker_count(128, 500) == 61


@pytest.mark.parametrize("form", ["\ufeff{}", "{}\0", "\ufeff{}\0\0"])
def test_written_modules_have_no_mark_and_no_nul(ptxkit, tmp_path, form):
    text = form.format(sample("saxpy"))
    assert check(parse(ptxkit("extract", "-", "saxpy", stdin=text).out)) == []
    ptxkit("dump", "-", "-o", tmp_path, stdin=text)
    assert (tmp_path / "stdin.ptx").read_text() == sample("saxpy")


def test_a_baseline_is_not_written_over_an_input(ptxkit, saxpy):
    status, _, err = ptxkit("lint", saxpy, "--write-baseline", saxpy)
    assert (status, "not overwritten" in err, saxpy.read_text()) == (2, True, sample("saxpy"))


def test_a_baseline_is_not_written_over_the_settings(ptxkit, saxpy, tmp_path):
    (settings := tmp_path / "ptxkit.toml").touch()
    status, _, err = ptxkit("lint", saxpy, "--config", settings, "--write-baseline", settings)
    assert (status, "not overwritten" in err, settings.read_text()) == (2, True, "")
