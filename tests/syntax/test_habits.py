"""C and CUDA written in PTX: each habit has its own sentence, and a fix where one is sure."""

import pytest

import ptxkit
from tests.samples import HEADER, kernel

REGISTERS = ".reg .b32 %r<4>; .reg .f32 %f<4>; .reg .f64 %fd<4>; .reg .b64 %rd<4>; .local .b32 v;\n"


def only_problem(text):
    (problem,) = ptxkit.parse(text, tolerant=True).diagnostics
    return problem


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("mov.f32 %f1, 1.0f;", "mov.f32 %f1, 1.0;"),
        ("mov.f32 %f1, -.5F;", "mov.f32 %f1, -.5;"),
        ("mov.f32 %f1, 2f;", "mov.f32 %f1, 2.0;"),
        ("mov.b32 %r1, -1e-3f;", "mov.b32 %r1, 0fBA83126F;"),
        ("mov.f64 %fd1, 1.5L;", "mov.f64 %fd1, 1.5;"),
        ("mov.f64 %fd1, 0x1.8p3;", "mov.f64 %fd1, 12.0;"),
        ("mov.u64 %rd1, 1ull;", "mov.u64 %rd1, 1U;"),
        ("mov.u64 %rd1, 0xffL;", "mov.u64 %rd1, 0xff;"),
        ("mov.u32 %r1, 1'000;", "mov.u32 %r1, 1000;"),
        ("mov.u32 %r1, 'a';", "mov.u32 %r1, 97;"),
        ("mov.u32 %r1, %%tid.x;", "mov.u32 %r1, %tid.x;"),
        ("__syncthreads();", "bar.sync 0;"),
        ("__syncwarp( );", "bar.warp.sync 0xffffffff;"),
        ("__threadfence_system();", "membar.sys;"),
        ("L: goto L;", "L: bra L;"),
        ("ld.u32 %r1, [%rd1 - 4];", "ld.u32 %r1, [%rd1+-4];"),
        ("ld.u32 %r1, [4+%rd1];", "ld.u32 %r1, [%rd1+4];"),
        ("ld.u32 %r1, *%rd1;", "ld.u32 %r1, [%rd1];"),
        ("mov.u64 %rd1, &v;", "mov.u64 %rd1, v;"),
    ],
)
def test_a_sure_fix(wrong, right):
    text = kernel(REGISTERS + wrong)
    (fix,) = only_problem(text).fixes
    assert fix.is_safe and fix.apply(text) == kernel(REGISTERS + right)
    assert ptxkit.check(ptxkit.parse(fix.apply(text))) == []


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ("ld.u32 %r1, [%rd1+%rd2];", "`add.s64 %sum, %rd1, %rd2;`"),
        ("ld.u32 %r1, [v+%rd2];", "`mov.u64 %base, v;`"),
        ("ld.u32 %r1, [%rd1+%rd2*4];", "one register or variable, plus a constant"),
        ("add.s32 %r1, %r2*2, 1;", "cannot be an expression of registers"),
        ("mov.u32 %r1, (int)%f1;", "no casts"),
        ("mov.f32 %f1, 0f3F80;", "all 8 hexadecimal digits"),
        ("__syncwarp(%r1);", "`bar.warp.sync`"),
        ("atomicAdd(%rd1, 1);", "`atom`"),
        ("twice(%r1);", "`call (result), twice, (a, b);`"),
        ("if (%r1) ret;", "`setp`"),
        ("for (int i = 0; i < 4; i++) { ret; }", "no `for`"),
        ("float x = 1.0f;", "`.reg .f32 name;`"),
        ("__shared__ float tile[32];", "`.shared .f32"),
        ("%r1 += 2;", "no assignments"),
    ],
)
def test_advice_without_a_fix(wrong, words):
    problem = only_problem(kernel(wrong))
    assert words in problem.render() and not problem.fixes


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        (".func a..b.c() { ret; }", ".func a__b_c() { ret; }"),
        (".entry ns::k() { ret; }", ".entry ns_k() { ret; }"),
        (".entry k(.param .u64 p.addr) {}", ".entry k(.param .u64 p_addr) {}"),
        (".entry k(void) {}", ".entry k() {}"),
        (".global .b8 .str.1[4];", ".global .b8 _str_1[4];"),
        (".global u32 x;", ".global .u32 x;"),
        (".global .float x;", ".global .f32 x;"),
        (".entry k() { .LBB0_1: ret; }", ".entry k() { _LBB0_1: ret; }"),
        (".entry k() { bra for.end.2; }", ".entry k() { bra for_end_2; }"),
        (".entry k() { call f(a); }", ".entry k() { call f, (a); }"),
        (".global .u32 x = 09;", ".global .u32 x = 9;"),
    ],
)
def test_names_and_declarations(wrong, right):
    (fix,) = only_problem(HEADER + wrong).fixes
    assert fix.apply(HEADER + wrong) == HEADER + right


@pytest.mark.parametrize(
    "wrong",
    ["ld.globl.u32 a, [b];", ".reg.bf16 a;", "ld.u32 a, [%tid.x];", ".reg .b32 .align 4 a;"],
)
def test_other_dots_are_not_taken_for_a_name(wrong):
    assert "a name cannot" not in only_problem(kernel(wrong)).message


@pytest.mark.parametrize(
    ("typed", "mnemonic"),
    [
        ("ld.global.\nret;", "ld.global."),
        ("@p ld.shared::cta. %r1, [%rd1];", "ld.shared::cta."),
        ("cp.async.;", "cp.async."),
    ],
)
def test_a_mnemonic_that_ends_in_a_dot(typed, mnemonic):
    problem = only_problem(kernel(REGISTERS + typed))
    assert problem.message == f"`{mnemonic}` is not finished"
    assert problem.notes == ("a modifier must follow the `.`",)
