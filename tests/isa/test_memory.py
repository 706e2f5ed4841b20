"""The memory, movement, conversion, atomic, control and miscellaneous families of the table."""

import pytest

import ptxkit
from tools import cuda

MODULE = """
.version {version}
.target {target}
.address_size 64
.global .align 32 .b8 table[256];
.shared .align 32 .b8 tile[256];
.global .texref image;
.func callee() {{ ret; }}
.global .u64 callees[1] = {{callee}};
.entry kernel()
{{
    .reg .pred p;
    .reg .b8 byte;
    .reg .b16 h;
    .reg .b32 r, s;
    .reg .f32 f;
    .reg .b64 x, y;
    {statement};
}}
"""

DECODED = {
    "ld.u32.shared::cta.volatile r, [x]": {"space": "shared", "subspace": "cta", "sem": "volatile"},
    "ld.global.nc.L1::no_allocate.L2::128B.f32 f, [x]": {
        "nc": True,
        "l1_eviction": "L1::no_allocate",
        "prefetch_size": "L2::128B",
    },
    "st.L2::cache_hint.b32 [x], r, y": {"cache_hint": True, "cache_policy": "y", "space": None},
    "cvta.to.global.u64 x, y": {"opcode": "cvta", "to": True, "p": "x"},
    "createpolicy.fractional.L2::evict_first.L2::evict_unchanged.b64 x": {
        "l2_eviction": "L2::evict_first",
        "secondary_eviction": "L2::evict_unchanged",
        "fraction": None,
    },
    "cvt.f32.s16.rz f, h": {"dtype": "f32", "atype": "s16", "rounding": "rz"},
    "cvt.rs.satfinite.e4m3x4.f32 r, {a, b, c, d}, s": {"e": "c", "f": "d", "rbits": "s"},
    "cvt.rn.satfinite.scaled::n1::ue8m0.e4m3x2.f16x2 h, r, k": {"b": None, "scale_factor": "k"},
    "atom.cas.b64 x, [a], 0, y": {"c": "y", "cache_policy": None},
    "atom.exch.L2::cache_hint.b64 x, [a], 0, y": {"c": None, "cache_policy": "y"},
    "call (r), x, (s), shape": {"func": "x", "arguments": "(s)", "prototype": "shape"},
    "call x, shape": {"returns": None, "arguments": None, "prototype": "shape"},
    "trace.mark.b32 7, r": {"p": None, "payload": "r"},
}

WRITTEN = {
    "mov.b64 {r, _}, x": ["r"],
    "ld.v2.b32 {r, s}, [x]": ["r", "s"],
    "atom.add.u32 _, [x], r": [],
    "call (r), x, (s), shape": ["r"],
    "stackrestore.u64 x": [],
}

MUST_STAY = {
    "ld.global.nc.b32 r, [x]": False,
    "ld.volatile.b32 r, [x]": True,
    "ld.relaxed.gpu.b32 r, [x]": True,
    "ld.acquire.gpu.b32 r, [x]": True,
    "multimem.ld_reduce.add.u32 r, [x]": False,
    "atom.add.u32 r, [x], 0": True,
    "prefetch.L2 [x]": True,
    "alloca.u64 x, 16": True,
    "createpolicy.range.L2::evict_last.b64 x, [y], 4, 8": False,
}

# Each pair is a statement that passes, and its nearest neighbour that does not.
NEIGHBOURS = [
    ("ld.global.L1::evict_last.b32 r, [x]", "ld.shared.L1::evict_last.b32 r, [x]"),
    ("ld.L2::evict_last.v4.b64 {x, y, _, _}, [x]", "ld.L2::evict_last.v2.b64 {x, y}, [x]"),
    ("ld.volatile.local.b32 r, [x]", "ld.relaxed.gpu.local.b32 r, [x]"),
    ("st.v4.b64 [x], {x, _, y, _}", "st.v4.b32 [x], {r, _, s, _}"),
    ("st.bulk [x], 16, 0", "st.bulk [x], 12, 0"),
    ("cvta.shared.u64 x, tile", "cvta.shared.u64 x, table"),
    ("alloca.u64 x, 16, 32", "alloca.u64 x, 16, 24"),
    (
        "createpolicy.fractional.L2::evict_last.b64 x, 1.0",
        "createpolicy.fractional.L2::evict_last.b64 x, 0.0",
    ),
    (
        "createpolicy.range.L2::evict_last.b64 x, [y], 8, 8",
        "createpolicy.range.L2::evict_last.b64 x, [y], 16, 8",
    ),
    ("mov.b64 x, {h, h, h, h}", "mov.b64 x, {h, h}"),
    ("mov.b64 {r, s}, x", "mov.u64 {r, s}, x"),
    ("mov.u64 x, image", "mov.u32 r, image"),
    ("cvt.u64.u32 x, %tid.x", "cvt.rn.f32.u32 f, %tid.x"),
    ("cvt.sat.u32.s16 r, h", "cvt.sat.s32.u16 r, h"),
    ("cvt.rni.f32.f32 f, f", "cvt.rn.f32.f32 f, f"),
    ("cvt.rzi.s32.f32 r, f", "cvt.rz.s32.f32 r, f"),
    ("cvt.rn.f32.bf16 f, h", "cvt.rn.f32.f16 f, h"),
    ("cvt.rn.f16.f32 r, f", "cvt.rn.bf16.f32 r, f"),
    ("cvt.rn.satfinite.e2m1x2.f32 byte, f, f", "cvt.rn.satfinite.e2m1x2.f32 h, f, f"),
    ("cvt.rs.f16x2.f32 r, f, f, s", "cvt.rs.f16x2.f32 r, f, f, f"),
    ("atom.add.u64 x, [y], 1", "atom.add.s64 x, [y], 1"),
    ("atom.cas.b16 h, [x], h, h", "atom.cas.b16 h, [x], h"),
    ("red.max.noftz.v2.f16 [x], {h, h}", "red.max.f32 [x], f"),
    ("multimem.st.v2.f16 [x], {h, h}", "multimem.st.f16 [x], h"),
    ("multimem.red.relaxed.sys.add.u32 [x], r", "multimem.red.relaxed.add.u32 [x], r"),
    ("call x, callees", "call x, table"),
    ("call x, callees", "call x, y"),
    ("setmaxnreg.dec.sync.aligned.u32 40", "setmaxnreg.dec.sync.aligned.u32 44"),
]

# A statement, a header under which it passes, and one under which it does not.
HEADERS = [
    ("cvt.rn.f16x2.e4m3x2 r, h", "7.8 sm_90", "7.8 sm_89"),
    ("cvt.rn.f16x2.e4m3x2 r, h", "8.1 sm_89", "8.1 sm_86"),
    ("cvt.rs.f16x2.f32 r, f, f, s", "9.0 sm_103a", "9.0 sm_120a"),
    ("cvt.rz.satfinite.e4m3x2.f32 h, f, f", "9.4 sm_107f", "9.4 sm_100a"),
    ("ld.mmio.acquire.sys.b32 r, [x]", "9.3 sm_80", "9.2 sm_80"),
    ("st.v4.b64 [x], {x, x, y, y}", "8.8 sm_100", "8.8 sm_90"),
    ("st.bulk [x], r, 0", "9.0 sm_100", "8.8 sm_100"),
    ("red.add.noftz.f32 [x], f", "9.4 sm_90", "9.3 sm_90"),
    ("multimem.st.e4m3x4 [x], r", "9.0 sm_120a", "9.0 sm_120f"),
]

VERDICTS = [
    *((good, "9.1 sm_100a", bad, "9.1 sm_100a") for good, bad in NEIGHBOURS),
    *((statement, good, statement, bad) for statement, good, bad in HEADERS),
]


def module(statement, header):
    version, target = header.split()
    return MODULE.format(statement=statement, version=version, target=target)


def messages(text):
    return [each.message for each in ptxkit.check(ptxkit.parse(text, tolerant=True))]


@pytest.mark.parametrize(("statement", "expected"), DECODED.items())
def test_fields_and_operands(statement, expected):
    inst = ptxkit.parse_instruction(f"{statement};")
    found = {name: getattr(inst, name) for name in expected}
    as_text = {name: v if v is None or v is True else str(v) for name, v in found.items()}
    assert as_text == expected


@pytest.mark.parametrize(("statement", "expected"), WRITTEN.items())
def test_what_is_written(statement, expected):
    assert [each.name for each in ptxkit.parse_instruction(f"{statement};").writes] == expected


@pytest.mark.parametrize(("statement", "expected"), MUST_STAY.items())
def test_side_effects(statement, expected):
    assert ptxkit.parse_instruction(f"{statement};").effects.has_side_effects is expected


@pytest.mark.parametrize(("good", "good_header", "bad", "bad_header"), VERDICTS)
def test_verdicts(good, good_header, bad, bad_header):
    assert messages(module(good, good_header)) == []
    assert len(messages(module(bad, bad_header))) == 1


@pytest.mark.skipif(cuda.program("ptxas") is None, reason="no ptxas wheel for this platform")
@pytest.mark.parametrize(("good", "good_header", "bad", "bad_header"), VERDICTS)
def test_ptxas_gives_the_same_verdicts(good, good_header, bad, bad_header):
    assert cuda.front_end_errors(module(good, good_header)) == ""
    assert cuda.front_end_errors(module(bad, bad_header)) != ""
