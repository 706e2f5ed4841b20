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
