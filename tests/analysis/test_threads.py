"""What each thread of a block computes, through the public `threads` of a kernel's analyses."""

import pytest

import ptxkit
from ptxkit.analysis import ModuleAnalyses

MODULE = """.version 9.0
.target sm_90
.address_size 64
{before}
.entry k(.param .u64 out, .param .u32 size) {directive}
{{
.reg .pred p, q;
.reg .b32 t, n, i, j, x;
.reg .b64 base, at;
ld.param.u64 base, [out];
ld.param.u32 n, [size];
{body}
}}
"""
TID = "mov.u32 t, %tid.x;"
STORE = "cvt.s64.s32 at, x; add.s64 at, base, at; st.global.u8 [at], 0;"
TRIPLE = """.func (.param .b32 r) triple(.param .b32 a) {
.reg .b32 v; ld.param.b32 v, [a]; mul.lo.u32 v, v, 3; st.param.b32 [r], v; ret; }"""
CALL = """{ .param .b32 a; .param .b32 r; st.param.b32 [a], t;
call (r), triple, (a); ld.param.b32 x, [r]; }"""


class Kernel:
    """Runs some statements, and then stores to `out + x`."""

    def __init__(self, body, block=(64, 1, 1), *, directive="", before="", start=TID, end=STORE):
        text = MODULE.format(before=before, directive=directive, body=f"{start}\n{body}\n{end}")
        module = ptxkit.parse(text)
        assert not [each for each in ptxkit.check(module) if each.severity == "error"]
        self.instructions = list(module.kernels[0].instructions())
        self.threads = ModuleAnalyses(module, block=block).of(module.kernels[0]).threads
        self.last = self.instructions[-1]

    def first(self, start):
        return next(each for each in self.instructions if str(each).strip().startswith(start))

    @property
    def address(self):
        (only,) = self.threads.addresses(self.last)
        return only

    @property
    def exact(self):
        assert self.address.is_exact and self.address.base.name == "out"
        return self.address.offsets

    @property
    def uniformity(self):
        """That of the last address."""
        sum = self.instructions[-2]
        return self.threads.is_uniform(sum), self.threads.is_warp_uniform(sum)


def by_thread(function, threads=range(64)):
    return {thread: function(thread) for thread in threads}


@pytest.mark.parametrize(
    ("block", "directive", "reads", "shape", "is_assumed"),
    [
        ((7, 5, 3), "", "x", (7, 5, 3), False),
        (None, ".reqntid 16, 4", "x", (16, 4, 1), False),
        ((32, 1, 1), ".maxntid 128", "x", (32, 1, 1), False),
        (None, ".maxntid 96", "x", (96, 1, 1), True),
        (None, "", "x", (256, 1, 1), True),
        (None, "", "y", (32, 8, 1), True),
        (None, "", "z", (32, 4, 2), True),
    ],
)
def test_the_shape_of_the_block(block, directive, reads, shape, is_assumed):
    threads = Kernel(f"mov.u32 x, %tid.{reads};", block, directive=directive).threads
    assert (threads.block, threads.is_block_assumed) == (shape, is_assumed)


def test_an_assumed_block_fits_the_shared_arrays():
    body = ".shared .b32 tile[64]; mov.u32 x, tile; mad.lo.u32 x, t, 4, x;"
    kernel = Kernel(body, None, end="st.shared.u32 [x], 0;")
    space, base, offsets, is_exact = kernel.address
    assert (kernel.threads.block, space, base.name) == ((64, 1, 1), "shared", "tile")
    assert is_exact and offsets == by_thread(lambda t: 4 * t)


def test_threads_are_numbered_with_x_fastest():
    body = "mov.u32 i, %tid.y; mov.u32 j, %tid.z; mad.lo.u32 x, i, 10, t; mad.lo.u32 x, j, 100, x;"
    expected = [x + 10 * y + 100 * z for z in range(3) for y in range(5) for x in range(7)]
    assert Kernel(body, (7, 5, 3)).exact == dict(enumerate(expected))


def test_only_a_kernel_has_threads():
    module = ptxkit.parse(MODULE.format(before=TRIPLE, directive="", body=""))
    with pytest.raises(ValueError, match="not the definition of a kernel"):
        _ = ModuleAnalyses(module).of(module.functions[0]).threads


def test_an_unknown_that_all_threads_add_leaves_their_distances():
    address = Kernel("mov.u32 i, %ctaid.x; mad.lo.u32 x, i, n, t;").address
    assert (address.space, address.base.name, address.is_exact) == ("global", "out", False)
    assert address.offsets == by_thread(lambda t: t)


@pytest.mark.parametrize("body", ["mul.lo.u32 x, t, n;", "atom.global.add.u32 x, [base], 1;"])
def test_threads_that_differ_by_an_unknown_have_no_offsets(body):
    assert Kernel(body).address.offsets is None


def test_known_low_bits_outlive_an_unknown():
    body = "mad.lo.u32 x, n, 64, t; xor.b32 x, x, 5; and.b32 x, x, 31;"
    assert Kernel(body).exact == by_thread(lambda t: (t ^ 5) & 31)


def test_branches_narrow_the_threads_and_join_them_again():
    assert Kernel("mov.u32 x, t; setp.ge.u32 p, t, 5; @p ret;").exact.keys() == set(range(5))
    body = "setp.lt.u32 p, t, 5; @p bra A; neg.s32 x, t; bra B; A: mov.u32 x, 9; B:"
    assert Kernel(body).exact == by_thread(lambda t: 9 if t < 5 else -t)


def test_an_access_that_no_thread_reaches_has_no_addresses():
    kernel = Kernel("mov.u32 x, t; setp.lt.u32 p, t, 64; @p ret;")
    assert kernel.threads.addresses(kernel.last) == ()


@pytest.mark.parametrize(
    ("body", "in_block", "in_warp"),
    [
        ("mov.u32 x, n;", True, True),
        ("sub.u32 x, t, t;", True, True),
        ("ld.global.u32 x, [base];", True, True),
        ("shr.u32 x, t, 5;", False, True),
        ("shfl.sync.idx.b32 x, t, 0, 31, -1;", False, True),
        ("setp.lt.u32 p, t, n; vote.sync.ballot.b32 x, p, -1;", False, True),
        ("shr.u32 x, t, 4;", False, False),
        ("ld.volatile.global.u32 x, [base];", False, False),
        ("mov.u32 x, 1; setp.lt.u32 p, t, n; @p mov.u32 x, 2;", False, False),
        ("mov.u32 x, 1; setp.lt.u32 p, n, 9; @p mov.u32 x, 2;", True, True),
    ],
)
def test_uniformity(body, in_block, in_warp):
    assert Kernel(body).uniformity == (in_block, in_warp)


def loop(end, body="", start="0"):
    """Counts in `i`, and goes round at least once."""
    return f"mov.u32 i, {start}; L: {body} add.u32 i, i, 1; setp.lt.s32 p, i, {end}; @p bra L;"


def test_a_short_counted_loop_is_stepped_through():
    kernel = Kernel(loop(3, f"mad.lo.u32 x, i, 100, t; {STORE}"), end="")
    rounds = kernel.threads.addresses(kernel.first("st."))
    assert all(each.is_exact for each in rounds)
    assert [each.offsets[7] for each in rounds] == [7, 107, 207]


@pytest.mark.parametrize("end", ["n", 1_000_000])
def test_widening_keeps_the_distances_between_threads(end):
    kernel = Kernel("shl.b32 x, t, 2;" + loop(end, f"{STORE} add.u32 x, x, 256;"), end="")
    first, *_, last = kernel.threads.addresses(kernel.first("st."))
    assert first.is_exact and not last.is_exact
    assert [last.offsets[t] - last.offsets[0] for t in range(64)] == list(range(0, 256, 4))


def test_widening_sees_threads_drift_apart():
    kernel = Kernel("mov.u32 x, 0;" + loop("n", f"{STORE} mad.lo.u32 x, i, t, x;"), end="")
    assert kernel.threads.addresses(kernel.first("st."))[-1].offsets is None


@pytest.mark.parametrize("length", [1, 200])
def test_all_threads_come_out_of_a_loop_that_is_not_stepped_through(length):
    body = "mov.u32 x, 0;" + loop(1000, "add.u32 x, x, 1;" * length + STORE) + "mov.u32 x, t;"
    assert Kernel(body).exact == by_thread(lambda t: t)


def test_threads_keep_the_values_of_the_round_that_they_leave_in():
    body = "and.b32 j, t, 3;" + loop("j") + "mov.u32 x, i;"
    assert Kernel(body).exact == by_thread(lambda t: max(t & 3, 1))


@pytest.mark.parametrize(
    ("end", "uniformity"),
    [
        ("mov.u32 j, n;", (True, True)),
        ("shr.u32 j, t, 5; add.u32 j, j, n;", (False, True)),
        ("add.u32 j, t, n;", (False, False)),
        ("add.u32 j, t, 5000;", (False, False)),
    ],
)
def test_a_counter_is_as_uniform_after_its_loop_as_the_way_out(end, uniformity):
    assert Kernel(end + loop("j") + "mov.u32 x, i;").uniformity == uniformity


def test_calls_are_followed():
    assert Kernel(CALL, before=TRIPLE).exact == by_thread(lambda t: 3 * t)


@pytest.mark.parametrize(
    "callee",
    [
        ".extern .func (.param .b32 r) triple(.param .b32 a);",
        TRIPLE.replace("mul.lo.u32 v, v, 3;", CALL.replace(" t;", " v;").replace(" x,", " v,")),
    ],
    ids=["defined elsewhere", "recursive"],
)
def test_the_result_of_a_call_that_is_not_followed_is_unknown(callee):
    kernel = Kernel(CALL, before=callee)
    assert kernel.address.offsets is None
    assert kernel.uniformity == (False, False)


LOCAL = ".local .align 4 .b32 own[4]; mov.u64 at, own; cvta.local.u64 at, at; st.u32 [at+4], t;"


def test_values_are_followed_through_local_memory():
    assert Kernel(LOCAL + "ld.local.u32 x, [own+4];").exact == by_thread(lambda t: t)


def test_a_register_that_is_wider_than_its_access_is_cut_and_extended():
    body = """.local .b32 own; cvt.u64.u32 at, t; not.b64 at, at; st.local.u32 [own], at;
    ld.local.u32 at, [own]; add.s64 at, base, at;"""
    assert Kernel(body, end="st.global.u8 [at], 0;").exact == by_thread(lambda t: 0xFFFFFFFF - t)


@pytest.mark.parametrize(
    "spoiler", ["mad.wide.u32 at, n, 4, at; st.u32 [at], 0;", "st.u8 [at+5], 1;", "call other;"]
)
def test_local_memory_that_may_have_changed_is_unknown(spoiler):
    body = LOCAL + spoiler + "ld.local.u32 x, [own+4];"
    assert Kernel(body, before=".extern .func other();").address.offsets is None


def test_a_jump_table_sends_each_thread_its_own_way():
    body = """rem.u32 i, t, 3; ways: .branchtargets A, B, C; brx.idx i, ways;
    A: mov.u32 x, 10; bra END; B: mov.u32 x, 20; bra END; C: mov.u32 x, t; END:"""
    assert Kernel(body).exact == by_thread(lambda t: (10, 20, t)[t % 3])


def doubling_calls(depth):
    calls = (f".func f{at + 1}() {{ call f{at}; call f{at}; ret; }}" for at in range(depth))
    return "\n".join([".func f0() { ret; }", *calls])


def nested_loops(depth):
    heads = "".join(f"L{level}: add.u32 t, t, 1;" for level in range(depth))
    tails = (f"setp.lt.u32 p, t, n; @p bra L{level};" for level in reversed(range(depth)))
    return heads + "".join(tails)


def crossed_conditions(pairs):
    """The order of the tests is the worst for a decision diagram."""
    tests = "".join(f"setp.eq.u32 c{at}, n, {at};" for at in range(2 * pairs))
    either = "".join(f"and.pred q, c{at}, c{at + pairs}; or.pred p, p, q;" for at in range(pairs))
    return f".reg .pred c<{2 * pairs}>; {tests} mov.pred p, 0; {either} @p ret;"


@pytest.mark.parametrize(
    ("body", "before", "reason"),
    [
        (
            "setp.lt.u32 p, t, n; @p bra B; A: add.u32 t, t, 1; B: setp.lt.u32 q, t, 99; @q bra A;",
            "",
            "more than one way in",
        ),
        ("call f20;", doubling_calls(20), "steps to follow"),
        (nested_loops(70), "", "nest more than 64 deep"),
        (crossed_conditions(30), "", "combine in too many ways"),
    ],
    ids=["irreducible", "budget", "nesting", "conditions"],
)
def test_an_obstacle_is_named_and_nothing_is_claimed_past_it(body, before, reason):
    kernel = Kernel(body + "mov.u32 x, 0;", before=before)
    assert reason in kernel.threads.obstacle
    assert kernel.uniformity == (False, False)


def test_a_power_that_overflows_is_unknown():
    kernel = Kernel("add.u32 x, t, n;" + "mul.lo.u32 x, x, x;" * 60)
    assert kernel.threads.obstacle is None and kernel.uniformity == (False, False)


def test_a_kernel_that_is_followed_to_its_end_has_no_obstacle():
    assert Kernel("call f3; mov.u32 x, 0;", before=doubling_calls(3)).threads.obstacle is None


def test_loops_that_are_nested_too_deep_are_an_obstacle():
    starts = "".join(f"L{at}: add.u32 x, x, 1;" for at in range(400))
    ends = "".join(f"setp.lt.u32 p, x, n; @p bra L{at};" for at in reversed(range(400)))
    assert Kernel("mov.u32 x, t;" + starts + ends).threads.obstacle


def test_repeated_squares_do_not_grow_without_end():
    kernel = Kernel("mov.u32 x, n;" + "mul.lo.u32 x, x, x;" * 60 + "add.u32 x, x, t;")
    assert kernel.address.offsets == by_thread(lambda t: t)
