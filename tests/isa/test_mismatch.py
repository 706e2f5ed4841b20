import pytest

from ptxkit.isa.mismatch import explain_mismatch

WGMMA = "wgmma.mma_async.sync.aligned.m64n256k16"
WGMMA_SHAPES = ("{128", *"v" * 7)


@pytest.mark.parametrize(
    ("mnemonic", "shapes", "message"),
    [
        ("ld.relaxed.b32", ("v", "["), "lacks a modifier: expected `.cta`, `.cluster`"),
        ("ld.gpu.b32", ("v", "["), "lacks a modifier: expected `.relaxed` or `.acquire`"),
        ("mul.s32", ("v", "v", "v"), "expected `.hi`, `.lo` or `.wide`"),
        (f"{WGMMA}.f32.f16.e4m3", WGMMA_SHAPES, "`.e4m3` does not fit here: expected `.f16`"),
        (f"{WGMMA}.f32.e4m3.e4m3", WGMMA_SHAPES[:6], "expected one such as `.m64n256k32`"),
    ],
)
def test_the_likeliest_slip_is_blamed(mnemonic, shapes, message):
    assert message in explain_mismatch(mnemonic, shapes).message


@pytest.mark.parametrize(
    ("mnemonic", "note"),
    [
        ("ld.v3.f32", "it takes `.v2`, `.v4` or `.v8`"),
        ("add.s33", "it takes `.s16`, `.s32` or `.s64`"),
        ("add.f23", "did you mean `.f32`?"),
        ("mul.low.s32", "did you mean `.lo`?"),
        ("ret.now", "it takes `.uni`"),
        ("ld.quickly.f32", "`ptxkit explain ld` lists its forms"),
        ("cp.soon", "`cp` goes on with `.async` or `.reduce`"),
        ("reg.b32", "did you mean `.reg`?"),
    ],
)
def test_a_guess_is_offered_only_if_it_is_likely(mnemonic, note):
    assert explain_mismatch(mnemonic, ("v",)).notes == (note,)
