import pytest

import ptxkit
from ptxkit.analysis import ModuleAnalyses
from ptxkit.analysis.cache import register_steps
from ptxkit.analysis.registers.steps import CARRY

CASES = {
    "@!p add.s32 d, a, a;": ("p a", "d"),
    "st.global.v2.u32 [x+4], {a, b};": ("x a b", ""),
    "ld.global.v2.u32 {a, _}, [x];": ("x", "a"),
    "ld.global.u32 d, table[i+1];": ("table i", "d"),
    "st.global.u32 table[i], a;": ("table i a", ""),
    "setp.lt.and.s32 p|q, a, b, !r;": ("a b r", "p q"),
    "shfl.sync.up.b32 d|p, a, 1, 0, m;": ("a m", "d p"),
    "mov.b64 {lo, hi}, x;": ("x", "lo hi"),
    "mov.u32 d, %tid.x;": ("%tid.x", "d"),
    "mov.u64 x, table+8;": ("table", "x"),
    "mov.u32 v.x, w.y;": ("w", "v"),
    "atom.global.cas.b32 d, [x], a, b;": ("x a b", "d"),
    "tex.1d.v4.f32.s32 {a, b, c, d}, [t, {i}];": ("t i", "a b c d"),
    "@p bra done;": ("p", ""),
    "brx.idx i, targets;": ("i", ""),
    "call (r), x, (a, b), prototype;": ("x a b", "r"),
    "wgmma.mma_async.sync.aligned.m64n8k16.f16.f16.f16 {c, d}, x, y, p, 1, 1, 0, 0;": (
        "c d x y p",
        "c d",
    ),
}


@pytest.mark.parametrize("text", CASES)
def test_reads_and_writes(text):
    instruction = ptxkit.parse_instruction(text)
    found = tuple(" ".join(map(str, names)) for names in (instruction.reads, instruction.writes))
    assert found == CASES[text]


def test_an_unknown_instruction_reads_all_that_it_names_and_must_stay():
    (instruction,) = ptxkit.parse(".func f() { @p frob d, [x]; }", tolerant=True).instructions()
    assert [str(name) for name in instruction.reads] == ["p", "d", "x"]
    assert instruction.effects.has_side_effects


EFFECTS = {
    "add.s32 d, a, b;": {},
    "ld.shared::cta.u32 d, [x];": {"reads_memory": {"shared"}},
    "ld.u32 d, [x];": {"reads_memory": {"generic"}},
    "ld.volatile.global.u32 d, [x];": {"reads_memory": {"global"}, "volatile": True},
    "st.local.u32 [x], a;": {"writes_memory": {"local"}},
    "addc.cc.u32 d, a, b;": {"reads_carry": True, "sets_carry": True},
    "sub.cc.u32 d, a, b;": {"sets_carry": True},
    "membar.gl;": {"synchronizes": True},
    "ret;": {"changes_control_flow": True},
}


@pytest.mark.parametrize("text", EFFECTS)
def test_effects(text):
    effects = ptxkit.parse_instruction(text).effects
    assert {name: value for name, value in effects._asdict().items() if value} == EFFECTS[text]
    assert effects.has_side_effects == bool(EFFECTS[text].keys() - {"reads_memory"})


def test_the_numbered_steps_agree_with_the_instructions(sample):
    analyses = ModuleAnalyses(sample)
    for function in sample.functions:
        steps = register_steps(analyses.of(function))
        for step in steps.steps:
            inst = step.statement
            for numbers, names in [(step.reads, inst.reads), (step.writes, inst.writes)]:
                symbols = filter(None, (analyses.symbols.lookup(name, inst) for name in names))
                expected = {each for each in symbols if each.is_register}
                assert {steps.registers[n - 1] for n in numbers if n != CARRY} == expected
