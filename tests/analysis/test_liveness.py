import random

import pytest

import ptxkit
from ptxkit.analysis import Liveness
from ptxkit.analysis.registers.liveness import live_counts
from ptxkit.nodes import Block

USE = "st.u32 [x], a;"


def names(registers):
    return " ".join(sorted(map(str, registers)))


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (f"mov.b32 a, b; {USE}", "b x"),
        (f"@p mov.b32 a, b; {USE}", "a b p x"),
        (f"@p bra L; mov.b32 a, 1; L: {USE}", "a p x"),
        (f"exit; {USE}", ""),
        (f"{{ .reg .b32 a; mov.b32 a, 1; }} {USE}", "a x"),
        (".reg .v2 .b32 v; mov.b32 v.x, 1; st.v2.b32 [x], v;", "v x"),
        (".reg .v2 .b32 v; ld.v2.b32 {v.x, a}, [x]; st.v2.b32 [x], {v.y, a};", "v x"),
        (".reg .v2 .b32 v; ld.v2.b32 v, [x]; st.b32 [x], v.x;", "x"),
        (f"vadd.u32.u32.u32 a.h0, b, b, c; {USE}", "b c x"),
        (f"frob a, b; {USE}", "a b x"),
        ("add.u32 c, ? d;", "c d"),
        ("mov.u32 a, %tid.x; st.u32 [undeclared], a;", ""),
    ],
)
def test_what_is_live_on_entry(function_of, body, expected):
    live = Liveness(*function_of(body))
    assert names(live.before(live.graph.entry)) == expected


@pytest.mark.parametrize(("end", "expected"), [("ret;", "r"), ("", "r"), ("exit;", "")])
def test_results_are_live_on_return(function_of, end, expected):
    function, symbols = function_of(f"mov.b32 r, 1; {end}", results="(.reg .b32 r)")
    assert names(Liveness(function, symbols)[next(function.instructions())]) == expected


def test_a_register_of_the_module_is_live_at_calls_and_returns(function_of):
    body = "mov.b32 m, 1; call g; mov.b32 m, 2; mov.b32 m, 3;"
    live = Liveness(*function_of(body, before=".reg .b32 m; .func g();"))
    assert names(live.dead_instructions) == "mov.b32 m, 2;"


def test_a_name_is_looked_up_where_the_instruction_stands(function_of):
    function, symbols = function_of(f"mov.b32 a, 1; {{ .reg .b32 a; mov.b32 a, 2; }} {USE}")
    live, (outer, inner, _) = Liveness(function, symbols), function.instructions()
    assert outer.d in live[outer] and "a" in live[outer]
    assert inner.d not in live[inner]
    assert symbols.lookup("a", outer) in live[inner]
    assert live[inner] - live.before(outer) == {symbols.lookup("a", outer)}


def test_the_carry_flag(function_of):
    body = f"add.cc.u32 b, 1, 1; add.cc.u32 c, 2, 2; @p add.cc.u32 d, 3, 3; addc.u32 a, 0, 0; {USE}"
    function, symbols = function_of(body)
    live, instructions = Liveness(function, symbols), [*function.instructions()]
    assert [live[each].carry for each in instructions] == [False, True, True, False, False]
    assert len(live[instructions[2]]) == 1
    assert live.dead_instructions == {instructions[0]}


def test_wgmma_holds_its_registers_until_it_is_waited_for(function_of):
    function, symbols = function_of(
        """.reg .b32 m<4>;
        wgmma.mma_async.sync.aligned.m64n8k16.f16.f16.f16 {c, d}, {m0, m1, m2, m3}, x, 1, 1, 1, 0;
        L: wgmma.wait_group.sync.aligned 1;
        @p bra L;
        wgmma.wait_group.sync.aligned 0;"""
    )
    live = Liveness(function, symbols)
    held = "c d m0 m1 m2 m3"
    assert [names(live[each]) for each in function.instructions()] == [f"{held} p"] * 3 + [""]
    assert names(live.before(live.graph.blocks[-1])) == held


@pytest.mark.parametrize(
    ("body", "dead"),
    [
        ("ld.u32 a, [x]; add.u32 b, a, 1; add.u32 c, b, 1;", [0, 1, 2]),
        ("L: add.u32 a, a, 1; @p bra L;", [0]),
        (f"mov.b32 a, 1; @p mov.b32 a, 2; {USE}", []),
        ("setp.eq.u32 p|q, a, b; @q exit;", []),
        ("ld.volatile.u32 a, [x]; atom.add.u32 b, [x], 1; vote.sync.all.pred p, q, -1;", []),
        ("mov.b32 a, 1; frob a; mov.b32 undeclared, 1;", []),
    ],
)
def test_dead_instructions(function_of, body, dead):
    function, symbols = function_of(body)
    found = Liveness(function, symbols).dead_instructions
    assert [at for at, each in enumerate(function.instructions()) if each in found] == dead


def test_a_node_in_two_places_is_dead_only_if_it_is_in_both(function_of):
    function, symbols = function_of(USE)
    move, (*declarations, use) = ptxkit.parse_instruction("mov.b32 a, 1;"), function.body
    live = Liveness(function.replace(body=Block([*declarations, move, use, move])), symbols)
    assert "a" in live[move]
    assert not live.dead_instructions


def test_the_peak_leaves_out_unreachable_code(function_of):
    assert Liveness(*function_of(f"{USE} ret; st.v4.u32 [x], {{a, b, c, d}};")).peak == 2


def test_the_carry_flag_is_not_counted(function_of):
    live = Liveness(*function_of(f"add.cc.u32 a, a, 1; @p bra L; L: addc.u32 a, a, 0; {USE}"))
    assert live_counts(live) == [3, 3, 2, 2]


def test_thousands_of_registers_live_through_thousands_of_blocks(function_of):
    ladder = "".join(f"L{n}: st.u32 [x], r{n}; @p bra L{max(n - 1, 0)};\n" for n in range(5000))
    live = Liveness(*function_of(f".reg .b32 r<5000>; {ladder}"))
    assert len(live[live.graph.blocks[-1]]) == live.peak == 5002


@pytest.mark.parametrize("seed", range(100))
def test_random_programs_agree_with_the_definition(function_of, seed):
    rng = random.Random(seed)
    forms = ["add.u32 {0}, {1}, {2};", "mov.u32 {0}, 1;", "st.u32 [x], {0};", "bra L{3};", "ret;"]
    size, lines, following = 30, [], []
    for at, form in enumerate(rng.choices(forms, [4, 4, 2, 5, 1], k=size)):
        guard, target = rng.choice(["", "@p "]), rng.randrange(size)
        lines.append(f"L{at}: {guard}{form.format(*rng.choices('abcd', k=3), target)}")
        goes_on = at + 1 < size and bool(guard or form not in forms[3:])
        following.append([target] * (form == forms[3]) + [at + 1] * goes_on)
    function, symbols = function_of("\n".join(lines))
    live, instructions = Liveness(function, symbols), [*function.instructions()]
    before, after = [set()] * size, [set()] * size
    for _ in range(size):
        for at, each in enumerate(instructions):
            after[at] = set().union(*(before[n] for n in following[at]))
            before[at] = after[at] - set(() if each.guard else each.writes) | set(each.reads)
    assert [names(live[each]) for each in instructions] == [*map(names, after)]
    assert [names(live.before(each)) for each in instructions] == [*map(names, before)]
    assert live_counts(live) == [max(map(len, pair)) for pair in zip(before, after, strict=True)]
    assert all(live[block] == live[block.instructions[-1]] for block in live.graph.blocks)

    needed, wanted = {at for at, each in enumerate(instructions) if not each.writes}, [set()] * size
    for _ in range(size * 4):
        for at, each in enumerate(instructions):
            wanted[at] = set().union(*(wanted[n] for n in following[at]))
            if at in needed or wanted[at] & set(each.writes):
                needed.add(at)
                wanted[at] = wanted[at] - set(() if each.guard else each.writes) | set(each.reads)
    dead = {each for at, each in enumerate(instructions) if at not in needed}
    assert live.dead_instructions == dead


def test_a_value_that_takes_many_rounds_of_a_loop_to_be_read_is_needed(function_of):
    moves = "".join(f"mov.u32 r{n}, r{n + 1};" for n in range(100))
    body = f".reg .b32 r<101>; L: st.u32 [x], r0; {moves} mov.u32 a, 1; @p bra L;"
    assert names(Liveness(*function_of(body)).dead_instructions) == "mov.u32 a, 1;"
