"""`unawaited-copy` on memory, `missing-proxy-fence`, and races with copies."""

import pytest

from tests.lints.blocks import assert_quiet, finding, findings, loop, related, wait

UNAWAITED = "unawaited-copy"
UNFENCED = "missing-proxy-fence"
COPY = "cp.async.ca.shared.global [%own], [%data], 4;"
COMMIT = "cp.async.commit_group;"
READ = "ld.shared.u32 %r0, [%own];"
READ_ANOTHERS = "ld.shared.u32 %r0, [%mirror];"


@pytest.mark.parametrize(
    ("between", "advice"),
    [
        ("", "`cp.async.commit_group`"),
        ("cp.async.wait_group 0;", "`cp.async.commit_group`"),
        (f"cp.async.wait_group 0; {COMMIT}", "`cp.async.commit_group`"),
        (f"{COMMIT} bar.sync 0;", "`cp.async.wait_group 0`"),
        (f"{COMMIT} cp.async.wait_group 1;", "`cp.async.wait_group 0`"),
        (f"{COMMIT * 3} cp.async.wait_group 3;", "`cp.async.wait_group 2`"),
        (f"{COMMIT} cp.async.bulk.wait_group 0;", "`cp.async.wait_group 0`"),
    ],
)
def test_a_read_that_no_wait_covers(between, advice):
    found = finding(f"{COPY} {between} | >{READ}", UNAWAITED)
    assert found.message == "thread 0 reads `tile` while a copy to it may still be in flight"
    assert advice in found.notes[0]
    assert related(found)[0] == ("cp.async", "thread 0 starts the copy here")


@pytest.mark.parametrize(
    "between",
    [
        "cp.async.wait_all;",
        f"{COMMIT} cp.async.wait_group 0;",
        f"{COMMIT * 3} cp.async.wait_group 2;",
    ],
)
def test_a_wait_that_covers_the_copy(between):
    assert_quiet(f"{COPY} {between} {READ}")


def test_other_bytes_may_be_read_meanwhile():
    assert_quiet(f"{COPY} {COMMIT} ld.shared.u32 %r0, [%own+512];")


def test_only_the_thread_that_waits_has_its_copy():
    found = finding(f"{COPY} @%low cp.async.wait_all; | >{READ}", UNAWAITED)
    assert found.message.startswith("thread 64 reads `tile+256`")


def test_a_barrier_follows_the_wait_for_other_threads_to_read():
    found = finding(f"{COPY} bar.sync 0; cp.async.wait_all; | >{READ_ANOTHERS}", "shared-race")
    assert "a wait shows a copy only to the thread that started it" in found.notes
    assert_quiet(f"{COPY} cp.async.wait_all; bar.sync 0; {READ_ANOTHERS}")


def test_a_copy_may_not_overwrite_what_others_still_read():
    findings(f"{READ_ANOTHERS} | >{COPY}", "shared-race")
    assert_quiet(f"{READ_ANOTHERS} bar.sync 0; {COPY}")


def ring(stages, in_flight):
    ahead = "".join(
        f"cp.async.ca.shared.global [%own+{512 * each}], [%data], 4; {COMMIT}"
        for each in range(stages - 1)
    )
    return ahead + loop(f"""
        cp.async.wait_group {in_flight}; bar.sync 0;
        add.u32 %r1, %i, {stages - 1}; rem.u32 %r1, %r1, {stages}; mad.lo.u32 %r1, %r1, 512, %own;
        cp.async.ca.shared.global [%r1], [%data], 4; {COMMIT}
        rem.u32 %r2, %i, {stages}; mad.lo.u32 %r2, %r2, 512, %mirror;
        >ld.shared.u32 %r0, [%r2];
    """)


@pytest.mark.parametrize("stages", [2, 3, 4])
def test_a_pipeline_that_leaves_one_group_too_many_in_flight(stages):
    found = finding(ring(stages, stages - 1), UNAWAITED)
    assert related(found)[1] == ("cp.async.wait_group", "this wait does not cover it")
    assert_quiet(ring(stages, stages - 2))


MBARRIERS = """
    .shared .align 8 .b64 full, other;
    @%first mbarrier.init.shared.b64 [full], 1;
    @%first mbarrier.init.shared.b64 [other], 128;
    fence.proxy.async; bar.sync 0;
"""
EXPECT = "@%first mbarrier.arrive.expect_tx.shared.b64 _, [full], 512;"
BULK_LOAD = (
    "@%first cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes"
    " [tile], [%data], 512, [full];"
)


def test_a_bulk_copy_ends_at_a_wait_on_its_own_mbarrier():
    start = f"{MBARRIERS} {EXPECT} {BULK_LOAD} mbarrier.arrive.shared.b64 _, [other];"
    for between in ("bar.sync 0;", "cp.async.wait_all;", wait("other", 0)):
        assert "mbarrier" in finding(f"{start} {between} | >{READ}", UNAWAITED).notes[0]
    assert_quiet(f"{start} {wait('full', 0)} {READ}")


def test_a_bulk_copy_may_not_overwrite_what_the_round_before_reads():
    body = f"{EXPECT} | >{BULK_LOAD} | and.b32 %r1, %i, 1; {wait('full', '%r1')} {READ}"
    findings(MBARRIERS + loop(body), "shared-race")
    assert_quiet(MBARRIERS + loop(f"{body} bar.sync 0;"))


def test_a_parity_that_never_flips_waits_for_the_first_round_only():
    def rounds(parity):
        body = f"{EXPECT} {BULK_LOAD} and.b32 %r1, %i, 1; {wait('full', parity)} | >{READ} | "
        return MBARRIERS + loop(f"{body} bar.sync 0;")

    findings(rounds(0), UNAWAITED)
    assert_quiet(rounds("%r1"))


@pytest.mark.parametrize("start", [f"{EXPECT} {BULK_LOAD}", f"{BULK_LOAD} {EXPECT}"])
@pytest.mark.parametrize("is_producer_first", [True, False])
def test_a_warp_of_its_own_may_fetch_for_the_others(start, is_producer_first):
    phases = "and.b32 %r4, %i, 1; xor.b32 %r5, %r4, 1;"
    producer = loop(f"{phases} {wait('other', '%r5')} {start}", label="FILL")
    use = "ld.shared.u32 %r0, [%own+-128]; mbarrier.arrive.shared.b64 _, [other];"
    consumer = loop(f"{phases} {wait('full', '%r4')} {use}", label="DRAIN")
    roles = [f"PRODUCE: @!%first ret; {producer} ret;", f"CONSUME: {consumer} ret;"]
    choice = "setp.lt.u32 %p0, %t, 32; @%p0 bra PRODUCE; bra CONSUME;"
    body = " ".join(roles if is_producer_first else reversed(roles))
    assert_quiet(f"{MBARRIERS} {choice} {body}", block=(160,))


def test_one_thread_may_wait_for_all_before_a_barrier():
    only_first = f"@!%first bra MEET; {wait('full', 0)} MEET: bar.sync 0;"
    assert_quiet(f"{MBARRIERS} {EXPECT} {BULK_LOAD} {only_first} {READ}")


def test_an_mbarrier_may_wait_for_ordinary_copies():
    arrive = "cp.async.mbarrier.arrive.noinc.shared.b64 [other];"
    assert_quiet(f"{MBARRIERS} {COPY} {arrive} {wait('other', 0)} {READ_ANOTHERS}")


STORE = "st.shared.u32 [%own], %t;"
FENCE = "fence.proxy.async;"
DESCRIPTOR = "shr.u32 %r1, %tile, 4; and.b32 %r1, %r1, 0x3fff; cvt.u64.u32 %rd0, %r1;"
BULK_STORE = "@%first cp.async.bulk.global.shared::cta.bulk_group [%data], [tile], 512;"
WGMMA = (
    f"{DESCRIPTOR} wgmma.fence.sync.aligned; wgmma.mma_async.sync.aligned.m64n8k16.f16.f16.f16"
    " {%r2, %r3}, %rd0, %rd0, 0, 1, 1, 0, 0;"
)


@pytest.mark.parametrize(
    ("reader", "target"),
    [
        (BULK_STORE, "sm_90a"),
        (
            "@%first cp.reduce.async.bulk.global.shared::cta.bulk_group.add.u32"
            " [%data], [tile], 512;",
            "sm_90a",
        ),
        (
            "@%first cp.async.bulk.tensor.1d.global.shared::cta.bulk_group [%data, {%n}], [tile];",
            "sm_90a",
        ),
        (WGMMA, "sm_90a"),
        (
            f"{DESCRIPTOR} @%first tcgen05.mma.cta_group::1.kind::f16 [%n], %rd0, %rd0, %n, %low;",
            "sm_100a",
        ),
    ],
)
def test_a_store_needs_a_fence_before_the_asynchronous_proxy_reads_it(reader, target):
    found = finding(f"{STORE} bar.sync 0; | >{reader}", UNFENCED, target=target)
    assert found.message.startswith("this reads `tile` through the asynchronous proxy")
    assert related(found) == [("st", "thread 0 stores it here")]
    assert_quiet(f"{STORE} {FENCE} bar.sync 0; {reader}", target=target)


@pytest.mark.parametrize(
    "fence", ["membar.gl;", "fence.proxy.alias;", "fence.proxy.async.global;", f"@%low {FENCE}"]
)
def test_fences_that_do_not_cover_the_store(fence):
    findings(f"{STORE} {fence} bar.sync 0; | >{BULK_STORE}", UNFENCED)


def test_a_fence_before_the_store_does_not_cover_it():
    findings(f"{FENCE} {STORE} bar.sync 0; | >{BULK_STORE}", UNFENCED)


@pytest.mark.parametrize(
    "body",
    [
        f"{STORE} fence.proxy.async.shared::cta; bar.sync 0; {BULK_STORE}",
        f"{STORE} bar.sync 0; @%first {FENCE} {BULK_STORE}",
        f"st.shared.u32 [%own+512], %t; bar.sync 0; {BULK_STORE}",
        f"{MBARRIERS} {EXPECT} {BULK_LOAD} {wait('full', 0)} {WGMMA}",
        f"{COPY} cp.async.wait_all; {FENCE} bar.sync 0; {WGMMA}",
    ],
)
def test_reads_that_need_no_further_fence(body):
    assert_quiet(body)


def test_what_cp_async_wrote_needs_a_fence_too():
    found = finding(f"{COPY} cp.async.wait_all; bar.sync 0; | >{WGMMA}", UNFENCED)
    assert "after the wait for this `cp.async`" in found.notes[0]


def test_a_fence_does_not_stand_in_for_the_barrier():
    findings(f"{STORE} {FENCE} | >{BULK_STORE}", "shared-race")


def test_the_source_of_a_bulk_store_is_kept_until_a_wait():
    def rounds(after):
        send = f"{FENCE} bar.sync 0; {BULK_STORE} cp.async.bulk.commit_group;"
        return loop(f">{STORE} | {send} {after} bar.sync 0;")

    findings(rounds(""), UNAWAITED)
    findings(rounds("cp.async.bulk.wait_group.read 1;"), UNAWAITED)
    assert_quiet(rounds("@%first cp.async.bulk.wait_group.read 0;"))


def test_two_sources_let_one_bulk_store_stay_in_flight():
    assert_quiet(
        loop(f"""
            and.b32 %r1, %i, 1; mad.lo.u32 %r2, %r1, 512, %own; mad.lo.u32 %r3, %r1, 512, %tile;
            @%first cp.async.bulk.wait_group.read 1; bar.sync 0;
            st.shared.u32 [%r2], %t; {FENCE} bar.sync 0;
            {BULK_STORE.replace("[tile]", "[%r3]")} @%first cp.async.bulk.commit_group;
        """)
    )
