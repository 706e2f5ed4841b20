# Generated from isa/spec by tools/generate.py: edit the table, not this file.
"""The instructions of isa/spec/movement.isa."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self, Unpack

from ptxkit.nodes.instruction import Instruction

if TYPE_CHECKING:
    from ptxkit import enums
    from ptxkit.nodes import Guard, Operand
    from ptxkit.nodes.instruction import InstructionChanges


class Mov(Instruction):
    """`mov`: copy a value or an address, or pack or unpack a vector."""

    __slots__ = ()
    type: enums.Type
    vec: enums.Vec | None
    d: Operand
    a: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            type: str | enums.Type,
            vec: str | enums.Vec | None = ...,
            d: Operand | float,
            a: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            type: str | enums.Type = ...,
            vec: str | enums.Vec | None = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...
