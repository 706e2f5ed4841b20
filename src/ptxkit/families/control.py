# Generated from isa/spec by tools/generate.py: edit the table, not this file.
"""The instructions of isa/spec/control.isa."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self, Unpack

from ptxkit.nodes.instruction import Instruction

if TYPE_CHECKING:
    from ptxkit.nodes import CallList, Guard, Operand
    from ptxkit.nodes.instruction import InstructionChanges


class Bra(Instruction):
    """`bra`: jump to a label."""

    __slots__ = ()
    uni: bool
    tgt: Operand
    if TYPE_CHECKING:

        def __init__(
            self, *, uni: bool = ..., tgt: Operand | float, guard: Guard | None = ...
        ) -> None: ...
        def replace(
            self,
            *,
            uni: bool = ...,
            tgt: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class BrxIdx(Instruction):
    """`brx.idx`: jump to the label that an index picks from a list."""

    __slots__ = ()
    uni: bool
    index: Operand
    tlist: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            uni: bool = ...,
            index: Operand | float,
            tlist: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            uni: bool = ...,
            index: Operand | float = ...,
            tlist: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Call(Instruction):
    """`call`: call a function."""

    __slots__ = ()
    uni: bool
    func: Operand
    arguments: CallList | None
    returns: CallList | None
    prototype: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            uni: bool = ...,
            func: Operand | float,
            arguments: Operand | None = ...,
            returns: Operand | None = ...,
            prototype: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            uni: bool = ...,
            func: Operand | float = ...,
            arguments: Operand | None = ...,
            returns: Operand | None = ...,
            prototype: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Ret(Instruction):
    """`ret`: return to the caller, or end a kernel's thread."""

    __slots__ = ()
    uni: bool
    if TYPE_CHECKING:

        def __init__(self, *, uni: bool = ..., guard: Guard | None = ...) -> None: ...
        def replace(self, *, uni: bool = ..., **common: Unpack[InstructionChanges]) -> Self: ...


class Exit(Instruction):
    """`exit`: end the thread."""

    __slots__ = ()
    if TYPE_CHECKING:

        def __init__(self, *, guard: Guard | None = ...) -> None: ...


class Trap(Instruction):
    """`trap`: abort the kernel."""

    __slots__ = ()
    if TYPE_CHECKING:

        def __init__(self, *, guard: Guard | None = ...) -> None: ...


class Brkpt(Instruction):
    """`brkpt`: stop at a breakpoint."""

    __slots__ = ()
    if TYPE_CHECKING:

        def __init__(self, *, guard: Guard | None = ...) -> None: ...
