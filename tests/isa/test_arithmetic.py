"""The arithmetic, math, comparison, bitwise, video and warp families of the table."""

import pytest

import ptxkit

KERNEL = """.version {version}
.target {target}
.entry kernel
{{
    .reg .pred p, q;
    .reg .b16 h;
    .reg .b32 r;
    .reg .f32 f;
    .reg .b64 d;
    {statement};
}}
"""


def errors(statement, version, target):
    text = KERNEL.format(statement=statement, version=version, target=target)
    diagnostics = ptxkit.check(ptxkit.parse(text, tolerant=True))
    return [each.message for each in diagnostics if each.severity == "error"]


@pytest.mark.parametrize(
    ("statement", "fields"),
    [
        ("add.rz.f32.bf16.sat d, a, b", {"type": "f32", "atype": "bf16", "sat": True}),
        ("add.u64.cc d, a, b", {"opcode": "add", "cc": True, "atype": None}),
        ("mul.wide.s16 d, a, b", {"opcode": "mul", "mode": "wide", "type": "s16"}),
        ("mul.bf16x2.bf16x2.f16x2 d, a, b", {"atype": "bf16x2", "btype": "f16x2"}),
        ("div.full.ftz.f32 d, a, b", {"full": True, "approx": False, "rounding": None}),
        ("min.NaN.xorsign.abs.f16 d, a, b", {"nan": True, "xorsign": True, "c": None}),
        ("sin.approx.2pi.ftz.f32 d, a", {"two_pi": True}),
        ("setp.nan.or.f32 p, a, b, !c", {"compare": "nan", "op": "or", "q": None}),
        ("set.lo.f32.u16 d, a, b", {"compare": "lo", "dtype": "f32", "atype": "u16"}),
        ("set.lo.u16x2 d, a, b", {"type": "u16x2", "dtype": None}),
        ("slct.s32.f32 d, a, b, c", {"dtype": "s32", "ctype": "f32"}),
        ("shf.r.wrap.b32 d, a, b, c", {"direction": "r", "mode": "wrap"}),
        ("vmin.u32.max.s32.u32 d, a, b, c", {"op": "max", "dtype": "u32", "atype": "s32"}),
        ("vote.uni.pred d, a", {"mode": "uni", "sync": False, "membermask": None}),
    ],
)
def test_fields(statement, fields):
    inst = ptxkit.parse_instruction(statement + ";")
    assert {name: getattr(inst, name) for name in fields} == fields


@pytest.mark.parametrize(
    ("statement", "writes", "reads"),
    [
        ("bfi.b32 f, a, b, c, d", "f", "abcd"),
        ("setp.lt.and.s32 p|q, a, b, !c", "pq", "abc"),
        ("lop3.or.b32 _|p, a, b, c, 0x96, q", "p", "abcq"),
        ("vadd.u32.u32.u32 d.h0, a.b1, b, c", "d", "abc"),
        ("vmad.s32.s32.s32 d, -a.h1, b, c", "d", "abc"),
        ("shfl.sync.up.b32 d|p, a, b, c, m", "dp", "abcm"),
        ("elect.sync _|p, m", "p", "m"),
    ],
)
def test_directions(statement, writes, reads):
    inst = ptxkit.parse_instruction(statement + ";")
    assert "".join(map(str, inst.writes)) == writes
    assert "".join(map(str, inst.reads)) == reads


@pytest.mark.parametrize(
    ("statement", "reads_carry", "sets_carry"),
    [
        ("add.u32 d, a, b", False, False),
        ("sub.cc.u32 d, a, b", False, True),
        ("addc.u32 d, a, b", True, False),
        ("mad.lo.cc.u32 d, a, b, c", False, True),
        ("madc.hi.cc.u64 d, a, b, c", True, True),
    ],
)
def test_carry(statement, reads_carry, sets_carry):
    effects = ptxkit.parse_instruction(statement + ";").effects
    assert (effects.reads_carry, effects.sets_carry) == (reads_carry, sets_carry)


# In each row ptxas takes the first statement and refuses the second.
NEAR_MISSES = [
    ("abs.s32 r, r", "abs.u32 r, r"),
    ("add.sat.u32 r, r, r", "sub.sat.u32 r, r, r"),
    ("add.u16x2 r, r, r", "sub.u16x2 r, r, r"),
    ("add.bf16x2.f32x2.f32x2 r, d, d", "mul.bf16x2.f32x2.f32x2 r, d, d"),
    ("addc.sat.s32 r, r, r", "addc.cc.sat.s32 r, r, r"),
    ("mul.wide.u32 d, r, r", "mul.wide.u32 r, r, r"),
    ("mul.wide.u16 r, h, h", "mul.wide.u64 d, d, d"),
    ("mad.wide.s16 r, h, h, r", "mad.wide.s16 r, h, h, h"),
    ("mad.lo.cc.u32 r, r, r, r", "mad.cc.u32 r, r, r, r"),
    ("fma.rz.bf16 h, h, h, h", "fma.rz.f16 h, h, h, h"),
    ("fma.rn.oob.sat.f16 h, h, h, h", "fma.rn.relu.sat.f16 h, h, h, h"),
    ("max.abs.f32 f, f, f, f", "max.abs.f32 f, f, f"),
    ("rcp.rz.ftz.f64 d, d", "sqrt.rz.ftz.f64 d, d"),
    ("ex2.approx.ftz.bf16 h, h", "ex2.approx.bf16 h, h"),
    ("setp.lo.u32 p, r, r", "setp.lo.s32 p, r, r"),
    ("setp.ne.b32 p, r, r", "setp.lt.b32 p, r, r"),
    ("setp.ltu.f32 p, f, f", "setp.ltu.u32 p, r, r"),
    ("setp.eq.ftz.f32 p, f, f", "setp.eq.ftz.f64 p, d, d"),
    ("setp.eq.f16x2 p|q, r, r", "setp.eq.f16 p|q, h, h"),
    ("setp.eq.and.f16 p, h, h, 1", "setp.eq.and.bf16 p, h, h, 1"),
    ("set.eq.or.u32.f32 r, f, f, p", "set.eq.u32.f32 r, f, f, p"),
    ("shl.b64 d, d, r", "shl.b64 d, d, d"),
    ("bfe.u32 r, r, 255, 8", "bfe.u32 r, r, 256, 8"),
    ("fns.b32 r, f, r, r", "bmsk.wrap.b32 r, f, r"),
    ("lop3.b32 r, r, r, r, 0xf0", "lop3.b32 r, r, r, r, r"),
    ("vadd.u32.u32.u32 r.b0, r, r, r", "vadd.u32.u32.u32.add r.b0, r, r, r"),
    ("vadd4.u32.u32.u32 r.b320, r, r, r", "vadd4.u32.u32.u32 r.b023, r, r, r"),
    ("vadd2.u32.u32.u32.sat r, r, r, r", "vadd2.u32.u32.u32.sat.add r, r, r, r"),
    ("vsub.u32.u32.u32 r, 1, r", "vsub2.u32.u32.u32 r, 1, r, r"),
    ("vmad.s32.s32.s32 r, -r, -r.b0, -r", "vmad.s32.s32.s32 r, -r, r.b0, -r"),
    ("vmad.s32.s32.s32 r, r, r, -r", "vmad.s32.s32.s32.po r, r, r, -r"),
    ("match.all.sync.b64 r|p, d, -1", "match.any.sync.b64 r|p, d, -1"),
    ("elect.sync _|p, -1", "elect.sync r|_, -1"),
]


@pytest.mark.parametrize(("right", "wrong"), NEAR_MISSES)
def test_near_misses(right, wrong):
    assert errors(right, "9.5", "sm_107f") == []
    assert len(errors(wrong, "9.5", "sm_107f")) == 1


# In each row ptxas takes the statement under the first header and refuses it under the second.
HEADERS = [
    ("div.f32 f, f, f", "1.3 sm_10", "1.4 sm_10"),
    ("sin.f32 f, f", "1.3 sm_10", "1.4 sm_10"),
    ("abs.ftz.f32 f, f", "1.4 sm_10", "1.3 sm_10"),
    ("subc.u32 r, r, r", "1.3 sm_10", "1.2 sm_10"),
    ("add.rm.f64 d, d, d", "1.4 sm_13", "1.4 sm_12"),
    ("mad.f32 f, f, f, f", "3.1 sm_20", "3.2 sm_20"),
    ("mad.f32 f, f, f, f", "3.2 sm_13", "3.2 sm_20"),
    ("addc.cc.u64 d, d, d", "4.3 sm_20", "4.2 sm_20"),
    ("shfl.up.b32 r, r, 1, 0", "6.3 sm_70", "6.4 sm_70"),
    ("vote.any.pred p, q", "9.0 sm_62", "9.0 sm_70"),
    ("min.s8x4 r, r, r", "9.2 sm_121a", "9.2 sm_121"),
    ("add.e4m3x4.e2m1x4 r, h, r", "9.4 sm_103a", "9.4 sm_107a"),
    ("redux.sync.min.NaN.f32 f, f, -1", "9.0 sm_103f", "9.0 sm_120f"),
]


@pytest.mark.parametrize(("statement", "right", "wrong"), HEADERS)
def test_headers(statement, right, wrong):
    assert errors(statement, *right.split()) == []
    assert errors(statement, *wrong.split())


def test_only_a_type_from_a_modifier_takes_packed_halves():
    declared = ".reg .f16x2 x; "
    assert errors(declared + "vadd4.u32.u32.u32 x, r, r, r", "9.0", "sm_90") == []
    assert len(errors(declared + "vset4.u32.u32.eq x, r, r, r", "9.0", "sm_90")) == 1
