# Generated from isa/spec by tools/generate.py: edit the table, not this file.
"""The instructions of isa/spec/wgmma.isa."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self, Unpack

from ptxkit.nodes.instruction import Instruction

if TYPE_CHECKING:
    from ptxkit import enums
    from ptxkit.nodes import Guard, Operand
    from ptxkit.nodes.instruction import InstructionChanges


class WgmmaMmaAsync(Instruction):
    """`wgmma.mma_async`: start a multiply-accumulate of matrices across a warpgroup."""

    __slots__ = ()
    aligned: bool
    shape: enums.Shape
    dtype: enums.Type
    atype: enums.Type
    btype: enums.Type
    satfinite: bool
    op: enums.Op | None
    popc: bool
    sparsity: enums.Sparsity | None
    d: Operand
    a_desc: Operand | None
    b_desc: Operand
    scale_d: Operand
    imm_scale_a: Operand | None
    imm_scale_b: Operand | None
    imm_trans_a: Operand | None
    imm_trans_b: Operand | None
    a: Operand | None
    sp_meta: Operand | None
    sp_sel: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            aligned: bool = ...,
            shape: str | enums.Shape,
            dtype: str | enums.Type,
            atype: str | enums.Type,
            btype: str | enums.Type,
            satfinite: bool = ...,
            op: str | enums.Op | None = ...,
            popc: bool = ...,
            sparsity: str | enums.Sparsity | None = ...,
            d: Operand | float,
            a_desc: Operand | float | None = ...,
            b_desc: Operand | float,
            scale_d: Operand | float,
            imm_scale_a: Operand | float | None = ...,
            imm_scale_b: Operand | float | None = ...,
            imm_trans_a: Operand | float | None = ...,
            imm_trans_b: Operand | float | None = ...,
            a: Operand | float | None = ...,
            sp_meta: Operand | float | None = ...,
            sp_sel: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            aligned: bool = ...,
            shape: str | enums.Shape = ...,
            dtype: str | enums.Type = ...,
            atype: str | enums.Type = ...,
            btype: str | enums.Type = ...,
            satfinite: bool = ...,
            op: str | enums.Op | None = ...,
            popc: bool = ...,
            sparsity: str | enums.Sparsity | None = ...,
            d: Operand | float = ...,
            a_desc: Operand | float | None = ...,
            b_desc: Operand | float = ...,
            scale_d: Operand | float = ...,
            imm_scale_a: Operand | float | None = ...,
            imm_scale_b: Operand | float | None = ...,
            imm_trans_a: Operand | float | None = ...,
            imm_trans_b: Operand | float | None = ...,
            a: Operand | float | None = ...,
            sp_meta: Operand | float | None = ...,
            sp_sel: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class WgmmaFence(Instruction):
    """`wgmma.fence`: order register accesses against wgmma.mma_async."""

    __slots__ = ()
    aligned: bool
    if TYPE_CHECKING:

        def __init__(self, *, aligned: bool = ..., guard: Guard | None = ...) -> None: ...
        def replace(self, *, aligned: bool = ..., **common: Unpack[InstructionChanges]) -> Self: ...


class WgmmaCommitGroup(Instruction):
    """`wgmma.commit_group`: close a group of the wgmma.mma_async started so far."""

    __slots__ = ()
    aligned: bool
    if TYPE_CHECKING:

        def __init__(self, *, aligned: bool = ..., guard: Guard | None = ...) -> None: ...
        def replace(self, *, aligned: bool = ..., **common: Unpack[InstructionChanges]) -> Self: ...


class WgmmaWaitGroup(Instruction):
    """`wgmma.wait_group`: wait until at most n groups of wgmma.mma_async are pending."""

    __slots__ = ()
    aligned: bool
    n: Operand
    if TYPE_CHECKING:

        def __init__(
            self, *, aligned: bool = ..., n: Operand | float, guard: Guard | None = ...
        ) -> None: ...
        def replace(
            self,
            *,
            aligned: bool = ...,
            n: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...
