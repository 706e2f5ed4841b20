# Generated from isa/spec by tools/generate.py: edit the table, not this file.
"""The instructions of isa/spec/conversion.isa."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self, Unpack

from ptxkit.nodes.instruction import Instruction

if TYPE_CHECKING:
    from ptxkit import enums
    from ptxkit.nodes import Guard, Operand
    from ptxkit.nodes.instruction import InstructionChanges


class Cvt(Instruction):
    """`cvt`: convert a value to another type."""

    __slots__ = ()
    rounding: enums.Rounding | None
    ftz: bool
    sat: bool
    dtype: enums.Type
    atype: enums.Type
    relu: bool
    satfinite: bool
    pzo: bool
    scaled: enums.Scaled | None
    d: Operand
    a: Operand
    b: Operand | None
    rbits: Operand | None
    scale_factor: Operand | None
    e: Operand | None
    f: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            rounding: str | enums.Rounding | None = ...,
            ftz: bool = ...,
            sat: bool = ...,
            dtype: str | enums.Type,
            atype: str | enums.Type,
            relu: bool = ...,
            satfinite: bool = ...,
            pzo: bool = ...,
            scaled: str | enums.Scaled | None = ...,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float | None = ...,
            rbits: Operand | float | None = ...,
            scale_factor: Operand | float | None = ...,
            e: Operand | float | None = ...,
            f: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            rounding: str | enums.Rounding | None = ...,
            ftz: bool = ...,
            sat: bool = ...,
            dtype: str | enums.Type = ...,
            atype: str | enums.Type = ...,
            relu: bool = ...,
            satfinite: bool = ...,
            pzo: bool = ...,
            scaled: str | enums.Scaled | None = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float | None = ...,
            rbits: Operand | float | None = ...,
            scale_factor: Operand | float | None = ...,
            e: Operand | float | None = ...,
            f: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class CvtPack(Instruction):
    """`cvt.pack`: narrow two integers with saturation and pack them."""

    __slots__ = ()
    sat: bool
    dtype: enums.Type
    atype: enums.Type
    ctype: enums.Type | None
    d: Operand
    a: Operand
    b: Operand
    c: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            sat: bool,
            dtype: str | enums.Type,
            atype: str | enums.Type,
            ctype: str | enums.Type | None = ...,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float,
            c: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            sat: bool = ...,
            dtype: str | enums.Type = ...,
            atype: str | enums.Type = ...,
            ctype: str | enums.Type | None = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...
