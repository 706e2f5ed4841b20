"""Statements with the verdict that is due. nvcc is asked for the same, where there is one."""

import re
import shutil
import subprocess

import pytest

from ptxkit.inline.codes import ASM_RULES
from tests.inline.helpers import counts, found, in_kernel
from tools import cuda

RIGHT = [
    r'asm volatile("add.f32 %0, %0, %1;" : "+f"(f) : "r"(a));',
    r'asm volatile("mov.u32 %0, %tid.x; add.u32 %0, %0, %1;" : "=&r"(a) : [two] "n"(1 + 1));',
    r'__asm("{ .reg .b32 %%t1; mov.u32 %%t1, %%laneid; mov.b32 %0, %%t1; }" : "=r"(a));',
    r'asm volatile("{ .reg .b32 t; mov.u32 t, %tid.x; }" ::: "memory");',
    r'asm volatile("add.u32 %0, %1, %2;" : "=r"(a) : "r"(a) "r"(b));',
    r'asm volatile("bra L%=; L%=:" :: "r"(a));',
    r'asm volatile("ld.global.u32 %0, [%1+%2];" : "=r"(a) : "l"(p), "n"(-4));',
    r'asm volatile("cp.async.ca.shared.global [%0], [%1], %2;" :: "r"(a), "l"(p), "n"(sizeof l));',
    r'asm volatile("trap;\0 not read");',
    r'asm inline("\141\x64" "d.u32\40%0, %1, 1;" : "=r"(a) : "r"(a > 1 ? b : "):,"[0]));',
    r'asm volatile("{ .reg .pred q;"); asm volatile("setp.eq.u32 q, %0, 0; }" :: "r"(a));',
]
WRONG = [
    (r'asm volatile("add.u32 %0, %1, %2;" : "+r"(a) : "r"(b));', "asm-operand", "%2"),
    (r'asm volatile("mov.u32 %0, 1; // %1" : "=r"(a));', "asm-operand", "%1"),
    (r'asm volatile("mov.u32 %[x], 1;" : [x] "=r"(a));', "asm-operand", "%[x]"),
    (r'asm volatile("{ .reg .pred %p1; }" :: "r"(a));', "asm-operand", "%p1"),
    (r'asm volatile("mov.u32 %0, 1;");', "asm-operand", "%0"),
    (r'asm volatile("mov.u32 %0, %1;" : "=r"(a) : "i"(1));', "asm-constraint", "i"),
    (r'asm volatile("mov.u32 %0, %1;" : "=r"(a) : "0"(b));', "asm-constraint", "0"),
    (r'asm volatile("mov.u32 %0, 1;" : "r"(a));', "asm-constraint", "r"),
    (r'asm volatile("mov.u32 %0, 1;" :: "=r"(a));', "asm-constraint", "=r"),
    (r'asm volatile("trap;" ::: "cc");', "asm-constraint", "cc"),
    (r'asm volatile("add.u64 %0, %0, %1;" : "+l"(l) : "r"(a));', "operand-type", "%1"),
    (r'asm volatile("ld.global.u32 %0, [%1];" : "=r"(a) : "r"(b));', "narrow-address", "%1"),
    (r'asm volatile("cp.async.wait_group %0;" :: "r"(p[5]));', "operand-kind", "%0"),
    (r'asm volatile("{ setp.eq.u32 q, %0, 0; }" :: "r"(a));', "undeclared-name", "q"),
    (r'asm volatile("bra DONE;");', "undeclared-name", "DONE"),
    (r'asm volatile("{ trap;");', "unclosed-block", "{"),
    (r'asm volatile("trap; }");', "syntax", "}"),
    (r'asm volatile("tcgen05.fence::after_thread_sync;");', "needs-target", None),
]


@pytest.mark.parametrize("body", RIGHT)
def test_right(body):
    assert counts(in_kernel(body), target="sm_90a") == (body.count("asm"), [])


@pytest.mark.parametrize(("body", "code", "place"), WRONG)
def test_wrong(body, code, place):
    ((got, marked),) = found(in_kernel(body), target="sm_90a")
    assert (got, marked) == (code, place or marked)


@pytest.mark.parametrize("rule", list(ASM_RULES), ids=lambda each: each.code)
def test_the_examples_of_an_explanation(rule):
    assert [code for code, _ in found(in_kernel(rule.wrong))] == [rule.code]
    assert counts(in_kernel(rule.right)) == (1, [])


def compiles(text, folder):
    (folder / "k.cu").write_text(text)
    command = [cuda.program("nvcc"), "-cubin", "-arch=sm_90a", "k.cu"]
    return subprocess.run(command, cwd=folder, capture_output=True).returncode == 0


@pytest.mark.skipif(not (cuda.program("nvcc") and shutil.which("g++")), reason="nvcc cannot run")
def test_nvcc_takes_all_that_are_right(tmp_path):
    kernels = (re.sub("kernel", f"k{at}", in_kernel(each)) for at, each in enumerate(RIGHT))
    assert compiles("".join(kernels), tmp_path)
