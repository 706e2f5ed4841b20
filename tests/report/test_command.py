import os
import sys
import webbrowser

import pytest

from ptxkit.cli import main
from tests.report.pages import Report, with_source
from tests.samples import HEADER, kernel, sample


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "k.ptx").write_text(sample("saxpy"))
    return tmp_path


def test_findings_do_not_fail_the_run(samples):
    assert samples.status == 0
    assert samples.said.endswith("wrote report.html: 11 kernels, 9 findings\n")


def test_the_page_is_the_same_each_time_and_from_several_processes(folder):
    (folder / "other.ptx").write_text(sample("calls"))
    assert Report(folder, ".").html == Report(folder, ".", "-j", 2).html != ""


def test_a_module_with_errors_is_shown_with_them(folder):
    (folder / "k.ptx").write_text(kernel("mov.u32 %r1, 1;\n???;\nret;"))
    report = Report(folder, "k.ptx")
    assert report.status == 1 and "k.ptx has 2 errors: see the page" in report.said
    places = [each["place"]["text"] for each in report.index["modules"][0]["findings"]]
    assert places == ["mov.u32 %r1, 1;", "???;"]


def test_a_file_that_cannot_be_read_is_named_in_the_page_of_the_rest(folder):
    report = Report(folder, "gone.ptx", "k.ptx")
    assert report.status == 2 and report.unit("saxpy")
    assert report.index["notices"][0].startswith("not read: gone.ptx")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("gone.ptx", "nothing could be read"),
        ("k.ptx --against gone.ptx", "nothing could be read"),
        ("k.ptx --function nope", "no function matches `nope`"),
        ("k.ptx --source-dir nowhere", "nowhere is not a directory"),
        ("k.ptx --gpu sm_80", "do not go with --no-resources"),
        ("k.ptx --resources --gpu banana", "--gpu: "),
        ("- --against -", "only one of the two builds"),
    ],
)
def test_a_wrong_call_leaves_the_earlier_page(folder, words, message):
    (folder / "report.html").write_text("earlier")
    report = Report(folder, *words.split())
    assert (report.status, report.html) == (2, "earlier") and message in report.said


@pytest.mark.parametrize(
    ("output", "message"),
    [
        ("k.ptx", "this is an input"),
        ("k.cu", "this is source code"),
        ("k.cuh", "this is source code"),
        ("", "-o needs a path"),
        (".", "this is a directory"),
        ("gone/report.html", "its directory does not exist"),
    ],
)
def test_it_is_not_written_over_what_it_read(folder, output, message):
    files = {"k.ptx": with_source("k.cu", 1), "k.cu": "int a;\n", "k.cuh": "int b;\n"}
    for name, text in files.items():
        (folder / name).write_text(text)
    report = Report(folder, "k.ptx", output=output)
    assert report.status == 2 and message in report.said
    assert {each.name: each.read_text() for each in folder.iterdir()} == files


def test_a_full_disk_leaves_the_earlier_page_and_no_other_file(folder, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    (folder / "report.html").write_text("earlier")
    monkeypatch.setattr(os, "fsync", fail)
    report = Report(folder, "k.ptx")
    assert (report.status, report.html) == (2, "earlier")
    assert "report.html: no space left" in report.said.lower()
    assert sorted(os.listdir(folder)) == ["k.ptx", "report.html"]


def test_it_can_go_to_stdout(folder, capsys):
    assert main(["report", str(folder / "k.ptx"), "--no-resources", "-o", "-"]) == 0
    printed = capsys.readouterr().out
    assert printed.startswith("<!doctype html>") and printed.endswith("</html>\n")


def test_open_hands_the_page_to_a_browser(folder, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    report = Report(folder, "k.ptx", "--open")
    assert opened == [report.path.resolve().as_uri()]
    assert f"no browser could be started: open {opened[0]}" in report.said


def test_without_graphviz_the_page_says_how_to_get_it(folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    monkeypatch.setenv("PATH", "")
    report = Report(folder, "k.ptx")
    assert report.status == 0 and "ptxkit[graphs]" in report.said
    assert "ptxkit[graphs]" in report.unit("saxpy")["part"]["flow"]


def test_progress_counts_the_functions(folder, monkeypatch):
    steps = []
    monkeypatch.setattr("ptxkit.cli.progress.say", steps.append)
    (folder / "k.ptx").write_text(HEADER + ".entry a() { ret; } .func b() { ret; }")
    Report(folder, "k.ptx")
    assert steps == ["1 of 2 functions", "2 of 2 functions"]
