"""The lints that foretell what ptxas or the driver will do."""

import pytest

import ptxkit
from ptxkit.lints.definition import LINTS, LintRun
from ptxkit.lints.engine import Examination
from tools import cuda

needs_ptxas = pytest.mark.skipif(not cuda.program("ptxas"), reason="no ptxas")


def module(text, target="sm_90a"):
    return f".version 9.0\n.target {target}\n.address_size 64\n{text}"


def found(code, text):
    findings = ptxkit.lint(ptxkit.parse(text), select=[code])
    assert {each.code for each in findings} <= {code}
    return findings


SET = "setmaxnreg.dec.sync.aligned.u32 24;"
SETTLED = ".maxntid 384 .minnctapersm 1"
RECURSIVE = ".global .u32 g; .func f() { .reg .pred p; .reg .b32 r; ld.u32 r, [g];"
RECURSIVE += "setp.eq.u32 p, r, 0; @p call f; st.u32 [g], 1; }"
INDIRECT = ".reg .b64 r; ld.param.u64 r, [a]; t: .callprototype _ (); call r, t;"


@needs_ptxas
@pytest.mark.parametrize(
    ("before", "bounds", "body", "is_ignored"),
    [
        ("", "", SET, True),
        ("", ".reqntid 384", SET, True),
        ("", ".minnctapersm 1", SET, True),
        ("", ".maxntid 384 .minnctapersm 6", SET, True),
        ("", ".maxntid 32 .minnctapersm 40", SET, True),
        (f".func f() {{ {SET} }}", "", "call f;", True),
        (RECURSIVE, SETTLED, f"{SET} call f;", True),
        ("", SETTLED, f"{SET} {INDIRECT}", True),
        ("", SETTLED, SET, False),
        ("", ".reqntid 128, 3 .minnctapersm 5", SET, False),
        ("", ".maxnreg 64", SET, False),
        (f".func f() {{ {SET} }}", SETTLED, "call f;", False),
        (".extern .func free();", SETTLED, f"{SET} call free;", False),
    ],
)
def test_setmaxnreg_is_reported_where_ptxas_ignores_it(before, bounds, body, is_ignored):
    text = module(f"{before} .entry k(.param .u64 a) {bounds} {{ {body} }}")
    assert ("'setmaxnreg' ignored" in cuda.ptxas(text, "-arch=sm_90a")[1]) is is_ignored
    assert len(found("ignored-setmaxnreg", text)) == is_ignored


def test_setmaxnreg_is_ignored_in_a_debug_build():
    text = module(f".entry k() {SETTLED} {{ {SET} }} .section .debug_info {{}}", "sm_90a, debug")
    assert "debug build" in found("ignored-setmaxnreg", text)[0].message


@needs_ptxas
@pytest.mark.parametrize(
    "name",
    [
        *("vprintf", "malloc", "free", "__assertfail", "cudaGraphLaunch", "__cuda_syscall_x"),
        *("cnpGetDevice", "printf", "__nv_sinf", "cudaLaunchDevice", "__cudaCDP2Malloc"),
    ],
)
def test_a_function_is_unresolved_where_ptxas_says_so(name):
    text = module(f".extern .func {name}(); .entry k() {{ call {name}; call {name}; }}")
    is_unresolved = "Unresolved extern function" in cuda.ptxas(text, "-arch=sm_90a")[1]
    assert len(found("unresolved-function", text)) == is_unresolved


def test_a_function_may_be_defined_later_as_an_alias_or_elsewhere():
    later = ".func f(); .entry k() { call f; } .func f() { ret; }"
    alias = ".func g() { ret; } .func f(); .alias f, g; .entry k() { call f; }"
    unused = ".extern .func f(); .entry k() { ret; }"
    assert [found("unresolved-function", module(e)) for e in (later, alias, unused)] == [[]] * 3
    tree = ptxkit.parse(module(".extern .func f(); .entry k() { call f; }"))
    assert Examination(LintRun(tree, None, {"f"}), {"unresolved-function"}).diagnostics == []


def test_opencl_may_pass_shared_memory():
    kernel = ".entry k(.param .u64 .ptr .global a, .param .u64 .ptr .shared b) { ret; }"
    (finding,) = found("shared-pointer-parameter", module(kernel))
    assert finding.details == {"parameter": "b"}
    assert found("shared-pointer-parameter", module(kernel, "sm_90, texmode_independent")) == []


@needs_ptxas
def test_spills_are_those_that_ptxas_reports(monkeypatch):
    monkeypatch.setenv("PATH", "")
    text = module(next(each.wrong for each in LINTS if each.code == "register-spill"))
    (spill,) = found("register-spill", text)
    said = "{spill_stores} bytes spill stores, {spill_loads} bytes spill loads"
    assert said.format(**spill.details) in cuda.ptxas(text, "-v", "-arch=sm_90a")[1]
    assert "registers under `.maxnreg`" in spill.notes[0]


@needs_ptxas
def test_ptxas_runs_unasked_only_where_registers_are_short():
    rule = next(each for each in LINTS if each.code == "register-spill")
    cramped, roomy = (
        Examination(LintRun(ptxkit.parse(module(e)))) for e in (rule.wrong, rule.right)
    )
    assert "register-spill" in {each.code for each in cramped.diagnostics}
    assert roomy.coverage.without_ptxas == ("register-spill",)
