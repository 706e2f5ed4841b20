# Generated from isa/spec by tools/generate.py: edit the table, not this file.
"""The instructions of isa/spec/synchronization.isa."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self, Unpack

from ptxkit.nodes.instruction import Instruction

if TYPE_CHECKING:
    from ptxkit import enums
    from ptxkit.nodes import Address, Element, Guard, Operand
    from ptxkit.nodes.instruction import InstructionChanges


class Fence(Instruction):
    """`fence`: order this thread's memory accesses."""

    __slots__ = ()
    sem: enums.Sem | None
    scope: enums.Scope | None
    sync_restrict: enums.SyncRestrict | None
    op_restrict: enums.OpRestrict | None
    proxy_kind: enums.ProxyKind | None
    proxy: bool
    space: enums.Space | None
    subspace: enums.Subspace | None
    proxy_direction: enums.ProxyDirection | None
    addr: Address | Element | None
    size: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            sync_restrict: str | enums.SyncRestrict | None = ...,
            op_restrict: str | enums.OpRestrict | None = ...,
            proxy_kind: str | enums.ProxyKind | None = ...,
            proxy: bool = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            proxy_direction: str | enums.ProxyDirection | None = ...,
            addr: Operand | None = ...,
            size: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            sync_restrict: str | enums.SyncRestrict | None = ...,
            op_restrict: str | enums.OpRestrict | None = ...,
            proxy_kind: str | enums.ProxyKind | None = ...,
            proxy: bool = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            proxy_direction: str | enums.ProxyDirection | None = ...,
            addr: Operand | None = ...,
            size: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Membar(Instruction):
    """`membar`: order this thread's memory accesses, in the style before fence."""

    __slots__ = ()
    scope: enums.Scope | None
    proxy: bool
    proxy_kind: enums.ProxyKind | None
    space: enums.Space | None
    subspace: enums.Subspace | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            scope: str | enums.Scope | None = ...,
            proxy: bool = ...,
            proxy_kind: str | enums.ProxyKind | None = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            scope: str | enums.Scope | None = ...,
            proxy: bool = ...,
            proxy_kind: str | enums.ProxyKind | None = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Griddepcontrol(Instruction):
    """`griddepcontrol`: release dependent grids, or wait for those before."""

    __slots__ = ()
    action: enums.Action
    if TYPE_CHECKING:

        def __init__(self, *, action: str | enums.Action, guard: Guard | None = ...) -> None: ...
        def replace(
            self, *, action: str | enums.Action = ..., **common: Unpack[InstructionChanges]
        ) -> Self: ...


class ClusterlaunchcontrolTryCancel(Instruction):
    """`clusterlaunchcontrol.try_cancel`: ask to take over a cluster that has not started."""

    __slots__ = ()
    space: enums.Space | None
    subspace: enums.Subspace | None
    completion: enums.Completion
    multicast: enums.Multicast | None
    type: enums.Type
    addr: Address | Element
    mbar: Address | Element
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion,
            multicast: str | enums.Multicast | None = ...,
            type: str | enums.Type,
            addr: Operand,
            mbar: Operand,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            completion: str | enums.Completion = ...,
            multicast: str | enums.Multicast | None = ...,
            type: str | enums.Type = ...,
            addr: Operand = ...,
            mbar: Operand = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class ClusterlaunchcontrolQueryCancel(Instruction):
    """`clusterlaunchcontrol.query_cancel`: decode the answer to try_cancel."""

    __slots__ = ()
    query: enums.Query
    dtype: enums.Type
    atype: enums.Type
    vec: enums.Vec | None
    d: Operand
    try_cancel_response: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            query: str | enums.Query,
            dtype: str | enums.Type,
            atype: str | enums.Type,
            vec: str | enums.Vec | None = ...,
            d: Operand | float,
            try_cancel_response: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            query: str | enums.Query = ...,
            dtype: str | enums.Type = ...,
            atype: str | enums.Type = ...,
            vec: str | enums.Vec | None = ...,
            d: Operand | float = ...,
            try_cancel_response: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...
