# Generated from isa/spec by tools/generate.py: edit the table, not this file.
"""The instructions of isa/spec/wmma.isa."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self, Unpack

from ptxkit.nodes.instruction import Instruction

if TYPE_CHECKING:
    from ptxkit import enums
    from ptxkit.nodes import Address, Element, Guard, Operand
    from ptxkit.nodes.instruction import InstructionChanges


class WmmaLoad(Instruction):
    """`wmma.load`: load a warp's fragment of a matrix."""

    __slots__ = ()
    matrix: enums.Matrix
    aligned: bool
    layout: enums.Layout
    shape: enums.Shape
    space: enums.Space | None
    subspace: enums.Subspace | None
    type: enums.Type
    r: Operand
    p: Address | Element
    stride: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            matrix: str | enums.Matrix,
            aligned: bool = ...,
            layout: str | enums.Layout,
            shape: str | enums.Shape,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type,
            r: Operand | float,
            p: Operand,
            stride: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            matrix: str | enums.Matrix = ...,
            aligned: bool = ...,
            layout: str | enums.Layout = ...,
            shape: str | enums.Shape = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type = ...,
            r: Operand | float = ...,
            p: Operand = ...,
            stride: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class WmmaStore(Instruction):
    """`wmma.store`: store a warp's fragment of a result."""

    __slots__ = ()
    matrix: enums.Matrix
    aligned: bool
    layout: enums.Layout
    shape: enums.Shape
    space: enums.Space | None
    subspace: enums.Subspace | None
    type: enums.Type
    p: Address | Element
    r: Operand
    stride: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            matrix: str | enums.Matrix,
            aligned: bool = ...,
            layout: str | enums.Layout,
            shape: str | enums.Shape,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type,
            p: Operand,
            r: Operand | float,
            stride: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            matrix: str | enums.Matrix = ...,
            aligned: bool = ...,
            layout: str | enums.Layout = ...,
            shape: str | enums.Shape = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type = ...,
            p: Operand = ...,
            r: Operand | float = ...,
            stride: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class WmmaMma(Instruction):
    """`wmma.mma`: multiply two matrices and add a third, as fragments."""

    __slots__ = ()
    aligned: bool
    alayout: enums.Layout
    blayout: enums.Layout
    shape: enums.Shape
    dtype: enums.Type
    ctype: enums.Type
    satfinite: bool
    atype: enums.Type | None
    btype: enums.Type | None
    rounding: enums.Rounding | None
    op: enums.Op | None
    popc: bool
    d: Operand
    a: Operand
    b: Operand
    c: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            aligned: bool = ...,
            alayout: str | enums.Layout,
            blayout: str | enums.Layout,
            shape: str | enums.Shape,
            dtype: str | enums.Type,
            ctype: str | enums.Type,
            satfinite: bool = ...,
            atype: str | enums.Type | None = ...,
            btype: str | enums.Type | None = ...,
            rounding: str | enums.Rounding | None = ...,
            op: str | enums.Op | None = ...,
            popc: bool = ...,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float,
            c: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            aligned: bool = ...,
            alayout: str | enums.Layout = ...,
            blayout: str | enums.Layout = ...,
            shape: str | enums.Shape = ...,
            dtype: str | enums.Type = ...,
            ctype: str | enums.Type = ...,
            satfinite: bool = ...,
            atype: str | enums.Type | None = ...,
            btype: str | enums.Type | None = ...,
            rounding: str | enums.Rounding | None = ...,
            op: str | enums.Op | None = ...,
            popc: bool = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...
