"""The cases are model-written modules with blank lines between, and most leave out the header."""

import re
from pathlib import Path

import pytest

import ptxkit
from ptxkit.enums import Space, Type
from ptxkit.nodes import Declaration, Function, Immediate, Module, Target, Variable, Version
from ptxkit.rules import check
from tools import cuda

HEADER = ".version 9.5\n.target sm_90\n"


def cases(name):
    texts = Path(__file__).with_name(name).read_text("utf-8").split("\n\n")
    return [f"{'' if text.startswith('.version') else HEADER}{text}\n" for text in texts]


REFUSED, ACCEPTED = cases("refused.txt"), cases("accepted.txt")


def found(text, **header):
    problems = check(ptxkit.parse(text, tolerant=True), **header)
    return [(each.code, each.span.line) for each in problems]


@pytest.mark.parametrize("text", REFUSED, ids=range(len(REFUSED)))
def test_one_mistake_gives_one_error_on_its_line(text):
    mark = re.search(r"// error: (\S+)", text)
    assert found(text) == [(mark[1], text.count("\n", 0, mark.start()) + 1)], text


def test_valid_oddities_pass():
    assert [text for text in ACCEPTED if found(text)] == []


@pytest.mark.skipif(not cuda.program("ptxas"), reason="no ptxas wheel for this platform")
def test_ptxas_agrees_with_the_cases():
    def output(text):
        newer = re.search(r"_(90a|1\d\d[af]?)\b", text.replace("_101", "_110"))
        return cuda.ptxas(text, f"-arch=compute_{newer[1] if newer else 90}")[0]

    assert [text for text in REFUSED if output(text) is not None] == []
    assert [text for text in ACCEPTED if output(text) is None] == []


def test_a_tree_from_json_gets_the_same_codes():
    for text in REFUSED:
        module = ptxkit.parse(text, tolerant=True)
        if "// error: syntax" not in text:
            stored = ptxkit.from_json(ptxkit.to_json(module))
            assert [each.code for each in check(stored)] == [each.code for each in check(module)]


def test_built_nodes_are_checked_and_have_no_span():
    variable = Variable("x", Space.GLOBAL, Type.F32, initializer=Immediate(1))
    twice = [Function("k", is_kernel=True, body=[]) for _ in range(2)]
    module = Module([Version("8.0"), Target(["sm_80"]), Declaration([variable]), *twice])
    problems = [(each.code, each.span) for each in check(module)]
    assert problems == [("initializer-type", None), ("duplicate-name", None)]


def test_the_header_can_be_overridden_or_supplied():
    kernel = ".entry k() .explicitcluster {}"
    assert found(HEADER + kernel, target="sm_80") == [("needs-target", 3)]
    assert found(HEADER + kernel, ptx_version="7.0") == [("needs-version", 2)]
    assert found(kernel) == [("missing-header", 1)]
    assert found(kernel, target="sm_90", ptx_version="7.8") == []


@pytest.mark.parametrize("header", [{"target": "sm_55"}, {"ptx_version": "7.9"}, {"target": ""}])
def test_an_unknown_header_is_refused(header):
    with pytest.raises(ValueError, match="is not a"):
        check(Module(), **header)


def test_a_syntax_error_has_no_echo():
    assert found(HEADER + ".global .u33 a;\n.global .u64 p = a;") == [("syntax", 3)]
    assert found(HEADER + ".entry k(.parm .u32 a) {\n.reg .b32 r;\n}") == [("syntax", 3)]
    assert found(".version nine\n.target sm_90\n") == [("syntax", 1)]


def test_a_fault_in_a_long_table_is_reported_once_at_its_place():
    text = HEADER + ".global .u8 t[] = {" + "1, " * 500 + "2.5, " * 500 + "1};"
    (problem,) = check(ptxkit.parse(text))
    assert (problem.code, problem.span.start) == ("initializer-type", text.index("2.5"))


def test_huge_declarations_are_not_expanded():
    body = ".reg .b32 %r<2000000000>;\nt: .branchtargets L<2000000000>;\nL0: ret;"
    text = f"{HEADER}.global .b8 x[1099511627776];\n.entry k() {{\n{body}\n}}"
    assert found(text) == [("undeclared-name", 6)]


def test_a_note_names_the_earlier_declaration():
    (problem,) = check(ptxkit.parse(HEADER + ".global .u32 a;\n.const .u32 a;"))
    assert problem.notes == ("`a` is declared on line 3",)
