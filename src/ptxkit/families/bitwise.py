# Generated from isa/spec by tools/generate.py: edit the table, not this file.
"""The instructions of isa/spec/bitwise.isa."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self, Unpack

from ptxkit.nodes.instruction import Instruction

if TYPE_CHECKING:
    from ptxkit import enums
    from ptxkit.nodes import Guard, Operand
    from ptxkit.nodes.instruction import InstructionChanges


class And(Instruction):
    """`and`: bitwise and."""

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


class Or(Instruction):
    """`or`: bitwise or."""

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


class Xor(Instruction):
    """`xor`: bitwise exclusive or."""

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


class Not(Instruction):
    """`not`: invert every bit."""

    __slots__ = ()
    type: enums.Type
    d: Operand
    a: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            type: str | enums.Type,
            d: Operand | float,
            a: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            type: str | enums.Type = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Cnot(Instruction):
    """`cnot`: 1 for zero, and 0 for anything else."""

    __slots__ = ()
    type: enums.Type
    d: Operand
    a: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            type: str | enums.Type,
            d: Operand | float,
            a: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            type: str | enums.Type = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Lop3(Instruction):
    """`lop3`: any bitwise function of three inputs, given as a truth table."""

    __slots__ = ()
    type: enums.Type
    op: enums.Op | None
    d: Operand
    a: Operand
    b: Operand
    c: Operand
    imm_lut: Operand
    p: Operand | None
    q: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            type: str | enums.Type,
            op: str | enums.Op | None = ...,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float,
            c: Operand | float,
            imm_lut: Operand | float,
            p: Operand | float | None = ...,
            q: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            type: str | enums.Type = ...,
            op: str | enums.Op | None = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float = ...,
            imm_lut: Operand | float = ...,
            p: Operand | float | None = ...,
            q: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Shl(Instruction):
    """`shl`: shift left."""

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


class Shr(Instruction):
    """`shr`: shift right."""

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


class Shf(Instruction):
    """`shf`: shift a pair of words, and keep one."""

    __slots__ = ()
    direction: enums.Direction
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
            direction: str | enums.Direction,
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
            direction: str | enums.Direction = ...,
            mode: str | enums.Mode = ...,
            type: str | enums.Type = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Popc(Instruction):
    """`popc`: count the bits that are set."""

    __slots__ = ()
    type: enums.Type
    d: Operand
    a: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            type: str | enums.Type,
            d: Operand | float,
            a: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            type: str | enums.Type = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Clz(Instruction):
    """`clz`: count the leading zeros."""

    __slots__ = ()
    type: enums.Type
    d: Operand
    a: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            type: str | enums.Type,
            d: Operand | float,
            a: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            type: str | enums.Type = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Bfind(Instruction):
    """`bfind`: find the highest bit that differs from the sign."""

    __slots__ = ()
    shiftamt: bool
    type: enums.Type
    d: Operand
    a: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            shiftamt: bool = ...,
            type: str | enums.Type,
            d: Operand | float,
            a: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            shiftamt: bool = ...,
            type: str | enums.Type = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Fns(Instruction):
    """`fns`: find the n-th bit that is set."""

    __slots__ = ()
    type: enums.Type
    d: Operand
    mask: Operand
    base: Operand
    offset: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            type: str | enums.Type,
            d: Operand | float,
            mask: Operand | float,
            base: Operand | float,
            offset: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            type: str | enums.Type = ...,
            d: Operand | float = ...,
            mask: Operand | float = ...,
            base: Operand | float = ...,
            offset: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Brev(Instruction):
    """`brev`: reverse the bits."""

    __slots__ = ()
    type: enums.Type
    d: Operand
    a: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            type: str | enums.Type,
            d: Operand | float,
            a: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            type: str | enums.Type = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Bfe(Instruction):
    """`bfe`: extract a bit field."""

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


class Bfi(Instruction):
    """`bfi`: insert a bit field."""

    __slots__ = ()
    type: enums.Type
    f: Operand
    a: Operand
    b: Operand
    c: Operand
    d: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            type: str | enums.Type,
            f: Operand | float,
            a: Operand | float,
            b: Operand | float,
            c: Operand | float,
            d: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            type: str | enums.Type = ...,
            f: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float = ...,
            d: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Szext(Instruction):
    """`szext`: extend the low bits, with their sign or with zeros."""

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


class Bmsk(Instruction):
    """`bmsk`: make a mask from a position and a width."""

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


class Prmt(Instruction):
    """`prmt`: pick four bytes out of two words."""

    __slots__ = ()
    type: enums.Type
    mode: enums.Mode | None
    d: Operand
    a: Operand
    b: Operand
    c: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            type: str | enums.Type,
            mode: str | enums.Mode | None = ...,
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
            mode: str | enums.Mode | None = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...
