# Generated from isa/spec by tools/generate.py: edit the table, not this file.
"""The instructions of isa/spec/video.isa."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self, Unpack

from ptxkit.nodes.instruction import Instruction

if TYPE_CHECKING:
    from ptxkit import enums
    from ptxkit.nodes import Guard, Operand
    from ptxkit.nodes.instruction import InstructionChanges


class Vadd(Instruction):
    """`vadd`: add parts of two words."""

    __slots__ = ()
    dtype: enums.Type
    atype: enums.Type
    btype: enums.Type
    sat: bool
    op: enums.Op | None
    d: Operand
    a: Operand
    b: Operand
    c: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            dtype: str | enums.Type,
            atype: str | enums.Type,
            btype: str | enums.Type,
            sat: bool = ...,
            op: str | enums.Op | None = ...,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float,
            c: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            dtype: str | enums.Type = ...,
            atype: str | enums.Type = ...,
            btype: str | enums.Type = ...,
            sat: bool = ...,
            op: str | enums.Op | None = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Vsub(Instruction):
    """`vsub`: subtract parts of two words."""

    __slots__ = ()
    dtype: enums.Type
    atype: enums.Type
    btype: enums.Type
    sat: bool
    op: enums.Op | None
    d: Operand
    a: Operand
    b: Operand
    c: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            dtype: str | enums.Type,
            atype: str | enums.Type,
            btype: str | enums.Type,
            sat: bool = ...,
            op: str | enums.Op | None = ...,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float,
            c: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            dtype: str | enums.Type = ...,
            atype: str | enums.Type = ...,
            btype: str | enums.Type = ...,
            sat: bool = ...,
            op: str | enums.Op | None = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Vabsdiff(Instruction):
    """`vabsdiff`: absolute difference of parts of two words."""

    __slots__ = ()
    dtype: enums.Type
    atype: enums.Type
    btype: enums.Type
    sat: bool
    op: enums.Op | None
    d: Operand
    a: Operand
    b: Operand
    c: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            dtype: str | enums.Type,
            atype: str | enums.Type,
            btype: str | enums.Type,
            sat: bool = ...,
            op: str | enums.Op | None = ...,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float,
            c: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            dtype: str | enums.Type = ...,
            atype: str | enums.Type = ...,
            btype: str | enums.Type = ...,
            sat: bool = ...,
            op: str | enums.Op | None = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Vmin(Instruction):
    """`vmin`: minimum of parts of two words."""

    __slots__ = ()
    dtype: enums.Type
    atype: enums.Type
    btype: enums.Type
    sat: bool
    op: enums.Op | None
    d: Operand
    a: Operand
    b: Operand
    c: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            dtype: str | enums.Type,
            atype: str | enums.Type,
            btype: str | enums.Type,
            sat: bool = ...,
            op: str | enums.Op | None = ...,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float,
            c: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            dtype: str | enums.Type = ...,
            atype: str | enums.Type = ...,
            btype: str | enums.Type = ...,
            sat: bool = ...,
            op: str | enums.Op | None = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Vmax(Instruction):
    """`vmax`: maximum of parts of two words."""

    __slots__ = ()
    dtype: enums.Type
    atype: enums.Type
    btype: enums.Type
    sat: bool
    op: enums.Op | None
    d: Operand
    a: Operand
    b: Operand
    c: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            dtype: str | enums.Type,
            atype: str | enums.Type,
            btype: str | enums.Type,
            sat: bool = ...,
            op: str | enums.Op | None = ...,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float,
            c: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            dtype: str | enums.Type = ...,
            atype: str | enums.Type = ...,
            btype: str | enums.Type = ...,
            sat: bool = ...,
            op: str | enums.Op | None = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Vshl(Instruction):
    """`vshl`: shift a part of a word left."""

    __slots__ = ()
    dtype: enums.Type
    atype: enums.Type
    btype: enums.Type
    sat: bool
    mode: enums.Mode
    op: enums.Op | None
    d: Operand
    a: Operand
    b: Operand
    c: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            dtype: str | enums.Type,
            atype: str | enums.Type,
            btype: str | enums.Type,
            sat: bool = ...,
            mode: str | enums.Mode,
            op: str | enums.Op | None = ...,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float,
            c: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            dtype: str | enums.Type = ...,
            atype: str | enums.Type = ...,
            btype: str | enums.Type = ...,
            sat: bool = ...,
            mode: str | enums.Mode = ...,
            op: str | enums.Op | None = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Vshr(Instruction):
    """`vshr`: shift a part of a word right."""

    __slots__ = ()
    dtype: enums.Type
    atype: enums.Type
    btype: enums.Type
    sat: bool
    mode: enums.Mode
    op: enums.Op | None
    d: Operand
    a: Operand
    b: Operand
    c: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            dtype: str | enums.Type,
            atype: str | enums.Type,
            btype: str | enums.Type,
            sat: bool = ...,
            mode: str | enums.Mode,
            op: str | enums.Op | None = ...,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float,
            c: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            dtype: str | enums.Type = ...,
            atype: str | enums.Type = ...,
            btype: str | enums.Type = ...,
            sat: bool = ...,
            mode: str | enums.Mode = ...,
            op: str | enums.Op | None = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Vmad(Instruction):
    """`vmad`: multiply parts of two words, then add."""

    __slots__ = ()
    dtype: enums.Type
    atype: enums.Type
    btype: enums.Type
    sat: bool
    scale: enums.Scale | None
    po: bool
    d: Operand
    a: Operand
    b: Operand
    c: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            dtype: str | enums.Type,
            atype: str | enums.Type,
            btype: str | enums.Type,
            sat: bool = ...,
            scale: str | enums.Scale | None = ...,
            po: bool = ...,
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
            atype: str | enums.Type = ...,
            btype: str | enums.Type = ...,
            sat: bool = ...,
            scale: str | enums.Scale | None = ...,
            po: bool = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Vset(Instruction):
    """`vset`: compare parts of two words."""

    __slots__ = ()
    atype: enums.Type
    btype: enums.Type
    compare: enums.Compare
    op: enums.Op | None
    d: Operand
    a: Operand
    b: Operand
    c: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            atype: str | enums.Type,
            btype: str | enums.Type,
            compare: str | enums.Compare,
            op: str | enums.Op | None = ...,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float,
            c: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            atype: str | enums.Type = ...,
            btype: str | enums.Type = ...,
            compare: str | enums.Compare = ...,
            op: str | enums.Op | None = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Vadd2(Instruction):
    """`vadd2`: add two pairs of half-words."""

    __slots__ = ()
    dtype: enums.Type
    atype: enums.Type
    btype: enums.Type
    sat: bool
    op: enums.Op | None
    d: Operand
    a: Operand
    b: Operand
    c: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            dtype: str | enums.Type,
            atype: str | enums.Type,
            btype: str | enums.Type,
            sat: bool = ...,
            op: str | enums.Op | None = ...,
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
            atype: str | enums.Type = ...,
            btype: str | enums.Type = ...,
            sat: bool = ...,
            op: str | enums.Op | None = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Vsub2(Instruction):
    """`vsub2`: subtract two pairs of half-words."""

    __slots__ = ()
    dtype: enums.Type
    atype: enums.Type
    btype: enums.Type
    sat: bool
    op: enums.Op | None
    d: Operand
    a: Operand
    b: Operand
    c: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            dtype: str | enums.Type,
            atype: str | enums.Type,
            btype: str | enums.Type,
            sat: bool = ...,
            op: str | enums.Op | None = ...,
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
            atype: str | enums.Type = ...,
            btype: str | enums.Type = ...,
            sat: bool = ...,
            op: str | enums.Op | None = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Vavrg2(Instruction):
    """`vavrg2`: average two pairs of half-words."""

    __slots__ = ()
    dtype: enums.Type
    atype: enums.Type
    btype: enums.Type
    sat: bool
    op: enums.Op | None
    d: Operand
    a: Operand
    b: Operand
    c: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            dtype: str | enums.Type,
            atype: str | enums.Type,
            btype: str | enums.Type,
            sat: bool = ...,
            op: str | enums.Op | None = ...,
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
            atype: str | enums.Type = ...,
            btype: str | enums.Type = ...,
            sat: bool = ...,
            op: str | enums.Op | None = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Vabsdiff2(Instruction):
    """`vabsdiff2`: absolute differences of two pairs of half-words."""

    __slots__ = ()
    dtype: enums.Type
    atype: enums.Type
    btype: enums.Type
    sat: bool
    op: enums.Op | None
    d: Operand
    a: Operand
    b: Operand
    c: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            dtype: str | enums.Type,
            atype: str | enums.Type,
            btype: str | enums.Type,
            sat: bool = ...,
            op: str | enums.Op | None = ...,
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
            atype: str | enums.Type = ...,
            btype: str | enums.Type = ...,
            sat: bool = ...,
            op: str | enums.Op | None = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Vmin2(Instruction):
    """`vmin2`: minima of two pairs of half-words."""

    __slots__ = ()
    dtype: enums.Type
    atype: enums.Type
    btype: enums.Type
    sat: bool
    op: enums.Op | None
    d: Operand
    a: Operand
    b: Operand
    c: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            dtype: str | enums.Type,
            atype: str | enums.Type,
            btype: str | enums.Type,
            sat: bool = ...,
            op: str | enums.Op | None = ...,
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
            atype: str | enums.Type = ...,
            btype: str | enums.Type = ...,
            sat: bool = ...,
            op: str | enums.Op | None = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Vmax2(Instruction):
    """`vmax2`: maxima of two pairs of half-words."""

    __slots__ = ()
    dtype: enums.Type
    atype: enums.Type
    btype: enums.Type
    sat: bool
    op: enums.Op | None
    d: Operand
    a: Operand
    b: Operand
    c: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            dtype: str | enums.Type,
            atype: str | enums.Type,
            btype: str | enums.Type,
            sat: bool = ...,
            op: str | enums.Op | None = ...,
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
            atype: str | enums.Type = ...,
            btype: str | enums.Type = ...,
            sat: bool = ...,
            op: str | enums.Op | None = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Vset2(Instruction):
    """`vset2`: compare two pairs of half-words."""

    __slots__ = ()
    atype: enums.Type
    btype: enums.Type
    compare: enums.Compare
    op: enums.Op | None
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
            compare: str | enums.Compare,
            op: str | enums.Op | None = ...,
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
            compare: str | enums.Compare = ...,
            op: str | enums.Op | None = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Vadd4(Instruction):
    """`vadd4`: add four pairs of bytes."""

    __slots__ = ()
    dtype: enums.Type
    atype: enums.Type
    btype: enums.Type
    sat: bool
    op: enums.Op | None
    d: Operand
    a: Operand
    b: Operand
    c: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            dtype: str | enums.Type,
            atype: str | enums.Type,
            btype: str | enums.Type,
            sat: bool = ...,
            op: str | enums.Op | None = ...,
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
            atype: str | enums.Type = ...,
            btype: str | enums.Type = ...,
            sat: bool = ...,
            op: str | enums.Op | None = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Vsub4(Instruction):
    """`vsub4`: subtract four pairs of bytes."""

    __slots__ = ()
    dtype: enums.Type
    atype: enums.Type
    btype: enums.Type
    sat: bool
    op: enums.Op | None
    d: Operand
    a: Operand
    b: Operand
    c: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            dtype: str | enums.Type,
            atype: str | enums.Type,
            btype: str | enums.Type,
            sat: bool = ...,
            op: str | enums.Op | None = ...,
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
            atype: str | enums.Type = ...,
            btype: str | enums.Type = ...,
            sat: bool = ...,
            op: str | enums.Op | None = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Vavrg4(Instruction):
    """`vavrg4`: average four pairs of bytes."""

    __slots__ = ()
    dtype: enums.Type
    atype: enums.Type
    btype: enums.Type
    sat: bool
    op: enums.Op | None
    d: Operand
    a: Operand
    b: Operand
    c: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            dtype: str | enums.Type,
            atype: str | enums.Type,
            btype: str | enums.Type,
            sat: bool = ...,
            op: str | enums.Op | None = ...,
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
            atype: str | enums.Type = ...,
            btype: str | enums.Type = ...,
            sat: bool = ...,
            op: str | enums.Op | None = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Vabsdiff4(Instruction):
    """`vabsdiff4`: absolute differences of four pairs of bytes."""

    __slots__ = ()
    dtype: enums.Type
    atype: enums.Type
    btype: enums.Type
    sat: bool
    op: enums.Op | None
    d: Operand
    a: Operand
    b: Operand
    c: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            dtype: str | enums.Type,
            atype: str | enums.Type,
            btype: str | enums.Type,
            sat: bool = ...,
            op: str | enums.Op | None = ...,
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
            atype: str | enums.Type = ...,
            btype: str | enums.Type = ...,
            sat: bool = ...,
            op: str | enums.Op | None = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Vmin4(Instruction):
    """`vmin4`: minima of four pairs of bytes."""

    __slots__ = ()
    dtype: enums.Type
    atype: enums.Type
    btype: enums.Type
    sat: bool
    op: enums.Op | None
    d: Operand
    a: Operand
    b: Operand
    c: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            dtype: str | enums.Type,
            atype: str | enums.Type,
            btype: str | enums.Type,
            sat: bool = ...,
            op: str | enums.Op | None = ...,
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
            atype: str | enums.Type = ...,
            btype: str | enums.Type = ...,
            sat: bool = ...,
            op: str | enums.Op | None = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Vmax4(Instruction):
    """`vmax4`: maxima of four pairs of bytes."""

    __slots__ = ()
    dtype: enums.Type
    atype: enums.Type
    btype: enums.Type
    sat: bool
    op: enums.Op | None
    d: Operand
    a: Operand
    b: Operand
    c: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            dtype: str | enums.Type,
            atype: str | enums.Type,
            btype: str | enums.Type,
            sat: bool = ...,
            op: str | enums.Op | None = ...,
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
            atype: str | enums.Type = ...,
            btype: str | enums.Type = ...,
            sat: bool = ...,
            op: str | enums.Op | None = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Vset4(Instruction):
    """`vset4`: compare four pairs of bytes."""

    __slots__ = ()
    atype: enums.Type
    btype: enums.Type
    compare: enums.Compare
    op: enums.Op | None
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
            compare: str | enums.Compare,
            op: str | enums.Op | None = ...,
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
            compare: str | enums.Compare = ...,
            op: str | enums.Op | None = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...
