import pickle
import random
import re
from itertools import pairwise

import pytest

import ptxkit
from ptxkit import edit
from ptxkit.analysis import SymbolTable
from ptxkit.explore import diff
from ptxkit.explore.compare import alignment
from ptxkit.explore.compare.alignment import align
from ptxkit.explore.compare.correspondence import corresponding_lines
from ptxkit.explore.compare.function_pairs import pair_functions
from ptxkit.explore.compare.listings import function_code, listing_of
from ptxkit.explore.compare.sides import side_by_side
from tests.samples import HEADER, each_sample, kernel, sample


def changes(old, new):
    differences = diff(ptxkit.parse(old), ptxkit.parse(new))
    found = [change for each in differences for hunk in each.hunks for change in hunk]
    return [f"-{a}" if a else f"+{b}" for a, b in found if not (a and b)]


@pytest.fixture
def small_window(monkeypatch):
    """So that short sequences are cut at anchors and by windows, as long ones are."""
    monkeypatch.setattr(alignment, "_WINDOW", 2048)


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
def test_alignment_keeps_nearly_all_that_is_unchanged(kinds, small_window):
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
def test_alignment_of_repetitive_code_misses_only_the_changes(period, small_window):
    old = [n % period for n in range(7000)]
    new = [item if n % 7 else -1 for n, item in enumerate(old)]
    assert len(align(old, new)) == 6000


ODD = kernel(
    ".reg .b32 add, x, %r<9>; .reg .v2 .b32 v; .reg .pred p;\n"
    "add.u32 add, x, %r01; @p add.u32 x, add, %r1; @!p mov.b32 x, v.x; mov.b32 x, %tid.x;\n"
    "mov.b32 x, /* x */ %r2; mov.b32 x, 0x10 % 3; mov.b32 x, %r9; mov.b32 x,\n%r3;\n"
    "{ .reg .b64 x; mov.b64 x, 1; } mov.b64 x, 1; { .reg .b32 g; mov.b32 x, g; } mov.b32 x, g;\n"
    "L: @p bra L; frob x, %r1;"
)


def spelled_out(compared):
    (lines, patterns, _), nodes, symbols = compared
    by_number = {number: pattern for pattern, number in patterns.items()}
    return nodes, [(by_number[first], [symbols[n] for n in rest]) for first, *rest in lines]


def assert_templates_agree(text):
    module, seen = ptxkit.parse(text, tolerant=True), {}
    symbols = SymbolTable(module)
    for function in module.functions:
        quick, plain = (function_code(function, symbols, each) for each in (seen, None))
        assert spelled_out(quick) == spelled_out(plain)
    assert any(seen.values())


@each_sample
def test_templates_agree_with_taking_each_instruction_apart(text):
    assert_templates_agree(text)


def test_templates_agree_on_odd_names_and_comments():
    assert_templates_agree(ODD)


def overloads(*functions):
    entries = (f".entry {name}() {{ {body} }}" for name, body in functions)
    return ptxkit.parse(HEADER + "\n".join(entries))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("_Z4gemmPf", "_Z4gemmPfi"),  # a parameter more
        ("_Z4gemmILi64EEvPf", "_Z4gemmILi128EEvPf"),  # another template argument
        ("gemm", "_Z4gemmPf"),  # no longer extern "C"
        ("_ZN4main4gemmB2v1Ei", "_ZN4main4gemmB2v2Ei"),  # Numba's next compilation
    ],
)
def test_a_new_signature_is_a_change_of_one_function(old, new):
    (found,) = diff(overloads((old, "ret;")), overloads((new, "ret;")))
    assert (found.status, found.old_function, found.function, found.mix) == (
        "changed",
        old,
        new,
        {},
    )


def test_of_several_overloads_the_most_alike_are_paired():
    old = overloads(("_Z1kf", "brkpt; ret;"), ("_Z1kd", "membar.gl; exit;"), ("_Z1ki", "trap;"))
    new = overloads(("_Z1kdi", "membar.gl; exit;"), ("_Z1kfi", "brkpt; ret;"))
    assert [(each.old_function, each.function, each.status) for each in diff(old, new)] == [
        ("_Z1kf", "_Z1kfi", "changed"),
        ("_Z1kd", "_Z1kdi", "changed"),
        ("_Z1ki", "_Z1ki", "removed"),
    ]
    assert [each.function for each in diff(old, new, functions=["_Z1kd"])] == ["_Z1kdi"]


def test_side_by_side_from_listings_that_crossed_a_process():
    def listing(body):
        module = ptxkit.parse(kernel(f".reg .b32 a, b;\n{body}"))
        return pickle.loads(pickle.dumps(listing_of(module.kernels[0], SymbolTable(module))))

    old = listing("mov.b32 a, 1;\nbrkpt;\nnot.b32 a, a;\nadd.u32 a, a, 2;\nret;")
    new = listing("mov.b32 b, 1;\nnot.b32 b, b;\nadd.u32 b, b, 3;\nret;\nexit;")
    assert pair_functions([old], [new]) == [(0, 0)]
    assert side_by_side(old, new)[1:] == [
        (7, 7, "same"),
        (8, None, "removed"),
        (9, 8, "same"),
        (10, 9, "changed"),
        (11, 10, "same"),
        (None, 11, "added"),
    ]
    assert {row.status for row in side_by_side(None, new)} == {"added"}


def test_changes_in_unrolled_runs_do_not_shift_the_rest():
    lanes = range(40)
    runs = [
        [f"ld.global.f32 %a{n}, [{4 * n}];" for n in lanes],
        [f"mul.f32 %b{n}, %a{n}, %a{n};" for n in lanes],
        [f"ex2.approx.f32 %c{n}, %b{n};" for n in lanes],
        [f"add.f32 %d{n}, %c{n}, %a{n};" for n in lanes],
    ]
    old = [".reg .f32 %a<40>, %b<40>, %c<40>, %d<40>;", *(line for run in runs for line in run)]
    dropped = {runs[1][3], runs[1][30], runs[2][11], runs[2][25], runs[3][7], runs[3][19]}
    new = renumbered(kernel("\n".join(line for line in old if line not in dropped)))
    assert sorted(changes(kernel("\n".join(old)), new)) == sorted(f"-{each}" for each in dropped)


@pytest.mark.parametrize("seed", range(20))
def test_lines_match_only_under_one_renaming(seed):
    rng = random.Random(seed)

    def statement():
        operands = ", ".join(f"%r{rng.randrange(12)}" for _ in range(3))
        return f"{rng.choice(['add', 'sub', 'min'])}.s32 {operands};"

    lines = [statement() for _ in range(40)]
    edited = [rng.choice([each] * 6 + ["", statement(), each + statement()]) for each in lines]
    old, new = (kernel(".reg .b32 %r<12>;" + "\n".join(each)) for each in (lines, edited))
    old, new = (
        function_code(each.kernels[0], SymbolTable(each), {})
        for each in map(ptxkit.parse, (old, renumbered(new)))
    )
    pairs = corresponding_lines(old.code, new.code)[1:]
    assert len(pairs) > 10 and all(a < c and b < d for (a, b), (c, d) in pairwise(pairs))
    assert all(old.nodes[i].opcode == new.nodes[j].opcode for i, j in pairs)
    names = {
        pair
        for i, j in pairs
        for pair in zip(old.nodes[i].operands, new.nodes[j].operands, strict=True)
    }
    assert len(names) == len({a for a, _ in names}) == len({b for _, b in names})
