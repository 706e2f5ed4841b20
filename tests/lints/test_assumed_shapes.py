"""Where a block's shape comes from, and what is reported when it has to be assumed."""

import pytest

from tests.lints.blocks import assert_quiet, finding, findings

FILL = ">st.shared.u32 [%own], 0;"
HALF_WAITS = ">@%low bar.sync 0; | st.global.u32 [%data], 0;"
BROADCAST = "@%first st.shared.u32 [tile], 1; | >ld.shared.u32 %r0, [tile];"


def assumptions(found):
    return [note for note in found.notes if note.startswith("this assumes")]


@pytest.mark.parametrize(
    "given",
    [{"block": (128,)}, {"block": {"k": (128,)}}, {"block": None, "directives": ".reqntid 128"}],
)
def test_a_shape_that_is_known_is_not_called_assumed(given):
    assert assumptions(finding(FILL, "out-of-bounds", words=64, **given)) == []


def test_a_fault_in_every_usual_shape_says_what_was_assumed():
    (note,) = assumptions(finding(BROADCAST, "shared-race", block=None))
    assert "blocks of 256 threads" in note
    assert "`--block`" in note


def test_a_fault_in_large_blocks_only_needs_the_shape():
    assert_quiet(HALF_WAITS, block=None)
    findings(HALF_WAITS, "divergent-barrier", block=(256,))


def test_a_kernel_may_be_meant_for_one_warp():
    body = "@%first st.shared.u32 [tile], 1; bar.warp.sync -1; | >ld.shared.u32 %r0, [tile];"
    assert_quiet(body, block=None)
    findings(body, "shared-race", block=(64,))


@pytest.mark.parametrize("words", [8, 100])
def test_a_block_may_be_as_small_as_its_arrays(words):
    assert_quiet(FILL, words=words, block=None)


def test_the_first_thread_is_in_every_block():
    found = finding(">ld.shared.u32 %r0, [%own+-4];", "out-of-bounds", block=None)
    assert found.message.startswith("thread 0 ")


def test_the_assumed_block_fits_the_arrays():
    body = "st.shared.u32 [%own], %t; | >ld.shared.u32 %r0, [tile];"
    (note,) = assumptions(finding(body, "shared-race", words=128, block=None))
    assert "blocks of 128 threads" in note


def test_maxntid_is_only_an_upper_bound():
    assert_quiet(FILL, words=64, block=None, directives=".maxntid 128")
    found = finding(BROADCAST, "shared-race", block=None, directives=".maxntid 64")
    assert "blocks of 64 threads" in assumptions(found)[0]


def test_a_kernel_that_reads_two_axes_gets_a_block_with_two():
    body = "mov.u32 %r0, %tid.y; mad.lo.u32 %r0, %t, 32, %r0; mad.lo.u32 %r0, %r0, 4, %tile;"
    found = finding(f"{body} | >ld.shared.u32 %r1, [%r0];", "bank-conflict", block=None)
    assert found.details["ways"] == 32
    assert "blocks of 32 x 8 threads" in assumptions(found)[0]


def test_a_conflict_in_narrow_blocks_only_needs_the_shape():
    body = "mov.u32 %r0, %tid.y; mad.lo.u32 %r0, %r0, 128, %own; | >ld.shared.u32 %r1, [%r0];"
    assert_quiet(body, "bank-conflict", block=None)
    findings(body, "bank-conflict", block=(16, 16))


@pytest.mark.parametrize(
    "index",
    [
        "mov.u32 %r1, %t;",  # of a flat block
        "mad.lo.u32 %r1, %r0, 4, %t;",  # of a block that is 4 wide
    ],
)
def test_reading_an_axis_does_not_show_how_long_it_is(index):
    body = f"""
        mov.u32 %r0, %tid.y; {index} mad.lo.u32 %r1, %r1, 4, %tile;
        >st.shared.u32 [%r1], %r0;
        bar.sync 0; ld.shared.u32 %r2, [%r1];
    """
    assert_quiet(body, block=None)
    findings(body, "shared-race", block=(32, 8))


def test_a_block_may_be_smaller_than_a_warp():
    """Thread 16 would write into the row that the others read."""
    assert_quiet("st.shared.u32 [%own], 1; ld.shared.u32 %r0, [%own+64];", words=32, block=None)
