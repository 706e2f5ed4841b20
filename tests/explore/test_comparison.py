import random
import re

import pytest

import ptxkit
from ptxkit import edit
from ptxkit.explore import diff
from ptxkit.explore.compare.alignment import align
from tests.samples import each_sample, kernel, sample


def changes(old, new):
    differences = diff(ptxkit.parse(old), ptxkit.parse(new))
    found = [change for each in differences for hunk in each.hunks for change in hunk]
    return [f"-{a}" if a else f"+{b}" for a, b in found if not (a and b)]


def renumbered(text):
    return str(edit.rename_canonically(ptxkit.parse(text)))


@each_sample
def test_numbering_layout_comments_and_debug_lines_do_not_show(text):
    module = edit.rename_canonically(edit.strip_debug(ptxkit.parse(text)))
    assert changes(text, "// today\n" + ptxkit.format(module)) == []


@pytest.mark.parametrize("name", ["reduce", "matmul"])
def test_an_inserted_instruction_is_one_line_wherever_it_is(name):
    text = sample(name)
    computing = [i for i in ptxkit.parse(text).instructions() if i.opcode in ("add", "mov", "ld")]
    for inst in random.Random(1).sample(computing, 6):
        longer = f"{text[: inst.span.start]}{inst}\n{text[inst.span.start :]}"
        assert [change[0] for change in changes(text, renumbered(longer))] == ["+"]


@pytest.mark.parametrize("inserted", ["add.s32 %r99, %r9, %r0;", "add.s32 %r3, %r9, %r7;"])
def test_an_insertion_into_a_run_of_like_lines(inserted):
    lines = [".reg .b32 %r<100>;", *(f"add.s32 %r{n + 1}, %r{n}, %r0;" for n in range(30))]
    longer = renumbered(kernel("\n".join([*lines[:10], inserted, *lines[10:]])))
    assert len(changes(kernel("\n".join(lines)), longer)) == 1


BASE = kernel(
    ".reg .pred %p; .reg .b32 %r<4>; .local .b8 depot[8];\nmov.u32 %r1, %tid.x; mov.u32 %r2, 7;\n"
    "one: sub.s32 %r3, %r1, %r2;\ntwo: @%p st.global.u32 [table+4], %r3;\n@%p bra one; bra two;"
).replace(".entry", ".global .u32 table[2] = {1, 2};\n.entry")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("%r1, %r2;", "%r2, %r1;"),
        (", 7;", ", 8;"),
        ("{1, 2}", "{1, 3}"),
        ("@%p st", "st"),
        ("@%p st", "@!%p st"),
        ("table+4", "table+0"),
        ("%tid.x", "%tid.y"),
        ("one; bra two", "two; bra one"),
        ("depot[8]", "depot[16]"),
        (".b32 %r<4>", ".b64 %r<4>"),
        ("k()", "k(.param .u32 n)"),
        ("k()", "k() .maxntid 32"),
        ("sm_90", "sm_80"),
    ],
)
def test_any_change_of_meaning_shows(old, new):
    assert changes(BASE, BASE.replace(old, new))


def test_an_unsigned_literal_changes_an_expression():
    assert changes(*(kernel(f"bar.sync (-{one}) >> 63;") for one in ("1", "1U")))


@pytest.mark.parametrize(
    ("old", "new", "notes"),
    [
        (".reg .b32 v;", ".reg .b64 v;", ["v is .reg .b32", "v is .reg .b64"]),
        (".local .u32 g;", "", ["g is .local .u32", "g is not local"]),
        (
            ".reg .b32 a;",
            "",
            ["this a, of line 11, has no new counterpart", "a is the old a of line 6"],
        ),
        ("L:\nbrkpt;\nexit;", "brkpt;\nexit;\nL:", ["moved to line 15", "moved from line 13"]),
    ],
)
def test_lines_that_read_alike_say_why_they_differ(old, new, notes):
    text = kernel(
        ".reg .b32 a, b;\n.reg .b32 v;\n.local .u32 g;\nadd.u32 a, a, b; ld.global.u8 v, [0];\n"
        "st.u32 [g], b;\n{ .reg .b32 a;\nmov.u32 a, 1; }\nL:\nbrkpt;\nexit;\nbra L;"
    )
    (difference,) = diff(ptxkit.parse(text), ptxkit.parse(text.replace(old, new)))
    assert list(difference.notes.values()) == notes


def test_spellings_and_local_names_do_not_show():
    respelled = BASE.replace(", 7;", ", 0x7;").replace("st.global.u32", "st.u32.global")
    assert changes(BASE, re.sub(r"\b(one|depot)\b", r"\g<1>9", respelled)) == []


def test_added_and_removed_functions_and_the_mix():
    old, new = (ptxkit.parse(kernel("ret;").replace("k()", f"{name}()")) for name in "ab")
    found = [(each.function, each.status, each.mix) for each in diff(old, new)]
    assert found == [("a", "removed", {"ret": -1}), ("b", "added", {"ret": 1})]


@pytest.mark.parametrize("kinds", [2, 50, 5000])
def test_alignment_keeps_nearly_all_that_is_unchanged(kinds):
    rng = random.Random(kinds)
    old = [rng.randrange(kinds) for _ in range(3000)]
    new = [each for each in old if rng.random() > 0.01]
    pairs = align(old, new)
    assert all(old[i] == new[j] for i, j in pairs)
    assert all(a < c and b < d for (a, b), (c, d) in zip(pairs, pairs[1:], strict=False))  # noqa: RUF007
    assert len(pairs) > 0.98 * len(new)


@pytest.mark.parametrize(
    "declared", ["k(.param .u32 a, .param .u32 {})", "k() {{ .local .u32 a, {}; }} .entry j()"]
)
def test_a_repeated_name_is_a_change(declared):
    once, twice = (kernel("ret;").replace("k()", declared.format(name)) for name in "ba")
    assert changes(once, twice) and changes(twice, once)
    assert changes(twice, "// today\n" + twice.replace("ret;", " ret;")) == []


@pytest.mark.parametrize("period", [1, 3])
def test_alignment_of_repetitive_code_misses_only_the_changes(period):
    old = [n % period for n in range(7000)]
    new = [item if n % 7 else -1 for n, item in enumerate(old)]
    assert len(align(old, new)) == 6000
