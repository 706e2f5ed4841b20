import random

import pytest

import ptxkit
from ptxkit.analysis import ModuleAnalyses
from ptxkit.analysis.flow.bitsets import Universe
from ptxkit.nodes import Block

USE = "st.u32 [x], a;"


@pytest.mark.parametrize(
    ("body", "writers", "may_be_unset"),
    [
        (USE, [], True),
        (f"mov.b32 a, 1; mov.b32 a, 2; {USE}", [1], False),
        (f"mov.b32 a, 1; @p mov.b32 a, 2; {USE}", [0, 1], False),
        (f"@p mov.b32 a, 2; {USE}", [0], True),
        (f"@p bra L; mov.b32 a, 1; L: {USE}", [1], True),
        (f"mov.b32 a, 1; bra L; mov.b32 a, 2; L: {USE}", [0], False),
        (f"{{ .reg .b32 a; mov.b32 a, 1; }} {USE}", [], True),
        (f"mov.b32 a, 1; frob a; {USE}", [0, 1], False),
        (".reg .v2 .b32 v; ld.v2.b32 v, [x]; mov.b32 v.x, 1; st.v2.b32 [x], v;", [0, 1], False),
    ],
)
def test_what_reaches_the_last_instruction(analyses_of, body, writers, may_be_unset):
    analyses = analyses_of(body)
    instructions = [*analyses.function.instructions()]
    found = analyses.definitions.reaching(instructions[-1].reads[-1], at=instructions[-1])
    assert found == (tuple(instructions[at] for at in writers), may_be_unset)


def test_a_call_may_write_the_registers_of_the_module(analyses_of):
    analyses = analyses_of("mov.b32 m, 1; call g; st.u32 [x], m;", before=".reg .b32 m; .func g();")
    move, call, store = analyses.function.instructions()
    assert analyses.definitions.reaching("m", store).instructions == (move, call)
    assert analyses.definitions.only("m", store) is None


def test_a_register_that_is_not_read_there_is_refused(analyses_of):
    analyses = analyses_of(USE)
    with pytest.raises(ValueError, match="does not read a register `b`"):
        analyses.definitions.reaching("b", *analyses.function.instructions())


def test_a_node_in_two_places_has_the_chains_of_both(function_of):
    function, symbols = function_of(f"mov.b32 a, 1; mov.b32 a, 2; {USE}")
    *declarations, first, second, use = function.body
    edited = function.replace(body=Block([*declarations, first, use, second, use]))
    definitions = ModuleAnalyses(symbols.module).of(edited).definitions
    assert definitions.reaching("a", use).instructions == (first, second)
    assert definitions.only("a", use) is None


@pytest.mark.parametrize("leaf_bits", [1, 10])
@pytest.mark.parametrize("seed", range(60))
def test_random_programs_agree_with_a_search_of_all_paths(
    analyses_of, monkeypatch, seed, leaf_bits
):
    monkeypatch.setitem(Universe.__init__.__kwdefaults__, "leaf_bits", leaf_bits)
    rng = random.Random(seed)
    forms = ["add.u32 {0}, {1}, {2};", "mov.u32 {0}, 1;", "st.u32 [x], {0};", "bra L{3};", "ret;"]
    size, lines, following = 40, [], []
    registers = [f"r{n}" for n in range(rng.choice([3, 20]))]
    for at, form in enumerate(rng.choices(forms, [8, 6, 4, 6, 1], k=size)):
        guard = rng.choice(["", "@p ", "@p " if form in forms[3:] else ""])
        target = rng.randrange(size)
        lines.append(f"L{at}: {guard}{form.format(*rng.choices(registers, k=3), target)}")
        goes_on = at + 1 < size and bool(guard or form not in forms[3:])
        following.append([target] * (form == forms[3]) + [at + 1] * goes_on)
    analyses = analyses_of(".reg .b32 r<20>;" + "\n".join(lines))
    code, definitions = [*analyses.function.instructions()], analyses.definitions

    def reached(starts, register=None):
        seen, pending = set(), list(starts)
        while pending:
            if (at := pending.pop()) not in seen:
                seen.add(at)
                pending += (
                    following[at] if code[at].guard or register not in code[at].writes else []
                )
        return seen

    reachable = sorted(reached([0]))
    for at in reachable:
        for register in code[at].reads:
            writers = [n for n in reachable if register in code[n].writes]
            expected = tuple(code[n] for n in writers if at in reached(following[n], register))
            is_unset = at in reached([0], register)
            assert definitions.reaching(register, code[at]) == (expected, is_unset)
            only = expected[0] if len(expected) == 1 and not is_unset else None
            assert definitions.only(register, code[at]) is only
        for register in code[at].writes:
            seeing = [code[n] for n in sorted(reached(following[at], register))]
            assert [*definitions.uses(code[at])] == [i for i in seeing if register in i.reads]


@pytest.mark.parametrize(
    ("loop", "expected"),
    [
        ("", True),
        ("add.u32 a, a, 1;", False),
        ("add.u32 a, b, 1;", True),
        ("add.u32 b, b, 1; add.u32 a, b, 1;", False),
        ("mov.u32 c, %tid.x; add.u32 a, c, b;", True),
        ("add.u32 a, c, b; mov.u32 c, %tid.x;", False),
        ("@q add.u32 a, b, 1;", False),
        ("mov.u32 a, %clock;", False),
        ("ld.global.u32 a, [x];", False),
        ("ld.const.u32 a, [x];", True),
        (".param .b32 got; call (got), g; ld.param.u32 a, [got];", False),
        ("activemask.b32 a;", False),
        ("frob a;", False),
    ],
)
def test_what_a_loop_leaves_unchanged(analyses_of, loop, expected):
    body = f"mov.u32 a, 0; L: {loop} st.u32 [x], a; @p bra L;"
    analyses = analyses_of(body, before=".func (.param .b32 r) g();")
    (found,) = analyses.flow.loops
    assert analyses.definitions.is_invariant(ptxkit.parse_operand("a"), found) is expected
    assert analyses.definitions.is_invariant(ptxkit.parse_operand("[a+4]"), found) is expected
    assert analyses.definitions.is_invariant(ptxkit.parse_operand("7"), found)


def test_a_value_can_change_in_an_outer_loop_alone(analyses_of):
    analyses = analyses_of("A: add.u32 a, a, 1; B: div.u32 b, b, a; @p bra B; @q bra A;")
    a = ptxkit.parse_operand("a")
    assert [analyses.definitions.is_invariant(a, each) for each in analyses.flow.loops] == [0, 1]
