"""The fast path's stencils and folded debug data give what the general parser gives."""

import copy
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ptxkit
from ptxkit import edit
from ptxkit.nodes import debug
from ptxkit.source import Source
from ptxkit.syntax import statements, stencils
from ptxkit.syntax.statements import ModuleReader
from tests.samples import kernel, sample
from tools.fuzz.invariants import check_text

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)

NUMBERS = st.sampled_from(
    [
        *map(str, (0, 1, 8, 10, 16, 32, 64, 100, 255, 256, 70000, -1)),
        "00",
        "08",
        "0x1",
        "1x1",
        "0x100",
    ]
)
GAPS = st.sampled_from(["\n", "\n\t", "\r\n", " ", "", " // 9; é\n", "\n\n// c\n", " /* c */\n"])
CODE = [
    "add.s# %r#, %r#, #;",
    "@!p ld.global.v2.b# {%r#, q}, [%rd#+#];",
    "mov.f32 %f#, #f3F8000#;",
    "call.uni (r#), \nf, \n(\np#, \np#\n);",
    "call.uni \n\tf, \n\t(\n\t);",
    "call f, (a#,);",
    "mov.b64 {a#, }, %rd#;",
    "L#:",
    ".branchtargets L#;",
    ".loc # # #",
    ", function_name s#, inlined_at # # #",
    ".loc 1 2 #, function_name s#, inlined_at 1 # 3",
    ".reg .b# %t<#>;",
    "{",
    "}",
]
DATA = [".b8 #", ".b8 #,#, #", ".b# #", ".b# L#", ".b32 WARP_SZ", ".b64 %tid", "L#:", "+#", ", #"]


@st.composite
def lines(draw, patterns):
    """A few patterns, each several times with other numbers."""
    chosen = st.sampled_from(draw(st.lists(st.sampled_from(patterns), min_size=1, max_size=3)))
    text = "".join(draw(st.lists(st.tuples(chosen, GAPS).map("".join), max_size=8)))
    first, *rest = text.split("#")
    return first + "".join(draw(NUMBERS) + each for each in rest)


def section(text):
    return f"{kernel('ret;')}.section .debug_info\n{{\n{text}}}\n"


def verdicts(module, **header):
    return [(each, repr(each.node)) for each in ptxkit.check(module, **header)]


@seeded
@given(lines(CODE))
def test_lines_that_differ_in_their_numbers(text):
    check_text(kernel(text))


@pytest.mark.parametrize(
    ("sound", "faulty"),
    [("18", "08"), ("0x1", "1x1"), ("0f3F800000", "1f3F800000"), ("1" * 19, "9" * 20)],
)
def test_a_sound_line_does_not_excuse_one_that_looks_like_it(sound, faulty):
    text = kernel(f"\nmov.b32 %r1, {sound};\nmov.b32 %r1, {faulty};\n")
    assert len(ptxkit.parse(text, tolerant=True).diagnostics) == 1


@pytest.mark.parametrize("size", [1, 7, 50])
def test_a_line_may_cross_the_end_of_the_window(size, monkeypatch):
    monkeypatch.setattr(stencils, "_WINDOW", size)
    check_text(sample("saxpy"))


def test_what_compilers_write_needs_no_tokens(monkeypatch):
    monkeypatch.delattr(statements, "read_instruction")
    code = "@!p not.b32 %r1, %r1; ret;\ncall.uni (r), \nf, \n(\na, \nb\n);\ncall \ng, \n(\n);"
    assert len([*ptxkit.parse(kernel(code)).instructions()]) == 4


@seeded
@given(lines(DATA))
def test_folded_data(text):
    text = section(text)
    general = ModuleReader(Source(text, "<text>"), fast=False).module()
    for header in ({}, {"ptx_version": "2.3", "target": "sm_20"}):
        assert verdicts(ptxkit.parse(text, tolerant=True), **header) == verdicts(general, **header)
    stripped = edit.strip_debug(ptxkit.parse(text, tolerant=True))
    assert str(stripped) == str(edit.strip_debug(general))
    check_text(text)


def test_data_stays_folded_until_it_is_asked_for(monkeypatch):
    text = section(".b8 1,2\n" * 2500 + "L:\n.b64 kept\n").replace("ret;", "kept: other: ret;")
    module = ptxkit.parse(text)
    with monkeypatch.context() as patch:
        patch.delattr(debug, "unfolded")
        assert str(module) == text
        assert ptxkit.format(module).count("\n    .b8 1, 2") == 2500
        assert not ptxkit.check(module)
        stripped = str(edit.strip_debug(module))
        assert "kept" not in stripped and "other" in stripped
    assert [type(each) for each in module.directives[-1].body][-3:] == [
        ptxkit.Data,
        ptxkit.Label,
        ptxkit.Data,
    ]


@pytest.mark.parametrize(
    "copied", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_copy_of_folded_data_unfolds(copied):
    original = ptxkit.parse(section(".b8 1\n.b8 2\n")).directives[-1]
    body = copied(original).body
    assert [(str(each), each.span) for each in body] == [(str(x), x.span) for x in original.body]
    assert len(body) == 2


def test_a_label_is_the_same_node_before_and_after_unfolding():
    module = ptxkit.parse(section(".b8 1\nL:\n.b8 2\n"))
    symbol = ptxkit.analysis.SymbolTable(module).in_debug_data("L")
    assert symbol.declaration is module.directives[-1].body[1]
