"""`shared-race`: what orders threads, what does not, and what cannot be followed."""

import pytest

from tests.lints.blocks import assert_quiet, finding, findings, loop, related, wait

CODE = "shared-race"
WRITE = "st.shared.u32 [%own], %t;"
READ = "ld.shared.u32 %r0, [%mirror];"
BARRIER = "bar.sync 0;"


def read_of_partner(flipped):
    return f"xor.b32 %r1, %t, {flipped}; mad.lo.u32 %r1, %r1, 4, %tile; ld.shared.u32 %r0, [%r1];"


def test_the_witness_names_both_threads_and_the_byte():
    found = finding(
        "setp.eq.u32 %p0, %t, 5; setp.eq.u32 %p1, %t, 37;"
        f"@%p0 {WRITE} | >@%p1 ld.shared.u32 %r0, [tile+20];",
        CODE,
    )
    assert found.message.startswith("thread 37 reads `tile+20`, which thread 5 writes")
    assert related(found) == [("st", "thread 5 writes it here")]
    assert "`bar.sync`" in found.notes[-1]


def test_of_two_races_at_one_place_the_one_that_needs_the_stronger_mend_is_shown():
    found = finding(
        "xor.b32 %r1, %t, 64; mad.lo.u32 %r1, %r1, 4, %tile; st.shared.u32 [%r1+512], %t;"
        f"{WRITE} xor.b32 %r2, %t, 1; mad.lo.u32 %r2, %r2, 4, %tile; add.u32 %r3, %own, 512;"
        "selp.u32 %r2, %r2, %r3, %low; | >ld.shared.u32 %r0, [%r2];",
        CODE,
    )
    assert found.details["across_warps"]
    assert found.notes[-1] == "put `bar.sync` (`__syncthreads`) between the two"


def test_a_warp_barrier_is_not_promised_to_do_where_an_input_says_who_takes_part():
    read = (
        "setp.lt.u32 %p0, %t, {}; @%first st.shared.u32 [tile], %t;"
        " | >@%p0 ld.shared.u32 %r0, [tile];"
    )
    assert "__syncthreads" not in finding(read.format(2), CODE).notes[-1]
    assert "(`__syncthreads`) if a larger input" in finding(read.format("%n"), CODE).notes[-1]


def test_a_hoisted_load_is_shown_where_its_value_is_used():
    body = f".loc 1 7 1 | {WRITE} | .loc 1 0 1 | >{READ} | .loc 1 9 1 | st.u32 [%data], %r0;"
    found = finding(body, CODE, before='.file 1 "k.cu"')
    assert (found.source_line.line, found.related[0].source_line.line) == (9, 7)
    assert "the compiler moved this instruction" in found.notes[-1]


def test_threads_of_a_block_with_two_axes_are_named_by_both():
    found = finding(
        "mov.u32 %r1, %tid.y; setp.eq.u32 %p0, %r1, 0; setp.eq.u32 %p1, %r1, 3;"
        f"@%p0 {WRITE} | >@%p1 ld.shared.u32 %r0, [%own];",
        CODE,
        block=(32, 4),
    )
    assert found.message.startswith("thread (0, 3) reads `tile`, which thread (0, 0) writes")


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        (WRITE, READ),
        (READ, WRITE),
        (WRITE, "red.shared.add.u32 [%mirror], 1;"),
        ("atom.shared.add.u32 %r0, [%own], 1;", READ),
        (WRITE, "ld.shared.u8 %r0, [%mirror+3];"),
        (WRITE, "ld.shared.v2.u32 {%r0, %r1}, [tile+504];"),
        (WRITE, "cvt.u64.u32 %rd0, %mirror; cvta.shared.u64 %rd0, %rd0; ld.u32 %r0, [%rd0];"),
        (WRITE, "ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%r0}, [tile];"),
        (WRITE, "wmma.load.a.sync.aligned.row.m16n16k16.shared.u8 {%r0, %r1}, [tile];"),
    ],
)
def test_a_barrier_must_lie_between_a_write_and_another_threads_access(earlier, later):
    findings(f"{earlier} | >{later}", CODE)
    assert_quiet(f"{earlier} {BARRIER} {later}")


@pytest.mark.parametrize(
    "body",
    [
        f"{WRITE} ld.shared.u32 %r0, [%own];",
        f"{READ} ld.shared.u32 %r1, [%own];",
        f"{WRITE} ld.shared.u32 %r0, [%mirror+512];",
        f".shared .u32 other[128]; {WRITE} ld.shared.u32 %r0, [other];",
        "add.u32 %r0, %tile, %t; st.shared.u8 [%r0], %t; ld.shared.u8 %r1, [%r0];",
        "atom.shared.add.u32 %r0, [tile], %t; red.shared.max.u32 [tile], %t;",
        "st.volatile.shared.u32 [%own], %t; ld.volatile.shared.u32 %r0, [%mirror];",
        f"setp.eq.u32 %p0, %n, 0; @%p0 {WRITE} @!%p0 {READ}",
    ],
)
def test_accesses_that_need_no_order(body):
    assert_quiet(body)


@pytest.mark.parametrize(
    "between", ["barrier.sync 1;", "bar.sync 1, 128;", "bar.red.or.pred %p0, 0, %low;"]
)
def test_every_barrier_of_the_block_orders_it(between):
    assert_quiet(f"{WRITE} {between} {READ}")


@pytest.mark.parametrize("between", ["membar.cta;", "bar.warp.sync -1;", "bar.arrive 1, 128;"])
def test_what_does_not_order_a_block(between):
    findings(f"{WRITE} {between} | >{READ}", CODE)


@pytest.mark.parametrize("value", ["7", "%n", "%tile"])
def test_writes_of_one_value_are_sound(value):
    assert_quiet(f"st.shared.u32 [tile], {value}; {BARRIER} {READ}")


def test_a_thread_may_read_the_value_that_all_have_written():
    assert_quiet("st.shared.u32 [tile], %n; ld.shared.u32 %r0, [tile];")


def test_writes_of_different_values_at_once():
    found = finding(f">st.shared.u32 [tile+8], %t; | {BARRIER} {READ}", CODE)
    assert "write different values to `tile+8`" in found.message
    assert_quiet(f"@%first st.shared.u32 [tile+8], %t; {BARRIER} {READ}")


def test_two_stores_need_a_barrier_between():
    second = f">st.shared.u32 [%mirror], %t; | {BARRIER} {READ}"
    findings(f"{WRITE} | {second}", CODE)
    assert_quiet(f"{WRITE} {BARRIER} {second}")


def test_idle_threads_may_store_to_a_slot_that_nothing_reads():
    body = "selp.u32 %r1, %t, 128, %low; mad.lo.u32 %r1, %r1, 4, %tile; st.shared.u32 [%r1], %t;"
    assert_quiet(f"{body} {BARRIER} {READ}")


@pytest.mark.parametrize("rounds", ["2", "1000", "%n"])
def test_a_round_overwrites_what_the_round_before_reads(rounds):
    body = f">{WRITE} | {BARRIER} {READ}"
    found = finding(loop(body, rounds), CODE)
    assert [opcode for opcode, _ in related(found)] == ["ld"]
    assert_quiet(loop(body + BARRIER, rounds))


def test_a_loop_of_one_round_needs_no_second_barrier():
    assert_quiet(loop(f"{WRITE} {BARRIER} {READ}", "1"))


def test_two_buffers_need_one_barrier_a_round():
    assert_quiet(
        loop("""
            and.b32 %r1, %i, 1;
            mad.lo.u32 %r2, %r1, 512, %own; st.shared.u32 [%r2], %t;
            bar.sync 0;
            mad.lo.u32 %r3, %r1, 512, %mirror; ld.shared.u32 %r0, [%r3];
        """)
    )


def test_a_tree_reduction_needs_a_barrier_on_each_level():
    text = f"""
        {WRITE} {BARRIER} mov.u32 %i, 64;
        LEVEL: setp.lt.u32 %p0, %t, %i; mad.lo.u32 %r1, %i, 4, %own;
        >@%p0 ld.shared.u32 %r0, [%r1];
        @%p0 st.shared.u32 [%own], %r0;
        {{}}
        shr.u32 %i, %i, 1; setp.ne.u32 %p1, %i, 0; @%p1 bra LEVEL;
    """
    findings(text.format(""), CODE)
    assert_quiet(text.format(BARRIER))


def test_lanes_of_a_warp_need_a_warp_barrier():
    found = finding(f"{WRITE} | >{read_of_partner(1)}", CODE)
    assert "`bar.warp.sync`" in found.notes[-1]
    assert_quiet(f"{WRITE} bar.warp.sync -1; {read_of_partner(1)}")
    assert_quiet(f"{WRITE} shfl.sync.bfly.b32 %r2, %t, 1, 31, -1; {read_of_partner(1)}")


@pytest.mark.parametrize(("inside", "outside"), [(0, -1), (127, 128)])
def test_a_warp_barrier_does_not_cover_the_bytes_next_to_the_warps_own(inside, outside):
    def exchange(byte):
        return f"""
            st.shared.u32 [%own+128], %t; bar.warp.sync -1;
            and.b32 %r1, %t, -32; mad.lo.u32 %r1, %r1, 4, %tile;
            >ld.shared.u8 %r0, [%r1+{128 + byte}];
        """

    assert_quiet(exchange(inside))
    findings(exchange(outside), CODE)


def test_lanes_run_in_step_before_sm_70():
    assert_quiet(f"{WRITE} {read_of_partner(1)}", target="sm_60")
    findings(f"{WRITE} | >{read_of_partner(32)}", CODE, target="sm_60")


def test_a_warp_barrier_orders_only_the_lanes_of_its_mask():
    halves = f"{WRITE} and.b32 %r2, %t, 16; shl.b32 %r2, 0xffff, %r2; bar.warp.sync %r2;"
    assert_quiet(f"{halves} {read_of_partner(15)}")
    findings(f"{halves} | >{read_of_partner(16)}", CODE)


def test_a_named_barrier_orders_only_its_threads():
    halves = f"{WRITE} selp.u32 %r2, 1, 2, %low; bar.sync %r2, 64;"
    assert_quiet(f"{halves} {read_of_partner(63)}")
    findings(f"{halves} | >{read_of_partner(64)}", CODE)


def test_a_producer_arrives_after_it_writes():
    consume = f"@!%low bar.sync 1, 128; | >@!%low {READ}"
    assert_quiet(f"@%low {WRITE} @%low bar.arrive 1, 128; {consume}")
    findings(f"@%low bar.arrive 1, 128; @%low {WRITE} {consume}", CODE)


MBARRIERS = """
    .shared .align 8 .b64 full, empty;
    @%first mbarrier.init.shared.b64 [full], {0};
    @%first mbarrier.init.shared.b64 [empty], {0};
    bar.sync 0;
"""


def arrive(barrier):
    return f"mbarrier.arrive.shared.b64 _, [{barrier}];"


def test_an_mbarrier_orders_what_comes_before_the_arrival():
    start = MBARRIERS.format(128)
    assert_quiet(f"{start} {WRITE} {arrive('full')} {wait('full', 0)} {READ}")
    findings(f"{start} {arrive('full')} {WRITE} {wait('full', 0)} | >{READ}", CODE)


def test_a_wait_for_the_wrong_phase_orders_nothing():
    findings(f"{MBARRIERS.format(128)} {WRITE} {arrive('full')} {wait('full', 1)} | >{READ}", CODE)


def test_an_mbarrier_is_initialized_before_a_barrier():
    start = MBARRIERS.format(128).replace(BARRIER, "")
    findings(f"{start} | >{arrive('full')}", CODE)


def pipeline(consume):
    """The first 64 threads fill the tile, and the others read it."""
    phases = "and.b32 %r4, %i, 1; xor.b32 %r5, %r4, 1;"
    producer = loop(f"{phases} {wait('empty', '%r5')} | >{WRITE} | {arrive('full')}", label="FILL")
    consumer = loop(f"{phases} {wait('full', '%r4')} {consume}", label="DRAIN")
    return f"{MBARRIERS.format(64)} @%low bra PRODUCE; {consumer} ret; PRODUCE: {producer}"


def test_a_consumer_gives_a_buffer_back_after_it_reads():
    assert_quiet(pipeline(f"{READ} {arrive('empty')}"))
    findings(pipeline(f"{arrive('empty')} {READ}"), CODE)


def test_a_call_is_followed():
    functions = ".func meet() { bar.sync 0; ret; } .func idle() { ret; }"
    assert_quiet(f"{WRITE} call meet; {READ}", before=functions)
    findings(f"{WRITE} call idle; | >{READ}", CODE, before=functions)


def test_a_function_of_another_module_may_hold_a_barrier():
    assert_quiet(f"{WRITE} call elsewhere; {READ}", before=".extern .func elsewhere();")


def test_a_flag_that_threads_wait_for_is_not_followed():
    assert_quiet("""
        @%first st.shared.u32 [tile], 1;
        @%first st.release.cta.shared.u32 [tile+4], 1;
        SPIN: ld.acquire.cta.shared.u32 %r0, [tile+4]; setp.eq.u32 %p0, %r0, 0; @%p0 bra SPIN;
        ld.shared.u32 %r1, [tile];
    """)


def test_an_index_that_is_loaded_may_differ_for_all_threads():
    assert_quiet("""
        mad.wide.u32 %rd0, %t, 4, %data; ld.global.u32 %r0, [%rd0];
        mad.lo.u32 %r1, %r0, 4, %tile; st.shared.u32 [%r1], %t;
        bar.sync 0; ld.shared.u32 %r2, [%r1];
    """)


def test_parts_that_a_parameter_sets_apart_do_not_meet():
    assert_quiet(f"{WRITE} mad.lo.u32 %r1, %n, 4, %mirror; ld.shared.u32 %r0, [%r1];")


def test_a_lock_is_not_followed():
    assert_quiet("""
        SPIN: atom.acquire.cta.shared.cas.b32 %r0, [tile], 0, 1;
        setp.ne.u32 %p0, %r0, 0; @%p0 bra SPIN;
        ld.shared.u32 %r1, [tile+4]; add.u32 %r1, %r1, %t; st.shared.u32 [tile+4], %r1;
        atom.release.cta.shared.exch.b32 %r0, [tile], 0;
    """)


def test_one_lane_may_wait_for_a_flag_on_behalf_of_its_warp():
    assert_quiet(f"""
        {WRITE} bar.warp.sync -1;
        and.b32 %r1, %t, 31; setp.ne.u32 %p0, %r1, 0; @%p0 bra MEET;
        red.release.cta.shared.add.u32 [tile+512], 1;
        SPIN: ld.acquire.cta.shared.u32 %r2, [tile+512]; setp.ne.u32 %p1, %r2, 4; @%p1 bra SPIN;
        MEET: bar.warp.sync -1; {READ}
    """)


def test_a_histogram_is_read_while_others_still_count():
    count = """
        mad.wide.u32 %rd0, %t, 4, %data; ld.global.u32 %r1, [%rd0];
        mad.lo.u32 %r1, %r1, 4, %tile; red.shared.add.u32 [%r1], 1;
    """
    (found,) = findings(f"{count} >{READ}", CODE, words=128)
    assert "when the data that picks the counter is 0" in found.notes[0]
    assert_quiet(f"{count} {BARRIER} {READ}", words=128)


def test_counters_may_lie_beside_other_data():
    """Keys start at `A`, so the first 128 words are no counters."""
    assert_quiet(f"""
        {WRITE}
        mad.wide.u32 %rd0, %t, 4, %data; ld.global.u32 %r1, [%rd0];
        sub.u32 %r1, %r1, 65; mad.lo.u32 %r1, %r1, 4, %tile; red.shared.add.u32 [%r1+512], 1;
    """)


def test_a_phase_ends_though_nobody_waits_for_it():
    skipped = f"{MBARRIERS.format(64)} @%low {arrive('full')} {BARRIER}"
    assert_quiet(f"""
        {skipped} @%low bra PRODUCE;
        {wait("full", 1)} {READ} ret;
        PRODUCE: {WRITE} {arrive("full")}
    """)


def test_threads_may_drop_out_of_an_mbarrier():
    meet = f"{arrive('full')} {wait('full', 0)} {WRITE} {arrive('full')} {wait('full', 1)}"
    assert_quiet(f"""
        {MBARRIERS.format(128)}
        @!%low mbarrier.arrive_drop.shared.b64 _, [full]; @!%low ret;
        {meet} {read_of_partner(63)}
    """)


def test_one_lane_may_arrive_for_its_warp():
    elect = "elect.sync _|%p0, -1;"
    body = f"@%p0 {arrive('full')} {wait('full', 0)} {READ}"
    assert_quiet(f"{MBARRIERS.format(4)} {WRITE} bar.warp.sync -1; {elect} {body}")


def test_a_barrier_of_the_cluster_orders_the_block_too():
    assert_quiet(f"{WRITE} barrier.cluster.arrive; barrier.cluster.wait; {READ}")
