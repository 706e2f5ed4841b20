# Generated from isa/spec by tools/generate.py: edit the table, not this file.
"""The instructions of isa/spec/memory.isa."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self, Unpack

from ptxkit.nodes.instruction import Instruction

if TYPE_CHECKING:
    from ptxkit import enums
    from ptxkit.nodes import Address, Element, Guard, Operand
    from ptxkit.nodes.instruction import InstructionChanges


class Ld(Instruction):
    """`ld`: load from memory."""

    __slots__ = ()
    sem: enums.Sem | None
    space: enums.Space | None
    subspace: enums.Subspace | None
    cache_op: enums.CacheOp | None
    l2_eviction: enums.L2Eviction | None
    cache_hint: bool
    prefetch_size: enums.PrefetchSize | None
    vec: enums.Vec | None
    type: enums.Type
    l1_eviction: enums.L1Eviction | None
    scope: enums.Scope | None
    mmio: bool
    nc: bool
    readonly: bool
    d: Operand
    a: Address | Element
    cache_policy: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            sem: str | enums.Sem | None = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            cache_op: str | enums.CacheOp | None = ...,
            l2_eviction: str | enums.L2Eviction | None = ...,
            cache_hint: bool = ...,
            prefetch_size: str | enums.PrefetchSize | None = ...,
            vec: str | enums.Vec | None = ...,
            type: str | enums.Type,
            l1_eviction: str | enums.L1Eviction | None = ...,
            scope: str | enums.Scope | None = ...,
            mmio: bool = ...,
            nc: bool = ...,
            readonly: bool = ...,
            d: Operand | float,
            a: Operand,
            cache_policy: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            sem: str | enums.Sem | None = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            cache_op: str | enums.CacheOp | None = ...,
            l2_eviction: str | enums.L2Eviction | None = ...,
            cache_hint: bool = ...,
            prefetch_size: str | enums.PrefetchSize | None = ...,
            vec: str | enums.Vec | None = ...,
            type: str | enums.Type = ...,
            l1_eviction: str | enums.L1Eviction | None = ...,
            scope: str | enums.Scope | None = ...,
            mmio: bool = ...,
            nc: bool = ...,
            readonly: bool = ...,
            d: Operand | float = ...,
            a: Operand = ...,
            cache_policy: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Ldu(Instruction):
    """`ldu`: load read-only data from an address that the whole warp shares."""

    __slots__ = ()
    space: enums.Space | None
    subspace: enums.Subspace | None
    vec: enums.Vec | None
    type: enums.Type
    d: Operand
    a: Address | Element
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            vec: str | enums.Vec | None = ...,
            type: str | enums.Type,
            d: Operand | float,
            a: Operand,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            vec: str | enums.Vec | None = ...,
            type: str | enums.Type = ...,
            d: Operand | float = ...,
            a: Operand = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class St(Instruction):
    """`st`: store to memory."""

    __slots__ = ()
    sem: enums.Sem | None
    space: enums.Space | None
    subspace: enums.Subspace | None
    cache_op: enums.CacheOp | None
    l2_eviction: enums.L2Eviction | None
    cache_hint: bool
    vec: enums.Vec | None
    type: enums.Type
    l1_eviction: enums.L1Eviction | None
    scope: enums.Scope | None
    mmio: bool
    a: Address | Element
    b: Operand
    cache_policy: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            sem: str | enums.Sem | None = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            cache_op: str | enums.CacheOp | None = ...,
            l2_eviction: str | enums.L2Eviction | None = ...,
            cache_hint: bool = ...,
            vec: str | enums.Vec | None = ...,
            type: str | enums.Type,
            l1_eviction: str | enums.L1Eviction | None = ...,
            scope: str | enums.Scope | None = ...,
            mmio: bool = ...,
            a: Operand,
            b: Operand | float,
            cache_policy: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            sem: str | enums.Sem | None = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            cache_op: str | enums.CacheOp | None = ...,
            l2_eviction: str | enums.L2Eviction | None = ...,
            cache_hint: bool = ...,
            vec: str | enums.Vec | None = ...,
            type: str | enums.Type = ...,
            l1_eviction: str | enums.L1Eviction | None = ...,
            scope: str | enums.Scope | None = ...,
            mmio: bool = ...,
            a: Operand = ...,
            b: Operand | float = ...,
            cache_policy: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class StBulk(Instruction):
    """`st.bulk`: fill a range of shared memory with zeros."""

    __slots__ = ()
    sem: enums.Sem | None
    space: enums.Space | None
    subspace: enums.Subspace | None
    a: Address | Element
    size: Operand
    initval: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            sem: str | enums.Sem | None = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            a: Operand,
            size: Operand | float,
            initval: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            sem: str | enums.Sem | None = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            a: Operand = ...,
            size: Operand | float = ...,
            initval: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class MultimemSt(Instruction):
    """`multimem.st`: store to every location behind a multimem address."""

    __slots__ = ()
    sem: enums.Sem | None
    scope: enums.Scope | None
    space: enums.Space | None
    subspace: enums.Subspace | None
    type: enums.Type
    vec: enums.Vec | None
    a: Address | Element
    b: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type,
            vec: str | enums.Vec | None = ...,
            a: Operand,
            b: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type = ...,
            vec: str | enums.Vec | None = ...,
            a: Operand = ...,
            b: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Prefetch(Instruction):
    """`prefetch`: bring a line of memory into a cache."""

    __slots__ = ()
    space: enums.Space | None
    subspace: enums.Subspace | None
    cache_level: enums.CacheLevel | None
    l2_eviction: enums.L2Eviction | None
    prefetch_size: enums.PrefetchSize | None
    valid_addr: bool
    tensormap: bool
    a: Address | Element
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            cache_level: str | enums.CacheLevel | None = ...,
            l2_eviction: str | enums.L2Eviction | None = ...,
            prefetch_size: str | enums.PrefetchSize | None = ...,
            valid_addr: bool = ...,
            tensormap: bool = ...,
            a: Operand,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            cache_level: str | enums.CacheLevel | None = ...,
            l2_eviction: str | enums.L2Eviction | None = ...,
            prefetch_size: str | enums.PrefetchSize | None = ...,
            valid_addr: bool = ...,
            tensormap: bool = ...,
            a: Operand = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Prefetchu(Instruction):
    """`prefetchu`: bring a line of memory into the uniform cache."""

    __slots__ = ()
    cache_level: enums.CacheLevel
    a: Address | Element
    if TYPE_CHECKING:

        def __init__(
            self, *, cache_level: str | enums.CacheLevel, a: Operand, guard: Guard | None = ...
        ) -> None: ...
        def replace(
            self,
            *,
            cache_level: str | enums.CacheLevel = ...,
            a: Operand = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Applypriority(Instruction):
    """`applypriority`: set the eviction priority of a cache line."""

    __slots__ = ()
    space: enums.Space | None
    subspace: enums.Subspace | None
    l2_eviction: enums.L2Eviction
    a: Address | Element
    size: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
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
            l2_eviction: str | enums.L2Eviction = ...,
            a: Operand = ...,
            size: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Discard(Instruction):
    """`discard`: drop a cache line without writing it back."""

    __slots__ = ()
    space: enums.Space | None
    subspace: enums.Subspace | None
    cache_level: enums.CacheLevel
    a: Address | Element
    size: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            cache_level: str | enums.CacheLevel,
            a: Operand,
            size: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            cache_level: str | enums.CacheLevel = ...,
            a: Operand = ...,
            size: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Createpolicy(Instruction):
    """`createpolicy`: make a cache eviction policy."""

    __slots__ = ()
    mode: enums.Mode
    space: enums.Space | None
    subspace: enums.Subspace | None
    l2_eviction: enums.L2Eviction | None
    secondary_eviction: enums.L2Eviction | None
    type: enums.Type
    fabric: bool
    cache_level: enums.CacheLevel | None
    cache_policy: Operand
    a: Address | Element | None
    primary_size: Operand | None
    total_size: Operand | None
    le_id: Operand | None
    data_off: Operand | None
    fraction: Operand | None
    access_property: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            mode: str | enums.Mode,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            l2_eviction: str | enums.L2Eviction | None = ...,
            secondary_eviction: str | enums.L2Eviction | None = ...,
            type: str | enums.Type,
            fabric: bool = ...,
            cache_level: str | enums.CacheLevel | None = ...,
            cache_policy: Operand | float,
            a: Operand | None = ...,
            primary_size: Operand | float | None = ...,
            total_size: Operand | float | None = ...,
            le_id: Operand | float | None = ...,
            data_off: Operand | float | None = ...,
            fraction: Operand | float | None = ...,
            access_property: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            mode: str | enums.Mode = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            l2_eviction: str | enums.L2Eviction | None = ...,
            secondary_eviction: str | enums.L2Eviction | None = ...,
            type: str | enums.Type = ...,
            fabric: bool = ...,
            cache_level: str | enums.CacheLevel | None = ...,
            cache_policy: Operand | float = ...,
            a: Operand | None = ...,
            primary_size: Operand | float | None = ...,
            total_size: Operand | float | None = ...,
            le_id: Operand | float | None = ...,
            data_off: Operand | float | None = ...,
            fraction: Operand | float | None = ...,
            access_property: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Isspacep(Instruction):
    """`isspacep`: test whether a generic address lies in a state space."""

    __slots__ = ()
    space: enums.Space
    subspace: enums.Subspace | None
    p: Operand
    a: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            space: str | enums.Space,
            subspace: str | enums.Subspace | None = ...,
            p: Operand | float,
            a: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            space: str | enums.Space = ...,
            subspace: str | enums.Subspace | None = ...,
            p: Operand | float = ...,
            a: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Cvta(Instruction):
    """`cvta`: convert an address to or from a generic one."""

    __slots__ = ()
    space: enums.Space
    subspace: enums.Subspace | None
    type: enums.Type
    to: bool
    p: Operand
    a: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            space: str | enums.Space,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type,
            to: bool = ...,
            p: Operand | float,
            a: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            space: str | enums.Space = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type = ...,
            to: bool = ...,
            p: Operand | float = ...,
            a: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Mapa(Instruction):
    """`mapa`: find a shared memory address in another block of the cluster."""

    __slots__ = ()
    space: enums.Space | None
    subspace: enums.Subspace | None
    type: enums.Type
    d: Operand
    a: Operand
    b: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type,
            d: Operand | float,
            a: Operand | float,
            b: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            b: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Getctarank(Instruction):
    """`getctarank`: find the block of the cluster that owns a shared memory address."""

    __slots__ = ()
    space: enums.Space | None
    subspace: enums.Subspace | None
    type: enums.Type
    d: Operand
    a: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type,
            d: Operand | float,
            a: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type = ...,
            d: Operand | float = ...,
            a: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Alloca(Instruction):
    """`alloca`: allocate local memory on the stack."""

    __slots__ = ()
    type: enums.Type
    ptr: Operand
    size: Operand
    imm_align: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            type: str | enums.Type,
            ptr: Operand | float,
            size: Operand | float,
            imm_align: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            type: str | enums.Type = ...,
            ptr: Operand | float = ...,
            size: Operand | float = ...,
            imm_align: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Stacksave(Instruction):
    """`stacksave`: read the stack pointer."""

    __slots__ = ()
    type: enums.Type
    d: Operand
    if TYPE_CHECKING:

        def __init__(
            self, *, type: str | enums.Type, d: Operand | float, guard: Guard | None = ...
        ) -> None: ...
        def replace(
            self,
            *,
            type: str | enums.Type = ...,
            d: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Stackrestore(Instruction):
    """`stackrestore`: set the stack pointer."""

    __slots__ = ()
    type: enums.Type
    a: Operand
    if TYPE_CHECKING:

        def __init__(
            self, *, type: str | enums.Type, a: Operand | float, guard: Guard | None = ...
        ) -> None: ...
        def replace(
            self,
            *,
            type: str | enums.Type = ...,
            a: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...
