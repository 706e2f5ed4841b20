"""`wrong-address-space`: a `cvta` too few or too many, and an address in another space."""

import pytest

from tests.lints.blocks import assert_quiet, finding, findings, related

CODE = "wrong-address-space"
TABLES = ".global .u32 totals[4]; .const .u32 weights[4];"
SCRATCH = ".local .u32 scratch[4];"


@pytest.mark.parametrize(
    ("space", "name"), [("shared", "tile"), ("local", "scratch"), ("const", "weights")]
)
def test_a_generic_access_needs_a_conversion(space, name):
    body = f"{SCRATCH} mov.u64 %rd0, {name}; {{}} | >ld.u32 %r0, [%rd0+4];"
    found = finding(body.format(""), CODE, before=TABLES)
    assert found.message == (
        f"this is the `.{space}` address of `{name}`, and the access needs a generic one"
    )
    assert found.details == {"space": space, "used_in": "generic"}
    assert f"`cvta.{space}`" in found.notes[0]
    assert_quiet(body.format(f"cvta.{space}.u64 %rd0, %rd0;"), before=TABLES)


@pytest.mark.parametrize(
    "access",
    [
        "ld.shared.u32 %r0, [%rd0];",
        "cvt.u32.u64 %r1, %rd0; ld.shared.u32 %r0, [%r1];",
        "@%first cp.async.ca.shared.global [%rd0], [%data], 4;",
        "@%first mbarrier.init.shared.b64 [%rd0], 1;",
        "ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%r0}, [%rd0];",
    ],
)
def test_a_generic_address_must_be_converted_back(access):
    found = finding(f"cvta.shared.u64 %rd0, tile; | >{access}", CODE)
    assert found.message.startswith("this is the generic address of `tile`")
    assert related(found) == [("cvta", "the address becomes generic here")]
    assert "`cvta.to.shared`" in found.notes[0]
    assert_quiet(f"cvta.shared.u64 %rd0, tile; cvta.to.shared.u64 %rd0, %rd0; {access}")


@pytest.mark.parametrize(
    "body",
    [
        "cvta.shared.u64 %rd0, tile; cvta.shared.u64 %rd0, %rd0; | >ld.u32 %r0, [%rd0];",
        "mov.u64 %rd0, tile; cvta.to.shared.u64 %rd0, %rd0; | >ld.shared.u32 %r0, [%rd0];",
        "cvta.shared.u64 %rd0, tile; cvta.to.global.u64 %rd0, %rd0; | >ld.global.u32 %r0, [%rd0];",
    ],
)
def test_a_conversion_that_does_not_suit_its_address(body):
    assert related(finding(body, CODE)) == [("cvta", "the address does not suit this conversion")]


@pytest.mark.parametrize(
    ("name", "space", "used_in"),
    [
        ("tile", "shared", "global"),
        ("totals", "global", "shared"),
        ("weights", "const", "global"),
        ("scratch", "local", "shared"),
    ],
)
def test_an_address_is_used_in_another_space(name, space, used_in):
    body = f"{SCRATCH} mov.u64 %rd0, {name}; | >ld.{{}}.u32 %r0, [%rd0];"
    found = finding(body.format(used_in), CODE, before=TABLES)
    assert found.details == {"space": space, "used_in": used_in}
    assert_quiet(body.format(space), before=TABLES)


def test_an_address_is_followed_into_a_function():
    before = ".func get(.reg .b64 at) { .reg .b32 word; | >ld.u32 word, [at]; | ret; }"
    findings("mov.u64 %rd0, tile; call get, (%rd0);", CODE, before=before)
    assert_quiet("cvta.shared.u64 %rd0, tile; call get, (%rd0);", before=before.replace(">", ""))


@pytest.mark.parametrize(
    "body",
    [
        "ld.u32 %r0, [tile];",
        "mov.u64 %rd0, totals; ld.u32 %r0, [%rd0];",
        "ld.global.u32 %r0, [%data]; ld.u32 %r1, [%data];",
        "cvta.shared.u64 %rd0, tile; selp.b64 %rd0, %rd0, %data, %low; ld.u32 %r0, [%rd0];",
        # The distance between two addresses belongs to no space.
        "sub.u32 %r0, %own, %tile; cvt.u64.u32 %rd0, %r0; add.u64 %rd0, %rd0, %data;"
        "ld.global.u32 %r1, [%rd0];",
        "mapa.shared::cluster.u32 %r0, %own, 1; ld.shared::cluster.u32 %r1, [%r0];",
    ],
)
def test_addresses_that_suit_their_access(body):
    assert_quiet(body, before=TABLES)
