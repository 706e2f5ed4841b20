"""Messages for a newcomer's mistakes: doing what they say gives a valid module."""

import re

import pytest

import ptxkit
from tests.rules.examples import whole


def problems(text):
    return ptxkit.check(ptxkit.parse(text, tolerant=True))


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("mov.u32 %r1, %threadIdx.x;", "mov.u32 %r1, %tid.x;"),
        ("mov.u32 %r1, blockIdx.y;", "mov.u32 %r1, %ctaid.y;"),
        ("mov.u32 %r1, %blockDim.z;", "mov.u32 %r1, %ntid.z;"),
        ("mov.u32 %r1, gridDim.x;", "mov.u32 %r1, %nctaid.x;"),
        ("mov.u32 %r1, warpSize;", "mov.u32 %r1, WARP_SZ;"),
        ("mov.pred %p1, true;", "mov.pred %p1, 1;"),
        ("mov.f32 %f1, INFINITY;", "mov.f32 %f1, 0f7F800000;"),
        ("mov.f32 %f1, 0x3F800000;", "mov.f32 %f1, 0f3F800000;"),
        ("mov.f32 %f1, 2;", "mov.f32 %f1, 2.0;"),
    ],
)
def test_the_fix_of_a_habit_from_cuda(wrong, right):
    (problem,) = problems(whole(wrong))
    (fix,) = problem.fixes
    assert fix.apply(whole(wrong)) == whole(right)
    assert problems(whole(right)) == []


def test_an_operand_of_inline_assembly():
    assert "`asm`" in problems(whole("mov.u32 %0, 1;"))[0].notes[0]


@pytest.mark.parametrize("use", ["bra for.end;", "call shape.area;", "mov.u64 %rd1, table.first;"])
def test_a_name_that_is_used_with_a_dot(use):
    (problem,) = problems(whole(use))
    assert "a name cannot have a dot" in problem.render()


@pytest.mark.parametrize("use", ["mov.u32 %r1, %v.x;", "mov.u32 %r1, threadIdx.x;"])
def test_a_component_is_not_taken_for_such_a_name(use):
    (problem,) = problems(whole(use))
    assert "a dot" not in problem.render()


def test_circular_initialisers_are_told_the_declaration_that_they_lack():
    text = ".global .u64 head[2] = {generic(tail), 1};\n.visible .global .u64 tail[] = {head, 2};"
    (problem,) = problems(whole(text))
    (extern,) = re.findall(r"`(\.extern[^`]*)`", problem.render())
    assert problems(whole(f"{extern}\n{text}")) == []


def test_a_local_variable_outside_functions_is_not_sent_to_an_old_version():
    (problem,) = problems(whole(".local .b32 state;\n.extern .func f();\n.entry k() { call f; }"))
    assert "declare it in the kernel" in problem.render() and "2.3" not in problem.render()
