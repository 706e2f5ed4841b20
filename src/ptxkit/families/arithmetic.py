# Generated from isa/spec by tools/generate.py: edit the table, not this file.
"""The instructions of isa/spec/arithmetic.isa."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self, Unpack

from ptxkit.nodes.instruction import Instruction

if TYPE_CHECKING:
    from ptxkit import enums
    from ptxkit.nodes import Guard, Operand
    from ptxkit.nodes.instruction import InstructionChanges


class Add(Instruction):
    """`add`: add."""

    __slots__ = ()
    type: enums.Type
    sat: bool
    cc: bool
    rounding: enums.Rounding | None
    ftz: bool
    atype: enums.Type | None
    btype: enums.Type | None
    satfinite: bool
    d: Operand
    a: Operand
    b: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            type: str | enums.Type,
            sat: bool = ...,
            cc: bool = ...,
            rounding: str | enums.Rounding | None = ...,
            ftz: bool = ...,
            atype: str | enums.Type | None = ...,
            btype: str | enums.Type | None = ...,
            satfinite: bool = ...,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            type: str | enums.Type = ...,
            sat: bool = ...,
            cc: bool = ...,
            rounding: str | enums.Rounding | None = ...,
            ftz: bool = ...,
            atype: str | enums.Type | None = ...,
            btype: str | enums.Type | None = ...,
            satfinite: bool = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Sub(Instruction):
    """`sub`: subtract."""

    __slots__ = ()
    type: enums.Type
    sat: bool
    cc: bool
    rounding: enums.Rounding | None
    ftz: bool
    atype: enums.Type | None
    btype: enums.Type | None
    satfinite: bool
    d: Operand
    a: Operand
    b: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            type: str | enums.Type,
            sat: bool = ...,
            cc: bool = ...,
            rounding: str | enums.Rounding | None = ...,
            ftz: bool = ...,
            atype: str | enums.Type | None = ...,
            btype: str | enums.Type | None = ...,
            satfinite: bool = ...,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            type: str | enums.Type = ...,
            sat: bool = ...,
            cc: bool = ...,
            rounding: str | enums.Rounding | None = ...,
            ftz: bool = ...,
            atype: str | enums.Type | None = ...,
            btype: str | enums.Type | None = ...,
            satfinite: bool = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Addc(Instruction):
    """`addc`: add with the carry."""

    __slots__ = ()
    cc: bool
    type: enums.Type
    sat: bool
    d: Operand
    a: Operand
    b: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            cc: bool = ...,
            type: str | enums.Type,
            sat: bool = ...,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            cc: bool = ...,
            type: str | enums.Type = ...,
            sat: bool = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Subc(Instruction):
    """`subc`: subtract with the borrow."""

    __slots__ = ()
    cc: bool
    type: enums.Type
    sat: bool
    d: Operand
    a: Operand
    b: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            cc: bool = ...,
            type: str | enums.Type,
            sat: bool = ...,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            cc: bool = ...,
            type: str | enums.Type = ...,
            sat: bool = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Mul(Instruction):
    """`mul`: multiply."""

    __slots__ = ()
    mode: enums.Mode | None
    type: enums.Type
    rounding: enums.Rounding | None
    ftz: bool
    sat: bool
    atype: enums.Type | None
    btype: enums.Type | None
    satfinite: bool
    d: Operand
    a: Operand
    b: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            mode: str | enums.Mode | None = ...,
            type: str | enums.Type,
            rounding: str | enums.Rounding | None = ...,
            ftz: bool = ...,
            sat: bool = ...,
            atype: str | enums.Type | None = ...,
            btype: str | enums.Type | None = ...,
            satfinite: bool = ...,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            mode: str | enums.Mode | None = ...,
            type: str | enums.Type = ...,
            rounding: str | enums.Rounding | None = ...,
            ftz: bool = ...,
            sat: bool = ...,
            atype: str | enums.Type | None = ...,
            btype: str | enums.Type | None = ...,
            satfinite: bool = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Mad(Instruction):
    """`mad`: multiply, then add."""

    __slots__ = ()
    mode: enums.Mode | None
    type: enums.Type
    sat: bool
    cc: bool
    rounding: enums.Rounding | None
    ftz: bool
    d: Operand
    a: Operand
    b: Operand
    c: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            mode: str | enums.Mode | None = ...,
            type: str | enums.Type,
            sat: bool = ...,
            cc: bool = ...,
            rounding: str | enums.Rounding | None = ...,
            ftz: bool = ...,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float,
            c: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            mode: str | enums.Mode | None = ...,
            type: str | enums.Type = ...,
            sat: bool = ...,
            cc: bool = ...,
            rounding: str | enums.Rounding | None = ...,
            ftz: bool = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Madc(Instruction):
    """`madc`: multiply, then add with the carry."""

    __slots__ = ()
    mode: enums.Mode | None
    cc: bool
    type: enums.Type
    sat: bool
    d: Operand
    a: Operand
    b: Operand
    c: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            mode: str | enums.Mode | None = ...,
            cc: bool = ...,
            type: str | enums.Type,
            sat: bool = ...,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float,
            c: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            mode: str | enums.Mode | None = ...,
            cc: bool = ...,
            type: str | enums.Type = ...,
            sat: bool = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Fma(Instruction):
    """`fma`: multiply and add, rounding once."""

    __slots__ = ()
    rounding: enums.Rounding | None
    ftz: bool
    sat: bool
    type: enums.Type
    relu: bool
    oob: bool
    atype: enums.Type | None
    btype: enums.Type | None
    ctype: enums.Type | None
    satfinite: bool
    d: Operand
    a: Operand
    b: Operand
    c: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            rounding: str | enums.Rounding | None = ...,
            ftz: bool = ...,
            sat: bool = ...,
            type: str | enums.Type,
            relu: bool = ...,
            oob: bool = ...,
            atype: str | enums.Type | None = ...,
            btype: str | enums.Type | None = ...,
            ctype: str | enums.Type | None = ...,
            satfinite: bool = ...,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float,
            c: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            rounding: str | enums.Rounding | None = ...,
            ftz: bool = ...,
            sat: bool = ...,
            type: str | enums.Type = ...,
            relu: bool = ...,
            oob: bool = ...,
            atype: str | enums.Type | None = ...,
            btype: str | enums.Type | None = ...,
            ctype: str | enums.Type | None = ...,
            satfinite: bool = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Mul24(Instruction):
    """`mul24`: multiply 24-bit integers."""

    __slots__ = ()
    mode: enums.Mode
    type: enums.Type
    d: Operand
    a: Operand
    b: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            mode: str | enums.Mode,
            type: str | enums.Type,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            mode: str | enums.Mode = ...,
            type: str | enums.Type = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Mad24(Instruction):
    """`mad24`: multiply 24-bit integers, then add."""

    __slots__ = ()
    mode: enums.Mode
    type: enums.Type
    sat: bool
    d: Operand
    a: Operand
    b: Operand
    c: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            mode: str | enums.Mode,
            type: str | enums.Type,
            sat: bool = ...,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float,
            c: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            mode: str | enums.Mode = ...,
            type: str | enums.Type = ...,
            sat: bool = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Clmad(Instruction):
    """`clmad`: multiply and add without carries."""

    __slots__ = ()
    mode: enums.Mode
    type: enums.Type
    d: Operand
    a: Operand
    b: Operand
    c: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            mode: str | enums.Mode,
            type: str | enums.Type,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float,
            c: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            mode: str | enums.Mode = ...,
            type: str | enums.Type = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Sad(Instruction):
    """`sad`: add the absolute difference of two integers to a third."""

    __slots__ = ()
    type: enums.Type
    d: Operand
    a: Operand
    b: Operand
    c: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            type: str | enums.Type,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float,
            c: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            type: str | enums.Type = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Dp2a(Instruction):
    """`dp2a`: dot product of two half-words and two bytes, accumulated."""

    __slots__ = ()
    mode: enums.Mode
    atype: enums.Type
    btype: enums.Type
    d: Operand
    a: Operand
    b: Operand
    c: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            mode: str | enums.Mode,
            atype: str | enums.Type,
            btype: str | enums.Type,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float,
            c: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            mode: str | enums.Mode = ...,
            atype: str | enums.Type = ...,
            btype: str | enums.Type = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Dp4a(Instruction):
    """`dp4a`: dot product of four bytes and four bytes, accumulated."""

    __slots__ = ()
    atype: enums.Type
    btype: enums.Type
    d: Operand
    a: Operand
    b: Operand
    c: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            atype: str | enums.Type,
            btype: str | enums.Type,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float,
            c: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            atype: str | enums.Type = ...,
            btype: str | enums.Type = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Div(Instruction):
    """`div`: divide."""

    __slots__ = ()
    type: enums.Type
    approx: bool
    ftz: bool
    full: bool
    rounding: enums.Rounding | None
    d: Operand
    a: Operand
    b: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            type: str | enums.Type,
            approx: bool = ...,
            ftz: bool = ...,
            full: bool = ...,
            rounding: str | enums.Rounding | None = ...,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            type: str | enums.Type = ...,
            approx: bool = ...,
            ftz: bool = ...,
            full: bool = ...,
            rounding: str | enums.Rounding | None = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Rem(Instruction):
    """`rem`: remainder of an integer division."""

    __slots__ = ()
    type: enums.Type
    d: Operand
    a: Operand
    b: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            type: str | enums.Type,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            type: str | enums.Type = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Abs(Instruction):
    """`abs`: absolute value."""

    __slots__ = ()
    type: enums.Type
    ftz: bool
    d: Operand
    a: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            type: str | enums.Type,
            ftz: bool = ...,
            d: Operand | float,
            a: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            type: str | enums.Type = ...,
            ftz: bool = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Neg(Instruction):
    """`neg`: negate."""

    __slots__ = ()
    type: enums.Type
    ftz: bool
    d: Operand
    a: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            type: str | enums.Type,
            ftz: bool = ...,
            d: Operand | float,
            a: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            type: str | enums.Type = ...,
            ftz: bool = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Min(Instruction):
    """`min`: minimum."""

    __slots__ = ()
    type: enums.Type
    relu: bool
    ftz: bool
    nan: bool
    xorsign: bool
    abs: bool
    d: Operand
    a: Operand
    b: Operand
    c: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            type: str | enums.Type,
            relu: bool = ...,
            ftz: bool = ...,
            nan: bool = ...,
            xorsign: bool = ...,
            abs: bool = ...,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float,
            c: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            type: str | enums.Type = ...,
            relu: bool = ...,
            ftz: bool = ...,
            nan: bool = ...,
            xorsign: bool = ...,
            abs: bool = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Max(Instruction):
    """`max`: maximum."""

    __slots__ = ()
    type: enums.Type
    relu: bool
    ftz: bool
    nan: bool
    xorsign: bool
    abs: bool
    d: Operand
    a: Operand
    b: Operand
    c: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            type: str | enums.Type,
            relu: bool = ...,
            ftz: bool = ...,
            nan: bool = ...,
            xorsign: bool = ...,
            abs: bool = ...,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float,
            c: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            type: str | enums.Type = ...,
            relu: bool = ...,
            ftz: bool = ...,
            nan: bool = ...,
            xorsign: bool = ...,
            abs: bool = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Copysign(Instruction):
    """`copysign`: the magnitude of b with the sign of a."""

    __slots__ = ()
    type: enums.Type
    d: Operand
    a: Operand
    b: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            type: str | enums.Type,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            type: str | enums.Type = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...
