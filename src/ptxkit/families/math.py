# Generated from isa/spec by tools/generate.py: edit the table, not this file.
"""The instructions of isa/spec/math.isa."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self, Unpack

from ptxkit.nodes.instruction import Instruction

if TYPE_CHECKING:
    from ptxkit import enums
    from ptxkit.nodes import Guard, Operand
    from ptxkit.nodes.instruction import InstructionChanges


class Rcp(Instruction):
    """`rcp`: reciprocal."""

    __slots__ = ()
    approx: bool
    ftz: bool
    type: enums.Type
    rounding: enums.Rounding | None
    d: Operand
    a: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            approx: bool = ...,
            ftz: bool = ...,
            type: str | enums.Type,
            rounding: str | enums.Rounding | None = ...,
            d: Operand | float,
            a: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            approx: bool = ...,
            ftz: bool = ...,
            type: str | enums.Type = ...,
            rounding: str | enums.Rounding | None = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Sqrt(Instruction):
    """`sqrt`: square root."""

    __slots__ = ()
    approx: bool
    ftz: bool
    type: enums.Type
    rounding: enums.Rounding | None
    d: Operand
    a: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            approx: bool = ...,
            ftz: bool = ...,
            type: str | enums.Type,
            rounding: str | enums.Rounding | None = ...,
            d: Operand | float,
            a: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            approx: bool = ...,
            ftz: bool = ...,
            type: str | enums.Type = ...,
            rounding: str | enums.Rounding | None = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Rsqrt(Instruction):
    """`rsqrt`: reciprocal of the square root."""

    __slots__ = ()
    approx: bool
    ftz: bool
    type: enums.Type
    d: Operand
    a: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            approx: bool = ...,
            ftz: bool = ...,
            type: str | enums.Type,
            d: Operand | float,
            a: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            approx: bool = ...,
            ftz: bool = ...,
            type: str | enums.Type = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Sin(Instruction):
    """`sin`: sine."""

    __slots__ = ()
    approx: bool
    ftz: bool
    type: enums.Type
    two_pi: bool
    d: Operand
    a: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            approx: bool = ...,
            ftz: bool = ...,
            type: str | enums.Type,
            two_pi: bool = ...,
            d: Operand | float,
            a: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            approx: bool = ...,
            ftz: bool = ...,
            type: str | enums.Type = ...,
            two_pi: bool = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Cos(Instruction):
    """`cos`: cosine."""

    __slots__ = ()
    approx: bool
    ftz: bool
    type: enums.Type
    two_pi: bool
    d: Operand
    a: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            approx: bool = ...,
            ftz: bool = ...,
            type: str | enums.Type,
            two_pi: bool = ...,
            d: Operand | float,
            a: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            approx: bool = ...,
            ftz: bool = ...,
            type: str | enums.Type = ...,
            two_pi: bool = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Lg2(Instruction):
    """`lg2`: logarithm to base 2."""

    __slots__ = ()
    approx: bool
    ftz: bool
    type: enums.Type
    d: Operand
    a: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            approx: bool = ...,
            ftz: bool = ...,
            type: str | enums.Type,
            d: Operand | float,
            a: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            approx: bool = ...,
            ftz: bool = ...,
            type: str | enums.Type = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Ex2(Instruction):
    """`ex2`: power of 2."""

    __slots__ = ()
    approx: bool
    ftz: bool
    type: enums.Type
    d: Operand
    a: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            approx: bool = ...,
            ftz: bool = ...,
            type: str | enums.Type,
            d: Operand | float,
            a: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            approx: bool = ...,
            ftz: bool = ...,
            type: str | enums.Type = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Tanh(Instruction):
    """`tanh`: hyperbolic tangent."""

    __slots__ = ()
    approx: bool
    type: enums.Type
    d: Operand
    a: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            approx: bool,
            type: str | enums.Type,
            d: Operand | float,
            a: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            approx: bool = ...,
            type: str | enums.Type = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...
