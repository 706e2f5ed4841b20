"""An open file under its project's configuration."""

import gc

import pytest

from ptxkit.analysis import ModuleAnalyses
from ptxkit.cli import main
from ptxkit.ide.buffers import Language, PtxBuffer, Revision
from ptxkit.ide.configuration import Configuration
from ptxkit.ide.document import Document
from ptxkit.ide.linting import Linter
from ptxkit.ide.positions import Lines
from ptxkit.syntax.collector import paused_collector
from tests.ide.module import MODULE
from tests.samples import kernel
from tests.server.texts import SLOW, TILE


def revision(number, text, path=None):
    return Revision(number, number, Lines(text), Configuration.of(path and str(path)))


def lint_codes(text, path):
    linter = Linter(Configuration.of(str(path)))
    found = [step.job.run() for step in linter.steps(Document(text))]
    return [each.code for by_name in found for own in by_name.values() for each in own]


@pytest.mark.parametrize(
    ("identifier", "name", "language"),
    [
        ("ptx", "a.py", Language.PTX),
        ("plaintext", "A.PTX", Language.PTX),
        ("", "a.hpp", Language.CPP),
        ("", "a.py", Language.PYTHON),
        ("markdown", "a.md", None),
    ],
)
def test_the_editors_word_for_a_language_counts_before_the_suffix(identifier, name, language):
    assert Language.of(identifier, name) is language


def test_a_late_request_for_an_old_revision_gets_that_text_and_spoils_no_later_one():
    buffer, old, new = (
        PtxBuffer("a"),
        revision(1, MODULE),
        revision(2, MODULE.replace("add.", "sub.")),
    )
    latest = buffer.parsed(new)
    assert buffer.parsed(old).text == MODULE
    assert buffer.parsed(new) is latest


def test_a_checked_version_is_freed_without_the_collector():
    def analyses():
        return sum(type(each) is ModuleAnalyses for each in gc.get_objects())

    buffer = PtxBuffer("a.ptx")
    with paused_collector:
        buffer.checked(revision(0, MODULE))
        before = analyses()
        for number in range(1, 5):
            buffer.checked(revision(number, MODULE.replace("ret;", "ret;" + " " * number, 1)))
        assert analyses() == before


def test_a_kernels_analyses_outlive_an_edit_of_another_kernel_but_not_of_a_function():
    def analyses(number, text):
        document = buffer.view(revision(number, text), "a thread")
        return document.analyses_of(document.module.kernels[0])

    buffer = PtxBuffer("a")
    kept = analyses(1, MODULE)
    assert analyses(2, text := MODULE.replace("%tid.x", "%tid.y")) is kept
    assert analyses(3, text.replace("add.s32", "sub.s32")) is not kept


def test_shapes_of_block_come_from_the_settings_above_the_file(tmp_path):
    (tmp_path / "pyproject.toml").write_text('[tool.ptxkit]\nblock = { "fi*" = 32 }')
    (path := tmp_path / "build" / "fill.ptx").parent.mkdir()
    assert PtxBuffer("a").view(revision(1, TILE, path), "a thread").block == {"fill": (32, 1, 1)}
    assert lint_codes(TILE, path) == []
    configuration = Configuration.of(str(path))
    assert not configuration.is_outdated()
    (path.parent / "ptxkit.toml").write_text("block = 64")
    assert configuration.is_outdated()
    assert lint_codes(TILE, path) == ["out-of-bounds"]


def test_the_baseline_of_the_command_holds_here_too(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "slow.ptx").write_text(SLOW)
    assert lint_codes(SLOW, path) == ["uncoalesced-access"]
    (tmp_path / "ptxkit.toml").write_text('baseline = "accepted.json"')
    (complaint,) = Configuration.of(str(path)).complaints
    assert complaint == f"{tmp_path / 'accepted.json'}: No such file or directory"
    assert main(["lint", "slow.ptx", "--write-baseline"]) == 0
    assert lint_codes(SLOW, path) == []


def test_a_comment_in_the_users_source_silences_a_warning_of_check(tmp_path):
    text = kernel(".reg .b32 %r;\n.loc 1 1 1\nld.global.u32 %r, [%r];") + '.file 1 "k.cu"\n'
    text = text.replace(".address_size 64\n", "")
    for comment, codes in [
        ("", ["depends-on-options"]),
        ("// ptxkit: ignore[depends-on-options]", []),
    ]:
        (tmp_path / "k.cu").write_text(f"x = *p; {comment}")
        _, problems = PtxBuffer("a").checked(revision(1, text, tmp_path / "k.ptx"))
        assert [each.code for each in problems] == codes
