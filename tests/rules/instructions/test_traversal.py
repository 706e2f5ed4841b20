"""An instruction is passed over only if it is like a sound one in all that matters."""

import pytest

import ptxkit
from ptxkit.isa import table
from tools.differential.comparison import draw_cases
from tools.differential.judges import ptxkit_verdicts

ADD = "add.u32 %r1, %r2, %r3;"


@pytest.mark.parametrize(
    ("sound", "wrong"),
    [
        (ADD, "add.u32 %r1, %r2, %r8;"),
        (ADD, "{ .reg .f32 %r3; add.u32 %r1, %r2, %r3; }"),
        (ADD, "{ .reg .f32 %r<4>; add.u32 %r1, %r2, %r3; }"),
        ("{ .reg .u32 x; add.u32 x, x, 1; }", "{ .reg .f32 x; add.u32 x, x, 1; }"),
        ("{ .reg .u32 x; add.u32 x, x, 1; }", "add.u32 x, x, 1;"),
        ("{ L: bra L; }", "bra L;"),
        ("add.u32 %r1, %r2, 1 / 2;", "add.u32 %r1, %r2, 1 / 0;"),
        ("add.u32 %r1, %r2, 1;", "add.u32 %r1, %r2, 1.0;"),
        ("and.b32 %r1, %r2, 0f3F800000;", "and.b32 %r1, %r2, 0d3FF0000000000000;"),
        ("bfe.u32 %r1, %r2, 255, 1;", "bfe.u32 %r1, %r2, 256, 1;"),
        ("bfe.u32 %r1, %r2, 1, 1;", "bfe.u32 %r1, %r2, -1, 1;"),
        ("mul.lo.u32 %r1, %r2, 3;", "mul .lo.u32 %r1, %r2, 3;"),
        ("st.param.b32 [argument], 0;", "@%p1 st.param.b32 [argument], 0;"),
        ("ld.global.b32 %r1, [table];", "ld.global.b32 %r1, [tile];"),
        ("ld.global.b32 %r1, [%rd1];", "ld.shared.b32 %r1, [%rd1].unified;"),
        ("mov.u32 %r1, %pair.x;", "mov.u32 %r1, %pair.b0;"),
    ],
)
def test_a_sound_instruction_does_not_vouch_for_a_wrong_one(problems, sound, wrong):
    found = problems(f"{sound}\n{wrong}\n{sound}")
    assert [each.span.line for each, _ in found] == [10]


def test_verdicts_in_company_are_those_given_alone():
    opcodes = [table.opcode(name) for name in ("mov", "bfe", "setp", "cvta")]
    cases = draw_cases(opcodes, 500, seed=1)
    cases = [case._replace(header=cases[0].header) for case in cases]
    together = [bool(verdict) for verdict in ptxkit_verdicts(cases)]
    assert together == [bool(ptxkit_verdicts([case])[0]) for case in cases]
    assert 100 < sum(together) < len(cases) - 100


def test_a_missing_declaration_is_reported_once_a_function(problems):
    assert [marked for _, marked in problems("mov.b32 x, 0; mov.b32 y, 1; mov.b32 x, 2;")] == [
        *"xy"
    ]


def test_a_declaration_with_a_syntax_error_causes_no_other_error(module_with):
    module = ptxkit.parse(module_with(".reg .b33 x;\nmov.b32 x, 0;"), tolerant=True)
    assert ptxkit.check(module) == module.diagnostics != []


def test_a_huge_range_costs_nothing(problems):
    assert problems(".reg .b32 %x<2000000000>; mov.b32 %x1999999999, 0;") == []
