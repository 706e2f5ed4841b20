import subprocess
import sys

import pytest

from tests.samples import ROOT


@pytest.mark.parametrize(
    ("topic", "expected"),
    [
        ("st", "st.volatile"),
        ("ld.global.nc.v4.f32", "non-coherent"),
        ("%tid.x", "threadIdx"),
        (".reqntid", "#performance-tuning-directives-reqntid"),
        (".shared", "(state space)"),
        (".bf16", "16 bits"),
        ("sm_90a", "runs on no other"),
        (".rn", "nearest"),
        ("unknown-modifier", "Wrong:"),
        ("performance", "bank-conflict"),
    ],
)
def test_each_kind_of_topic(ptxkit, topic, expected):
    status, out, _ = ptxkit("explain", topic)
    assert status == 0 and expected in " ".join(out.split())


def test_no_topic_lists_every_kind(ptxkit):
    listed = set(ptxkit("explain").out.split())
    assert {"cp.async.bulk", "%tid", ".loc", ".const", ".f32", "sm_90a", "syntax"} <= listed


def test_forms_gives_all_that_the_table_says(ptxkit):
    assert "`ptxkit explain --forms ld`" in ptxkit("explain", "ld").out
    assert ".nc needs PTX 3.1" in ptxkit("explain", "--forms", "ld.global.f32").out
    assert ptxkit("explain", "--forms", "%tid").status == 2


@pytest.mark.parametrize(
    ("topic", "hint"),
    [
        ("undeclared-nam", "`undeclared-name`?"),
        ("%laneidd", "`%laneid`?"),
        ("wmma", "wmma.store"),
        ("threadIdx", "see `%tid`"),
        ("WARP_SZ", "see `%laneid`"),
    ],
)
def test_an_unknown_topic_gets_a_hint(ptxkit, topic, hint):
    status, _, err = ptxkit("explain", topic)
    assert status == 2 and err.endswith(f"{hint}\n")


def test_a_pasted_statement_is_explained_by_its_mnemonic(ptxkit):
    assert ptxkit("explain", "\t@!%p1 add.s32 %r1, %r2, 1;").out == ptxkit("explain", "add.s32").out


def test_text_fits_the_terminal(ptxkit, monkeypatch):
    monkeypatch.setenv("COLUMNS", "72")
    before_example = ptxkit("explain", "cp.async.bulk").out.partition("Example:")[0]
    assert max(map(len, before_example.splitlines())) <= 72


def test_control_characters_are_escaped(ptxkit):
    assert "\x1b" not in ptxkit("explain", "ld.\x1b[2J").out


@pytest.mark.parametrize("command", ["parse", "check"])
def test_other_commands_load_none_of_the_reference(command):
    code = f"import sys, ptxkit.cli as c; c.main([{command!r}, 'samples/saxpy.ptx'])"
    code += "; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert "ptxkit.syntax" in done.stdout and "ptxkit.reference" not in done.stdout
