# Generated from isa/spec by tools/generate.py: edit the table, not this file.
"""The values of modifier fields: each is its PTX spelling without the dot."""

from enum import StrEnum

__all__ = [
    "AccPrec",
    "Action",
    "AllocClass",
    "CacheLevel",
    "CacheOp",
    "Compare",
    "Completion",
    "CtaGroup",
    "Dim",
    "Direction",
    "L1Eviction",
    "L2Eviction",
    "Linkage",
    "LoadMode",
    "MbarrierLayout",
    "Mode",
    "Multicast",
    "Op",
    "OpRestrict",
    "OverrideAttribute",
    "PhaseType",
    "PrefetchSize",
    "ProxyDirection",
    "ProxyKind",
    "Query",
    "Report",
    "Rounding",
    "Scale",
    "Scaled",
    "Scope",
    "Sem",
    "Space",
    "Subspace",
    "SyncRestrict",
    "Type",
    "Vec",
]


class AccPrec(StrEnum):
    ACC_F16 = "acc::f16"
    ACC_F32 = "acc::f32"


class Action(StrEnum):
    ARRIVE = "arrive"
    DEC = "dec"
    INC = "inc"
    LAUNCH_DEPENDENTS = "launch_dependents"
    RED = "red"
    SYNC = "sync"
    WAIT = "wait"


class AllocClass(StrEnum):
    ALLOC_LARGE = "alloc_large"
    ALLOC_SAME = "alloc_same"
    ALLOC_SMALL = "alloc_small"


class CacheLevel(StrEnum):
    L1 = "L1"
    L2 = "L2"


class CacheOp(StrEnum):
    CA = "ca"
    CG = "cg"
    CS = "cs"
    CV = "cv"
    LU = "lu"
    WB = "wb"
    WT = "wt"


class Compare(StrEnum):
    EQ = "eq"
    EQU = "equ"
    GE = "ge"
    GEU = "geu"
    GT = "gt"
    GTU = "gtu"
    HI = "hi"
    HS = "hs"
    LE = "le"
    LEU = "leu"
    LO = "lo"
    LS = "ls"
    LT = "lt"
    LTU = "ltu"
    NAN = "nan"
    NE = "ne"
    NEU = "neu"
    NUM = "num"


class Completion(StrEnum):
    BULK_GROUP = "bulk_group"
    MBARRIER_COMPLETE_TX_16B = "mbarrier::complete_tx::16B"
    MBARRIER_COMPLETE_TX_BYTES = "mbarrier::complete_tx::bytes"


class CtaGroup(StrEnum):
    CTA_GROUP_1 = "cta_group::1"
    CTA_GROUP_2 = "cta_group::2"


class Dim(StrEnum):
    D1D = "1d"
    D2D = "2d"
    D3D = "3d"
    D4D = "4d"
    D5D = "5d"


class Direction(StrEnum):
    L = "l"
    R = "r"


class L1Eviction(StrEnum):
    L1_EVICT_FIRST = "L1::evict_first"
    L1_EVICT_LAST = "L1::evict_last"
    L1_EVICT_NORMAL = "L1::evict_normal"
    L1_EVICT_UNCHANGED = "L1::evict_unchanged"
    L1_NO_ALLOCATE = "L1::no_allocate"


class L2Eviction(StrEnum):
    L2_EVICT_FIRST = "L2::evict_first"
    L2_EVICT_LAST = "L2::evict_last"
    L2_EVICT_NORMAL = "L2::evict_normal"
    L2_EVICT_UNCHANGED = "L2::evict_unchanged"


class Linkage(StrEnum):
    COMMON = "common"
    EXTERN = "extern"
    VISIBLE = "visible"
    WEAK = "weak"


class LoadMode(StrEnum):
    IM2COL = "im2col"
    IM2COL_W = "im2col::w"
    IM2COL_W_128 = "im2col::w::128"
    IM2COL_NO_OFFS = "im2col_no_offs"
    IM2COL_NO_OFFS_W = "im2col_no_offs::w"
    TILE = "tile"
    TILE_GATHER4 = "tile::gather4"
    TILE_SCATTER4 = "tile::scatter4"


class MbarrierLayout(StrEnum):
    LAYOUT_V0 = "layout::v0"
    LAYOUT_V1 = "layout::v1"


class Mode(StrEnum):
    ALL = "all"
    ANY = "any"
    B4E = "b4e"
    BALLOT = "ballot"
    BFLY = "bfly"
    CLAMP = "clamp"
    CVT = "cvt"
    DOWN = "down"
    ECL = "ecl"
    ECR = "ecr"
    F4E = "f4e"
    FRACTIONAL = "fractional"
    HI = "hi"
    IDX = "idx"
    LO = "lo"
    RANGE = "range"
    RC16 = "rc16"
    RC8 = "rc8"
    UNI = "uni"
    UP = "up"
    WIDE = "wide"
    WRAP = "wrap"


class Multicast(StrEnum):
    MULTICAST_CLUSTER = "multicast::cluster"
    MULTICAST_CLUSTER_16B = "multicast::cluster::16b"
    MULTICAST_CLUSTER_32B = "multicast::cluster::32b"
    MULTICAST_CLUSTER_ALL = "multicast::cluster::all"


class Op(StrEnum):
    ADD = "add"
    AND = "and"
    CAS = "cas"
    DEC = "dec"
    EXCH = "exch"
    INC = "inc"
    MAX = "max"
    MIN = "min"
    OR = "or"
    POPC = "popc"
    XOR = "xor"


class OpRestrict(StrEnum):
    MBARRIER_INIT = "mbarrier_init"
    OP_RESTRICT_FETCHING = "op_restrict::fetching"


class OverrideAttribute(StrEnum):
    OVERRIDE_GLOBAL_DIM = "override::global_dim"
    OVERRIDE_GLOBAL_DIM_STRIDE = "override::global_dim_stride"


class PhaseType(StrEnum):
    PHASE_TYPE_CONDITIONAL = "phase_type::conditional"
    PHASE_TYPE_PRIMARY = "phase_type::primary"


class PrefetchSize(StrEnum):
    L1_32B = "L1::32B"
    L2_128B = "L2::128B"
    L2_256B = "L2::256B"
    L2_64B = "L2::64B"


class ProxyDirection(StrEnum):
    ASYNC_GENERIC = "async::generic"
    FABRIC_FABRIC = "fabric::fabric"
    FABRIC_GENERIC = "fabric::generic"
    GENERIC_FABRIC = "generic::fabric"
    TENSORMAP_GENERIC = "tensormap::generic"


class ProxyKind(StrEnum):
    ALIAS = "alias"
    ASYNC = "async"


class Query(StrEnum):
    ALLOC_CLASS_LARGE = "alloc_class_large"
    BOX_DIM = "box_dim"
    ELEMENT_STRIDE = "element_stride"
    ELEMTYPE = "elemtype"
    FILL_MODE = "fill_mode"
    FINITE = "finite"
    GET_FIRST_CTAID = "get_first_ctaid"
    GET_FIRST_CTAID_X = "get_first_ctaid::x"
    GET_FIRST_CTAID_Y = "get_first_ctaid::y"
    GET_FIRST_CTAID_Z = "get_first_ctaid::z"
    GLOBAL_ADDRESS = "global_address"
    GLOBAL_DIM = "global_dim"
    GLOBAL_STRIDE = "global_stride"
    INFINITE = "infinite"
    INTERLEAVE_LAYOUT = "interleave_layout"
    IS_CANCELED = "is_canceled"
    NORMAL = "normal"
    NOTANUMBER = "notanumber"
    NUMBER = "number"
    RANK = "rank"
    SUBNORMAL = "subnormal"
    SWIZZLE_ATOMICITY = "swizzle_atomicity"
    SWIZZLE_MODE = "swizzle_mode"


class Report(StrEnum):
    MBARRIER_REPORT_DISABLED = "mbarrier::report::disabled"
    MBARRIER_REPORT_FABRIC = "mbarrier::report::fabric"
    MBARRIER_REPORT_VALIDITY_PER_16BYTES_8 = "mbarrier::report::validity::per_16bytes::8"
    MBARRIER_REPORT_VALIDITY_PER_16BYTES_80 = "mbarrier::report::validity::per_16bytes::80"
    MBARRIER_REPORT_VALIDITY_PER_16BYTES_8000 = "mbarrier::report::validity::per_16bytes::8000"
    MBARRIER_REPORT_VALIDITY_PER_16BYTES_80000000 = (
        "mbarrier::report::validity::per_16bytes::80000000"
    )
    MBARRIER_REPORT_VALIDITY_PER_ELEMENT_FF = "mbarrier::report::validity::per_element::ff"


class Rounding(StrEnum):
    RM = "rm"
    RMI = "rmi"
    RN = "rn"
    RNA = "rna"
    RNI = "rni"
    RP = "rp"
    RPI = "rpi"
    RS = "rs"
    RZ = "rz"
    RZI = "rzi"


class Scale(StrEnum):
    SHR15 = "shr15"
    SHR7 = "shr7"


class Scaled(StrEnum):
    SCALED_N1_UE8M0 = "scaled::n1::ue8m0"
    SCALED_N2_UE8M0 = "scaled::n2::ue8m0"


class Scope(StrEnum):
    CLUSTER = "cluster"
    CTA = "cta"
    GL = "gl"
    GPU = "gpu"
    SYS = "sys"


class Sem(StrEnum):
    ACQ_REL = "acq_rel"
    ACQUIRE = "acquire"
    RELAXED = "relaxed"
    RELEASE = "release"
    SC = "sc"
    VOLATILE = "volatile"
    WEAK = "weak"


class Space(StrEnum):
    CONST = "const"
    GLOBAL = "global"
    LOCAL = "local"
    PARAM = "param"
    REG = "reg"
    SHARED = "shared"
    TEX = "tex"


class Subspace(StrEnum):
    CLUSTER = "cluster"
    CTA = "cta"
    ENTRY = "entry"
    FUNC = "func"


class SyncRestrict(StrEnum):
    SYNC_RESTRICT_PROXY_ASYNC = "sync_restrict::proxy::async"
    SYNC_RESTRICT_READ = "sync_restrict::read"
    SYNC_RESTRICT_READS = "sync_restrict::reads"
    SYNC_RESTRICT_SHARED_CLUSTER = "sync_restrict::shared::cluster"
    SYNC_RESTRICT_SHARED_CLUSTER_READ = "sync_restrict::shared::cluster::read"
    SYNC_RESTRICT_SHARED_CTA = "sync_restrict::shared::cta"


class Type(StrEnum):
    B128 = "b128"
    B16 = "b16"
    B32 = "b32"
    B64 = "b64"
    B8 = "b8"
    BF16 = "bf16"
    BF16X2 = "bf16x2"
    E2M1P4X4 = "e2m1p4x4"
    E2M1X2 = "e2m1x2"
    E2M1X4 = "e2m1x4"
    E2M3X2 = "e2m3x2"
    E2M3X4 = "e2m3x4"
    E3M2X2 = "e3m2x2"
    E3M2X4 = "e3m2x4"
    E4M3 = "e4m3"
    E4M3X2 = "e4m3x2"
    E4M3X4 = "e4m3x4"
    E5M2 = "e5m2"
    E5M2X2 = "e5m2x2"
    E5M2X4 = "e5m2x4"
    F16 = "f16"
    F16X2 = "f16x2"
    F32 = "f32"
    F32X2 = "f32x2"
    F64 = "f64"
    PRED = "pred"
    S16 = "s16"
    S16X2 = "s16x2"
    S2 = "s2"
    S2F6X2 = "s2f6x2"
    S32 = "s32"
    S4 = "s4"
    S64 = "s64"
    S8 = "s8"
    S8X4 = "s8x4"
    SAMPLERREF = "samplerref"
    SURFREF = "surfref"
    TEXREF = "texref"
    TF32 = "tf32"
    U16 = "u16"
    U16X2 = "u16x2"
    U2 = "u2"
    U32 = "u32"
    U4 = "u4"
    U64 = "u64"
    U8 = "u8"
    U8X4 = "u8x4"
    UE5M3X2 = "ue5m3x2"
    UE8M0X2 = "ue8m0x2"
    UE8M0X4 = "ue8m0x4"


class Vec(StrEnum):
    V2 = "v2"
    V4 = "v4"
    V8 = "v8"
