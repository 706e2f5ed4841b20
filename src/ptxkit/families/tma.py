# Generated from isa/spec by tools/generate.py: edit the table, not this file.
"""The instructions of isa/spec/tma.isa."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self, Unpack

from ptxkit.nodes.instruction import Instruction

if TYPE_CHECKING:
    from ptxkit import enums
    from ptxkit.nodes import Address, Element, Guard, Operand
    from ptxkit.nodes.instruction import InstructionChanges


class CpAsyncBulkTensor(Instruction):
    """`cp.async.bulk.tensor`: start a copy of a box of a tensor."""

    __slots__ = ()
    dim: enums.Dim
    dst_space: enums.Space
    dst_subspace: enums.Subspace | None
    src_space: enums.Space
    src_subspace: enums.Subspace | None
    completion: enums.Completion
    load_mode: enums.LoadMode | None
    report: enums.Report | None
    cta_group: enums.CtaGroup | None
    cache_hint: bool
    override_address: bool
    override_attribute: enums.OverrideAttribute | None
    multicast: enums.Multicast | None
    dst_mem: Address | Element | None
    tensor_map: Operand
    global_address: Operand | None
    tensor_size: Operand | None
    tensor_lower_stride: Operand | None
    tensor_upper_stride: Operand | None
    tensor_coords: Operand
    mbar: Address | Element | None
    im2col_info: Operand | None
    cache_policy: Operand | None
    cta_mask: Operand | None
    src_mem: Address | Element | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            dim: str | enums.Dim,
            dst_space: str | enums.Space,
            dst_subspace: str | enums.Subspace | None = ...,
            src_space: str | enums.Space,
            src_subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion,
            load_mode: str | enums.LoadMode | None = ...,
            report: str | enums.Report | None = ...,
            cta_group: str | enums.CtaGroup | None = ...,
            cache_hint: bool = ...,
            override_address: bool = ...,
            override_attribute: str | enums.OverrideAttribute | None = ...,
            multicast: str | enums.Multicast | None = ...,
            dst_mem: Operand | None = ...,
            tensor_map: Operand | float,
            global_address: Operand | float | None = ...,
            tensor_size: Operand | float | None = ...,
            tensor_lower_stride: Operand | float | None = ...,
            tensor_upper_stride: Operand | float | None = ...,
            tensor_coords: Operand | float,
            mbar: Operand | None = ...,
            im2col_info: Operand | float | None = ...,
            cache_policy: Operand | float | None = ...,
            cta_mask: Operand | float | None = ...,
            src_mem: Operand | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            dim: str | enums.Dim = ...,
            dst_space: str | enums.Space = ...,
            dst_subspace: str | enums.Subspace | None = ...,
            src_space: str | enums.Space = ...,
            src_subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion = ...,
            load_mode: str | enums.LoadMode | None = ...,
            report: str | enums.Report | None = ...,
            cta_group: str | enums.CtaGroup | None = ...,
            cache_hint: bool = ...,
            override_address: bool = ...,
            override_attribute: str | enums.OverrideAttribute | None = ...,
            multicast: str | enums.Multicast | None = ...,
            dst_mem: Operand | None = ...,
            tensor_map: Operand | float = ...,
            global_address: Operand | float | None = ...,
            tensor_size: Operand | float | None = ...,
            tensor_lower_stride: Operand | float | None = ...,
            tensor_upper_stride: Operand | float | None = ...,
            tensor_coords: Operand | float = ...,
            mbar: Operand | None = ...,
            im2col_info: Operand | float | None = ...,
            cache_policy: Operand | float | None = ...,
            cta_mask: Operand | float | None = ...,
            src_mem: Operand | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class CpReduceAsyncBulkTensor(Instruction):
    """`cp.reduce.async.bulk.tensor`: start a reduction into a box of a tensor."""

    __slots__ = ()
    dim: enums.Dim
    dst_space: enums.Space
    dst_subspace: enums.Subspace | None
    src_space: enums.Space
    src_subspace: enums.Subspace | None
    completion: enums.Completion
    op: enums.Op
    load_mode: enums.LoadMode | None
    cache_hint: bool
    override_address: bool
    override_attribute: enums.OverrideAttribute | None
    tensor_map: Operand
    global_address: Operand | None
    tensor_size: Operand | None
    tensor_lower_stride: Operand | None
    tensor_upper_stride: Operand | None
    tensor_coords: Operand
    src_mem: Address | Element
    cache_policy: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            dim: str | enums.Dim,
            dst_space: str | enums.Space,
            dst_subspace: str | enums.Subspace | None = ...,
            src_space: str | enums.Space,
            src_subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion,
            op: str | enums.Op,
            load_mode: str | enums.LoadMode | None = ...,
            cache_hint: bool = ...,
            override_address: bool = ...,
            override_attribute: str | enums.OverrideAttribute | None = ...,
            tensor_map: Operand | float,
            global_address: Operand | float | None = ...,
            tensor_size: Operand | float | None = ...,
            tensor_lower_stride: Operand | float | None = ...,
            tensor_upper_stride: Operand | float | None = ...,
            tensor_coords: Operand | float,
            src_mem: Operand,
            cache_policy: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            dim: str | enums.Dim = ...,
            dst_space: str | enums.Space = ...,
            dst_subspace: str | enums.Subspace | None = ...,
            src_space: str | enums.Space = ...,
            src_subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion = ...,
            op: str | enums.Op = ...,
            load_mode: str | enums.LoadMode | None = ...,
            cache_hint: bool = ...,
            override_address: bool = ...,
            override_attribute: str | enums.OverrideAttribute | None = ...,
            tensor_map: Operand | float = ...,
            global_address: Operand | float | None = ...,
            tensor_size: Operand | float | None = ...,
            tensor_lower_stride: Operand | float | None = ...,
            tensor_upper_stride: Operand | float | None = ...,
            tensor_coords: Operand | float = ...,
            src_mem: Operand = ...,
            cache_policy: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class CpAsyncBulkPrefetchTensor(Instruction):
    """`cp.async.bulk.prefetch.tensor`: start to bring a box of a tensor into L2."""

    __slots__ = ()
    dim: enums.Dim
    cache_level: enums.CacheLevel
    src_space: enums.Space
    src_subspace: enums.Subspace | None
    load_mode: enums.LoadMode | None
    cache_hint: bool
    override_address: bool
    override_attribute: enums.OverrideAttribute | None
    l2_eviction: enums.L2Eviction | None
    tensor_map: Operand
    global_address: Operand | None
    tensor_size: Operand | None
    tensor_lower_stride: Operand | None
    tensor_upper_stride: Operand | None
    tensor_coords: Operand
    im2col_info: Operand | None
    cache_policy: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            dim: str | enums.Dim,
            cache_level: str | enums.CacheLevel,
            src_space: str | enums.Space,
            src_subspace: str | enums.Subspace | None = ...,
            load_mode: str | enums.LoadMode | None = ...,
            cache_hint: bool = ...,
            override_address: bool = ...,
            override_attribute: str | enums.OverrideAttribute | None = ...,
            l2_eviction: str | enums.L2Eviction | None = ...,
            tensor_map: Operand | float,
            global_address: Operand | float | None = ...,
            tensor_size: Operand | float | None = ...,
            tensor_lower_stride: Operand | float | None = ...,
            tensor_upper_stride: Operand | float | None = ...,
            tensor_coords: Operand | float,
            im2col_info: Operand | float | None = ...,
            cache_policy: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            dim: str | enums.Dim = ...,
            cache_level: str | enums.CacheLevel = ...,
            src_space: str | enums.Space = ...,
            src_subspace: str | enums.Subspace | None = ...,
            load_mode: str | enums.LoadMode | None = ...,
            cache_hint: bool = ...,
            override_address: bool = ...,
            override_attribute: str | enums.OverrideAttribute | None = ...,
            l2_eviction: str | enums.L2Eviction | None = ...,
            tensor_map: Operand | float = ...,
            global_address: Operand | float | None = ...,
            tensor_size: Operand | float | None = ...,
            tensor_lower_stride: Operand | float | None = ...,
            tensor_upper_stride: Operand | float | None = ...,
            tensor_coords: Operand | float = ...,
            im2col_info: Operand | float | None = ...,
            cache_policy: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class ApplypriorityAsyncBulkTensor(Instruction):
    """`applypriority.async.bulk.tensor`: start to reset the eviction priority of a box."""

    __slots__ = ()
    dim: enums.Dim
    space: enums.Space | None
    subspace: enums.Subspace | None
    completion: enums.Completion
    load_mode: enums.LoadMode | None
    l2_eviction: enums.L2Eviction
    override_address: bool
    override_attribute: enums.OverrideAttribute | None
    tensor_map: Operand
    global_address: Operand | None
    tensor_size: Operand | None
    tensor_lower_stride: Operand | None
    tensor_upper_stride: Operand | None
    tensor_coords: Operand
    im2col_info: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            dim: str | enums.Dim,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion,
            load_mode: str | enums.LoadMode | None = ...,
            l2_eviction: str | enums.L2Eviction,
            override_address: bool = ...,
            override_attribute: str | enums.OverrideAttribute | None = ...,
            tensor_map: Operand | float,
            global_address: Operand | float | None = ...,
            tensor_size: Operand | float | None = ...,
            tensor_lower_stride: Operand | float | None = ...,
            tensor_upper_stride: Operand | float | None = ...,
            tensor_coords: Operand | float,
            im2col_info: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            dim: str | enums.Dim = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion = ...,
            load_mode: str | enums.LoadMode | None = ...,
            l2_eviction: str | enums.L2Eviction = ...,
            override_address: bool = ...,
            override_attribute: str | enums.OverrideAttribute | None = ...,
            tensor_map: Operand | float = ...,
            global_address: Operand | float | None = ...,
            tensor_size: Operand | float | None = ...,
            tensor_lower_stride: Operand | float | None = ...,
            tensor_upper_stride: Operand | float | None = ...,
            tensor_coords: Operand | float = ...,
            im2col_info: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class TensormapReplace(Instruction):
    """`tensormap.replace`: set one property of a tensor map."""

    __slots__ = ()
    load_mode: enums.LoadMode
    query: enums.Query | None
    alloc_class: enums.AllocClass | None
    space: enums.Space | None
    subspace: enums.Subspace | None
    type: enums.Type | None
    addr: Address | Element
    new_val: Operand | None
    ord: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            load_mode: str | enums.LoadMode,
            query: str | enums.Query | None = ...,
            alloc_class: str | enums.AllocClass | None = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type | None = ...,
            addr: Operand,
            new_val: Operand | float | None = ...,
            ord: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            load_mode: str | enums.LoadMode = ...,
            query: str | enums.Query | None = ...,
            alloc_class: str | enums.AllocClass | None = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type | None = ...,
            addr: Operand = ...,
            new_val: Operand | float | None = ...,
            ord: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class TensormapQuery(Instruction):
    """`tensormap.query`: test a property of a tensor map."""

    __slots__ = ()
    query: enums.Query
    space: enums.Space | None
    subspace: enums.Subspace | None
    p: Operand
    addr: Address | Element
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            query: str | enums.Query,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            p: Operand | float,
            addr: Operand,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            query: str | enums.Query = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            p: Operand | float = ...,
            addr: Operand = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class TensormapCpFenceproxy(Instruction):
    """`tensormap.cp_fenceproxy`: copy a tensor map to global memory and publish it."""

    __slots__ = ()
    dst_space: enums.Space
    dst_subspace: enums.Subspace | None
    src_space: enums.Space
    src_subspace: enums.Subspace | None
    proxy_direction: enums.ProxyDirection
    sem: enums.Sem
    scope: enums.Scope
    dst: Address | Element
    src: Address | Element
    size: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            dst_space: str | enums.Space,
            dst_subspace: str | enums.Subspace | None = ...,
            src_space: str | enums.Space,
            src_subspace: str | enums.Subspace | None = ...,
            proxy_direction: str | enums.ProxyDirection,
            sem: str | enums.Sem,
            scope: str | enums.Scope,
            dst: Operand,
            src: Operand,
            size: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            dst_space: str | enums.Space = ...,
            dst_subspace: str | enums.Subspace | None = ...,
            src_space: str | enums.Space = ...,
            src_subspace: str | enums.Subspace | None = ...,
            proxy_direction: str | enums.ProxyDirection = ...,
            sem: str | enums.Sem = ...,
            scope: str | enums.Scope = ...,
            dst: Operand = ...,
            src: Operand = ...,
            size: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...
