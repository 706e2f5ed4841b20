# Generated from isa/spec by tools/generate.py: edit the table, not this file.
"""The enums of declarations: all that parsing needs, and far quicker to make."""

from enum import StrEnum


class Linkage(StrEnum):
    COMMON = "common"
    EXTERN = "extern"
    VISIBLE = "visible"
    WEAK = "weak"


class Space(StrEnum):
    CONST = "const"
    GLOBAL = "global"
    LOCAL = "local"
    PARAM = "param"
    REG = "reg"
    SHARED = "shared"
    TEX = "tex"


class Type(StrEnum):
    B1 = "b1"
    B128 = "b128"
    B16 = "b16"
    B2 = "b2"
    B32 = "b32"
    B4 = "b4"
    B64 = "b64"
    B8 = "b8"
    BF16 = "bf16"
    BF16X2 = "bf16x2"
    E2M1 = "e2m1"
    E2M1P4X4 = "e2m1p4x4"
    E2M1X2 = "e2m1x2"
    E2M1X4 = "e2m1x4"
    E2M3 = "e2m3"
    E2M3X2 = "e2m3x2"
    E2M3X4 = "e2m3x4"
    E3M2 = "e3m2"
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
    UE4M3 = "ue4m3"
    UE5M3X2 = "ue5m3x2"
    UE8M0 = "ue8m0"
    UE8M0X2 = "ue8m0x2"
    UE8M0X4 = "ue8m0x4"

    @property
    def bits(self) -> int:
        """The width of all its elements: 32 for `f16x2`, 1 for `pred`, 0 for an opaque type."""
        return _TYPES[self][0]

    @property
    def kind(self) -> str:
        """`bits`, `unsigned`, `signed`, `float`, `fixed`, `predicate` or `opaque`."""
        return _TYPES[self][1]

    @property
    def is_integer(self) -> bool:
        """Whether its elements are signed or unsigned integers."""
        return self.kind in ("signed", "unsigned")


_TYPES = {
    "b1": (1, "bits"),
    "b128": (128, "bits"),
    "b16": (16, "bits"),
    "b2": (2, "bits"),
    "b32": (32, "bits"),
    "b4": (4, "bits"),
    "b64": (64, "bits"),
    "b8": (8, "bits"),
    "bf16": (16, "float"),
    "bf16x2": (32, "float"),
    "e2m1": (4, "float"),
    "e2m1p4x4": (32, "float"),
    "e2m1x2": (8, "float"),
    "e2m1x4": (16, "float"),
    "e2m3": (8, "float"),
    "e2m3x2": (16, "float"),
    "e2m3x4": (32, "float"),
    "e3m2": (8, "float"),
    "e3m2x2": (16, "float"),
    "e3m2x4": (32, "float"),
    "e4m3": (8, "float"),
    "e4m3x2": (16, "float"),
    "e4m3x4": (32, "float"),
    "e5m2": (8, "float"),
    "e5m2x2": (16, "float"),
    "e5m2x4": (32, "float"),
    "f16": (16, "float"),
    "f16x2": (32, "float"),
    "f32": (32, "float"),
    "f32x2": (64, "float"),
    "f64": (64, "float"),
    "pred": (1, "predicate"),
    "s16": (16, "signed"),
    "s16x2": (32, "signed"),
    "s2": (2, "signed"),
    "s2f6x2": (16, "fixed"),
    "s32": (32, "signed"),
    "s4": (4, "signed"),
    "s64": (64, "signed"),
    "s8": (8, "signed"),
    "s8x4": (32, "signed"),
    "samplerref": (0, "opaque"),
    "surfref": (0, "opaque"),
    "texref": (0, "opaque"),
    "tf32": (32, "float"),
    "u16": (16, "unsigned"),
    "u16x2": (32, "unsigned"),
    "u2": (2, "unsigned"),
    "u32": (32, "unsigned"),
    "u4": (4, "unsigned"),
    "u64": (64, "unsigned"),
    "u8": (8, "unsigned"),
    "u8x4": (32, "unsigned"),
    "ue4m3": (8, "float"),
    "ue5m3x2": (16, "float"),
    "ue8m0": (8, "float"),
    "ue8m0x2": (16, "float"),
    "ue8m0x4": (32, "float"),
}


class Vec(StrEnum):
    V2 = "v2"
    V4 = "v4"
    V8 = "v8"
