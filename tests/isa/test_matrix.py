"""The matrix, wmma, wgmma, tcgen05 and texture families of the table."""

import re

import pytest

import ptxkit

KERNEL = """.version {version}
.target {target}
.global .texref image;
.global .surfref canvas;
{declarations}
.entry kernel
{{
    .reg .pred p;
    .reg .b16 h;
    .reg .b32 r;
    .reg .u32 u;
    .reg .f32 f;
    .reg .b64 d;
    {statement};
}}
"""
MMA = "mma.sync.aligned.row.col"
MXF4 = f"{MMA}.m16n8k64.kind::mxf4.block_scale.f32.e2m1.e2m1.f32.ue8m0 f*4, r*4, r*2, f*4"
WGMMA = "wgmma.mma_async.sync.aligned"
TCGEN05 = "tcgen05.mma.cta_group::1"


def spelled(statement):
    """`r*2` stands for `{r, r}`."""

    def vector(found):
        return "{" + ", ".join([found[1]] * int(found[2])) + "}"

    return re.sub(r"(\w+)\*(\d+)", vector, statement)


def codes(statement, target, version="9.5", declarations=""):
    text = KERNEL.format(
        statement=spelled(statement), version=version, target=target, declarations=declarations
    )
    return [each.code for each in ptxkit.check(ptxkit.parse(text))]


@pytest.mark.parametrize(
    ("statement", "fields"),
    [
        (
            "mma.sync.aligned.m8n8k4.col.row.f32.f16.f16.f16 f*8, r*2, r*2, r*4",
            {"alayout": "col", "blayout": "row", "dtype": "f32", "ctype": "f16", "sparsity": None},
        ),
        (f"{MXF4}, r, {{0, 1}}, r, {{2, 3}}", {"stype": "ue8m0", "block_scale": True}),
        (
            "stmatrix.sync.aligned.m8n8.x1.shared::cta.b16 [d], {r}",
            {"space": "shared", "subspace": "cta", "num": "x1", "trans": False},
        ),
        ("wmma.mma.sync.row.col.m16n16k16.f32.f16 f*8, r*8, r*8, r*4", {"atype": None}),
        ("wmma.load.b.sync.aligned.col.m8n8k4.f64 {d}, [d]", {"matrix": "b", "stride": None}),
        (f"{WGMMA}.m64n8k8.f32.tf32.tf32 f*4, r*4, d, p, 1, 1", {"a_desc": None}),
        (f"{WGMMA}.m64n8k8.f32.tf32.tf32 f*4, d, d, p, 1, 1", {"a": None}),
        (f"{TCGEN05}.kind::f16 [r], d, d, r, p, 3", {"disable_output_lane": None}),
        (f"{TCGEN05}.kind::f16 [r], d, d, r, r*4, p", {"scale_input_d": None}),
        ("tcgen05.wait::st.sync.aligned", {"opcode": "tcgen05.wait", "action": "st"}),
        ("tex.1d.v4.f32.f32 f*4, [image, {f}], f", {"e": None, "b": None, "mipmap": None}),
        ("tex.1d.v4.f32.f32 f*4, [image, {f}], {r}", {"f": None}),
        ("tld4.b.2d.v4.f32.f32 f*4, [image, f*2]", {"component": "b", "dim": "2d"}),
        ("sust.p.1d.b32.zero [canvas, {r}], r", {"mode": "p", "clamp": "zero"}),
    ],
)
def test_fields(statement, fields):
    inst = ptxkit.parse_instruction(spelled(statement) + ";")
    assert {name: getattr(inst, name) for name in fields} == fields


@pytest.mark.parametrize(
    ("statement", "reads", "writes"),
    [
        (f"{WGMMA}.m64n8k32.s32.s8.s8 acc*4, a, b, p", "acc a b p", "acc"),
        (f"{MMA}.m8n8k16.s32.s8.s8.s32 d*2, {{a}}, {{b}}, c*2", "a b c", "d"),
        ("tcgen05.ld.red.sync.aligned.32x32b.x2.min.f32 r*2, least, [t]", "t", "r least"),
        ("spcompress.b8.b2.sp::2:4.x1 {m}, {c}, v*2, how", "v how", "m c"),
        ("tex.level.2d.v4.f32.f32 d*4|p, [t, c*2], lod", "t c lod", "d p"),
    ],
)
def test_directions(statement, reads, writes):
    inst = ptxkit.parse_instruction(spelled(statement) + ";")
    assert set(map(str, inst.reads)) == set(reads.split())
    assert set(map(str, inst.writes)) == set(writes.split())


@pytest.mark.parametrize(
    ("statement", "target", "code"),
    [
        (f"{MMA}.m8n8k4.f32.f16.f16.f16 f*8, r*2, r*2, r*4", "sm_70", None),
        (f"{MMA}.m16n8k8.f32.f16.f16.f16 f*4, r*2, {{r}}, r*2", "sm_80", "illegal-combination"),
        (f"{MMA}.m16n8k16.f32.f16.f16.f32 f*4, r*2, r*2, f*4", "sm_80", "vector-length"),
        (f"{MMA}.m16n8k16.f32.f16.f16.f32 u*4, r*4, r*2, f*4", "sm_80", "operand-type"),
        (f"{MMA}.m8n8k128.s32.b1.b1.s32.xor.popc r*2, {{r}}, {{r}}, r*2", "sm_75", None),
        (f"{MMA}.m8n8k128.s32.b1.b1.s32.and.popc r*2, {{r}}, {{r}}, r*2", "sm_75", "needs-target"),
        (
            f"{MMA}.m8n8k128.s32.b1.b1.s32.popc.xor r*2, {{r}}, {{r}}, r*2",
            "sm_75",
            "illegal-combination",
        ),
        (f"{MMA}.m16n8k32.kind::f8f6f4.f32.e4m3.e5m2.f32 f*4, r*4, r*2, f*4", "sm_100f", None),
        (
            f"{MMA}.m16n8k32.kind::f8f6f4.f32.e2m1.e5m2.f32 f*4, r*4, r*2, f*4",
            "sm_100f",
            "needs-target",
        ),
        (f"{MXF4}, r, {{2, 1}}, r, {{h, 3}}", "sm_120f", None),
        (f"{MXF4}, {{r}}, {{0, 0}}, {{r}}, {{0, 0}}", "sm_120f", None),
        (f"{MXF4}, r, {{1, 1}}, r, {{0, 0}}", "sm_120f", "operand-range"),
        (f"{MXF4}, r, {{0, 2}}, r, {{0, 0}}", "sm_120f", "operand-range"),
        (f"{MMA}.sp.m16n8k32.s32.s8.s8.s32 r*4, r*2, r*2, r*4, r, 1", "sm_80", None),
        (f"{MMA}.sp.m16n8k64.s32.s8.s8.s32 r*4, r*4, r*4, r*4, r, 1", "sm_80", "operand-range"),
        (f"{MMA}.sp.m16n8k64.s32.s8.s8.s32 r*4, r*4, r*4, r*4, 0, 0", "sm_80", "operand-type"),
        ("ldmatrix.sync.aligned.m16n16.x1.trans.b8 r*2, [d]", "sm_100f", None),
        ("ldmatrix.sync.aligned.m16n16.x1.b8 r*2, [d]", "sm_100f", "illegal-combination"),
        ("ldmatrix.sync.aligned.m8n16.x2.s8.s4 r*2, [d]", "sm_90a", None),
        ("spdecompress.b16.b4.sp::1:4.x4 r*8, {r}, r*2", "sm_107a", None),
        ("spdecompress.b16.b2.sp::1:8.x1 r*4, {r}, {r}", "sm_107a", "illegal-combination"),
        ("wmma.load.a.sync.aligned.row.m8n32k16.bf16 r*2, [d], 16", "sm_80", None),
        ("wmma.load.a.sync.aligned.col.m8n8k32.s4 {r}, [d]", "sm_75", "illegal-combination"),
        (f"{WGMMA}.m64n8k16.f16.f16.f16 r*2, d, d, !p, -1, 1, 0, 1", "sm_90a", None),
        (f"{WGMMA}.m64n8k16.f16.f16.f16 r*2, d, d, p, 0, 1, 0, 1", "sm_90a", "operand-range"),
        ("wgmma.fence.sync.aligned", "sm_100a", "needs-target"),
        ("tcgen05.alloc.cta_group::1.sync.aligned.b32 [d], 96", "sm_100a", "operand-range"),
        ("tcgen05.alloc.exclusive.cta_group::1.sync.aligned.b32 [d], 96", "sm_100a", None),
        ("tcgen05.st.sync.aligned.16x256b.x2.b32 [r+16], r*8", "sm_110f", None),
        ("tcgen05.ld.sync.aligned.32x32b.x1.b32 {r}, [d]", "sm_110f", "address-base"),
        ("tcgen05.ld.sync.aligned.16x32bx2.x1.b32 {r}, [r]", "sm_110f", "optional-operand"),
        ("tcgen05.cp.cta_group::1.32x128b [r], d", "sm_100a", "illegal-combination"),
        (f"{TCGEN05}.kind::i8 [r], [r], d, r, r*4, p", "sm_100a", None),
        (f"{TCGEN05}.kind::i8 [r], [r], d, r, r*4, p", "sm_103a", "needs-target"),
        (f"{TCGEN05}.kind::f16 [r], [r], d, r, r*8, p", "sm_100a", "vector-length"),
        (f"{TCGEN05}.sp.kind::f16 [r], d, d, r, p", "sm_100a", "optional-operand"),
        ("tex.2d.v4.f32.f32 f*4, [image, f*4]", "sm_50", None),
        ("tex.3d.v4.f32.f32 f*4, [image, f*2]", "sm_50", "vector-length"),
        ("tex.a1d.v4.f32.f32 f*4, [image, {u, f}]", "sm_50", None),
        ("tex.a1d.v4.f32.f32 f*4, [image, {f, f}]", "sm_50", "operand-kind"),
        ("tex.level.2d.v4.f32.f32 f*4, [image, image, f*2], f, r*2", "sm_50", "optional-operand"),
        ("tex.cube.v4.f32.f32 f*4, [image, f*4], r*4", "sm_50", "illegal-combination"),
        ("tex.cube.v4.f32.f32 f*4, [image, d, f*4]", "sm_50", "optional-operand"),
        ("tex.2d.v4.f32.f32 f*4, [image, d, f*2]", "sm_50", "optional-operand"),
        ("suld.b.1d.b8.trap {h}, [canvas, {r}]", "sm_50", None),
        ("suld.b.1d.b8.trap {h}, [image, {r}]", "sm_50", "operand-kind"),
        ("sured.b.and.1d.u32.trap [canvas, {r}], r", "sm_50", "illegal-combination"),
        ("tcgen05.ld.sync.aligned.32x32b.x2.b32 {r, _}, [r]", "sm_100a", "operand-kind"),
        ("tex.level.2d.v4.f32.f32 f*4, [image, h, f*2], f", "sm_90", "operand-type"),
        ("tex.level.3d.v4.f32.s32 f*4, [image, d, u*4], 16", "sm_90", "optional-operand"),
        ("suld.b.1d_buffer.b32.trap r, [canvas, {r}]", "sm_90", None),
        ("suld.b.1d_buffer.b32.trap r, [canvas, {r}]", "sm_20", "needs-target"),
        (f"{TCGEN05}.kind::i8 [r], d, d, r, p, 1", "sm_110a", "undefined-combination"),
        (f"{TCGEN05}.sp.kind::i8 [r], d, d, [r], r, r*4, p, 1", "sm_100a", "illegal-combination"),
    ],
)
def test_verdicts(statement, target, code):
    assert codes(statement, target) == ([code] if code else [])


@pytest.mark.parametrize(
    ("statement", "code"),
    [
        ("tex.2d.v4.f32.f32 f*4, [image, nearest, f*2]", None),
        ("tex.2d.v4.f32.f32 f*4, [d, d, f*2]", None),
        ("tex.2d.v4.f32.f32 f*4, [image, f*2]", "optional-operand"),
        ("tex.2d.v4.f32.f32 f*4, [image, r, f*2]", "operand-kind"),
        ("txq.filter_mode.b32 r, [nearest]", None),
        ("txq.filter_mode.b32 r, [image]", "operand-kind"),
    ],
)
def test_independent_samplers(statement, code):
    found = codes(
        statement, "sm_50, texmode_independent", declarations=".global .samplerref nearest;"
    )
    assert found == ([code] if code else [])


@pytest.mark.parametrize(
    ("statement", "target", "passing", "failing"),
    [
        ("txq.width.b32 r, [d]", "sm_20", "3.1", "3.0"),
        ("wmma.load.c.sync.row.m16n16k16.f16 r*4, [d]", "sm_70", "6.2", "6.3"),
        (
            "wmma.mma.sync.aligned.row.col.m16n16k16.f16.f16.satfinite r*4, r*8, r*8, r*4",
            "sm_70",
            "6.4",
            "6.5",
        ),
        (f"{WGMMA}.m64n8k32.s32.s8.u8 r*4, d, d, p", "sm_90a", "8.4", "8.3"),
    ],
)
def test_versions(statement, target, passing, failing):
    assert not codes(statement, target, passing)
    assert len(codes(statement, target, failing)) == 1
