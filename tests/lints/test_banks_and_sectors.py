"""`bank-conflict` and `uncoalesced-access`, with their figures."""

import math

import pytest

from tests.lints.blocks import assert_quiet, finding, findings, loop

BANKS = "bank-conflict"
SECTORS = "uncoalesced-access"
ROOMY = 12_000  # words
OPERANDS = {4: "u32 %r0", 8: "v2.u32 {%r0, %r1}", 16: "v4.u32 {%r0, %r1, %r2, %r3}"}
COLUMN = "mad.lo.u32 %r4, %t, 128, %tile;"


def shared_load(stride, size=4):
    return f"mad.lo.u32 %r4, %t, {stride}, %tile; | >ld.shared.{OPERANDS[size]}, [%r4];"


def global_load(stride, size=4, offset=0):
    return (
        f"mad.wide.u32 %rd0, %t, {stride}, %data; | >ld.global.{OPERANDS[size]}, [%rd0+{offset}];"
    )


@pytest.mark.parametrize("size", [4, 8, 16])
@pytest.mark.parametrize("step", [1, 2, 3, 4, 6, 8, 16, 17])
def test_the_ways_of_a_stride(size, step):
    """As many lanes go together as fill the 128 bytes of all banks."""
    body, ways = shared_load(step * size, size), math.gcd(step, 128 // size)
    if ways == 1:
        assert_quiet(body, BANKS, words=ROOMY)
    else:
        assert finding(body, BANKS, words=ROOMY).details["ways"] == ways


def test_a_column_has_its_witness_and_the_padding_that_mends_it():
    found = finding(shared_load(128), BANKS, words=ROOMY)
    assert "32 ways" in found.message
    assert found.notes[0] == "lanes 0 to 31 of warp 0 are 128 bytes apart, all in bank 0"
    assert found.details == {"ways": 32, "row": 128, "padding": 4, "variable": "tile"}
    assert_quiet(shared_load(128 + 4), BANKS, words=ROOMY)


def test_padding_keeps_a_vector_aligned():
    assert finding(shared_load(128, 16), BANKS, words=ROOMY).details["padding"] == 16


def test_padding_suits_the_widest_access_to_the_variable():
    body = f"{shared_load(128)} | ld.shared.{OPERANDS[16]}, [tile];"
    assert finding(body, BANKS, words=ROOMY).details.get("padding", 16) % 16 == 0


@pytest.mark.parametrize(
    "body",
    [
        "ld.shared.u32 %r0, [tile];",
        "add.u32 %r4, %tile, %t; ld.shared.u8 %r0, [%r4];",
        "ld.shared.u32 %r0, [%mirror];",
        f"{COLUMN} @%first ld.shared.u32 %r0, [%r4];",
        f"{COLUMN} and.b32 %r5, %t, 31; mad.lo.u32 %r4, %r5, 4, %r4; ld.shared.u32 %r0, [%r4];",
        "mad.lo.u32 %r4, %t, %n, %tile; ld.shared.u32 %r0, [%r4];",
        "mad.wide.u32 %rd0, %t, 4, %data; ld.global.u32 %r4, [%rd0];"
        "mad.lo.u32 %r4, %r4, 128, %tile; ld.shared.u32 %r0, [%r4];",
    ],
)
def test_accesses_with_no_conflict_to_show(body):
    assert_quiet(body, BANKS, words=ROOMY)


def test_only_the_lanes_that_run_count():
    body = f"{COLUMN} setp.lt.u32 %p0, %t, 5; | >@%p0 st.shared.u32 [%r4], 0;"
    assert finding(body, BANKS).details["ways"] == 5


def test_the_worst_round_counts():
    body = "shl.b32 %r4, %t, %i; mad.lo.u32 %r4, %r4, 4, %tile; | >ld.shared.u32 %r0, [%r4];"
    assert finding(loop(body, "4"), BANKS).details["ways"] == 8


def test_a_warp_of_a_narrow_block_spans_rows():
    body = "mov.u32 %r4, %tid.y; mad.lo.u32 %r4, %r4, 128, %own; | >ld.shared.u32 %r0, [%r4];"
    assert finding(body, BANKS, block=(8, 16)).details["ways"] == 4
    assert_quiet(body, BANKS, block=(32, 4))


@pytest.mark.parametrize(
    "inst",
    [
        "ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%r0, %r1, %r2, %r3}, [%r4];",
        "stmatrix.sync.aligned.m8n8.x1.shared.b16 [%r4], {%t};",
        "cp.async.cg.shared.global [%r4], [%data], 16;",
    ],
)
def test_rows_of_16_bytes_conflict_until_they_are_swizzled(inst):
    assert finding(f"{COLUMN} | >{inst}", BANKS, words=ROOMY).details["ways"] == 8
    swizzle = "and.b32 %r5, %t, 7; shl.b32 %r5, %r5, 4; xor.b32 %r4, %r4, %r5;"
    assert_quiet(f"{COLUMN} {swizzle} {inst}", BANKS, words=ROOMY)


def test_unrolled_copies_of_a_source_line_are_one_finding():
    copies = " | ".join(f"ld.shared.u32 %r0, [%r4+{4 * each}];" for each in range(20))
    body = f"{COLUMN} | .loc 1 7 0 | >{copies}"
    found = finding(body, BANKS, words=ROOMY, before='.file 1 "k.cu"')
    assert (found.source_line.line, found.details["count"]) == (7, 20)


def test_a_finding_in_a_loop_comes_first():
    body = shared_load(128) + loop(">st.shared.u32 [%r4], 0;")
    assert [each.node.opcode for each in findings(body, BANKS, words=ROOMY)] == ["st", "ld"]


@pytest.mark.parametrize(
    ("stride", "size", "sectors", "ideal"),
    [
        (8, 4, 8, 4),
        (12, 4, 12, 4),
        (32, 4, 32, 4),
        (4096, 4, 32, 4),
        (16, 8, 16, 8),
        (32, 16, 32, 16),
    ],
)
def test_the_sectors_of_a_stride(stride, size, sectors, ideal):
    found = finding(global_load(stride, size), SECTORS)
    assert found.details == {"sectors": sectors, "ideal": ideal, "stride": stride}
    assert f"touches {sectors} sectors of 32 bytes, where {ideal} would do" in found.message
    assert f"{stride:,} bytes apart" in found.notes[0]
    assert_quiet(global_load(size, size), SECTORS)


@pytest.mark.parametrize(
    "body",
    [
        global_load(0),
        global_load(4, offset=4),
        "xor.b32 %r4, %t, 21; mad.wide.u32 %rd0, %r4, 4, %data; ld.global.u32 %r0, [%rd0];",
        "setp.lt.u32 %p0, %t, 2; mad.wide.u32 %rd0, %t, 128, %data; @%p0 st.global.u32 [%rd0], 0;",
        "mad.wide.u32 %rd0, %t, 4, %data; ld.global.u32 %r4, [%rd0];"
        "mad.wide.u32 %rd0, %r4, 4, %data; ld.global.u32 %r0, [%rd0];",
    ],
)
def test_accesses_with_no_waste_to_show(body):
    assert_quiet(body, SECTORS)


def test_a_stride_that_a_parameter_gives_has_no_exact_figure():
    body = "mad.lo.u32 %r4, {}; mad.wide.u32 %rd0, %r4, 4, %data; | >st.global.u32 [%rd0], 0;"
    found = finding("mov.u32 %r5, %ctaid.x;" + body.format("%t, %n, %r5"), SECTORS)
    assert found.details == {"sectors": None, "ideal": 4, "stride": None}
    assert "a multiple of `n` apart" in found.notes[0]
    assert_quiet("mov.u32 %r5, %ctaid.x;" + body.format("%r5, %n, %t"), SECTORS)


@pytest.mark.parametrize(
    "inst",
    [
        "red.global.add.u32 [%rd0], 1;",
        "ld.u32 %r0, [%rd0];",
        "cp.async.ca.shared.global [%own], [%rd0], 4;",
    ],
)
def test_other_accesses_to_global_memory_count_too(inst):
    body = f"mad.wide.u32 %rd0, %t, 64, %data; | >{inst}"
    assert finding(body, SECTORS).details["sectors"] == 32
