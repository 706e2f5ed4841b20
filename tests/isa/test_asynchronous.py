"""Asynchronous copies, tensor maps, fabric operations, barriers and fences."""

import pytest

import ptxkit
from tools import cuda

MODULE = """
.version {version}
.target {target}
.address_size 64
.global .align 128 .b8 table[256];
.shared .align 128 .b8 tile[256];
.entry kernel()
{{
    .reg .pred p, q;
    .reg .b8 byte;
    .reg .b16 h;
    .reg .b32 r, s;
    .reg .b64 x, y;
    {statement};
}}
"""
SIGNAL = ".mbarrier::complete_tx::bytes"
LOAD = f".shared::cluster.global{SIGNAL}"
STORE = ".global.shared::cta.bulk_group"
SEND = ".shared::cta.mbarrier::complete_tx::16B.mbarrier::report::fabric.relaxed.sys"
RESIZE = ".override::global_address.override::global_dim"

DECODED = {
    "bar.cta.red.popc.u32 r, 1, !p": {"action": "red", "scope": "cta", "b": None, "c": "!p"},
    "barrier.sync.aligned 2, 64": {"action": "sync", "aligned": True, "a": "2", "b": "64"},
    "cp.async.ca.shared.global.L2::cache_hint [r], [x], 4, y": {
        "src_size": None,
        "cache_policy": "y",
    },
    f"cp.async.bulk{LOAD}.multicast::cluster [r], [x], 16, [s], h": {
        "dst_space": "shared",
        "dst_subspace": "cluster",
        "src_space": "global",
        "cta_mask": "h",
        "cache_policy": None,
    },
    f"cp.async.bulk{STORE}.cp_mask [x], [r], 16, h": {"byte_mask": "h", "cache_policy": None},
    f"cp.async.bulk.tensor.3d{LOAD}.im2col [r], [x, {{r, s, s}}], [s], {{h}}": {
        "tensor_map": "x",
        "tensor_coords": "{r, s, s}",
        "im2col_info": "{h}",
        "cta_mask": None,
    },
    f"cp.async.bulk.tensor.2d{STORE}{RESIZE}_stride [x, y, {{h, h}}, {{r}}, h, {{0, 0}}], [r]": {
        "global_address": "y",
        "tensor_size": "{h, h}",
        "tensor_lower_stride": "{r}",
        "tensor_upper_stride": "h",
    },
    f"fabric.try_put.async{SEND}.counted::bytes.b128 [r, x, y], [s], 16, [s]": {
        "opcode": "fabric.try_put",
        "dst_counter_off": "y",
    },
    "fence.proxy.async.shared::cta": {"proxy": True, "proxy_kind": "async", "subspace": "cta"},
    "mbarrier.arrive.expect_tx.b64 _, [x], 8": {"expect_tx": True, "tx_count": "8", "count": None},
    "mbarrier.arrive.shared::cluster.multicast::cluster::32b.b64 _, [r], s": {
        "count": None,
        "cta_mask": "s",
    },
    "mbarrier.try_wait.parity.phase_type::primary.b64 p|q, byte, [x], 1, r": {
        "report_predicate": "q",
        "report_value": "byte",
        "phase_parity": "1",
        "time_hint": "r",
    },
}

# Pairs of a statement that ptxas takes and a close one that it refuses.
NEAR_MISSES = [
    ("bar.sync 15, 64", "bar.sync 16, 64"),
    ("bar.sync 0, 0", "bar.arrive 0, 0"),
    ("barrier.sync 0, 96", "barrier.sync 0, 100"),
    ("bar.cta.sync 0", "bar.sync.cta 0"),
    ("cp.async.ca.shared.global [r], [x], 8", "cp.async.cg.shared.global [r], [x], 8"),
    ("cp.async.ca.shared.global [r], [x], 8, 8", "cp.async.ca.shared.global [r], [x], 8, 9"),
    (f"cp.async.bulk{STORE} [x], [r], 48", f"cp.async.bulk{STORE} [x], [r], 40"),
    (f"cp.async.bulk{STORE} [table], [tile], r", f"cp.async.bulk{STORE} [tile], [table], r"),
    (
        f"cp.async.bulk.relaxed.gpu{STORE}.b128 [x], [r], s",
        f"cp.async.bulk.relaxed.gpu{STORE} [x], [r], s",
    ),
    (
        f"cp.async.bulk{LOAD}.multicast::cluster::32b [r], [x], 16, [s], r",
        f"cp.async.bulk{LOAD}.multicast::cluster::32b [r], [x], 16, [s], h",
    ),
    (
        f"cp.reduce.async.bulk{STORE}.add.noftz.f16 [x], [r], s",
        f"cp.reduce.async.bulk{STORE}.add.f16 [x], [r], s",
    ),
    (
        f"cp.async.bulk.tensor.2d{STORE}.tile::scatter4 [x, {{r, r, r, r, r}}], [s]",
        f"cp.async.bulk.tensor.5d{STORE}.tile::scatter4 [x, {{r, r, r, r, r}}], [s]",
    ),
    (
        f"cp.async.bulk.tensor.1d{STORE}{RESIZE} [x, y, {{h}}, {{0}}], [s]",
        f"cp.async.bulk.tensor.1d{STORE}{RESIZE} [x, y, {{h}}, {{1}}], [s]",
    ),
    (
        f"fabric.try_put.async{SEND}.cp_mask.L2::cache_hint.b128 [r, x], [s], 16, [s], h, y",
        f"fabric.try_put.async{SEND}.cp_mask.L2::cache_hint.b128 [r, x], [s], 16, [s], y, h",
    ),
    ("fence.proxy.alias.acquire.sys", "fence.proxy.alias.acquire.gpu"),
    ("fence.proxy.async.global", "membar.proxy.async.global"),
    ("mbarrier.arrive.shared::cluster.b64 _, [r]", "mbarrier.arrive.shared::cluster.b64 x, [r]"),
    ("mbarrier.arrive.b64 x, [y], 1", "mbarrier.arrive.b64 x, [y], 0"),
    ("mbarrier.arrive.release.cta.b64 x, [y]", "mbarrier.arrive.release.b64 x, [y]"),
    ("mbarrier.init.b64 [tile], 1", "mbarrier.init.b64 [table], 1"),
    ("mbarrier.test_wait.b64 p|_, [x], y", "mbarrier.test_wait.b64 p|q, [x], y"),
    ("st.async.mmio.release.sys.b32 [x], r", "st.async.mmio.release.gpu.b32 [x], r"),
    (
        "tensormap.replace.tile.global_stride.b1024.b64 [x], 4, y",
        "tensormap.replace.tile.global_dim.b1024.b64 [x], 4, y",
    ),
]

# A statement, a header under which it passes, and one under which it fails.
HEADERS = [
    ("cp.async.ca.shared.global [r], [x], 4, p", "7.5 sm_80", "7.4 sm_80"),
    ("mbarrier.arrive.b64 _, [x]", "7.1 sm_80", "7.0 sm_80"),
    ("mbarrier.arrive.b64 x, [y], 2", "7.8 sm_90", "7.8 sm_89"),
    (f"cp.async.bulk.relaxed.cta{LOAD}.b128 [r], [x], 16, [s]", "9.3 sm_90a", "9.3 sm_90"),
    (
        f"cp.async.bulk.tensor.1d{LOAD}.cta_group::2 [r], [x, {{r}}], [s]",
        "8.8 sm_103f",
        "8.8 sm_120f",
    ),
    ("tensormap.replace.tile.elemtype.b1024.b32 [x], 13", "8.7 sm_100a", "8.7 sm_90a"),
    ("tensormap.replace.tile.swizzle_mode.b1024.b32 [x], 4", "8.8 sm_103a", "8.8 sm_100a"),
]


def module(statement, header="9.5 sm_107a"):
    version, target = header.split()
    return MODULE.format(version=version, target=target, statement=statement)


PAIRS = [pytest.param(module(good), module(bad), id=bad) for good, bad in NEAR_MISSES] + [
    pytest.param(module(statement, good), module(statement, bad), id=f"{statement} in {bad}")
    for statement, good, bad in HEADERS
]


def errors(text):
    found = ptxkit.check(ptxkit.parse(text, tolerant=True))
    return [each.message for each in found if each.severity == "error"]


@pytest.mark.parametrize(("statement", "expected"), DECODED.items())
def test_fields_and_operands_are_told_apart(statement, expected):
    inst = ptxkit.parse_instruction(statement + ";")
    values = {name: getattr(inst, name) for name in expected}
    assert {k: v if v in (None, True) else str(v) for k, v in values.items()} == expected


@pytest.mark.parametrize(("good", "bad"), PAIRS)
def test_check_tells_a_near_miss(good, bad):
    assert errors(good) == []
    assert len(errors(bad)) == 1


@pytest.mark.skipif(cuda.program("ptxas") is None, reason="no ptxas wheel for this platform")
@pytest.mark.parametrize(("good", "bad"), PAIRS)
def test_ptxas_agrees(good, bad):
    assert cuda.front_end_errors(good) == ""
    assert cuda.front_end_errors(bad)
