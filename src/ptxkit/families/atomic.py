# Generated from isa/spec by tools/generate.py: edit the table, not this file.
"""The instructions of isa/spec/atomic.isa."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self, Unpack

from ptxkit.nodes.instruction import Instruction

if TYPE_CHECKING:
    from ptxkit import enums
    from ptxkit.nodes import Address, Element, Guard, Operand
    from ptxkit.nodes.instruction import InstructionChanges


class Atom(Instruction):
    """`atom`: update memory atomically and return the old value."""

    __slots__ = ()
    sem: enums.Sem | None
    scope: enums.Scope | None
    space: enums.Space | None
    subspace: enums.Subspace | None
    op: enums.Op
    cache_hint: bool
    type: enums.Type
    noftz: bool
    vec: enums.Vec | None
    d: Operand
    a: Address | Element
    b: Operand
    c: Operand | None
    cache_policy: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            op: str | enums.Op,
            cache_hint: bool = ...,
            type: str | enums.Type,
            noftz: bool = ...,
            vec: str | enums.Vec | None = ...,
            d: Operand | float,
            a: Operand,
            b: Operand | float,
            c: Operand | float | None = ...,
            cache_policy: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            op: str | enums.Op = ...,
            cache_hint: bool = ...,
            type: str | enums.Type = ...,
            noftz: bool = ...,
            vec: str | enums.Vec | None = ...,
            d: Operand | float = ...,
            a: Operand = ...,
            b: Operand | float = ...,
            c: Operand | float | None = ...,
            cache_policy: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Red(Instruction):
    """`red`: update memory atomically."""

    __slots__ = ()
    sem: enums.Sem | None
    scope: enums.Scope | None
    space: enums.Space | None
    subspace: enums.Subspace | None
    op: enums.Op
    cache_hint: bool
    type: enums.Type
    noftz: bool
    vec: enums.Vec | None
    a: Address | Element
    b: Operand
    cache_policy: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            op: str | enums.Op,
            cache_hint: bool = ...,
            type: str | enums.Type,
            noftz: bool = ...,
            vec: str | enums.Vec | None = ...,
            a: Operand,
            b: Operand | float,
            cache_policy: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            op: str | enums.Op = ...,
            cache_hint: bool = ...,
            type: str | enums.Type = ...,
            noftz: bool = ...,
            vec: str | enums.Vec | None = ...,
            a: Operand = ...,
            b: Operand | float = ...,
            cache_policy: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class MultimemLdReduce(Instruction):
    """`multimem.ld_reduce`: combine the values at every location of a multimem address."""

    __slots__ = ()
    sem: enums.Sem | None
    scope: enums.Scope | None
    space: enums.Space | None
    subspace: enums.Subspace | None
    op: enums.Op
    type: enums.Type
    acc_prec: enums.AccPrec | None
    vec: enums.Vec | None
    d: Operand
    a: Address | Element
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            op: str | enums.Op,
            type: str | enums.Type,
            acc_prec: str | enums.AccPrec | None = ...,
            vec: str | enums.Vec | None = ...,
            d: Operand | float,
            a: Operand,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            op: str | enums.Op = ...,
            type: str | enums.Type = ...,
            acc_prec: str | enums.AccPrec | None = ...,
            vec: str | enums.Vec | None = ...,
            d: Operand | float = ...,
            a: Operand = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class MultimemRed(Instruction):
    """`multimem.red`: update every location behind a multimem address atomically."""

    __slots__ = ()
    sem: enums.Sem | None
    scope: enums.Scope | None
    space: enums.Space | None
    subspace: enums.Subspace | None
    op: enums.Op
    type: enums.Type
    vec: enums.Vec | None
    a: Address | Element
    b: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            op: str | enums.Op,
            type: str | enums.Type,
            vec: str | enums.Vec | None = ...,
            a: Operand,
            b: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            op: str | enums.Op = ...,
            type: str | enums.Type = ...,
            vec: str | enums.Vec | None = ...,
            a: Operand = ...,
            b: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...
