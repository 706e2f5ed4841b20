"""Refusals after ptxas's front end, on both sides of each boundary. ptxas confirms every case."""

import pytest

import ptxkit
from ptxkit import Severity
from tools import cuda

OPTIONS = "depends-on-options"
REGISTERS = (
    ".reg .b16 h; .reg .b32 r<140>; .reg .b64 d; .reg .b128 q; .reg .f32 f<130>; .reg .f64 e;"
    ".reg .pred p; .reg .v2 .b32 v;"
)


def entry(body="", directives="", name="k"):
    return f".entry {name}() {directives} {{ {REGISTERS} {body} }}\n"


def func(name, body=""):
    return f".func {name}() {{ {REGISTERS} {body} }}\n"


def shared(name, size, align=4):
    return f".shared .align {align} .b8 {name}[{size}];"


def vector(stem, count):
    return "{" + ", ".join(f"{stem}{each}" for each in range(count)) + "}"


def group(number):
    return f"tcgen05.relinquish_alloc_permit.cta_group::{number}.sync.aligned;"


def dec(count):
    return f"setmaxnreg.dec.sync.aligned.u32 {count};"


WGMMA = (
    f"wgmma.mma_async.sync.aligned.m64n256k16.f32.f16.f16 {vector('f', 128)}, d, d, p, 1, 1, 0, 0;"
)
TENSOR_LOAD = f"tcgen05.ld.sync.aligned.32x32b.x128.b32 {vector('r', 128)}, [r130];"
USES_A = shared("a", 40000) + "st.volatile.shared.u32 [a], 1;"
TWO_USERS = func("g", USES_A) + func("j", USES_A)
SYNCHRONIZE = ".extern .func (.param .b32 s) cudaDeviceSynchronize();"
PAIR = ".func (.reg .b32 a, .reg .b32 b) pair() { ret; }"
GIVES = ".func (.param .b32 out) gives() { ret; }"
LOAD = "ld.param.b32 r1, [got];"
INLINED = ".loc 1 1 1\n.loc 1 2 2, function_name name, inlined_at 1 1 1\n"

CASES = {
    "sm_80": [
        (entry(shared("a", 49152)), None),
        (entry(shared("a", 49153)), "too-much-shared"),
        (entry(shared("a", 1, 1) + shared("b", 49000, 1024)), "too-much-shared"),
        (entry(shared("b", 49000, 1024) + shared("a", 1, 1)), None),
        (entry(shared("a", 40000)) + entry(shared("a", 40000), name="j"), None),
        (shared("b", 40000) + entry(shared("a", 40000)), None),
        (shared("b", 40000) + entry(shared("a", 40000) + "mov.u32 r1, b;"), "too-much-shared"),
        (func("g", shared("a", 60000)) + entry(), None),
        (func("g", shared("a", 40000)) + entry(shared("a", 40000) + "call g;"), "too-much-shared"),
        (func("g", shared("a", 60000)) + entry("mov.u64 d, g;"), "too-much-shared"),
        (TWO_USERS + entry("call g; call j;"), "too-much-shared"),
        (TWO_USERS.replace("\n", " ") + entry("call g; call j;"), None),
        (".const .b8 c[65536];", None),
        (".const .b8 c[65537];", "too-much-constant"),
        (".const .b8 c[40000];" + func("g", ".const .b8 b[40000];"), "too-much-constant"),
        (".const .b8 c[1]; .const .align 256 .b8 b[65300];", OPTIONS),
        (".const .b8 c[1]; .visible .const .align 256 .b8 b[65300];", None),
        (".const .b8 c[40000]; .extern .const .b8 b[40000];", OPTIONS),
        (".extern .const .b8 c[40000]; .visible .const .b8 c[40000];", None),
        (entry("st.global.u32 [r1], 0;"), "narrow-address"),
        (func("unused", "atom.add.u32 r1, [r2], 1;"), "narrow-address"),
        (entry("st.shared.u32 [r1], 0; st.local.u32 [r1], 0; st.global.u32 [h], 0;"), None),
        (entry("cvta.to.shared.u32 r1, r2;"), "narrow-address"),
        (".global .b8 g[4];" + entry("mov.u32 r1, g;"), "narrow-address"),
        (shared("s", 4) + entry("mov.u32 r1, s;"), None),
        (
            entry("cp.async.ca.shared.global [r1], [r2], 4; cp.async.mbarrier.arrive.b64 [r1];"),
            None,
        ),
        (".func g();", "undefined-function"),
        (".func (.param .b64 a) malloc(.param .b64 n);", None),
        (func("g") + ".func other(); .alias other, g;", None),
        (".func g(.reg .pred a) { ret; }" + entry("call g, (p);"), "calling-convention"),
        (".func (.param .s8 a) g() { ret; }" + entry("call (_), g;"), "calling-convention"),
        (".func g(.reg .b16 a, .param .u8 b[2]) { ret; }", None),
        (".func g(.reg .u16 a) { ret; }", OPTIONS),
        (".extern .func g(.reg .u16 a);", None),
        (".extern .func g(.reg .u16 a);" + entry("call g, (1);"), "calling-convention"),
        (entry("s: .callprototype _ (.reg .u16 _); call d, (1), s;"), "calling-convention"),
        (PAIR + ".func g(.reg .u16 a) { ret; }" + entry("call g, (1);"), None),
        (PAIR + func("g", "call g;") + entry("call g;"), "calling-convention"),
        (PAIR + func("g", "call g;") + entry(), None),
        (PAIR + func("g") + entry("mov.u64 d, g;"), "calling-convention"),
        (PAIR + func("g", "s: .callprototype _ (); call d, s;"), "calling-convention"),
        (GIVES + entry(f".param .b32 got; call (got), gives; {LOAD}"), None),
        (GIVES + entry(f".param .b32 got; {LOAD} call (got), gives;"), "calling-convention"),
        (
            GIVES + entry(f".param .b32 got; {{ .param .b32 got; call (got), gives; }} {LOAD}"),
            "calling-convention",
        ),
        (entry(".param .b32 never; st.param.b32 [never], 1;"), None),
        (func("g", f".param .b32 got; {LOAD}"), OPTIONS),
        ('.file 1 "a"\n' + entry(INLINED + "st.global.u32 [d], 1;"), "undefined-label"),
        (entry("copysign.f64 e, e+4, e;"), "unsupported-operand"),
        (entry("vadd.s32.s32.s32 r1, v.y, r2;"), "unsupported-operand"),
        (entry("vmin.s32.s32.s32 r1, r2, r3+4;"), "unsupported-operand"),
        (entry("vadd.s32.s32.s32.add r1, r2.b0, r2, r3+4; discard.global.L2 [h], 128;"), None),
        (entry(".extern .func g();") + ".visible .func g() { ret; }", "conflicting-declaration"),
        (func("g") + entry(".func g();"), "duplicate-name"),
        (entry(".func g(); call g;") + func("g"), None),
    ],
    "sm_89": [(SYNCHRONIZE + entry("call (_), cudaDeviceSynchronize;"), None)],
    "sm_90": [
        (entry(shared("a", 49153)), "too-much-shared"),
        (SYNCHRONIZE + entry(), None),
        (SYNCHRONIZE + func("unused", "call (_), cudaDeviceSynchronize;"), "removed-function"),
        (SYNCHRONIZE + ".global .u64 where = cudaDeviceSynchronize;", "removed-function"),
        (entry("prefetch.tensormap [r1];"), None),
        (entry("atom.cas.b128 q, [d], q, 1;"), "unsupported-operand"),
        (entry("atom.cas.b128 q, [d], 1, q;"), None),
        (entry("multimem.red.add.u32 [r1], r2;"), "unsupported-operand"),
        (
            entry("cp.async.ca.shared.global.L2::cache_hint [r1], [r2], 8, d;"),
            "unsupported-operand",
        ),
    ],
    "sm_90a": [
        (entry(shared("a", 227 * 1024)), None),
        (entry(shared("a", 227 * 1024 + 1)), "too-much-shared"),
        (entry(WGMMA, ".maxnreg 154"), None),
        (entry(WGMMA, ".maxnreg 153"), "too-few-registers"),
        (entry(WGMMA, ".maxntid 384"), None),
        (entry(WGMMA, ".maxntid 385"), "too-few-registers"),
        (entry(WGMMA, ".reqntid 16, 16, 2"), "too-few-registers"),
        (entry(WGMMA, ".maxntid 128 .minnctapersm 3"), None),
        (entry(WGMMA, ".maxntid 33 .minnctapersm 7"), "too-few-registers"),
        (entry(WGMMA, ".maxntid 32 .minnctapersm 33"), None),
        (entry(WGMMA, ".maxntid 512 .maxnreg 200"), None),
        (entry(WGMMA, ".maxntid 128 .minnctapersm 4 .maxnreg 200"), "too-few-registers"),
        (func("g", WGMMA) + entry("call g;", ".maxntid 512"), "too-few-registers"),
        (func("g", WGMMA) + entry("", ".maxntid 512"), None),
        (".visible " + func("g", WGMMA) + entry("call g;", ".maxntid 512"), OPTIONS),
        (
            func("g", "setmaxnreg.inc.sync.aligned.u32 232;")
            + entry("call g;" + dec(200), ".maxnreg 128"),
            None,
        ),
        (entry("ret;" + dec(200), ".maxnreg 128"), None),
        (entry(dec(128), ".maxnreg 128"), None),
        (entry(dec(136), ".maxnreg 128"), "too-few-registers"),
        (entry("setmaxnreg.inc.sync.aligned.u32 232;" + dec(200), ".maxnreg 128"), None),
    ],
    "sm_100a": [
        (entry(group(1) + group(2)), "mixed-cta-groups"),
        (entry(group(1)) + entry(group(2), name="j"), None),
        (func("g", group(1)) + entry(group(2) + "call g;"), "mixed-cta-groups"),
        (func("g", group(1)) + entry(group(2)), None),
        (func("g", group(1) + group(2)), OPTIONS),
        (entry(TENSOR_LOAD, ".maxnreg 146"), None),
        (entry(TENSOR_LOAD, ".maxnreg 145"), "too-few-registers"),
        (entry("discard.global.L2 [h], 128;"), "unsupported-operand"),
        (entry("prefetch.L1 [h];"), "unsupported-operand"),
        (shared("s", 16) + entry("st.bulk.shared::cta [s], 16, 0;"), "unsupported-operand"),
        (shared("s", 16) + entry("st.bulk [s], 16, 0;"), None),
        (entry("tcgen05.mma.cta_group::1.kind::f16 [r1], d, d, r2+4, p;"), "unsupported-operand"),
    ],
    "sm_100f": [(entry(shared("a", 49153)), "too-much-shared")],
    "sm_120a": [
        (entry(shared("a", 99 * 1024)), None),
        (entry(shared("a", 99 * 1024 + 1)), "too-much-shared"),
    ],
}


def module(text, target="sm_80"):
    return f".version 9.0\n.target {target}\n.address_size 64\n{text}"


def problems(text, **options):
    return ptxkit.check(ptxkit.parse(text), **options)


EACH_CASE = pytest.mark.parametrize(
    ("text", "code"),
    [
        pytest.param(module(text, target), code, id=f"{target}-{number}-{code}")
        for target, cases in CASES.items()
        for number, (text, code) in enumerate(cases)
    ],
)


@EACH_CASE
def test_the_code(text, code):
    assert [each.code for each in problems(text)] == [code] * bool(code)


@EACH_CASE
@pytest.mark.skipif(not cuda.program("ptxas"), reason="no ptxas wheel for this platform")
def test_ptxas_agrees(text, code):
    whole, separately = cuda.verdicts(text)
    if code is None:
        assert separately if ".extern .func" in text else whole
    elif code == OPTIONS:
        assert whole != separately
    else:
        is_left_to_linker = any("linker" in note for note in problems(text)[0].notes)
        assert not whole and (is_left_to_linker or not separately)


def test_too_much_memory_names_the_variables():
    (problem,) = problems(module(entry(shared("a", 32768) + shared("b", 17408)), "sm_90"))
    assert problem.details == {"bytes": 50176, "limit": 49152, "variables": ["a", "b"]}
    assert [each.label for each in problem.related] == [
        "`a` takes 32,768 bytes",
        "`b` takes 17,408 bytes",
    ]
    assert "`sm_90a`" in problem.render()


def test_another_target_and_requires_see_the_same_limits():
    text = module(entry(shared("a", 120_000)), "sm_90a")
    assert [each.code for each in problems(text, target="sm_120a")] == ["too-much-shared"]
    targets = ptxkit.requires(ptxkit.parse(text)).targets
    assert "sm_90a" in targets and {"sm_90", "sm_120a"}.isdisjoint(targets)
    waits = ptxkit.parse(module(SYNCHRONIZE + entry("call (_), cudaDeviceSynchronize;")))
    assert ptxkit.requires(waits).targets[-1] == "sm_89"


def test_a_module_of_32_bit_addresses_gets_one_warning():
    code = entry("st.global.u32 [r1], 0; ld.u32 r1, [r2];")
    for size in ("", ".address_size 32\n"):
        (problem,) = problems(f".version 9.0\n.target sm_80\n{size}{code}")
        assert (problem.code, problem.severity) == (OPTIONS, Severity.WARNING)


def test_a_label_under_code_that_may_be_dropped_is_a_warning():
    (problem,) = problems(module('.file 1 "a"\n' + entry(INLINED + "mov.u32 r1, 1;")))
    assert problem.code == OPTIONS
