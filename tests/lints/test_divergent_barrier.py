"""`divergent-barrier`: barriers of a block, `.aligned` instructions, and masks of lanes."""

import pytest

from tests.lints.blocks import assert_quiet, finding, findings, loop, related

CODE = "divergent-barrier"
GO_ON = "st.global.u32 [%data], 0;"
LOAD_OWN = "mad.wide.u32 %rd0, %t, 4, %data; ld.global.u32 %r0, [%rd0];"
HALF_WARP = "and.b32 %r0, %t, 16; setp.eq.u32 %p0, %r0, 0;"


@pytest.mark.parametrize(
    "barrier",
    ["bar.sync 0;", "barrier.sync 0;", "bar.sync 1, 128;", "bar.red.or.pred %p1, 0, %low;"],
)
def test_the_witness_names_a_thread_that_waits_and_one_that_does_not(barrier):
    found = finding(f"@!%low bra PAST; | >{barrier} | PAST: {GO_ON}", CODE)
    assert found.message == "thread 0 waits at this barrier, and thread 64 goes past it"
    assert related(found) == [("st", "both go on to here")]
    assert_quiet(f"@!%low bra PAST; PAST: {barrier} {GO_ON}")


def test_a_guard_that_the_whole_block_passes():
    body = f">@%low bar.sync 0; | {GO_ON}"
    findings(body, CODE, block=(65,))
    assert_quiet(body, block=(64,))


@pytest.mark.parametrize("leave", ["@!%low ret;", "@!%low exit;", "@!%low bra END;"])
def test_leaving_the_kernel_early_is_sound(leave):
    assert_quiet(f"{leave} bar.sync 0; {GO_ON} END: ret;")


@pytest.mark.parametrize(
    "value",
    [
        "mov.u32 %r0, %n;",
        "mov.u32 %r0, %ctaid.x;",
        "ld.global.u32 %r0, [%data];",
        "ld.shared.u32 %r0, [tile];",
        "shr.u32 %r0, %t, 7;",
        f"{LOAD_OWN} setp.eq.u32 %p1, %r0, 0; bar.red.popc.u32 %r0, 0, %p1;",
    ],
)
def test_a_branch_that_all_threads_take_alike(value):
    assert_quiet(f"{value} setp.eq.u32 %p0, %r0, 0; @%p0 bar.sync 0; {GO_ON}")


def test_a_branch_on_each_threads_own_data():
    found = finding(f"{LOAD_OWN} setp.gt.s32 %p0, %r0, 0; | >@%p0 bar.sync 0; | {GO_ON}", CODE)
    assert "load different values" in found.notes[0]


def test_a_bound_that_a_parameter_gives_is_named():
    found = finding(f"setp.lt.u32 %p0, %t, %n; | >@%p0 bar.sync 0; | {GO_ON}", CODE)
    assert found.notes[0].startswith("this happens when `n` is ")


def test_an_assertion_rules_parameters_out():
    body = f"setp.lt.u32 %p0, %t, %n; | >@%p0 bar.warp.sync -1; | {GO_ON}"
    findings(body, CODE)
    assert_quiet(
        "and.b32 %r0, %n, 31; setp.ne.u32 %p1, %r0, 0;"
        f"@%p1 call __assertfail, (%data, %data, %n, %data, %data); {body}",
        before=".extern .func __assertfail"
        "(.param .b64 a, .param .b64 b, .param .b32 c, .param .b64 d, .param .b64 e);",
    )


def test_threads_go_round_a_loop_a_different_number_of_times():
    body = loop(">bar.sync 0;", "%r0") + GO_ON
    findings(f"selp.u32 %r0, 2, 3, %low; {body}", CODE)
    assert_quiet(f"mov.u32 %r0, %n; {body}")


def test_warps_may_meet_at_two_copies_of_a_barrier():
    assert_quiet(f"@%low bra LOW; bar.sync 0; bra ON; LOW: bar.sync 0; ON: {GO_ON}")


def test_a_named_barrier_may_count_some_warps_only():
    assert_quiet(f"@%low bar.sync 1, 64; {GO_ON}")


def test_a_barrier_in_a_function_that_some_threads_call():
    before = ".func meet() { | >bar.sync 0; | ret; }"
    findings(f"@%low call meet; {GO_ON}", CODE, before=before)
    assert_quiet(f"call meet; {GO_ON}", before=before.replace(">", ""))


@pytest.mark.parametrize(
    "inst",
    [
        "bar.warp.sync {};",
        "shfl.sync.bfly.b32 %r1, %t, 1, 31, {};",
        "vote.sync.ballot.b32 %r1, %low, {};",
        "redux.sync.add.u32 %r1, %t, {};",
        "match.any.sync.b32 %r1, %t, {};",
    ],
)
def test_a_mask_names_a_lane_that_does_not_come(inst):
    found = finding(f"{HALF_WARP} | >@%p0 {inst.format(-1)} | {GO_ON}", CODE)
    assert found.message.startswith("the mask of thread 0 names thread 16,")
    assert_quiet(f"{HALF_WARP} @%p0 {inst.format(0xFFFF)} {GO_ON}")
    assert_quiet(f"@%low {inst.format(-1)} {GO_ON}")


@pytest.mark.parametrize("mask", ["vote.sync.ballot.b32 %r1, %p0, -1;", "@%p0 activemask.b32 %r1;"])
def test_a_mask_of_the_lanes_that_come(mask):
    assert_quiet(f"{HALF_WARP} {mask} @%p0 bar.warp.sync %r1; {GO_ON}")


def test_a_mask_may_name_lanes_that_have_left_or_never_were():
    assert_quiet(f"{HALF_WARP} @!%p0 ret; bar.warp.sync -1; {GO_ON}")
    assert_quiet(f"bar.warp.sync -1; {GO_ON}", block=(40,))


def test_lanes_may_meet_at_two_copies_of_an_instruction_with_a_mask():
    assert_quiet(f"{HALF_WARP} @%p0 bar.warp.sync -1; @!%p0 bar.warp.sync -1; {GO_ON}")


@pytest.mark.parametrize(
    "inst",
    [
        "ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%r1}, [tile];",
        "mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%r1, %r2}, {%t}, {%t}, {%n, %n};",
        "wgmma.fence.sync.aligned;",
    ],
)
def test_an_aligned_instruction_needs_its_whole_warp(inst):
    found = finding(f"{HALF_WARP} | >@%p0 {inst} | {GO_ON}", CODE)
    assert found.message.startswith(
        "thread 0 runs this instruction, and thread 16 of the same warp"
    )
    assert_quiet(f"setp.eq.u32 %p0, %n, 0; @%p0 {inst} {GO_ON}")


@pytest.mark.parametrize(
    "value", ["shfl.sync.idx.b32 %r0, %r0, 0, 31, -1;", "redux.sync.max.u32 %r0, %r0, -1;"]
)
def test_a_value_that_a_warp_has_agreed_on(value):
    body = f"setp.gt.s32 %p0, %r0, 0; | >@%p0 bar.warp.sync -1; | {GO_ON}"
    findings(f"{LOAD_OWN} {body}", CODE)
    assert_quiet(f"{LOAD_OWN} {value} {body}")
