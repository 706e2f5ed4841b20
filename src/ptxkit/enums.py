# Generated from isa/spec by tools/generate.py: edit the table, not this file.
"""The values of modifier fields: each is its PTX spelling without the dot."""

from enum import StrEnum

from ptxkit.core_enums import Linkage, Space, Type, Vec

__all__ = [
    "AccPrec",
    "Action",
    "AllocClass",
    "CacheLevel",
    "CacheOp",
    "Clamp",
    "CollectorA",
    "CollectorB",
    "Compare",
    "Completion",
    "Component",
    "CtaGroup",
    "Dim",
    "Direction",
    "Format",
    "Kind",
    "L1Eviction",
    "L2Eviction",
    "Layout",
    "Linkage",
    "LoadMode",
    "Matrix",
    "MbarrierLayout",
    "Mipmap",
    "Mode",
    "Multicast",
    "Num",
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
    "ScaleVec",
    "Scaled",
    "Scope",
    "Sem",
    "Shape",
    "Space",
    "Sparsity",
    "Subspace",
    "SyncRestrict",
    "Type",
    "Vec",
]


class AccPrec(StrEnum):
    ACC_F16 = "acc::f16"
    ACC_F32 = "acc::f32"


class Action(StrEnum):
    AFTER_THREAD_SYNC = "after_thread_sync"
    ARRIVE = "arrive"
    BEFORE_THREAD_SYNC = "before_thread_sync"
    DEC = "dec"
    INC = "inc"
    LAUNCH_DEPENDENTS = "launch_dependents"
    LD = "ld"
    RED = "red"
    ST = "st"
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


class Clamp(StrEnum):
    CLAMP = "clamp"
    TRAP = "trap"
    ZERO = "zero"


class CollectorA(StrEnum):
    COLLECTOR_A_DISCARD = "collector::a::discard"
    COLLECTOR_A_FILL = "collector::a::fill"
    COLLECTOR_A_LASTUSE = "collector::a::lastuse"
    COLLECTOR_A_USE = "collector::a::use"


class CollectorB(StrEnum):
    COLLECTOR_B0_DISCARD = "collector::b0::discard"
    COLLECTOR_B0_FILL = "collector::b0::fill"
    COLLECTOR_B0_LASTUSE = "collector::b0::lastuse"
    COLLECTOR_B0_USE = "collector::b0::use"
    COLLECTOR_B1_DISCARD = "collector::b1::discard"
    COLLECTOR_B1_FILL = "collector::b1::fill"
    COLLECTOR_B1_LASTUSE = "collector::b1::lastuse"
    COLLECTOR_B1_USE = "collector::b1::use"
    COLLECTOR_B2_DISCARD = "collector::b2::discard"
    COLLECTOR_B2_FILL = "collector::b2::fill"
    COLLECTOR_B2_LASTUSE = "collector::b2::lastuse"
    COLLECTOR_B2_USE = "collector::b2::use"
    COLLECTOR_B3_DISCARD = "collector::b3::discard"
    COLLECTOR_B3_FILL = "collector::b3::fill"
    COLLECTOR_B3_LASTUSE = "collector::b3::lastuse"
    COLLECTOR_B3_USE = "collector::b3::use"
    COLLECTOR_B_DISCARD = "collector::b::discard"
    COLLECTOR_B_FILL = "collector::b::fill"
    COLLECTOR_B_LASTUSE = "collector::b::lastuse"
    COLLECTOR_B_USE = "collector::b::use"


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
    MBARRIER_ARRIVE_ONE = "mbarrier::arrive::one"
    MBARRIER_COMPLETE_TX_16B = "mbarrier::complete_tx::16B"
    MBARRIER_COMPLETE_TX_BYTES = "mbarrier::complete_tx::bytes"


class Component(StrEnum):
    A = "a"
    B = "b"
    G = "g"
    R = "r"


class CtaGroup(StrEnum):
    CTA_GROUP_1 = "cta_group::1"
    CTA_GROUP_2 = "cta_group::2"


class Dim(StrEnum):
    D1D = "1d"
    D1D_BUFFER = "1d_buffer"
    D2D = "2d"
    D2DMS = "2dms"
    D3D = "3d"
    D4D = "4d"
    D5D = "5d"
    A1D = "a1d"
    A2D = "a2d"
    A2DMS = "a2dms"
    ACUBE = "acube"
    CUBE = "cube"


class Direction(StrEnum):
    L = "l"
    R = "r"


class Format(StrEnum):
    B4X16_P64 = "b4x16_p64"
    B6X16_P32 = "b6x16_p32"
    B8X16 = "b8x16"


class Kind(StrEnum):
    KIND_F16 = "kind::f16"
    KIND_F8F6F4 = "kind::f8f6f4"
    KIND_I8 = "kind::i8"
    KIND_MXF4 = "kind::mxf4"
    KIND_MXF4NVF4 = "kind::mxf4nvf4"
    KIND_MXF8F6F4 = "kind::mxf8f6f4"
    KIND_TF32 = "kind::tf32"
    KIND_TI16 = "kind::ti16"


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


class Layout(StrEnum):
    COL = "col"
    ROW = "row"


class LoadMode(StrEnum):
    IM2COL = "im2col"
    IM2COL_W = "im2col::w"
    IM2COL_W_128 = "im2col::w::128"
    IM2COL_NO_OFFS = "im2col_no_offs"
    IM2COL_NO_OFFS_W = "im2col_no_offs::w"
    TILE = "tile"
    TILE_GATHER4 = "tile::gather4"
    TILE_SCATTER4 = "tile::scatter4"


class Matrix(StrEnum):
    A = "a"
    B = "b"
    C = "c"
    D = "d"


class MbarrierLayout(StrEnum):
    LAYOUT_V0 = "layout::v0"
    LAYOUT_V1 = "layout::v1"


class Mipmap(StrEnum):
    BASE = "base"
    GRAD = "grad"
    LEVEL = "level"


class Mode(StrEnum):
    ALL = "all"
    ANY = "any"
    B = "b"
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
    P = "p"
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
    WARPX2_01_23 = "warpx2::01_23"
    WARPX2_02_13 = "warpx2::02_13"
    WARPX4 = "warpx4"


class Num(StrEnum):
    X1 = "x1"
    X128 = "x128"
    X16 = "x16"
    X2 = "x2"
    X32 = "x32"
    X4 = "x4"
    X64 = "x64"
    X8 = "x8"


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
    ADDR_MODE_0 = "addr_mode_0"
    ADDR_MODE_1 = "addr_mode_1"
    ADDR_MODE_2 = "addr_mode_2"
    ALLOC_CLASS_LARGE = "alloc_class_large"
    ARRAY_SIZE = "array_size"
    BOX_DIM = "box_dim"
    CHANNEL_DATA_TYPE = "channel_data_type"
    CHANNEL_ORDER = "channel_order"
    DEPTH = "depth"
    ELEMENT_STRIDE = "element_stride"
    ELEMTYPE = "elemtype"
    FILL_MODE = "fill_mode"
    FILTER_MODE = "filter_mode"
    FINITE = "finite"
    FORCE_UNNORMALIZED_COORDS = "force_unnormalized_coords"
    GET_FIRST_CTAID = "get_first_ctaid"
    GET_FIRST_CTAID_X = "get_first_ctaid::x"
    GET_FIRST_CTAID_Y = "get_first_ctaid::y"
    GET_FIRST_CTAID_Z = "get_first_ctaid::z"
    GLOBAL_ADDRESS = "global_address"
    GLOBAL_DIM = "global_dim"
    GLOBAL_STRIDE = "global_stride"
    HEIGHT = "height"
    INFINITE = "infinite"
    INTERLEAVE_LAYOUT = "interleave_layout"
    IS_CANCELED = "is_canceled"
    MEMORY_LAYOUT = "memory_layout"
    NORMAL = "normal"
    NORMALIZED_COORDS = "normalized_coords"
    NOTANUMBER = "notanumber"
    NUM_MIPMAP_LEVELS = "num_mipmap_levels"
    NUM_SAMPLES = "num_samples"
    NUMBER = "number"
    RANK = "rank"
    SUBNORMAL = "subnormal"
    SWIZZLE_ATOMICITY = "swizzle_atomicity"
    SWIZZLE_MODE = "swizzle_mode"
    WIDTH = "width"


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


class ScaleVec(StrEnum):
    BLOCK16 = "block16"
    BLOCK32 = "block32"
    SCALE_VEC_1X = "scale_vec::1X"
    SCALE_VEC_2X = "scale_vec::2X"
    SCALE_VEC_4X = "scale_vec::4X"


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


class Shape(StrEnum):
    S128X128B = "128x128b"
    S128X256B = "128x256b"
    S16X128B = "16x128b"
    S16X256B = "16x256b"
    S16X32BX2 = "16x32bx2"
    S16X64B = "16x64b"
    S32X128B = "32x128b"
    S32X32B = "32x32b"
    S4X256B = "4x256b"
    S64X128B = "64x128b"
    M16N16 = "m16n16"
    M16N16K16 = "m16n16k16"
    M16N16K8 = "m16n16k8"
    M16N8 = "m16n8"
    M16N8K128 = "m16n8k128"
    M16N8K16 = "m16n8k16"
    M16N8K256 = "m16n8k256"
    M16N8K32 = "m16n8k32"
    M16N8K4 = "m16n8k4"
    M16N8K64 = "m16n8k64"
    M16N8K8 = "m16n8k8"
    M32N8K16 = "m32n8k16"
    M64N104K16 = "m64n104k16"
    M64N104K32 = "m64n104k32"
    M64N104K64 = "m64n104k64"
    M64N104K8 = "m64n104k8"
    M64N112K16 = "m64n112k16"
    M64N112K256 = "m64n112k256"
    M64N112K32 = "m64n112k32"
    M64N112K64 = "m64n112k64"
    M64N112K8 = "m64n112k8"
    M64N120K16 = "m64n120k16"
    M64N120K32 = "m64n120k32"
    M64N120K64 = "m64n120k64"
    M64N120K8 = "m64n120k8"
    M64N128K16 = "m64n128k16"
    M64N128K256 = "m64n128k256"
    M64N128K32 = "m64n128k32"
    M64N128K64 = "m64n128k64"
    M64N128K8 = "m64n128k8"
    M64N136K16 = "m64n136k16"
    M64N136K32 = "m64n136k32"
    M64N136K64 = "m64n136k64"
    M64N136K8 = "m64n136k8"
    M64N144K16 = "m64n144k16"
    M64N144K256 = "m64n144k256"
    M64N144K32 = "m64n144k32"
    M64N144K64 = "m64n144k64"
    M64N144K8 = "m64n144k8"
    M64N152K16 = "m64n152k16"
    M64N152K32 = "m64n152k32"
    M64N152K64 = "m64n152k64"
    M64N152K8 = "m64n152k8"
    M64N160K16 = "m64n160k16"
    M64N160K256 = "m64n160k256"
    M64N160K32 = "m64n160k32"
    M64N160K64 = "m64n160k64"
    M64N160K8 = "m64n160k8"
    M64N168K16 = "m64n168k16"
    M64N168K32 = "m64n168k32"
    M64N168K64 = "m64n168k64"
    M64N168K8 = "m64n168k8"
    M64N16K16 = "m64n16k16"
    M64N16K256 = "m64n16k256"
    M64N16K32 = "m64n16k32"
    M64N16K64 = "m64n16k64"
    M64N16K8 = "m64n16k8"
    M64N176K16 = "m64n176k16"
    M64N176K256 = "m64n176k256"
    M64N176K32 = "m64n176k32"
    M64N176K64 = "m64n176k64"
    M64N176K8 = "m64n176k8"
    M64N184K16 = "m64n184k16"
    M64N184K32 = "m64n184k32"
    M64N184K64 = "m64n184k64"
    M64N184K8 = "m64n184k8"
    M64N192K16 = "m64n192k16"
    M64N192K256 = "m64n192k256"
    M64N192K32 = "m64n192k32"
    M64N192K64 = "m64n192k64"
    M64N192K8 = "m64n192k8"
    M64N200K16 = "m64n200k16"
    M64N200K32 = "m64n200k32"
    M64N200K64 = "m64n200k64"
    M64N200K8 = "m64n200k8"
    M64N208K16 = "m64n208k16"
    M64N208K256 = "m64n208k256"
    M64N208K32 = "m64n208k32"
    M64N208K64 = "m64n208k64"
    M64N208K8 = "m64n208k8"
    M64N216K16 = "m64n216k16"
    M64N216K32 = "m64n216k32"
    M64N216K64 = "m64n216k64"
    M64N216K8 = "m64n216k8"
    M64N224K16 = "m64n224k16"
    M64N224K256 = "m64n224k256"
    M64N224K32 = "m64n224k32"
    M64N224K64 = "m64n224k64"
    M64N224K8 = "m64n224k8"
    M64N232K16 = "m64n232k16"
    M64N232K32 = "m64n232k32"
    M64N232K64 = "m64n232k64"
    M64N232K8 = "m64n232k8"
    M64N240K16 = "m64n240k16"
    M64N240K256 = "m64n240k256"
    M64N240K32 = "m64n240k32"
    M64N240K64 = "m64n240k64"
    M64N240K8 = "m64n240k8"
    M64N248K16 = "m64n248k16"
    M64N248K32 = "m64n248k32"
    M64N248K64 = "m64n248k64"
    M64N248K8 = "m64n248k8"
    M64N24K16 = "m64n24k16"
    M64N24K256 = "m64n24k256"
    M64N24K32 = "m64n24k32"
    M64N24K64 = "m64n24k64"
    M64N24K8 = "m64n24k8"
    M64N256K16 = "m64n256k16"
    M64N256K256 = "m64n256k256"
    M64N256K32 = "m64n256k32"
    M64N256K64 = "m64n256k64"
    M64N256K8 = "m64n256k8"
    M64N32K16 = "m64n32k16"
    M64N32K256 = "m64n32k256"
    M64N32K32 = "m64n32k32"
    M64N32K64 = "m64n32k64"
    M64N32K8 = "m64n32k8"
    M64N40K16 = "m64n40k16"
    M64N40K32 = "m64n40k32"
    M64N40K64 = "m64n40k64"
    M64N40K8 = "m64n40k8"
    M64N48K16 = "m64n48k16"
    M64N48K256 = "m64n48k256"
    M64N48K32 = "m64n48k32"
    M64N48K64 = "m64n48k64"
    M64N48K8 = "m64n48k8"
    M64N56K16 = "m64n56k16"
    M64N56K32 = "m64n56k32"
    M64N56K64 = "m64n56k64"
    M64N56K8 = "m64n56k8"
    M64N64K16 = "m64n64k16"
    M64N64K256 = "m64n64k256"
    M64N64K32 = "m64n64k32"
    M64N64K64 = "m64n64k64"
    M64N64K8 = "m64n64k8"
    M64N72K16 = "m64n72k16"
    M64N72K32 = "m64n72k32"
    M64N72K64 = "m64n72k64"
    M64N72K8 = "m64n72k8"
    M64N80K16 = "m64n80k16"
    M64N80K256 = "m64n80k256"
    M64N80K32 = "m64n80k32"
    M64N80K64 = "m64n80k64"
    M64N80K8 = "m64n80k8"
    M64N88K16 = "m64n88k16"
    M64N88K32 = "m64n88k32"
    M64N88K64 = "m64n88k64"
    M64N88K8 = "m64n88k8"
    M64N8K16 = "m64n8k16"
    M64N8K256 = "m64n8k256"
    M64N8K32 = "m64n8k32"
    M64N8K64 = "m64n8k64"
    M64N8K8 = "m64n8k8"
    M64N96K16 = "m64n96k16"
    M64N96K256 = "m64n96k256"
    M64N96K32 = "m64n96k32"
    M64N96K64 = "m64n96k64"
    M64N96K8 = "m64n96k8"
    M8N16 = "m8n16"
    M8N32K16 = "m8n32k16"
    M8N8 = "m8n8"
    M8N8K128 = "m8n8k128"
    M8N8K16 = "m8n8k16"
    M8N8K32 = "m8n8k32"
    M8N8K4 = "m8n8k4"


class Sparsity(StrEnum):
    SP = "sp"
    SP_1_16 = "sp::1:16"
    SP_1_2 = "sp::1:2"
    SP_1_4 = "sp::1:4"
    SP_1_8 = "sp::1:8"
    SP_2_16 = "sp::2:16"
    SP_2_4 = "sp::2:4"
    SP_2_8 = "sp::2:8"
    SP_4_16 = "sp::4:16"
    SP_4_8 = "sp::4:8"
    SP_ORDERED_METADATA = "sp::ordered_metadata"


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
    SYNC_RESTRICT_SHARED_READ_MMA_A = "sync_restrict::shared::read::mma::a"
