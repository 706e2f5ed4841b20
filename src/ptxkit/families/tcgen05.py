# Generated from isa/spec by tools/generate.py: edit the table, not this file.
"""The instructions of isa/spec/tcgen05.isa."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self, Unpack

from ptxkit.nodes.instruction import Instruction

if TYPE_CHECKING:
    from ptxkit import enums
    from ptxkit.nodes import Address, Element, Guard, Operand
    from ptxkit.nodes.instruction import InstructionChanges


class Tcgen05Alloc(Instruction):
    """`tcgen05.alloc`: reserve columns of tensor memory."""

    __slots__ = ()
    cta_group: enums.CtaGroup
    space: enums.Space | None
    subspace: enums.Subspace | None
    type: enums.Type
    exclusive: bool
    dst: Address | Element
    n_cols: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            cta_group: str | enums.CtaGroup,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type,
            exclusive: bool = ...,
            dst: Operand,
            n_cols: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            cta_group: str | enums.CtaGroup = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type = ...,
            exclusive: bool = ...,
            dst: Operand = ...,
            n_cols: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Tcgen05Dealloc(Instruction):
    """`tcgen05.dealloc`: give back columns of tensor memory."""

    __slots__ = ()
    cta_group: enums.CtaGroup
    type: enums.Type
    exclusive: bool
    taddr: Operand
    n_cols: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            cta_group: str | enums.CtaGroup,
            type: str | enums.Type,
            exclusive: bool = ...,
            taddr: Operand | float,
            n_cols: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            cta_group: str | enums.CtaGroup = ...,
            type: str | enums.Type = ...,
            exclusive: bool = ...,
            taddr: Operand | float = ...,
            n_cols: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Tcgen05RelinquishAllocPermit(Instruction):
    """`tcgen05.relinquish_alloc_permit`: give up the right to allocate tensor memory."""

    __slots__ = ()
    cta_group: enums.CtaGroup
    if TYPE_CHECKING:

        def __init__(
            self, *, cta_group: str | enums.CtaGroup, guard: Guard | None = ...
        ) -> None: ...
        def replace(
            self, *, cta_group: str | enums.CtaGroup = ..., **common: Unpack[InstructionChanges]
        ) -> Self: ...


class Tcgen05Ld(Instruction):
    """`tcgen05.ld`: start a load from tensor memory into registers."""

    __slots__ = ()
    shape: enums.Shape
    num: enums.Num
    pack: bool
    type: enums.Type
    red: bool
    op: enums.Op | None
    abs: bool
    nan: bool
    spcompress: bool
    sparsity: enums.Sparsity | None
    index_type: enums.Type | None
    r: Operand | None
    taddr: Address | Element
    imm_half_splitoff: Operand | None
    redval: Operand | None
    mdata: Operand | None
    cdata: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            shape: str | enums.Shape,
            num: str | enums.Num,
            pack: bool = ...,
            type: str | enums.Type,
            red: bool = ...,
            op: str | enums.Op | None = ...,
            abs: bool = ...,
            nan: bool = ...,
            spcompress: bool = ...,
            sparsity: str | enums.Sparsity | None = ...,
            index_type: str | enums.Type | None = ...,
            r: Operand | float | None = ...,
            taddr: Operand,
            imm_half_splitoff: Operand | float | None = ...,
            redval: Operand | float | None = ...,
            mdata: Operand | float | None = ...,
            cdata: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            shape: str | enums.Shape = ...,
            num: str | enums.Num = ...,
            pack: bool = ...,
            type: str | enums.Type = ...,
            red: bool = ...,
            op: str | enums.Op | None = ...,
            abs: bool = ...,
            nan: bool = ...,
            spcompress: bool = ...,
            sparsity: str | enums.Sparsity | None = ...,
            index_type: str | enums.Type | None = ...,
            r: Operand | float | None = ...,
            taddr: Operand = ...,
            imm_half_splitoff: Operand | float | None = ...,
            redval: Operand | float | None = ...,
            mdata: Operand | float | None = ...,
            cdata: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Tcgen05St(Instruction):
    """`tcgen05.st`: start a store from registers to tensor memory."""

    __slots__ = ()
    shape: enums.Shape
    num: enums.Num
    unpack: bool
    type: enums.Type
    taddr: Address | Element
    imm_half_splitoff: Operand | None
    r: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            shape: str | enums.Shape,
            num: str | enums.Num,
            unpack: bool = ...,
            type: str | enums.Type,
            taddr: Operand,
            imm_half_splitoff: Operand | float | None = ...,
            r: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            shape: str | enums.Shape = ...,
            num: str | enums.Num = ...,
            unpack: bool = ...,
            type: str | enums.Type = ...,
            taddr: Operand = ...,
            imm_half_splitoff: Operand | float | None = ...,
            r: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Tcgen05Wait(Instruction):
    """`tcgen05.wait`: wait for this thread's loads from, or stores to, tensor memory."""

    __slots__ = ()
    action: enums.Action
    if TYPE_CHECKING:

        def __init__(self, *, action: str | enums.Action, guard: Guard | None = ...) -> None: ...
        def replace(
            self, *, action: str | enums.Action = ..., **common: Unpack[InstructionChanges]
        ) -> Self: ...


class Tcgen05Cp(Instruction):
    """`tcgen05.cp`: start a copy from shared memory to tensor memory."""

    __slots__ = ()
    cta_group: enums.CtaGroup
    shape: enums.Shape
    multicast: enums.Multicast | None
    dst_format: enums.Format | None
    src_format: enums.Format | None
    taddr: Address | Element
    s_desc: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            cta_group: str | enums.CtaGroup,
            shape: str | enums.Shape,
            multicast: str | enums.Multicast | None = ...,
            dst_format: str | enums.Format | None = ...,
            src_format: str | enums.Format | None = ...,
            taddr: Operand,
            s_desc: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            cta_group: str | enums.CtaGroup = ...,
            shape: str | enums.Shape = ...,
            multicast: str | enums.Multicast | None = ...,
            dst_format: str | enums.Format | None = ...,
            src_format: str | enums.Format | None = ...,
            taddr: Operand = ...,
            s_desc: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Tcgen05Shift(Instruction):
    """`tcgen05.shift`: start moving the rows of a matrix in tensor memory down by one."""

    __slots__ = ()
    cta_group: enums.CtaGroup
    taddr: Address | Element
    if TYPE_CHECKING:

        def __init__(
            self, *, cta_group: str | enums.CtaGroup, taddr: Operand, guard: Guard | None = ...
        ) -> None: ...
        def replace(
            self,
            *,
            cta_group: str | enums.CtaGroup = ...,
            taddr: Operand = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Tcgen05Mma(Instruction):
    """`tcgen05.mma`: start a multiply-accumulate of matrices into tensor memory."""

    __slots__ = ()
    sparsity: enums.Sparsity | None
    cta_group: enums.CtaGroup
    kind: enums.Kind
    collector_a: enums.CollectorA | None
    collector_b: enums.CollectorB | None
    ashift: bool
    block_scale: bool
    scale_vec: enums.ScaleVec | None
    decompress: bool
    d_tmem: Address | Element
    a_desc: Operand | None
    b_desc: Operand
    sp_meta_tmem: Address | Element | None
    idesc: Operand
    disable_output_lane: Operand | None
    enable_input_d: Operand
    scale_input_d: Operand | None
    a_tmem: Address | Element | None
    scale_a_tmem: Address | Element | None
    scale_b_tmem: Address | Element | None
    b_decompress_metadata: Address | Element | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            sparsity: str | enums.Sparsity | None = ...,
            cta_group: str | enums.CtaGroup,
            kind: str | enums.Kind,
            collector_a: str | enums.CollectorA | None = ...,
            collector_b: str | enums.CollectorB | None = ...,
            ashift: bool = ...,
            block_scale: bool = ...,
            scale_vec: str | enums.ScaleVec | None = ...,
            decompress: bool = ...,
            d_tmem: Operand,
            a_desc: Operand | float | None = ...,
            b_desc: Operand | float,
            sp_meta_tmem: Operand | None = ...,
            idesc: Operand | float,
            disable_output_lane: Operand | float | None = ...,
            enable_input_d: Operand | float,
            scale_input_d: Operand | float | None = ...,
            a_tmem: Operand | None = ...,
            scale_a_tmem: Operand | None = ...,
            scale_b_tmem: Operand | None = ...,
            b_decompress_metadata: Operand | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            sparsity: str | enums.Sparsity | None = ...,
            cta_group: str | enums.CtaGroup = ...,
            kind: str | enums.Kind = ...,
            collector_a: str | enums.CollectorA | None = ...,
            collector_b: str | enums.CollectorB | None = ...,
            ashift: bool = ...,
            block_scale: bool = ...,
            scale_vec: str | enums.ScaleVec | None = ...,
            decompress: bool = ...,
            d_tmem: Operand = ...,
            a_desc: Operand | float | None = ...,
            b_desc: Operand | float = ...,
            sp_meta_tmem: Operand | None = ...,
            idesc: Operand | float = ...,
            disable_output_lane: Operand | float | None = ...,
            enable_input_d: Operand | float = ...,
            scale_input_d: Operand | float | None = ...,
            a_tmem: Operand | None = ...,
            scale_a_tmem: Operand | None = ...,
            scale_b_tmem: Operand | None = ...,
            b_decompress_metadata: Operand | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Tcgen05MmaWs(Instruction):
    """`tcgen05.mma.ws`: start a weight-stationary multiply-accumulate into tensor memory."""

    __slots__ = ()
    sparsity: enums.Sparsity | None
    cta_group: enums.CtaGroup
    kind: enums.Kind
    collector_b: enums.CollectorB | None
    d_tmem: Address | Element
    a_desc: Operand | None
    b_desc: Operand
    sp_meta_tmem: Address | Element | None
    idesc: Operand
    enable_input_d: Operand
    zero_column_mask_desc: Operand | None
    a_tmem: Address | Element | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            sparsity: str | enums.Sparsity | None = ...,
            cta_group: str | enums.CtaGroup,
            kind: str | enums.Kind,
            collector_b: str | enums.CollectorB | None = ...,
            d_tmem: Operand,
            a_desc: Operand | float | None = ...,
            b_desc: Operand | float,
            sp_meta_tmem: Operand | None = ...,
            idesc: Operand | float,
            enable_input_d: Operand | float,
            zero_column_mask_desc: Operand | float | None = ...,
            a_tmem: Operand | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            sparsity: str | enums.Sparsity | None = ...,
            cta_group: str | enums.CtaGroup = ...,
            kind: str | enums.Kind = ...,
            collector_b: str | enums.CollectorB | None = ...,
            d_tmem: Operand = ...,
            a_desc: Operand | float | None = ...,
            b_desc: Operand | float = ...,
            sp_meta_tmem: Operand | None = ...,
            idesc: Operand | float = ...,
            enable_input_d: Operand | float = ...,
            zero_column_mask_desc: Operand | float | None = ...,
            a_tmem: Operand | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Tcgen05Fence(Instruction):
    """`tcgen05.fence`: order tensor core work against a synchronisation of threads."""

    __slots__ = ()
    action: enums.Action
    if TYPE_CHECKING:

        def __init__(self, *, action: str | enums.Action, guard: Guard | None = ...) -> None: ...
        def replace(
            self, *, action: str | enums.Action = ..., **common: Unpack[InstructionChanges]
        ) -> Self: ...


class Tcgen05Commit(Instruction):
    """`tcgen05.commit`: have an mbarrier signalled when this thread's tensor core work is done."""

    __slots__ = ()
    cta_group: enums.CtaGroup
    completion: enums.Completion
    sync_restrict: enums.SyncRestrict | None
    space: enums.Space | None
    subspace: enums.Subspace | None
    multicast: enums.Multicast | None
    type: enums.Type
    mbar: Address | Element
    cta_mask: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            cta_group: str | enums.CtaGroup,
            completion: str | enums.Completion,
            sync_restrict: str | enums.SyncRestrict | None = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            multicast: str | enums.Multicast | None = ...,
            type: str | enums.Type,
            mbar: Operand,
            cta_mask: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            cta_group: str | enums.CtaGroup = ...,
            completion: str | enums.Completion = ...,
            sync_restrict: str | enums.SyncRestrict | None = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            multicast: str | enums.Multicast | None = ...,
            type: str | enums.Type = ...,
            mbar: Operand = ...,
            cta_mask: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...
