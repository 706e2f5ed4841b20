# Generated from isa/spec by tools/generate.py: edit the table, not this file.
"""The instructions of isa/spec/miscellaneous.isa."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self, Unpack

from ptxkit.nodes.instruction import Instruction

if TYPE_CHECKING:
    from ptxkit import enums
    from ptxkit.nodes import Guard, Operand
    from ptxkit.nodes.instruction import InstructionChanges


class Nanosleep(Instruction):
    """`nanosleep`: sleep for about this many nanoseconds."""

    __slots__ = ()
    type: enums.Type
    t: Operand
    if TYPE_CHECKING:

        def __init__(
            self, *, type: str | enums.Type, t: Operand | float, guard: Guard | None = ...
        ) -> None: ...
        def replace(
            self,
            *,
            type: str | enums.Type = ...,
            t: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Pmevent(Instruction):
    """`pmevent`: raise performance monitor events."""

    __slots__ = ()
    mask: bool
    a: Operand
    if TYPE_CHECKING:

        def __init__(
            self, *, mask: bool = ..., a: Operand | float, guard: Guard | None = ...
        ) -> None: ...
        def replace(
            self,
            *,
            mask: bool = ...,
            a: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Setmaxnreg(Instruction):
    """`setmaxnreg`: change how many registers each thread of the warp owns."""

    __slots__ = ()
    action: enums.Action
    type: enums.Type
    imm_reg_count: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            action: str | enums.Action,
            type: str | enums.Type,
            imm_reg_count: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            action: str | enums.Action = ...,
            type: str | enums.Type = ...,
            imm_reg_count: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class TraceMark(Instruction):
    """`trace.mark`: put a marker, and a value with it, in the hardware's trace."""

    __slots__ = ()
    cond: bool
    type: enums.Type | None
    id: Operand
    p: Operand | None
    payload: Operand | None
    label: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            cond: bool = ...,
            type: str | enums.Type | None = ...,
            id: Operand | float,
            p: Operand | float | None = ...,
            payload: Operand | float | None = ...,
            label: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            cond: bool = ...,
            type: str | enums.Type | None = ...,
            id: Operand | float = ...,
            p: Operand | float | None = ...,
            payload: Operand | float | None = ...,
            label: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...
