# Generated from isa/spec by tools/generate.py: edit the table, not this file.
"""The values of modifier fields: each is its PTX spelling without the dot."""

from enum import StrEnum

__all__ = [
    "AccPrec",
    "Action",
    "CacheLevel",
    "CacheOp",
    "Compare",
    "Direction",
    "L1Eviction",
    "L2Eviction",
    "Linkage",
    "Mode",
    "Op",
    "PrefetchSize",
    "Query",
    "Rounding",
    "Scale",
    "Scaled",
    "Scope",
    "Sem",
    "Space",
    "Subspace",
    "Type",
    "Vec",
]


class AccPrec(StrEnum):
    ACC_F16 = "acc::f16"
    ACC_F32 = "acc::f32"


class Action(StrEnum):
    DEC = "dec"
    INC = "inc"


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
    XOR = "xor"


class PrefetchSize(StrEnum):
    L1_32B = "L1::32B"
    L2_128B = "L2::128B"
    L2_256B = "L2::256B"
    L2_64B = "L2::64B"


class Query(StrEnum):
    FINITE = "finite"
    INFINITE = "infinite"
    NORMAL = "normal"
    NOTANUMBER = "notanumber"
    NUMBER = "number"
    SUBNORMAL = "subnormal"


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
    GPU = "gpu"
    SYS = "sys"


class Sem(StrEnum):
    ACQ_REL = "acq_rel"
    ACQUIRE = "acquire"
    RELAXED = "relaxed"
    RELEASE = "release"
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
