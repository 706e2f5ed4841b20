"""Hover and lints inside the PTX of a source file."""

import pytest

from ptxkit.ide.configuration import Configuration
from ptxkit.ide.inline_ptx import HostText
from ptxkit.ide.plain_text import plain_text
from tests.server.texts import CUDA, PYTHON, SLOW

MODULE_STRING = f'PTX = """\n{SLOW}"""\n'
MACRO = '#define OP "ex2.approx.f32"\n__device__ void f(float x) { asm(OP " %0, %0;" : "+f"(x)); }'


@pytest.mark.parametrize(
    ("name", "text", "word", "said"),
    [
        ("k.cu", CUDA, "mov.u32", "mov.u32"),
        (
            "k.cu",
            "\ufeff" + CUDA,
            "%1",
            '%1 is bound by "r": a .b32 register that the statement reads',
        ),
        ("k.cu", MACRO, "%0", "a .f32 register that the statement reads and writes"),
        ("k.cu", MACRO, "ex2.approx.f32", "ex2.approx.f32"),
        ("k.cu", CUDA.replace("%1", "%7"), "mov.u32", "mov.u32"),
        ("k.py", PYTHON, "$0", "that the statement writes"),
        ("k.py", MODULE_STRING, "%rd2", "128 * tid.x"),
    ],
    ids=lambda each: each if len(each) < 15 else "",
)
def test_hover(name, text, word, said):
    start = text.index(word)
    found = HostText(text, name).hover(start + 1)
    assert (found.start, found.end) == (start, start + len(word))
    assert said in plain_text(found.markdown)


def test_nothing_is_said_outside_the_ptx():
    source = HostText(CUDA, "k.cu")
    assert [source.hover(CUDA.index(each)) for each in ("asm", "=r", "lane(")] == [None] * 3


def test_a_module_in_a_string_is_linted():
    source = HostText(MODULE_STRING, "k.py")
    assert source.checked(Configuration()) == ([], True)
    (finding,) = source.linted(Configuration())
    assert MODULE_STRING[slice(*finding.range)] == "st.global.f32 [%rd3], %f1;"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "typed", ["def f(", "x = ['é', ", "class A:", "@jit(\n", 'def f():\n    "']
)
def test_half_typed_python_spoils_no_other_definition(typed, newline):
    text = f"{typed}\n@triton.jit\n{PYTHON}@triton.jit\n{PYTHON}{typed}".replace("\n", newline)
    source = HostText(text, "k.py")
    problems, _ = source.checked(Configuration())
    assert [text[slice(*each.range)] for each in problems] == [".aprox"] * 2
    assert source.hover(text.index("$0")).start == text.index("$0")


def test_a_module_in_a_string_stays_whole_beside_half_typed_python():
    text = MODULE_STRING.replace("ret;", "\n@%p9 ret;", 1) + "def f("
    (problem,), _ = HostText(text, "k.py").checked(Configuration())
    assert text[slice(*problem.range)] == "%p9"


def test_a_half_typed_python_function_has_no_problems():
    assert HostText(PYTHON + "    x = (", "k.py").checked(Configuration()) == ([], False)


def test_plain_text_keeps_what_code_and_escapes_hold():
    markdown = "```ptx\na * `b`\n```\n\n**Load.** `` `x` `` \\* *2* `a*b` [Manual](https://a/b_c)"
    assert plain_text(markdown) == "a * `b`\n\nLoad. `x` * 2 a*b Manual: https://a/b_c"
