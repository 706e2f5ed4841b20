# Generated from isa/spec by tools/generate.py: edit the table, not this file.
"""The instructions of isa/spec/fabric.isa."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self, Unpack

from ptxkit.nodes.instruction import Instruction

if TYPE_CHECKING:
    from ptxkit import enums
    from ptxkit.nodes import Address, Element, Guard, Operand
    from ptxkit.nodes.instruction import InstructionChanges


class FabricTryGet(Instruction):
    """`fabric.try_get`: start a copy from another device."""

    __slots__ = ()
    dst_space: enums.Space
    dst_subspace: enums.Subspace | None
    completion: enums.Completion
    report: enums.Report
    cache_hint: bool
    sem: enums.Sem | None
    scope: enums.Scope | None
    type: enums.Type
    dst: Address | Element
    src_le_id: Operand
    src_data_off: Operand
    size: Operand
    mbar: Address | Element
    cache_policy: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            dst_space: str | enums.Space,
            dst_subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion,
            report: str | enums.Report,
            cache_hint: bool = ...,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            type: str | enums.Type,
            dst: Operand,
            src_le_id: Operand | float,
            src_data_off: Operand | float,
            size: Operand | float,
            mbar: Operand,
            cache_policy: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            dst_space: str | enums.Space = ...,
            dst_subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion = ...,
            report: str | enums.Report = ...,
            cache_hint: bool = ...,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            type: str | enums.Type = ...,
            dst: Operand = ...,
            src_le_id: Operand | float = ...,
            src_data_off: Operand | float = ...,
            size: Operand | float = ...,
            mbar: Operand = ...,
            cache_policy: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class FabricTryPut(Instruction):
    """`fabric.try_put`: start a copy to other devices."""

    __slots__ = ()
    multimem: bool
    src_space: enums.Space
    src_subspace: enums.Subspace | None
    completion: enums.Completion
    report: enums.Report
    counted: bool
    cp_mask: bool
    cache_hint: bool
    sem: enums.Sem | None
    scope: enums.Scope | None
    type: enums.Type
    dst_le_id: Operand
    dst_data_off: Operand
    dst_counter_off: Operand | None
    src: Address | Element
    size: Operand
    mbar: Address | Element
    byte_mask: Operand | None
    cache_policy: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            multimem: bool = ...,
            src_space: str | enums.Space,
            src_subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion,
            report: str | enums.Report,
            counted: bool = ...,
            cp_mask: bool = ...,
            cache_hint: bool = ...,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            type: str | enums.Type,
            dst_le_id: Operand | float,
            dst_data_off: Operand | float,
            dst_counter_off: Operand | float | None = ...,
            src: Operand,
            size: Operand | float,
            mbar: Operand,
            byte_mask: Operand | float | None = ...,
            cache_policy: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            multimem: bool = ...,
            src_space: str | enums.Space = ...,
            src_subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion = ...,
            report: str | enums.Report = ...,
            counted: bool = ...,
            cp_mask: bool = ...,
            cache_hint: bool = ...,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            type: str | enums.Type = ...,
            dst_le_id: Operand | float = ...,
            dst_data_off: Operand | float = ...,
            dst_counter_off: Operand | float | None = ...,
            src: Operand = ...,
            size: Operand | float = ...,
            mbar: Operand = ...,
            byte_mask: Operand | float | None = ...,
            cache_policy: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class FabricTryRed(Instruction):
    """`fabric.try_red`: start a reduction into other devices."""

    __slots__ = ()
    multimem: bool
    src_space: enums.Space
    src_subspace: enums.Subspace | None
    completion: enums.Completion
    report: enums.Report
    counted: bool
    cache_hint: bool
    sem: enums.Sem | None
    scope: enums.Scope | None
    op: enums.Op
    type: enums.Type
    dst_le_id: Operand
    dst_data_off: Operand
    dst_counter_off: Operand | None
    src: Address | Element
    size: Operand
    mbar: Address | Element
    cache_policy: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            multimem: bool = ...,
            src_space: str | enums.Space,
            src_subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion,
            report: str | enums.Report,
            counted: bool = ...,
            cache_hint: bool = ...,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            op: str | enums.Op,
            type: str | enums.Type,
            dst_le_id: Operand | float,
            dst_data_off: Operand | float,
            dst_counter_off: Operand | float | None = ...,
            src: Operand,
            size: Operand | float,
            mbar: Operand,
            cache_policy: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            multimem: bool = ...,
            src_space: str | enums.Space = ...,
            src_subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion = ...,
            report: str | enums.Report = ...,
            counted: bool = ...,
            cache_hint: bool = ...,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            op: str | enums.Op = ...,
            type: str | enums.Type = ...,
            dst_le_id: Operand | float = ...,
            dst_data_off: Operand | float = ...,
            dst_counter_off: Operand | float | None = ...,
            src: Operand = ...,
            size: Operand | float = ...,
            mbar: Operand = ...,
            cache_policy: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class FabricTryPullred(Instruction):
    """`fabric.try_pullred`: start to fetch the reduction of several devices' data."""

    __slots__ = ()
    multimem: bool
    dst_space: enums.Space
    dst_subspace: enums.Subspace | None
    completion: enums.Completion
    report: enums.Report
    sem: enums.Sem | None
    scope: enums.Scope | None
    op: enums.Op
    acc_prec: enums.AccPrec | None
    type: enums.Type
    dst: Address | Element
    src_le_id: Operand
    src_data_off: Operand
    size: Operand
    mbar: Address | Element
    membermask: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            multimem: bool,
            dst_space: str | enums.Space,
            dst_subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion,
            report: str | enums.Report,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            op: str | enums.Op,
            acc_prec: str | enums.AccPrec | None = ...,
            type: str | enums.Type,
            dst: Operand,
            src_le_id: Operand | float,
            src_data_off: Operand | float,
            size: Operand | float,
            mbar: Operand,
            membermask: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            multimem: bool = ...,
            dst_space: str | enums.Space = ...,
            dst_subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion = ...,
            report: str | enums.Report = ...,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            op: str | enums.Op = ...,
            acc_prec: str | enums.AccPrec | None = ...,
            type: str | enums.Type = ...,
            dst: Operand = ...,
            src_le_id: Operand | float = ...,
            src_data_off: Operand | float = ...,
            size: Operand | float = ...,
            mbar: Operand = ...,
            membermask: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class FabricTryAtom(Instruction):
    """`fabric.try_atom`: start an atomic operation on another device."""

    __slots__ = ()
    space: enums.Space
    subspace: enums.Subspace | None
    completion: enums.Completion
    report: enums.Report
    cache_hint: bool
    sem: enums.Sem
    scope: enums.Scope
    op: enums.Op
    type: enums.Type
    dst_le_id: Operand
    dst_data_off: Operand
    dst: Address | Element
    src: Address | Element
    mbar: Address | Element
    cache_policy: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            space: str | enums.Space,
            subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion,
            report: str | enums.Report,
            cache_hint: bool = ...,
            sem: str | enums.Sem,
            scope: str | enums.Scope,
            op: str | enums.Op,
            type: str | enums.Type,
            dst_le_id: Operand | float,
            dst_data_off: Operand | float,
            dst: Operand,
            src: Operand,
            mbar: Operand,
            cache_policy: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            space: str | enums.Space = ...,
            subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion = ...,
            report: str | enums.Report = ...,
            cache_hint: bool = ...,
            sem: str | enums.Sem = ...,
            scope: str | enums.Scope = ...,
            op: str | enums.Op = ...,
            type: str | enums.Type = ...,
            dst_le_id: Operand | float = ...,
            dst_data_off: Operand | float = ...,
            dst: Operand = ...,
            src: Operand = ...,
            mbar: Operand = ...,
            cache_policy: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class FabricTryGetAsyncTensor(Instruction):
    """`fabric.try_get.async.tensor`: start a copy of a box from another device."""

    __slots__ = ()
    dim: enums.Dim
    dst_space: enums.Space
    dst_subspace: enums.Subspace | None
    completion: enums.Completion
    report: enums.Report
    load_mode: enums.LoadMode | None
    cache_hint: bool
    override_address: bool
    override_attribute: enums.OverrideAttribute | None
    sem: enums.Sem | None
    scope: enums.Scope | None
    type: enums.Type
    dst: Address | Element
    tensor_map: Operand
    src_le_id: Operand
    src_data_off: Operand
    tensor_size: Operand | None
    tensor_lower_stride: Operand | None
    tensor_upper_stride: Operand | None
    tensor_coords: Operand
    mbar: Address | Element
    cache_policy: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            dim: str | enums.Dim,
            dst_space: str | enums.Space,
            dst_subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion,
            report: str | enums.Report,
            load_mode: str | enums.LoadMode | None = ...,
            cache_hint: bool = ...,
            override_address: bool,
            override_attribute: str | enums.OverrideAttribute | None = ...,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            type: str | enums.Type,
            dst: Operand,
            tensor_map: Operand | float,
            src_le_id: Operand | float,
            src_data_off: Operand | float,
            tensor_size: Operand | float | None = ...,
            tensor_lower_stride: Operand | float | None = ...,
            tensor_upper_stride: Operand | float | None = ...,
            tensor_coords: Operand | float,
            mbar: Operand,
            cache_policy: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            dim: str | enums.Dim = ...,
            dst_space: str | enums.Space = ...,
            dst_subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion = ...,
            report: str | enums.Report = ...,
            load_mode: str | enums.LoadMode | None = ...,
            cache_hint: bool = ...,
            override_address: bool = ...,
            override_attribute: str | enums.OverrideAttribute | None = ...,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            type: str | enums.Type = ...,
            dst: Operand = ...,
            tensor_map: Operand | float = ...,
            src_le_id: Operand | float = ...,
            src_data_off: Operand | float = ...,
            tensor_size: Operand | float | None = ...,
            tensor_lower_stride: Operand | float | None = ...,
            tensor_upper_stride: Operand | float | None = ...,
            tensor_coords: Operand | float = ...,
            mbar: Operand = ...,
            cache_policy: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class FabricTryPutAsyncTensor(Instruction):
    """`fabric.try_put.async.tensor`: start a copy of a box to other devices."""

    __slots__ = ()
    dim: enums.Dim
    multimem: bool
    src_space: enums.Space
    src_subspace: enums.Subspace | None
    completion: enums.Completion
    report: enums.Report
    load_mode: enums.LoadMode | None
    counted: bool
    cache_hint: bool
    override_address: bool
    override_attribute: enums.OverrideAttribute | None
    sem: enums.Sem | None
    scope: enums.Scope | None
    type: enums.Type
    tensor_map: Operand
    dst_le_id: Operand
    dst_data_off: Operand
    dst_counter_off: Operand | None
    tensor_size: Operand | None
    tensor_lower_stride: Operand | None
    tensor_upper_stride: Operand | None
    tensor_coords: Operand
    src: Address | Element
    size: Operand
    mbar: Address | Element
    cache_policy: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            dim: str | enums.Dim,
            multimem: bool = ...,
            src_space: str | enums.Space,
            src_subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion,
            report: str | enums.Report,
            load_mode: str | enums.LoadMode | None = ...,
            counted: bool = ...,
            cache_hint: bool = ...,
            override_address: bool,
            override_attribute: str | enums.OverrideAttribute | None = ...,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            type: str | enums.Type,
            tensor_map: Operand | float,
            dst_le_id: Operand | float,
            dst_data_off: Operand | float,
            dst_counter_off: Operand | float | None = ...,
            tensor_size: Operand | float | None = ...,
            tensor_lower_stride: Operand | float | None = ...,
            tensor_upper_stride: Operand | float | None = ...,
            tensor_coords: Operand | float,
            src: Operand,
            size: Operand | float,
            mbar: Operand,
            cache_policy: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            dim: str | enums.Dim = ...,
            multimem: bool = ...,
            src_space: str | enums.Space = ...,
            src_subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion = ...,
            report: str | enums.Report = ...,
            load_mode: str | enums.LoadMode | None = ...,
            counted: bool = ...,
            cache_hint: bool = ...,
            override_address: bool = ...,
            override_attribute: str | enums.OverrideAttribute | None = ...,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            type: str | enums.Type = ...,
            tensor_map: Operand | float = ...,
            dst_le_id: Operand | float = ...,
            dst_data_off: Operand | float = ...,
            dst_counter_off: Operand | float | None = ...,
            tensor_size: Operand | float | None = ...,
            tensor_lower_stride: Operand | float | None = ...,
            tensor_upper_stride: Operand | float | None = ...,
            tensor_coords: Operand | float = ...,
            src: Operand = ...,
            size: Operand | float = ...,
            mbar: Operand = ...,
            cache_policy: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class FabricTryRedAsyncTensor(Instruction):
    """`fabric.try_red.async.tensor`: start a reduction of a box into other devices."""

    __slots__ = ()
    dim: enums.Dim
    multimem: bool
    src_space: enums.Space
    src_subspace: enums.Subspace | None
    completion: enums.Completion
    report: enums.Report
    load_mode: enums.LoadMode | None
    counted: bool
    cache_hint: bool
    override_address: bool
    override_attribute: enums.OverrideAttribute | None
    sem: enums.Sem | None
    scope: enums.Scope | None
    op: enums.Op
    tensor_map: Operand
    dst_le_id: Operand
    dst_data_off: Operand
    dst_counter_off: Operand | None
    tensor_size: Operand | None
    tensor_lower_stride: Operand | None
    tensor_upper_stride: Operand | None
    tensor_coords: Operand
    src: Address | Element
    size: Operand
    mbar: Address | Element
    cache_policy: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            dim: str | enums.Dim,
            multimem: bool = ...,
            src_space: str | enums.Space,
            src_subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion,
            report: str | enums.Report,
            load_mode: str | enums.LoadMode | None = ...,
            counted: bool = ...,
            cache_hint: bool = ...,
            override_address: bool,
            override_attribute: str | enums.OverrideAttribute | None = ...,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            op: str | enums.Op,
            tensor_map: Operand | float,
            dst_le_id: Operand | float,
            dst_data_off: Operand | float,
            dst_counter_off: Operand | float | None = ...,
            tensor_size: Operand | float | None = ...,
            tensor_lower_stride: Operand | float | None = ...,
            tensor_upper_stride: Operand | float | None = ...,
            tensor_coords: Operand | float,
            src: Operand,
            size: Operand | float,
            mbar: Operand,
            cache_policy: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            dim: str | enums.Dim = ...,
            multimem: bool = ...,
            src_space: str | enums.Space = ...,
            src_subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion = ...,
            report: str | enums.Report = ...,
            load_mode: str | enums.LoadMode | None = ...,
            counted: bool = ...,
            cache_hint: bool = ...,
            override_address: bool = ...,
            override_attribute: str | enums.OverrideAttribute | None = ...,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            op: str | enums.Op = ...,
            tensor_map: Operand | float = ...,
            dst_le_id: Operand | float = ...,
            dst_data_off: Operand | float = ...,
            dst_counter_off: Operand | float | None = ...,
            tensor_size: Operand | float | None = ...,
            tensor_lower_stride: Operand | float | None = ...,
            tensor_upper_stride: Operand | float | None = ...,
            tensor_coords: Operand | float = ...,
            src: Operand = ...,
            size: Operand | float = ...,
            mbar: Operand = ...,
            cache_policy: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class FabricSubmit(Instruction):
    """`fabric.submit`: hand this thread's fabric operations to the network."""

    __slots__ = ()
    op_restrict: enums.OpRestrict | None
    commit_group: bool
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            op_restrict: str | enums.OpRestrict | None = ...,
            commit_group: bool = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            op_restrict: str | enums.OpRestrict | None = ...,
            commit_group: bool = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class FabricWait(Instruction):
    """`fabric.wait`: wait until fabric operations have read their sources."""

    __slots__ = ()
    sync_restrict: enums.SyncRestrict
    n: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            sync_restrict: str | enums.SyncRestrict,
            n: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            sync_restrict: str | enums.SyncRestrict = ...,
            n: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...
