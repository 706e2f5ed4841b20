# Generated from isa/spec by tools/generate.py: edit the table, not this file.
"""The instructions of isa/spec/warp.isa."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self, Unpack

from ptxkit.nodes.instruction import Instruction

if TYPE_CHECKING:
    from ptxkit import enums
    from ptxkit.nodes import Guard, Operand
    from ptxkit.nodes.instruction import InstructionChanges


class Shfl(Instruction):
    """`shfl`: read a register of another thread of the warp."""

    __slots__ = ()
    sync: bool
    no_membermask_overlap: bool
    mode: enums.Mode
    type: enums.Type
    d: Operand
    p: Operand | None
    a: Operand
    b: Operand
    c: Operand
    membermask: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            sync: bool = ...,
            no_membermask_overlap: bool = ...,
            mode: str | enums.Mode,
            type: str | enums.Type,
            d: Operand | float,
            p: Operand | float | None = ...,
            a: Operand | float,
            b: Operand | float,
            c: Operand | float,
            membermask: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            sync: bool = ...,
            no_membermask_overlap: bool = ...,
            mode: str | enums.Mode = ...,
            type: str | enums.Type = ...,
            d: Operand | float = ...,
            p: Operand | float | None = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float = ...,
            membermask: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Vote(Instruction):
    """`vote`: combine a predicate across the warp."""

    __slots__ = ()
    sync: bool
    no_membermask_overlap: bool
    mode: enums.Mode
    type: enums.Type
    d: Operand
    a: Operand
    membermask: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            sync: bool = ...,
            no_membermask_overlap: bool = ...,
            mode: str | enums.Mode,
            type: str | enums.Type,
            d: Operand | float,
            a: Operand | float,
            membermask: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            sync: bool = ...,
            no_membermask_overlap: bool = ...,
            mode: str | enums.Mode = ...,
            type: str | enums.Type = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            membermask: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Match(Instruction):
    """`match`: find the threads of the warp that hold the same value."""

    __slots__ = ()
    mode: enums.Mode
    no_membermask_overlap: bool
    type: enums.Type
    d: Operand
    a: Operand
    membermask: Operand
    p: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            mode: str | enums.Mode,
            no_membermask_overlap: bool = ...,
            type: str | enums.Type,
            d: Operand | float,
            a: Operand | float,
            membermask: Operand | float,
            p: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            mode: str | enums.Mode = ...,
            no_membermask_overlap: bool = ...,
            type: str | enums.Type = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            membermask: Operand | float = ...,
            p: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Activemask(Instruction):
    """`activemask`: the mask of the warp's active threads."""

    __slots__ = ()
    type: enums.Type
    d: Operand
    if TYPE_CHECKING:

        def __init__(
            self, *, type: str | enums.Type, d: Operand | float, guard: Guard | None = ...
        ) -> None: ...
        def replace(
            self,
            *,
            type: str | enums.Type = ...,
            d: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Redux(Instruction):
    """`redux`: reduce a value across the warp."""

    __slots__ = ()
    no_membermask_overlap: bool
    op: enums.Op
    type: enums.Type
    abs: bool
    nan: bool
    dst: Operand
    src: Operand
    membermask: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            no_membermask_overlap: bool = ...,
            op: str | enums.Op,
            type: str | enums.Type,
            abs: bool = ...,
            nan: bool = ...,
            dst: Operand | float,
            src: Operand | float,
            membermask: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            no_membermask_overlap: bool = ...,
            op: str | enums.Op = ...,
            type: str | enums.Type = ...,
            abs: bool = ...,
            nan: bool = ...,
            dst: Operand | float = ...,
            src: Operand | float = ...,
            membermask: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Elect(Instruction):
    """`elect`: choose one thread of the warp as its leader."""

    __slots__ = ()
    d: Operand
    p: Operand
    membermask: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            d: Operand | float,
            p: Operand | float,
            membermask: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            d: Operand | float = ...,
            p: Operand | float = ...,
            membermask: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...
