"""A page is passed on, so it must hold no more of the user's files than it says."""

import os
import time

import pytest

from tests.report.pages import ATTACK, Report, hostile, with_source

LINES = "".join(f"int line_{n}_;\n" for n in range(1, 41))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "project").mkdir()
    return tmp_path / "project"


def report_on(folder, path, *words, lines=(10, 30)):
    (folder / "k.ptx").write_text(with_source(path, *lines))
    return Report(folder, "k.ptx", *words)


def embedded(report):
    return [n for n in range(1, 41) if report.holds(f"line_{n}_")]


def test_only_the_lines_referred_to_are_embedded_with_their_context(folder):
    (folder / "k.cu").write_text(LINES)
    report = report_on(folder, "k.cu")
    assert embedded(report) == [8, 9, 10, 11, 12, 28, 29, 30, 31, 32]
    assert report.index["sources"]["embedded"] == [{"path": "k.cu", "lines": 10}]
    assert "the page holds 10 lines of k.cu: --no-source leaves them out" in report.said


def test_a_function_that_is_left_out_brings_no_source(folder):
    (folder / "k.cu").write_text(LINES)
    other = with_source("k.cu", 30, name="other")
    (folder / "k.ptx").write_text(with_source("k.cu", 1) + other[other.index(".entry") :])
    assert embedded(Report(folder, "k.ptx", "--function", "k")) == [1, 2, 3]


def test_no_source_leaves_it_out_of_findings_and_of_the_old_build_too(project, samples):
    path = "samples/transpose.ptx"
    bare = Report(project, path, "--against", path, "--block=32,8", "--no-source", output="no.html")
    assert samples.holds("tile[x][y + i]") and not bare.holds("[y + i]")
    assert bare.index["modules"][0]["findings"][0]["place"]["source"]["line"] == 6
    assert "the page holds" not in bare.said


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_source_that_nvcc_has_put_in_comments_is_source_too(folder, ending):
    text = with_source("gone.cu", 1).replace(".loc", "//my dir/gone.cu:1 int line_1_;\n.loc")
    text = text.replace("ret;", "// step:2 stays\nret;") + "//gone.cu:2 int line_2_;\n"
    (folder / "k.ptx").write_text(text, newline=ending)
    full, bare = Report(folder, "k.ptx"), Report(folder, "k.ptx", "--no-source")
    assert (embedded(full), embedded(bare)) == ([1, 2], [])
    assert "holds 2 lines of source in the comments of k.ptx" in full.said
    assert bare.holds("step:2 stays") and bare.line("k", "mov") == full.line("k", "mov")


@pytest.mark.parametrize(
    ("real", "named", "reason"),
    [
        ("project/.env", ".env", "its name is not that of source code"),
        ("project/key", "link.cu", "its name is not that of source code"),
        ("settings.py", "../settings.py", "it lies outside the project"),
        ("settings.py", "link.cu", "it lies outside the project"),
        ("project/k.cu", "gone.cu", "it was not found"),
    ],
)
def test_a_module_cannot_bring_any_file_it_likes_into_the_page(folder, real, named, reason):
    (folder.parent / real).write_text(LINES)
    (folder / "link.cu").symlink_to(folder.parent / real)
    report = report_on(folder, named)
    assert embedded(report) == []
    assert f"source not shown, as {reason}" in report.said


def test_source_dir_finds_a_file_and_lets_it_in(folder):
    (folder.parent / "k.py").write_text(LINES)
    assert embedded(report_on(folder, "k.py", "--source-dir", "..", lines=[1])) == [1, 2, 3]


@pytest.mark.parametrize(("line", "later", "is_doubted"), [(40, 0, 0), (41, 0, 1), (40, 60, 1)])
def test_a_file_that_is_too_short_or_newer_is_doubted(folder, line, later, is_doubted):
    (folder / "k.cu").write_text(LINES)
    os.utime(folder / "k.cu", (0, time.time() + later))
    heading = report_on(folder, "k.cu", lines=[line]).unit("k")["part"]["source"][0]
    assert heading["has_changed"] == is_doubted


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_source_as_windows_saves_it(folder, encoding):
    (folder / "k.cu").write_text(LINES, encoding, newline="\r\n")
    rows = report_on(folder, "k.cu", lines=[1]).unit("k")["part"]["source"]
    assert [each["text"] for each in rows[1:]] == LINES.split("\n")[:3]


def test_no_text_of_the_input_stands_in_the_html(folder):
    report = hostile(folder)
    assert report.holds(ATTACK)
    assert "<img" not in report.html and report.html.count("alert(1)") == 1
    assert "<title>&lt;img src=x onerror=alert(1)&gt;.ptx - ptxkit report</title>" in report.html
