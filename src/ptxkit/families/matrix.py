# Generated from isa/spec by tools/generate.py: edit the table, not this file.
"""The instructions of isa/spec/matrix.isa."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self, Unpack

from ptxkit.nodes.instruction import Instruction

if TYPE_CHECKING:
    from ptxkit import enums
    from ptxkit.nodes import Address, Element, Guard, Operand
    from ptxkit.nodes.instruction import InstructionChanges


class Mma(Instruction):
    """`mma`: multiply two matrices and add a third, across a warp."""

    __slots__ = ()
    shape: enums.Shape
    alayout: enums.Layout
    blayout: enums.Layout
    dtype: enums.Type
    atype: enums.Type
    btype: enums.Type
    ctype: enums.Type
    kind: enums.Kind | None
    block_scale: bool
    scale_vec: enums.ScaleVec | None
    stype: enums.Type | None
    rounding: enums.Rounding | None
    satfinite: bool
    op: enums.Op | None
    popc: bool
    sparsity: enums.Sparsity | None
    d: Operand
    a: Operand
    b: Operand
    c: Operand
    scale_a_data: Operand | None
    byte_id_a: Operand | None
    thread_id_a: Operand | None
    scale_b_data: Operand | None
    byte_id_b: Operand | None
    thread_id_b: Operand | None
    e: Operand | None
    f: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            shape: str | enums.Shape,
            alayout: str | enums.Layout,
            blayout: str | enums.Layout,
            dtype: str | enums.Type,
            atype: str | enums.Type,
            btype: str | enums.Type,
            ctype: str | enums.Type,
            kind: str | enums.Kind | None = ...,
            block_scale: bool = ...,
            scale_vec: str | enums.ScaleVec | None = ...,
            stype: str | enums.Type | None = ...,
            rounding: str | enums.Rounding | None = ...,
            satfinite: bool = ...,
            op: str | enums.Op | None = ...,
            popc: bool = ...,
            sparsity: str | enums.Sparsity | None = ...,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float,
            c: Operand | float,
            scale_a_data: Operand | float | None = ...,
            byte_id_a: Operand | float | None = ...,
            thread_id_a: Operand | float | None = ...,
            scale_b_data: Operand | float | None = ...,
            byte_id_b: Operand | float | None = ...,
            thread_id_b: Operand | float | None = ...,
            e: Operand | float | None = ...,
            f: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            shape: str | enums.Shape = ...,
            alayout: str | enums.Layout = ...,
            blayout: str | enums.Layout = ...,
            dtype: str | enums.Type = ...,
            atype: str | enums.Type = ...,
            btype: str | enums.Type = ...,
            ctype: str | enums.Type = ...,
            kind: str | enums.Kind | None = ...,
            block_scale: bool = ...,
            scale_vec: str | enums.ScaleVec | None = ...,
            stype: str | enums.Type | None = ...,
            rounding: str | enums.Rounding | None = ...,
            satfinite: bool = ...,
            op: str | enums.Op | None = ...,
            popc: bool = ...,
            sparsity: str | enums.Sparsity | None = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            c: Operand | float = ...,
            scale_a_data: Operand | float | None = ...,
            byte_id_a: Operand | float | None = ...,
            thread_id_a: Operand | float | None = ...,
            scale_b_data: Operand | float | None = ...,
            byte_id_b: Operand | float | None = ...,
            thread_id_b: Operand | float | None = ...,
            e: Operand | float | None = ...,
            f: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Ldmatrix(Instruction):
    """`ldmatrix`: load matrices from shared memory into a warp's registers."""

    __slots__ = ()
    shape: enums.Shape
    num: enums.Num
    trans: bool
    space: enums.Space | None
    subspace: enums.Subspace | None
    type: enums.Type | None
    dst_format: enums.Format | None
    src_format: enums.Format | None
    atype: enums.Type | None
    r: Operand
    p: Address | Element
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            shape: str | enums.Shape,
            num: str | enums.Num,
            trans: bool = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type | None = ...,
            dst_format: str | enums.Format | None = ...,
            src_format: str | enums.Format | None = ...,
            atype: str | enums.Type | None = ...,
            r: Operand | float,
            p: Operand,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            shape: str | enums.Shape = ...,
            num: str | enums.Num = ...,
            trans: bool = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type | None = ...,
            dst_format: str | enums.Format | None = ...,
            src_format: str | enums.Format | None = ...,
            atype: str | enums.Type | None = ...,
            r: Operand | float = ...,
            p: Operand = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Stmatrix(Instruction):
    """`stmatrix`: store matrices from a warp's registers to shared memory."""

    __slots__ = ()
    shape: enums.Shape
    num: enums.Num
    trans: bool
    space: enums.Space | None
    subspace: enums.Subspace | None
    type: enums.Type
    p: Address | Element
    r: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            shape: str | enums.Shape,
            num: str | enums.Num,
            trans: bool = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type,
            p: Operand,
            r: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            shape: str | enums.Shape = ...,
            num: str | enums.Num = ...,
            trans: bool = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type = ...,
            p: Operand = ...,
            r: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Movmatrix(Instruction):
    """`movmatrix`: transpose a matrix that a warp holds in registers."""

    __slots__ = ()
    shape: enums.Shape
    trans: bool
    type: enums.Type
    d: Operand
    a: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            shape: str | enums.Shape,
            trans: bool,
            type: str | enums.Type,
            d: Operand | float,
            a: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            shape: str | enums.Shape = ...,
            trans: bool = ...,
            type: str | enums.Type = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Spcompress(Instruction):
    """`spcompress`: keep two of every four elements of a vector, and note their positions."""

    __slots__ = ()
    type: enums.Type
    index_type: enums.Type
    sparsity: enums.Sparsity
    num: enums.Num
    mdata: Operand
    cdata: Operand
    data: Operand
    spdesc: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            type: str | enums.Type,
            index_type: str | enums.Type,
            sparsity: str | enums.Sparsity,
            num: str | enums.Num,
            mdata: Operand | float,
            cdata: Operand | float,
            data: Operand | float,
            spdesc: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            type: str | enums.Type = ...,
            index_type: str | enums.Type = ...,
            sparsity: str | enums.Sparsity = ...,
            num: str | enums.Num = ...,
            mdata: Operand | float = ...,
            cdata: Operand | float = ...,
            data: Operand | float = ...,
            spdesc: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Spdecompress(Instruction):
    """`spdecompress`: spread a sparse vector's elements to their positions among zeros."""

    __slots__ = ()
    type: enums.Type
    index_type: enums.Type
    sparsity: enums.Sparsity
    num: enums.Num
    data: Operand
    mdata: Operand
    cdata: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            type: str | enums.Type,
            index_type: str | enums.Type,
            sparsity: str | enums.Sparsity,
            num: str | enums.Num,
            data: Operand | float,
            mdata: Operand | float,
            cdata: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            type: str | enums.Type = ...,
            index_type: str | enums.Type = ...,
            sparsity: str | enums.Sparsity = ...,
            num: str | enums.Num = ...,
            data: Operand | float = ...,
            mdata: Operand | float = ...,
            cdata: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...
