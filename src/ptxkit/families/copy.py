# Generated from isa/spec by tools/generate.py: edit the table, not this file.
"""The instructions of isa/spec/copy.isa."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self, Unpack

from ptxkit.nodes.instruction import Instruction

if TYPE_CHECKING:
    from ptxkit import enums
    from ptxkit.nodes import Address, Element, Guard, Operand
    from ptxkit.nodes.instruction import InstructionChanges


class CpAsync(Instruction):
    """`cp.async`: start a copy of a few bytes from global to shared memory."""

    __slots__ = ()
    cache_op: enums.CacheOp
    dst_space: enums.Space
    dst_subspace: enums.Subspace | None
    src_space: enums.Space
    src_subspace: enums.Subspace | None
    cache_hint: bool
    prefetch_size: enums.PrefetchSize | None
    dst: Address | Element
    src: Address | Element
    cp_size: Operand
    src_size: Operand | None
    cache_policy: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            cache_op: str | enums.CacheOp,
            dst_space: str | enums.Space,
            dst_subspace: str | enums.Subspace | None = ...,
            src_space: str | enums.Space,
            src_subspace: str | enums.Subspace | None = ...,
            cache_hint: bool = ...,
            prefetch_size: str | enums.PrefetchSize | None = ...,
            dst: Operand,
            src: Operand,
            cp_size: Operand | float,
            src_size: Operand | float | None = ...,
            cache_policy: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            cache_op: str | enums.CacheOp = ...,
            dst_space: str | enums.Space = ...,
            dst_subspace: str | enums.Subspace | None = ...,
            src_space: str | enums.Space = ...,
            src_subspace: str | enums.Subspace | None = ...,
            cache_hint: bool = ...,
            prefetch_size: str | enums.PrefetchSize | None = ...,
            dst: Operand = ...,
            src: Operand = ...,
            cp_size: Operand | float = ...,
            src_size: Operand | float | None = ...,
            cache_policy: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class CpAsyncCommitGroup(Instruction):
    """`cp.async.commit_group`: close the current group of cp.async copies."""

    __slots__ = ()
    if TYPE_CHECKING:

        def __init__(self, *, guard: Guard | None = ...) -> None: ...


class CpAsyncWaitAll(Instruction):
    """`cp.async.wait_all`: wait for all of this thread's cp.async copies."""

    __slots__ = ()
    if TYPE_CHECKING:

        def __init__(self, *, guard: Guard | None = ...) -> None: ...


class CpAsyncWaitGroup(Instruction):
    """`cp.async.wait_group`: wait until at most n groups of cp.async are pending."""

    __slots__ = ()
    n: Operand
    if TYPE_CHECKING:

        def __init__(self, *, n: Operand | float, guard: Guard | None = ...) -> None: ...
        def replace(
            self, *, n: Operand | float = ..., **common: Unpack[InstructionChanges]
        ) -> Self: ...


class CpAsyncBulk(Instruction):
    """`cp.async.bulk`: start a copy of a block of memory."""

    __slots__ = ()
    sem: enums.Sem | None
    scope: enums.Scope | None
    dst_space: enums.Space
    dst_subspace: enums.Subspace | None
    src_space: enums.Space
    src_subspace: enums.Subspace | None
    completion: enums.Completion
    report: enums.Report | None
    cache_hint: bool
    ignore_oob: bool
    type: enums.Type | None
    multicast: enums.Multicast | None
    cp_mask: bool
    dst_mem: Address | Element
    src_mem: Address | Element
    size: Operand
    ignore_bytes_left: Operand | None
    ignore_bytes_right: Operand | None
    mbar: Address | Element | None
    cache_policy: Operand | None
    cta_mask: Operand | None
    byte_mask: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            dst_space: str | enums.Space,
            dst_subspace: str | enums.Subspace | None = ...,
            src_space: str | enums.Space,
            src_subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion,
            report: str | enums.Report | None = ...,
            cache_hint: bool = ...,
            ignore_oob: bool = ...,
            type: str | enums.Type | None = ...,
            multicast: str | enums.Multicast | None = ...,
            cp_mask: bool = ...,
            dst_mem: Operand,
            src_mem: Operand,
            size: Operand | float,
            ignore_bytes_left: Operand | float | None = ...,
            ignore_bytes_right: Operand | float | None = ...,
            mbar: Operand | None = ...,
            cache_policy: Operand | float | None = ...,
            cta_mask: Operand | float | None = ...,
            byte_mask: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            dst_space: str | enums.Space = ...,
            dst_subspace: str | enums.Subspace | None = ...,
            src_space: str | enums.Space = ...,
            src_subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion = ...,
            report: str | enums.Report | None = ...,
            cache_hint: bool = ...,
            ignore_oob: bool = ...,
            type: str | enums.Type | None = ...,
            multicast: str | enums.Multicast | None = ...,
            cp_mask: bool = ...,
            dst_mem: Operand = ...,
            src_mem: Operand = ...,
            size: Operand | float = ...,
            ignore_bytes_left: Operand | float | None = ...,
            ignore_bytes_right: Operand | float | None = ...,
            mbar: Operand | None = ...,
            cache_policy: Operand | float | None = ...,
            cta_mask: Operand | float | None = ...,
            byte_mask: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class MultimemCpAsyncBulk(Instruction):
    """`multimem.cp.async.bulk`: start a copy of a block to several GPUs."""

    __slots__ = ()
    sem: enums.Sem | None
    scope: enums.Scope | None
    dst_space: enums.Space
    dst_subspace: enums.Subspace | None
    src_space: enums.Space
    src_subspace: enums.Subspace | None
    completion: enums.Completion
    cp_mask: bool
    type: enums.Type | None
    dst_mem: Address | Element
    src_mem: Address | Element
    size: Operand
    byte_mask: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            dst_space: str | enums.Space,
            dst_subspace: str | enums.Subspace | None = ...,
            src_space: str | enums.Space,
            src_subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion,
            cp_mask: bool = ...,
            type: str | enums.Type | None = ...,
            dst_mem: Operand,
            src_mem: Operand,
            size: Operand | float,
            byte_mask: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            dst_space: str | enums.Space = ...,
            dst_subspace: str | enums.Subspace | None = ...,
            src_space: str | enums.Space = ...,
            src_subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion = ...,
            cp_mask: bool = ...,
            type: str | enums.Type | None = ...,
            dst_mem: Operand = ...,
            src_mem: Operand = ...,
            size: Operand | float = ...,
            byte_mask: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class CpReduceAsyncBulk(Instruction):
    """`cp.reduce.async.bulk`: start a reduction of one block of memory into another."""

    __slots__ = ()
    sem: enums.Sem | None
    scope: enums.Scope | None
    dst_space: enums.Space
    dst_subspace: enums.Subspace | None
    src_space: enums.Space
    src_subspace: enums.Subspace | None
    completion: enums.Completion
    op: enums.Op
    type: enums.Type
    cache_hint: bool
    noftz: bool
    dst_mem: Address | Element
    src_mem: Address | Element
    size: Operand
    mbar: Address | Element | None
    cache_policy: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            dst_space: str | enums.Space,
            dst_subspace: str | enums.Subspace | None = ...,
            src_space: str | enums.Space,
            src_subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion,
            op: str | enums.Op,
            type: str | enums.Type,
            cache_hint: bool = ...,
            noftz: bool = ...,
            dst_mem: Operand,
            src_mem: Operand,
            size: Operand | float,
            mbar: Operand | None = ...,
            cache_policy: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            dst_space: str | enums.Space = ...,
            dst_subspace: str | enums.Subspace | None = ...,
            src_space: str | enums.Space = ...,
            src_subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion = ...,
            op: str | enums.Op = ...,
            type: str | enums.Type = ...,
            cache_hint: bool = ...,
            noftz: bool = ...,
            dst_mem: Operand = ...,
            src_mem: Operand = ...,
            size: Operand | float = ...,
            mbar: Operand | None = ...,
            cache_policy: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class MultimemCpReduceAsyncBulk(Instruction):
    """`multimem.cp.reduce.async.bulk`: start a reduction of a block into several GPUs."""

    __slots__ = ()
    sem: enums.Sem | None
    scope: enums.Scope | None
    dst_space: enums.Space
    dst_subspace: enums.Subspace | None
    src_space: enums.Space
    src_subspace: enums.Subspace | None
    completion: enums.Completion
    op: enums.Op
    noftz: bool
    type: enums.Type
    dst_mem: Address | Element
    src_mem: Address | Element
    size: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            dst_space: str | enums.Space,
            dst_subspace: str | enums.Subspace | None = ...,
            src_space: str | enums.Space,
            src_subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion,
            op: str | enums.Op,
            noftz: bool = ...,
            type: str | enums.Type,
            dst_mem: Operand,
            src_mem: Operand,
            size: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            dst_space: str | enums.Space = ...,
            dst_subspace: str | enums.Subspace | None = ...,
            src_space: str | enums.Space = ...,
            src_subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion = ...,
            op: str | enums.Op = ...,
            noftz: bool = ...,
            type: str | enums.Type = ...,
            dst_mem: Operand = ...,
            src_mem: Operand = ...,
            size: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class CpAsyncBulkPrefetch(Instruction):
    """`cp.async.bulk.prefetch`: start to bring a block of memory into L2."""

    __slots__ = ()
    cache_level: enums.CacheLevel
    src_space: enums.Space
    src_subspace: enums.Subspace | None
    cache_hint: bool
    l2_eviction: enums.L2Eviction | None
    src_mem: Address | Element
    size: Operand
    cache_policy: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            cache_level: str | enums.CacheLevel,
            src_space: str | enums.Space,
            src_subspace: str | enums.Subspace | None = ...,
            cache_hint: bool = ...,
            l2_eviction: str | enums.L2Eviction | None = ...,
            src_mem: Operand,
            size: Operand | float,
            cache_policy: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            cache_level: str | enums.CacheLevel = ...,
            src_space: str | enums.Space = ...,
            src_subspace: str | enums.Subspace | None = ...,
            cache_hint: bool = ...,
            l2_eviction: str | enums.L2Eviction | None = ...,
            src_mem: Operand = ...,
            size: Operand | float = ...,
            cache_policy: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class ApplypriorityAsyncBulk(Instruction):
    """`applypriority.async.bulk`: start to reset a block's eviction priority."""

    __slots__ = ()
    space: enums.Space | None
    subspace: enums.Subspace | None
    completion: enums.Completion
    l2_eviction: enums.L2Eviction
    a: Address | Element
    size: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion,
            l2_eviction: str | enums.L2Eviction,
            a: Operand,
            size: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion = ...,
            l2_eviction: str | enums.L2Eviction = ...,
            a: Operand = ...,
            size: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class CpAsyncBulkCommitGroup(Instruction):
    """`cp.async.bulk.commit_group`: close the current group of bulk operations."""

    __slots__ = ()
    if TYPE_CHECKING:

        def __init__(self, *, guard: Guard | None = ...) -> None: ...


class CpAsyncBulkWaitGroup(Instruction):
    """`cp.async.bulk.wait_group`: wait until at most n bulk groups are pending."""

    __slots__ = ()
    read: bool
    sync_restrict: enums.SyncRestrict | None
    n: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            read: bool = ...,
            sync_restrict: str | enums.SyncRestrict | None = ...,
            n: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            read: bool = ...,
            sync_restrict: str | enums.SyncRestrict | None = ...,
            n: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class StAsync(Instruction):
    """`st.async`: start a store."""

    __slots__ = ()
    sem: enums.Sem | None
    space: enums.Space | None
    subspace: enums.Subspace | None
    completion: enums.Completion | None
    vec: enums.Vec | None
    type: enums.Type
    scope: enums.Scope | None
    mmio: bool
    a: Address | Element
    b: Operand
    mbar: Address | Element | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            sem: str | enums.Sem | None = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion | None = ...,
            vec: str | enums.Vec | None = ...,
            type: str | enums.Type,
            scope: str | enums.Scope | None = ...,
            mmio: bool = ...,
            a: Operand,
            b: Operand | float,
            mbar: Operand | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            sem: str | enums.Sem | None = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion | None = ...,
            vec: str | enums.Vec | None = ...,
            type: str | enums.Type = ...,
            scope: str | enums.Scope | None = ...,
            mmio: bool = ...,
            a: Operand = ...,
            b: Operand | float = ...,
            mbar: Operand | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class MultimemStAsync(Instruction):
    """`multimem.st.async`: start a store to several GPUs."""

    __slots__ = ()
    sem: enums.Sem
    scope: enums.Scope
    space: enums.Space | None
    subspace: enums.Subspace | None
    type: enums.Type
    a: Address | Element
    b: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            sem: str | enums.Sem,
            scope: str | enums.Scope,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type,
            a: Operand,
            b: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            sem: str | enums.Sem = ...,
            scope: str | enums.Scope = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type = ...,
            a: Operand = ...,
            b: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class RedAsync(Instruction):
    """`red.async`: start a reduction into memory."""

    __slots__ = ()
    sem: enums.Sem
    scope: enums.Scope
    space: enums.Space | None
    subspace: enums.Subspace | None
    completion: enums.Completion | None
    op: enums.Op
    type: enums.Type
    mmio: bool
    a: Address | Element
    b: Operand
    mbar: Address | Element | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            sem: str | enums.Sem,
            scope: str | enums.Scope,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion | None = ...,
            op: str | enums.Op,
            type: str | enums.Type,
            mmio: bool = ...,
            a: Operand,
            b: Operand | float,
            mbar: Operand | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            sem: str | enums.Sem = ...,
            scope: str | enums.Scope = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion | None = ...,
            op: str | enums.Op = ...,
            type: str | enums.Type = ...,
            mmio: bool = ...,
            a: Operand = ...,
            b: Operand | float = ...,
            mbar: Operand | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class MultimemRedAsync(Instruction):
    """`multimem.red.async`: start a reduction into several GPUs."""

    __slots__ = ()
    sem: enums.Sem
    scope: enums.Scope
    space: enums.Space | None
    subspace: enums.Subspace | None
    op: enums.Op
    type: enums.Type
    a: Address | Element
    b: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            sem: str | enums.Sem,
            scope: str | enums.Scope,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            op: str | enums.Op,
            type: str | enums.Type,
            a: Operand,
            b: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            sem: str | enums.Sem = ...,
            scope: str | enums.Scope = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            op: str | enums.Op = ...,
            type: str | enums.Type = ...,
            a: Operand = ...,
            b: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...
