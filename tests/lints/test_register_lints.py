"""The lints that follow values through registers. `>` marks where a finding is due."""

import pytest

import ptxkit
from tests.rules.examples import whole

START = "ld.param.u64 %rd0, [input]; mov.u32 %r0, %tid.x; setp.lt.u32 %p0, %r0, 20;\n"


def assert_marked(code, text, target="sm_90a"):
    """`|` ends a line."""
    is_body = ".entry" not in text
    lines = whole(START * is_body + text.replace(" | ", "\n"), target).splitlines()
    module = ptxkit.parse("\n".join(each.strip().removeprefix(">") for each in lines))
    found = ptxkit.lint(module, select=[code])
    due = [number for number, each in enumerate(lines, 1) if each.strip().startswith(">")]
    assert sorted((each.code, each.span.line) for each in found) == [(code, at) for at in due]
    return found


LOAD = "ld.global.u32 %r1, [%rd0];"
STORE = "st.global.u32 [%rd0], %r1;"
SUM = "redux.sync.add.u32 %r2, %r1, -1;"
SHUFFLE = "shfl.sync.down.b32 %r{1}, %r{0}, {3}, 31, -1; add.u32 %r{2}, %r{0}, %r{1};"
ROUNDS = [SHUFFLE.format(2 * n + 1, 2 * n + 2, 2 * n + 3, 16 >> n) for n in range(5)]


@pytest.mark.parametrize(
    "text",
    [
        f">{STORE}",
        ">add.u32 %r1, %r5, 1; | @%p0 " + STORE,
        ">ld.global.u32 %r1, [%rd5];",
        ">setp.eq.u32 %p1, %r5, 0; | @%p1 bra L; L: ret;",
        f"L: | >add.u32 %r1, %r1, 1; | @%p0 bra L; {STORE}",
        f"@%p0 {LOAD} | >{SUM}",
        f"@%p0 {LOAD} | >{STORE}",
        f"@%p0 bra L; {LOAD} L: | >{STORE}",
        f"@%p0 {LOAD} | >{' '.join(ROUNDS)} | @%p0 st.global.u32 [%rd0], %r11;",
        # Only some lanes are combined, or the use is under a condition too.
        f"@%p0 {LOAD} {' '.join(ROUNDS[:2])} @%p0 st.global.u32 [%rd0], %r5;",
        f"@%p0 {LOAD} @%p0 {STORE}",
        f"@%p0 {LOAD} @!%p0 ret; {STORE}",
        f"@%p0 bra L; {LOAD} L: @%p0 bra M; {STORE} M: ret;",
        # One lane's value is handed to the others.
        f"@%p0 {LOAD} shfl.sync.idx.b32 %r2, %r1, 0, 31, -1; st.global.u32 [%rd0], %r2;",
        # The write is never skipped, or may not be.
        f"@%p0 {LOAD} @!%p0 mov.u32 %r1, 0; {STORE}",
        f"@!%p0 bra L; @%p0 {LOAD} {STORE} L: ret;",
        f"mov.pred %p1, 1; @%p1 {LOAD} {STORE}",
        f"setp.lt.u32 %p1, %r0, 128; @%p1 {LOAD} {SUM}",
        f"L: @%p0 {LOAD} {STORE} setp.eq.u32 %p0, %r1, 0; @%p0 bra L;",
        # The value is thrown away, or is padding.
        f"@%p0 {LOAD} selp.u32 %r2, %r1, 0, %p0; st.global.u32 [%rd0], %r2;",
        f"and.b32 %r1, %r5, 0; {STORE}",
        f"mov.u32 %r1, %r5; @%p0 {LOAD} @%p0 {STORE}",
        "st.global.v2.u32 [%rd0], {%r0, %r5};",
        ".local .b32 a; cvta.local.u64 %rd1, a; st.u32 [%rd1], %r5;",
        f".shared .b32 s; @%p0 {LOAD} st.shared.u32 [s], %r1;",
        f"ret; {STORE}",
        ".func f(.reg .b64 a) { st.global.u64 [a], a; } .entry k() { ret; }",
    ],
)
def test_uninitialized_register(text):
    assert_marked("uninitialized-register", text)


MMA = "wgmma.mma_async.sync.aligned.m64n8k16.f16.f16.f16 {%r1, %r2}, %rd0, %rd0, 1, 1, 1, 0, 0;"
OTHER_MMA = MMA.replace("%r1, %r2", "%r3, %r4")
COMMIT = "wgmma.commit_group.sync.aligned;"
WAIT = "wgmma.wait_group.sync.aligned {};".format


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        (f"{MMA} {COMMIT} | >{STORE} | {WAIT(0)}", "wait_group 0"),
        (f"{MMA} {WAIT(0)} | >{STORE}", "in no group yet"),
        (f"{MMA} {COMMIT} {OTHER_MMA} {COMMIT} {WAIT(2)} | >{STORE}", "wait_group 1"),
        (f"L: {MMA} {COMMIT} {WAIT(1)} @%p0 bra L; | >{STORE}", "wait_group 0"),
        (f"{MMA} {COMMIT} mov.b32 %r5, %r1; | >st.global.u32 [%rd0], %r5;", "wait_group 0"),
        (f"{MMA} {COMMIT} {OTHER_MMA} {COMMIT} {WAIT(1)} {STORE}", None),
        (f"L: {MMA} {MMA} {COMMIT} {WAIT(1)} @%p0 bra L; {WAIT(0)} {STORE}", None),
        (f"{MMA} {COMMIT} mov.b32 %r5, %r1; {WAIT(0)} st.global.u32 [%rd0], %r5;", None),
        (f"@%p0 bra L; {MMA} {COMMIT} L: @%p0 bra M; {WAIT(0)} M: {STORE}", None),
        (f"@%p0 {MMA} {COMMIT} @%p0 {WAIT(0)} {STORE}", None),
    ],
)
def test_accumulators_before_their_wait(text, advice):
    assert all(advice in each.notes[0] for each in assert_marked("unawaited-copy", text))


FETCH = "tcgen05.ld.sync.aligned.32x32b.x1.b32 {%r1}, [%r0];"
FETCHED = "tcgen05.wait::ld.sync.aligned;"


@pytest.mark.parametrize(
    "text",
    [
        f"{FETCH} | >add.u32 %r1, %r1, 1; | {STORE}",
        f"{FETCHED} {FETCH} | >{STORE}",
        f"{FETCH} {FETCHED} {STORE}",
        f"{FETCH} {STORE} {FETCHED}",
        f"{FETCH} {STORE} {FETCH} {FETCHED} {STORE}",
        f"L: {FETCH} @%p0 {FETCHED} {STORE} @%p0 bra L;",
    ],
)
def test_tensor_memory_loads_before_their_wait(text):
    assert_marked("unawaited-copy", text, "sm_100a")


WIDEN = "ld.global.f32 %f1, [%rd0]; cvt.f64.f32 %fd1, %f1;"
NARROW = "cvt.rn.f32.f64 %f2, %fd2;"
CALL = """.func (.param .f64 r) f(.param .f64 a); .entry k() { .reg .f32 x; .reg .f64 y;
    cvt.f64.f32 y, x;
    { .param .f64 a; .param .f64 r; st.param.f64 [a], y; call (r), f, (a); ld.param.f64 y, [r]; }
    >cvt.rn.f32.f64 x, y;
    } .func (.param .f64 r) f(.param .f64 a) { ret; }"""


@pytest.mark.parametrize(
    "text",
    [
        f"{WIDEN} mul.f64 %fd2, %fd1, 0.1; | >{NARROW}",
        f"mov.f64 %fd2, 0.0; L: {WIDEN} add.f64 %fd2, %fd2, %fd1; @%p0 bra L; | >{NARROW}",
        f"{WIDEN} .const .f64 t[1] = {{2.0}}; ld.const.f64 %fd3, [t];"
        f"mul.f64 %fd2, %fd1, %fd3; | >{NARROW}",
        CALL,
        f"{WIDEN} mov.f64 %fd2, %fd1; {NARROW}",
        f"{WIDEN} ld.global.f64 %fd3, [%rd0]; mul.f64 %fd2, %fd1, %fd3; {NARROW}",
        f"{WIDEN} ld.param.f64 %fd3, [input]; mul.f64 %fd2, %fd1, %fd3; {NARROW}",
        f"{WIDEN} mul.f64 %fd2, %fd1, 0.1; st.global.f64 [%rd0], %fd2; {NARROW}",
        f"{WIDEN} cvt.rn.f64.s64 %fd3, %rd0; mul.f64 %fd2, %fd3, 0.1; {NARROW}",
    ],
)
def test_double_precision(text):
    assert_marked("double-precision", text)


def test_double_precision_spells_the_constant():
    text = f"{WIDEN} mul.f64 %fd2, %fd1, 0d400921F9F01B866E; | >{NARROW}"
    assert "`3.14159f`" in assert_marked("double-precision", text)[0].notes[1]


@pytest.mark.parametrize(
    "loop",
    [
        ">div.s32 %r1, %r1, %r0;",
        ">rem.u32 %r1, %r1, %r0;",
        "add.u32 %r2, %r0, 1; | >div.u32 %r1, %r1, %r2;",
        "@%p0 bra N; | >div.u64 %rd1, %rd1, %rd0; | bra E;"
        "N: cvt.u32.u64 %r2, %rd0; div.u32 %r1, %r1, %r2; E:",
        "div.u32 %r1, %r1, 7;",
        "mov.u32 %r2, 7; cvt.u64.u32 %rd2, %r2; div.u64 %rd1, %rd1, %rd2;",
        "add.u32 %r2, %r2, 1; div.u32 %r1, %r1, %r2;",
        "div.rn.f32 %f1, %f1, %f2;",
    ],
)
def test_slow_division(loop):
    assert_marked("slow-division", f"div.u32 %r1, %r0, %r0; L: | {loop} | @%p0 bra L;")


ARRAY = ".local .align 4 .b32 a[32]; mov.u64 %rd1, a;"
INDEXED = "mad.wide.u32 %rd2, %r0, 4, %rd1; | >ld.local.u32 %r1, [%rd2];"
PASSED = """.func f(.param .u64 p) { .reg .b64 x, i; ld.param.u64 x, [p]; %s st.u64 [x], 0; }
    .entry k() { .local .align 8 .b64 a[32]; .reg .b64 x; cvta.local.u64 x, a;
    { .param .u64 p; st.param.u64 [p], x;
    %scall f, (p);
    } }"""
HUGE = "ld.param.f32 %f1, [input]; abs.f32 %f2, %f1; setp.ltu.f32 %p1, %f2, 105615.0; @%p1 bra L;"


@pytest.mark.parametrize(
    "text",
    [
        f"{ARRAY} {INDEXED}",
        f"{ARRAY} | >ld.local.u32 %r1, a[%r0];",
        f"{ARRAY} L: | >st.local.u32 [%rd1], 0; | add.u64 %rd1, %rd1, 4; @%p0 bra L;",
        f"{ARRAY} @%p0 bra L; {INDEXED} | L: ret;",
        PASSED % ("mov.u64 i, %clock64; add.u64 x, x, i;", ">"),
        PASSED % ("", ""),
        f"{ARRAY} add.u64 %rd2, %rd1, 8; ld.local.u32 %r1, [%rd2+4];",
        f"{ARRAY.replace('[32]', '[4]')} {INDEXED.replace('>', '')}",
        f"{ARRAY} {HUGE} {INDEXED.replace('>', '')} L: ret;",
    ],
)
def test_local_memory(text):
    assert_marked("local-memory", text)


def test_a_debug_build_keeps_all_arrays_local():
    text = whole(f"{ARRAY} {INDEXED.replace('| >', '')}", "sm_90, debug")
    module = ptxkit.parse(text + ".section .debug_info {}")
    assert ptxkit.lint(module, select=["local-memory"]) == []
