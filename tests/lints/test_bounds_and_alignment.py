"""`out-of-bounds` and `misaligned-access`."""

import pytest

from tests.lints.blocks import assert_quiet, finding, findings, loop, related

BOUNDS = "out-of-bounds"
ALIGNMENT = "misaligned-access"
FOUR = "{%r0, %r1, %r2, %r3}"


def test_the_witness_names_the_first_thread_past_the_end():
    body = ">st.shared.u32 [%own], 0;"
    found = finding(body, BOUNDS, words=100)
    assert found.message == "thread 100 writes 4 bytes at offset 400 of `tile`, which has 400 bytes"
    assert found.details == {"threads": 28, "offset": 400, "size": 400, "variable": "tile"}
    assert related(found) == [("tile", "declared here")]
    assert_quiet(body, words=128)
    assert_quiet(f"setp.lt.u32 %p0, %t, 100; @%p0 {body}", words=100)


@pytest.mark.parametrize("space", ["shared", "local", "const", "global"])
def test_a_variable_of_each_space(space):
    body = f"mov.u64 %rd0, table; mad.wide.u32 %rd0, %t, 4, %rd0; | >ld.{space}.u32 %r0, [%rd0];"
    declaration = f".{space} .align 4 .u32 table[127];"
    before, inside = ("", declaration) if space == "local" else (declaration, "")
    found = finding(inside + body, BOUNDS, before=before)
    assert found.details == {"threads": 1, "offset": 508, "size": 508, "variable": "table"}
    assert_quiet(inside + body, before=before, block=(127,))


def test_a_parameter():
    found = finding("mov.u64 %rd0, data; | >ld.param.u32 %r0, [%rd0+8];", BOUNDS)
    assert found.details["variable"] == "data"
    assert_quiet("mov.u64 %rd0, data; ld.param.u32 %r0, [%rd0+4];")


def test_a_halo_before_the_start():
    body = ">ld.shared.u32 %r0, [%own+-4];"
    assert finding(body, BOUNDS).message.startswith("thread 0 reads 4 bytes at offset -4 ")
    assert_quiet(f"@!%first {body}")


def test_a_wide_access_that_starts_inside():
    body = f"mad.lo.u32 %r4, %t, 16, %tile; | >ld.shared.v4.u32 {FOUR}, [%r4];"
    assert finding(body, BOUNDS, words=511).details["offset"] == 2032
    assert_quiet(body, words=512)


def test_the_last_round_of_a_counted_loop():
    body = loop("mad.lo.u32 %r0, %i, 512, %own; | >st.shared.u32 [%r0], 0;", "8")
    assert finding(body, BOUNDS, words=1000).message.startswith("thread 104 writes")
    assert_quiet(body, words=1024)


@pytest.mark.parametrize(
    "body",
    [
        "setp.lt.u32 %p0, %t, %n; @%p0 st.shared.u32 [%own], 0;",
        "mad.lo.u32 %r0, %n, 4, %tile; ld.shared.u32 %r1, [%r0];",
        loop("mad.lo.u32 %r0, %i, 256, %tile; ld.shared.u32 %r1, [%r0];"),
        "ld.global.u32 %r0, [%data]; mad.lo.u32 %r0, %r0, 4, %tile; ld.shared.u32 %r1, [%r0];",
    ],
)
def test_what_some_parameters_keep_inside_is_not_reported(body):
    assert_quiet(body, words=16)


def test_dynamic_shared_memory_has_no_known_end():
    assert_quiet("ld.shared.u32 %r0, [more+40000];", before=".extern .shared .u32 more[];")


def test_rows_whose_padding_breaks_a_vector():
    body = f"mad.lo.u32 %r4, %t, {{}}, %tile; | >ld.shared.v4.u32 {{{FOUR}}}, [%r4];"
    found = finding(body.format(20), ALIGNMENT)
    assert found.message.endswith("a multiple of 16, and thread 1 has `tile+20`")
    assert found.details == {"align": 16}
    assert_quiet(body.format(32))


@pytest.mark.parametrize(
    ("inst", "align"),
    [
        ("ld.shared.u16 %r0, [tile+{}];", 2),
        ("atom.shared.add.u32 %r0, [tile+{}], 1;", 4),
        ("st.global.u64 [%data+{}], 0;", 8),
        ("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {{%r0}}, [tile+{}];", 16),
        ("@%first cp.async.cg.shared.global [tile+{}], [%data], 16;", 16),
        ("@%first cp.async.ca.shared.global [tile], [%data+{}], 8;", 8),
        ("@%first cp.async.bulk.global.shared::cta.bulk_group [%data], [tile+{}], 64;", 16),
    ],
)
def test_what_each_instruction_needs(inst, align):
    assert finding(">" + inst.format(align // 2), ALIGNMENT).details["align"] == align
    assert_quiet(inst.format(align))


def test_a_pointer_parameter_is_taken_to_be_aligned():
    found = finding(f">ld.global.v4.u32 {FOUR}, [%data+4];", ALIGNMENT)
    assert found.message.endswith("4 bytes off, if `data` is aligned")


def test_a_pointer_that_the_code_tests_is_not():
    assert_quiet(f"""
        and.b64 %rd0, %data, 15; setp.eq.u64 %p0, %rd0, 12;
        @%p0 ld.global.v4.u32 {FOUR}, [%data+4];
    """)


def test_an_unknown_offset_cannot_suit_threads_that_are_out_of_step():
    body = (
        "mad.lo.u32 %r4, %t, {}, %n; mad.wide.u32 %rd0, %r4, 4, %data; | "
        ">ld.global.u64 %rd1, [%rd0];"
    )
    found = finding(body.format(1), ALIGNMENT)
    assert found.message.endswith("thread 0 and thread 1 cannot both have one")
    assert_quiet(body.format(2))
    assert_quiet(body.format("%n"))


def test_a_variable_must_promise_what_its_accesses_need():
    body = f">ld.shared.v4.u32 {FOUR}, [words];"
    found = finding(f".shared .align 4 .u32 words[4]; | {body}", ALIGNMENT)
    assert found.message.endswith("`words` is aligned only to 4")
    assert found.details == {"align": 16, "variable": "words"}
    assert "`.align 16`" in found.notes[0]
    assert_quiet(f".shared .align 16 .u32 words[4]; {body}")


def test_an_address_that_the_code_rounds_up_needs_no_promise():
    body = (
        ".shared .align 4 .u32 words[8]; mov.u32 %r4, words; add.u32 %r4, %r4, 15; {} | "
        f">ld.shared.v4.u32 {{{FOUR}}}, [%r4];"
    )
    findings(body.format(""), ALIGNMENT)
    assert_quiet(body.format("and.b32 %r4, %r4, -16;"))
