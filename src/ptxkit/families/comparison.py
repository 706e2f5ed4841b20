# Generated from isa/spec by tools/generate.py: edit the table, not this file.
"""The instructions of isa/spec/comparison.isa."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self, Unpack

from ptxkit.nodes.instruction import Instruction

if TYPE_CHECKING:
    from ptxkit import enums
    from ptxkit.nodes import Guard, Operand
    from ptxkit.nodes.instruction import InstructionChanges


class Set(Instruction):
    """`set`: compare, giving a number."""

    __slots__ = ()
    compare: enums.Compare
    op: enums.Op | None
    ftz: bool
    dtype: enums.Type | None
    atype: enums.Type | None
    type: enums.Type | None
    d: Operand
    a: Operand
    b: Operand
    c: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            compare: str | enums.Compare,
            op: str | enums.Op | None = ...,
            ftz: bool = ...,
            dtype: str | enums.Type | None = ...,
            atype: str | enums.Type | None = ...,
            type: str | enums.Type | None = ...,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float,
            c: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            compare: str | enums.Compare = ...,
            op: str | enums.Op | None = ...,
            ftz: bool = ...,
            dtype: str | enums.Type | None = ...,
            atype: str | enums.Type | None = ...,
            type: str | enums.Type | None = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Setp(Instruction):
    """`setp`: compare, giving a predicate."""

    __slots__ = ()
    compare: enums.Compare
    op: enums.Op | None
    ftz: bool
    type: enums.Type
    p: Operand
    q: Operand | None
    a: Operand
    b: Operand
    c: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            compare: str | enums.Compare,
            op: str | enums.Op | None = ...,
            ftz: bool = ...,
            type: str | enums.Type,
            p: Operand | float,
            q: Operand | float | None = ...,
            a: Operand | float,
            b: Operand | float,
            c: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            compare: str | enums.Compare = ...,
            op: str | enums.Op | None = ...,
            ftz: bool = ...,
            type: str | enums.Type = ...,
            p: Operand | float = ...,
            q: Operand | float | None = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Selp(Instruction):
    """`selp`: choose a or b by a predicate."""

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


class Slct(Instruction):
    """`slct`: choose a or b by the sign of c."""

    __slots__ = ()
    dtype: enums.Type
    ctype: enums.Type
    ftz: bool
    d: Operand
    a: Operand
    b: Operand
    c: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            dtype: str | enums.Type,
            ctype: str | enums.Type,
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
            dtype: str | enums.Type = ...,
            ctype: str | enums.Type = ...,
            ftz: bool = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Testp(Instruction):
    """`testp`: test what kind of floating-point value this is."""

    __slots__ = ()
    query: enums.Query | None
    type: enums.Type
    p: Operand
    a: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            query: str | enums.Query | None = ...,
            type: str | enums.Type,
            p: Operand | float,
            a: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            query: str | enums.Query | None = ...,
            type: str | enums.Type = ...,
            p: Operand | float = ...,
            a: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...
