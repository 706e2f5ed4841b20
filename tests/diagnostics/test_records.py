import copy
import pickle

import pytest

import ptxkit
from ptxkit import Diagnostic, Severity

HEADER = ".version 9.0\n.target sm_90\n"


def problems(text):
    return ptxkit.check(ptxkit.parse(text, tolerant=True, file="k.ptx"))


def kernel(body):
    return f"{HEADER}.entry k() {{\n.reg .b32 %r<4>, total;\n.reg .b64 %rd<4>;\n{body}\n}}\n"


def test_a_diagnostic_is_still_a_tuple_of_five():
    (rich,) = problems(kernel("mov.b32 totl, 0;"))
    code, severity, message, span, notes = rich
    plain = Diagnostic(code, severity, message, span, notes)
    assert rich.fixes and not plain.fixes
    assert rich == plain == (code, Severity.ERROR, message, span, notes) == Diagnostic._make(rich)
    assert hash(rich) == hash(plain) and rich[0] == "undeclared-name"
    assert tuple(rich._asdict()) == rich._fields == ("code", "severity", "message", "span", "notes")
    assert (plain.function, plain.node, plain.related, plain.details) == (None, None, (), {})
    with pytest.raises(AttributeError):
        rich.fixes = ()
    with pytest.raises((TypeError, ValueError)):
        rich._replace(colour="red")


@pytest.mark.parametrize(
    "copied",
    [copy.copy, copy.deepcopy, lambda d: pickle.loads(pickle.dumps(d)), Diagnostic._replace],
)
def test_copies_keep_what_stands_beside_the_tuple(copied):
    (problem,) = problems(kernel("mov.b32 totl, 0;"))
    other = copied(problem._replace(details={"ways": 2}))
    assert (other, other.fixes, other.details) == (problem, problem.fixes, {"ways": 2})


@pytest.mark.parametrize(
    "text",
    [
        kernel("ad.s32 %r1, %r1, 1;"),
        kernel("st.globl.b32 [%rd1], %r1;"),
        kernel("cp.asinc.commit_group;"),
        kernel("mov.b32 totl, 0;"),
        kernel("mov.b32 %r1, %laneidd;"),
        kernel(".rag .b32 a;"),
        HEADER + "global .b32 a;",
        kernel(".reg .prd a;"),
        kernel('.pragma "no_unroll";'),
        kernel("add.s32 %r1, %r1, 1\nret;"),
        kernel("ret"),
        HEADER + ".global .b32 a\n.global .b32 b;",
        HEADER + ".entry k() .maxntd 4 { ret; }",
        HEADER + ".visible .globl .b32 a;",
        HEADER + ".global .texref image = { widht = 4 };",
        ".version 9.0\n.target sm_90, texmode_unifed\n",
    ],
)
def test_applying_a_fix_mends_the_fault(text):
    (problem,) = problems(text)
    (fix,) = problem.fixes
    assert problems(fix.apply(text)) == []


def test_each_choice_is_a_fix_and_no_guess_is_safe():
    text = kernel("wgmma;")
    (problem,) = problems(text)
    assert "wgmma.fence;" in {fix.apply(text).split("\n")[5] for fix in problem.fixes}
    assert not any(fix.is_safe for fix in problem.fixes)


@pytest.mark.parametrize(
    ("body", "is_safe"),
    [("mov.b32 %r1, 1\nmov.b32 %r2, 2;", True), ("ret", True), ("add.s32 %r1, %r2\n%r3;", False)],
)
def test_a_semicolon_is_safe_unless_a_comma_may_be_meant(body, is_safe):
    assert [fix.is_safe for fix in problems(kernel(body))[0].fixes] == [is_safe]


def test_a_declaration_is_a_related_place():
    (problem,) = problems(kernel("add.s32 %r1, %rd1, 1;"))
    (place,) = problem.related
    assert (place.span.line, place.label) == (5, "`%rd1` is declared on line 5")
    assert problem.render().endswith(
        "6 | add.s32 %r1, %rd1, 1;\n"
        "  |              ^^^^\n"
        "  |\n"
        "5 | .reg .b64 %rd<4>;\n"
        "  |           ------ `%rd1` is declared on line 5\n"
        "  = use a `.b32`, `.u32` or `.s32` register"
    )
