"""What the table says that forms do."""

from random import Random

import pytest

import ptxkit
from ptxkit.analysis import Liveness, SymbolTable
from ptxkit.enums import Type
from ptxkit.explore import instruction_mix
from ptxkit.isa import table
from ptxkit.isa.meaning import (
    AccessSpec,
    Category,
    Sync,
    SyncKind,
    meaning_of,
    uniformity_of_register,
)
from ptxkit.nodes.access import match_of
from tools.differential.drawing import fill

SIGNALLED = "mbarrier::complete_tx::bytes"
WGMMA = "wgmma.mma_async.sync.aligned.m64n8k16.f16.f16.f16 {a, b}, x, y, p, 1, 1, 0, 0"
TENSOR_LOAD = f"cp.async.bulk.tensor.1d.shared::cluster.global.{SIGNALLED} [s], [m, {{i}}], [b]"


def instruction(statement):
    return ptxkit.parse_instruction(statement + ";")


def meaning(statement):
    return meaning_of(match_of(instruction(statement)))


def load(operand, space, **details):
    return AccessSpec(operand, space, True, False, **details)


def store(operand, space, **details):
    return AccessSpec(operand, space, False, True, **details)


def update(operand, space, **details):
    return AccessSpec(operand, space, True, True, **details)


MBARRIER = {"bytes": 8, "align": 8, "atomic": True, "is_mbarrier": True}
CP_ASYNC = {"size_operand": "cp_size", "align_operand": "cp_size", "completion": "cp.async"}
BULK = {"size_operand": "size", "align": 16, "proxy": "async", "completion": "bulk"}
TMA = {"proxy": "async", "completion": "mbarrier", "mbarrier_operand": "mbar"}
DESCRIBED = {"proxy": "async", "completion": "wgmma", "is_descriptor": True}
ACCESSES = {
    "add.s32 d, a, b": [],
    "prefetch.global.L2 [p]": [],
    "ld.v4.f32 {a, b, c, d}, [p]": [load("a", "generic", bytes=16, align=16, data_operand="d")],
    "st.release.cluster.shared::cluster.u16 [p], a": [
        store("a", "shared", in_cluster=True, bytes=2, align=2, data_operand="b", atomic=True)
    ],
    "atom.global.cas.b64 d, [p], a, b": [
        update("a", "global", bytes=8, align=8, data_operand="b", atomic=True)
    ],
    "ldmatrix.sync.aligned.m8n8.x2.shared.b16 {a, b}, [p]": [
        load("p", "shared", bytes=16, align=16, data_operand="r", lanes=16)
    ],
    "wmma.store.d.sync.aligned.row.m8n8k4.global.f64 [p], {a, b}": [
        store("p", "global", data_operand="r")
    ],
    "cp.async.ca.shared.global [s], [g], 8, n": [
        store("dst", "shared", **CP_ASYNC),
        load("src", "global", limit_operand="src_size", **CP_ASYNC),
    ],
    "cp.reduce.async.bulk.global.shared::cta.bulk_group.add.u32 [g], [s], n": [
        update("dst_mem", "global", atomic=True, **BULK),
        load("src_mem", "shared", **BULK),
    ],
    TENSOR_LOAD: [
        store("dst_mem", "shared", in_cluster=True, align=128, **TMA),
        load("tensor_map", "generic", bytes=128, align=64, proxy="tensormap"),
        update("mbar", "shared", in_cluster=True, **MBARRIER),
        load(None, "global", **TMA),
    ],
    "mbarrier.init.shared.b64 [b], 1": [store("addr", "shared", **MBARRIER | {"atomic": False})],
    "mbarrier.test_wait.b64 p, [b], s": [load("addr", "shared", **MBARRIER)],
    WGMMA: [load("a_desc", "shared", **DESCRIBED), load("b_desc", "shared", **DESCRIBED)],
    "call f": [update(None, "generic")],
}

SYNCS = {
    "bar.sync 1, 64": Sync("block barrier", True, barrier_operand="a", threads_operand="b"),
    "barrier.red.or.pred p, 0, q": Sync("block barrier", barrier_operand="a"),
    "bar.arrive 1, 64": Sync("block arrive", True, barrier_operand="a", threads_operand="b"),
    "barrier.cluster.wait.aligned": Sync("cluster wait", aligned=True),
    "bar.warp.sync -1": Sync("warp barrier", mask_operand="membermask"),
    "shfl.sync.up.b32 d, a, 1, 0, -1": Sync(mask_operand="membermask"),
    "shfl.up.b32 d, a, 1, 0": Sync(),
    "cp.async.commit_group": Sync("commit", queue="cp.async"),
    "cp.async.wait_all": Sync("wait", queue="cp.async"),
    "cp.async.bulk.wait_group.read 1": Sync(
        "wait", queue="bulk", pending_operand="n", sources_only=True
    ),
    "tcgen05.wait::st.sync.aligned": Sync("wait", aligned=True, queue="tcgen05.st"),
    "cp.async.mbarrier.arrive.b64 [b]": Sync(
        "mbarrier arrive", barrier_operand="addr", queue="cp.async"
    ),
    "mbarrier.try_wait.parity.b64 p, [b], 0": Sync("mbarrier wait", barrier_operand="addr"),
    "fence.acq_rel.gpu": Sync("memory fence"),
    "fence.proxy.async": Sync("proxy fence", proxy="async"),
    "fence.proxy.async.shared::cta": Sync("proxy fence", proxy="async", space="shared"),
    "fence.proxy.tensormap::generic.release.gpu": Sync("proxy fence", proxy="tensormap"),
}

KINDS = {
    "div.u32 d, a, b": ("integer division", "operands", False),
    "div.rn.f64 d, a, b": ("arithmetic", "operands", True),
    "selp.f64 d, a, b, p": ("move", "operands", False),
    "ld.global.f64 d, [p]": ("load", "operands", False),
    "ld.local.u32 d, [p]": ("load", "thread", False),
    "atom.add.f64 d, [p], a": ("atomic", "thread", True),
    "vote.sync.any.pred p, q, -1": ("warp exchange", "warp", False),
    "match.any.sync.b32 d, a, -1": ("warp exchange", "thread", False),
    "bar.red.popc.u32 d, 0, p": ("barrier", "block", False),
    WGMMA: ("tensor product", "thread", False),
}


@pytest.mark.parametrize("statement", ACCESSES)
def test_accesses(statement):
    assert list(meaning(statement).accesses) == ACCESSES[statement]


@pytest.mark.parametrize("statement", SYNCS)
def test_ordering(statement):
    assert meaning(statement).sync == SYNCS[statement]


@pytest.mark.parametrize("statement", KINDS)
def test_category_uniformity_and_fp64(statement):
    does = meaning(statement)
    assert (does.category, does.uniformity, does.is_fp64) == KINDS[statement]


def test_special_registers_are_uniform_over_what_they_describe():
    names = ("%tid", "%clock", "%warpid", "%ctaid", "%ntid")
    assert [*map(uniformity_of_register, names)] == ["thread", "thread", "warp", "block", "grid"]


def test_every_form_has_a_meaning_that_hangs_together():
    random = Random(0)
    forms = [(opcode, form) for opcode in table.opcodes() for form in opcode.forms]
    for match in (fill(random, *each, by_rows=True) for each in forms * 2):
        does, where = meaning_of(match), match.mnemonic
        assert does.control is match.opcode.control, where
        if does.category in (Category.LOAD, Category.STORE, Category.COPY, Category.ATOMIC):
            assert does.accesses, where
        if "aligned" in match.values:
            assert does.sync.aligned, where
        assert ("membermask" in match.places) == bool(does.sync.mask_operand), where
        assert (does.sync.kind is SyncKind.PROXY_FENCE) >= ("proxy" in match.values), where
        for access in does.accesses:
            assert access.is_mbarrier >= (access.operand == "mbar"), where
            assert (access.completion == "mbarrier") == bool(access.mbarrier_operand), where


@pytest.mark.parametrize(
    ("statement", "expected"),
    {
        "st.global.v2.f64 [p+8], {a, b}": [("global", "[p+8]", 16, False, True)],
        "cp.async.cg.shared.global [s], [g], 2*8": [
            ("shared", "[s]", 16, False, True),
            ("global", "[g]", 16, True, False),
        ],
        "st.bulk [s], n, 0": [("generic", "[s]", None, False, True)],
        "tex.1d.v4.f32.s32 {a, b, c, d}, [t, {x}]": [("texture", None, None, True, False)],
    }.items(),
)
def test_an_instruction_gives_its_accesses_with_their_operands(statement, expected):
    accesses = instruction(statement).accesses
    assert [
        each._replace(address=each.address and str(each.address)) for each in accesses
    ] == expected


def test_an_unknown_instruction_may_touch_anything():
    (unknown,) = ptxkit.parse(".entry k() { teleport [p]; }", tolerant=True).instructions()
    assert (unknown.accesses, unknown.operand_types) == ((("generic", None, None, True, True),), {})


def test_operand_types():
    assert instruction("mad.wide.s16 d, a, b, c").operand_types == {
        "d": ((Type.S32,), None, False, False),
        "a": ((Type.S16,), None, False, True),
        "b": ((Type.S16,), None, False, True),
        "c": ((Type.S32,), None, False, True),
    }
    assert instruction("ld.v2.u8 {a, b}, [p]").operand_types == {"d": (("u8",), 2, True, False)}
    assert not instruction("add.f16 d, a, b").operand_types["b"].may_be_constant
    assert instruction("bra done").operand_types == {}


def test_a_type_has_a_width_and_a_kind():
    types = [*map(Type, ("b128", "u16x2", "s8", "bf16", "ue8m0x2", "e2m1x2", "pred", "texref"))]
    assert [each.bits for each in types] == [128, 32, 8, 16, 16, 8, 1, 0]
    kinds = ["bits", "unsigned", "signed", "float", "float", "float", "predicate", "opaque"]
    assert [each.kind for each in types] == kinds
    assert [each for each in types if each.is_integer] == ["u16x2", "s8"]


@pytest.mark.parametrize("source", ["%clock64", "%globaltimer", "%gridid"])
def test_reading_a_clock_is_volatile_and_so_never_dead(source):
    module = ptxkit.parse(f".entry k() {{ .reg .u64 t; mov.u64 t, {source}; }}")
    (read,) = module.instructions()
    dead = Liveness(module.kernels[0], SymbolTable(module)).dead_instructions
    assert read.effects.volatile == (read not in dead) == (source != "%gridid")


def test_stats_count_both_sides_of_a_tensor_copy_and_no_call():
    mix = instruction_mix(ptxkit.parse(f".entry k() {{ {TENSOR_LOAD}; call f; }}"))
    assert (mix.loads, mix.stores) == ({("global", None): 1}, {("shared", None): 1})
