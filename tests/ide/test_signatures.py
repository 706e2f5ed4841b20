import pytest

from ptxkit.ide.signatures import signature_help
from tests.ide.cursors import at, in_kernel

CALLEE = ".func (.param .b32 r) f(.param .b32 a, .param .b8 b[8]);"


def marked(body):
    """Each signature, with its active parameter in angle brackets."""
    found, labels = signature_help(*at(in_kernel(body, before=CALLEE))), []
    for label, _, parameters, active in found.signatures if found else ():
        start, end, _ = (0, 0, "") if active is None else parameters[active]
        labels.append(f"{label[:start]}<{label[start:end]}>{label[end:]}".replace("<>", ""))
    return labels


@pytest.mark.parametrize(
    ("body", "first"),
    [
        ("mul.wide.u32 ‸", "mul.wide.u32 <d: .u64>, a: .u32, b: .u32"),
        ("@%p1 add.f32 %f1, %f‸2, %f3;", "add.f32 d: .f32, <a: .f32>, b: .f32"),
        ("add.f32 %f1, %f2, %f3, ‸", "add.f32 d: .f32, a: .f32, b: .f32"),
        ("ld.global.v2.f32 {%f1, ‸", "ld.global.v2.f32 <d: 2 x .f32>, [a]"),
        ("ld.global.v2.f32 {%f1, %f2}, [%rd1+‸", "ld.global.v2.f32 d: 2 x .f32, [<a>]"),
        (
            "ld.L2::cache_hint.b32 %r1, [%rd1],‸",
            "ld.L2::cache_hint.b32 d: .b32, [a], <cache_policy: .u64>",
        ),
        ("setp.lt.u32 %p1|‸", "setp.lt.u32 p: .pred{|<q: .pred>}, a: .u32, b: .u32"),
        ("mov.b64 {%r1, %r2}, ‸", "mov.b64 d: 2 x .b32, <a: .b64>"),
        ("add %r1, ‸", "add d, <a>, b"),
        ("call (x), f, (y, ‸", "(.param .b32 r) f(.param .b32 a, <.param .b8 b[8]>)"),
        ("call (‸), f, (y, z);", "(<.param .b32 r>) f(.param .b32 a, .param .b8 b[8])"),
        ("p: .callprototype _ (.reg .u32 _);\ncall %rd1, (‸), p;", "p(<.reg .u32 _>)"),
    ],
)
def test_the_active_operand(body, first):
    assert marked(body)[0] == first


@pytest.mark.parametrize(
    "body", ["add.f‸32", "ret ‸", "add.f32 %f1, %f1, %f1; ‸", "// add.f32 ‸", ".reg ‸"]
)
def test_no_help(body):
    assert marked(body) == []


def test_an_operand_is_explained():
    (signature,) = signature_help(*at(in_kernel("ld.shared.v2.f32 ‸"))).signatures
    assert "shared address, 8 bytes" in signature.parameters[1].documentation
