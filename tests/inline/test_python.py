import pytest

from tests.inline import helpers

CAUGHT = [("unknown-instruction", "addd")]
CUDA = '__device__ void f() { asm("addd.u32 %0, %0, 1;" : "+r"(a)); }'


def found(text, **options):
    return helpers.found(text, "k.py", **options)


def counts(text):
    return helpers.counts(text, "k.py")


def triton(text, constraints="=r,r", rest="is_pure=True"):
    return f"def f(x):\n    tl.inline_asm_elementwise({text}, {constraints!r}, [x], {rest}, pack=1)"


@pytest.mark.parametrize(
    "text",
    [
        f"é = 'é'; code = r'''\n{CUDA}\n'''",
        f"code = '''\r\n// \\N{{DEGREE SIGN}} \\x41\r\n{CUDA}'''\r\n",
        'k = cp.RawKernel("void f() {" # "\n "asm(\\"trap;\\\\n addd.u32 a, a, 1;\\"); }")',
        """code = f'__device__ {name}() {{ asm("addd.u32 %0, %0, 1;" : "+r"(a)); }}'""",
        """T = '__device__ %s() { asm("addd.u32 %%0, %%0, 1;" : "+r"(a)); }'\ncode = T % name""",
        f"load_inline(cuda_sources=[header + '{CUDA}'])",
        triton('"addd.u32 $0, $1, 1;"'),
        'ASM = tl.constexpr("""\n addd.u32 $0, $1, 1;""")\n' + triton("ASM"),
        'llvm.inline_asm(T.i32(), [x], "addd.u32 $0, $1, 1;", "=r,r")',
        'ptx = b""".version 8.0\n.target sm_80\n.entry k() { addd.u32 a, a, 1; }"""',
    ],
)
def test_ptx_is_found_and_placed(text):
    assert found(text) == CAUGHT


@pytest.mark.parametrize(
    "text",
    [
        """code = f'__device__ f() {{ asm("{op}.u32 %0, %0, 1;" : "+r"(a)); }}'""",
        """T = '__device__ f() { asm("OP.u32 %0, %0, 1;" : "+r"(a)); }'\nT.replace("OP", op)""",
        """code = '__device__ f() { asm("${op}.u32 %0, %0, 1;" : "+r"(a)); }'""",
        triton('op + ".u32 $0, $1, 1;"'),
        triton('"v_mov_b32 $0, $1"', "=v,v"),
        f"code = '{CUDA}'\nprint 'Python 2'",
    ],
)
def test_what_the_program_makes_is_skipped(text):
    checked, reasons = counts(text)
    assert (checked, len(reasons)) == (0, 1)


def test_a_docstring_is_not_code():
    assert counts(f"def f():\n    '''{CUDA}'''") == (0, [])


def test_llvms_operands():
    assert counts(triton('"@$2 add.f32 $0, ${1}, $3; mov.u32 $0, %laneid;"', "=r,f,b,0")) == (1, [])
    assert found(triton('"add.u32 $0, $1, $2;"')) == [("asm-operand", "$2")]
    assert found(triton('"add.u32 $0, $1, 1;"', "=r,l")) == [("operand-type", "$1")]
    assert found(triton('"add.u32 $0, $0, $1;"')) == [("asm-reads-output", "$0")]


def test_a_call_under_an_if_may_be_for_another_target():
    call = 'tl.inline_asm_elementwise("tanh.approx.f32 $0, $1;", "=f,f", [x])'
    assert found(call, target="sm_70")[0][0] == "needs-target"
    assert found(f"if is_new:\n    {call}", target="sm_70") == []
