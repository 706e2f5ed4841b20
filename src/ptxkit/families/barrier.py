# Generated from isa/spec by tools/generate.py: edit the table, not this file.
"""The instructions of isa/spec/barrier.isa."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self, Unpack

from ptxkit.nodes.instruction import Instruction

if TYPE_CHECKING:
    from ptxkit import enums
    from ptxkit.nodes import Address, Element, Guard, Operand
    from ptxkit.nodes.instruction import InstructionChanges


class Bar(Instruction):
    """`bar`: meet the block's threads at a barrier, a whole warp at a time."""

    __slots__ = ()
    scope: enums.Scope | None
    action: enums.Action
    op: enums.Op | None
    type: enums.Type | None
    a: Operand
    b: Operand | None
    d: Operand | None
    c: Operand | None
    p: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            scope: str | enums.Scope | None = ...,
            action: str | enums.Action,
            op: str | enums.Op | None = ...,
            type: str | enums.Type | None = ...,
            a: Operand | float,
            b: Operand | float | None = ...,
            d: Operand | float | None = ...,
            c: Operand | float | None = ...,
            p: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            scope: str | enums.Scope | None = ...,
            action: str | enums.Action = ...,
            op: str | enums.Op | None = ...,
            type: str | enums.Type | None = ...,
            a: Operand | float = ...,
            b: Operand | float | None = ...,
            d: Operand | float | None = ...,
            c: Operand | float | None = ...,
            p: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class Barrier(Instruction):
    """`barrier`: meet the block's threads at a barrier."""

    __slots__ = ()
    scope: enums.Scope | None
    action: enums.Action
    aligned: bool
    op: enums.Op | None
    type: enums.Type | None
    a: Operand
    b: Operand | None
    d: Operand | None
    c: Operand | None
    p: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            scope: str | enums.Scope | None = ...,
            action: str | enums.Action,
            aligned: bool = ...,
            op: str | enums.Op | None = ...,
            type: str | enums.Type | None = ...,
            a: Operand | float,
            b: Operand | float | None = ...,
            d: Operand | float | None = ...,
            c: Operand | float | None = ...,
            p: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            scope: str | enums.Scope | None = ...,
            action: str | enums.Action = ...,
            aligned: bool = ...,
            op: str | enums.Op | None = ...,
            type: str | enums.Type | None = ...,
            a: Operand | float = ...,
            b: Operand | float | None = ...,
            d: Operand | float | None = ...,
            c: Operand | float | None = ...,
            p: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class BarWarp(Instruction):
    """`bar.warp`: wait for some of the warp's threads."""

    __slots__ = ()
    no_membermask_overlap: bool
    membermask: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            no_membermask_overlap: bool = ...,
            membermask: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            no_membermask_overlap: bool = ...,
            membermask: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class BarrierCluster(Instruction):
    """`barrier.cluster`: arrive at, or wait on, the cluster's barrier."""

    __slots__ = ()
    action: enums.Action
    sem: enums.Sem | None
    aligned: bool
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            action: str | enums.Action,
            sem: str | enums.Sem | None = ...,
            aligned: bool = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            action: str | enums.Action = ...,
            sem: str | enums.Sem | None = ...,
            aligned: bool = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class MbarrierInit(Instruction):
    """`mbarrier.init`: make an mbarrier that expects a number of arrivals."""

    __slots__ = ()
    mbarrier_layout: enums.MbarrierLayout | None
    space: enums.Space | None
    subspace: enums.Subspace | None
    type: enums.Type
    addr: Address | Element
    count: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            mbarrier_layout: str | enums.MbarrierLayout | None = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type,
            addr: Operand,
            count: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            mbarrier_layout: str | enums.MbarrierLayout | None = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type = ...,
            addr: Operand = ...,
            count: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class MbarrierInval(Instruction):
    """`mbarrier.inval`: end the life of an mbarrier."""

    __slots__ = ()
    space: enums.Space | None
    subspace: enums.Subspace | None
    type: enums.Type
    addr: Address | Element
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type,
            addr: Operand,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type = ...,
            addr: Operand = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class MbarrierCheckLayout(Instruction):
    """`mbarrier.check_layout`: test which layout an mbarrier has."""

    __slots__ = ()
    mbarrier_layout: enums.MbarrierLayout
    space: enums.Space | None
    subspace: enums.Subspace | None
    type: enums.Type
    p: Operand
    addr: Address | Element
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            mbarrier_layout: str | enums.MbarrierLayout,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type,
            p: Operand | float,
            addr: Operand,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            mbarrier_layout: str | enums.MbarrierLayout = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type = ...,
            p: Operand | float = ...,
            addr: Operand = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class MbarrierPendingCount(Instruction):
    """`mbarrier.pending_count`: read the pending arrivals out of an mbarrier's state."""

    __slots__ = ()
    mbarrier_layout: enums.MbarrierLayout | None
    type: enums.Type
    count: Operand
    state: Operand
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            mbarrier_layout: str | enums.MbarrierLayout | None = ...,
            type: str | enums.Type,
            count: Operand | float,
            state: Operand | float,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            mbarrier_layout: str | enums.MbarrierLayout | None = ...,
            type: str | enums.Type = ...,
            count: Operand | float = ...,
            state: Operand | float = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class MbarrierExpectTx(Instruction):
    """`mbarrier.expect_tx`: add to the transactions that an mbarrier waits for."""

    __slots__ = ()
    sem: enums.Sem | None
    scope: enums.Scope | None
    space: enums.Space | None
    subspace: enums.Subspace | None
    type: enums.Type
    multicast: enums.Multicast | None
    addr: Address | Element
    tx_count: Operand
    cta_mask: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type,
            multicast: str | enums.Multicast | None = ...,
            addr: Operand,
            tx_count: Operand | float,
            cta_mask: Operand | float | None = ...,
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
            multicast: str | enums.Multicast | None = ...,
            addr: Operand = ...,
            tx_count: Operand | float = ...,
            cta_mask: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class MbarrierCompleteTx(Instruction):
    """`mbarrier.complete_tx`: tell an mbarrier that transactions are done."""

    __slots__ = ()
    sem: enums.Sem | None
    scope: enums.Scope | None
    space: enums.Space | None
    subspace: enums.Subspace | None
    type: enums.Type
    multicast: enums.Multicast | None
    addr: Address | Element
    tx_count: Operand
    cta_mask: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type,
            multicast: str | enums.Multicast | None = ...,
            addr: Operand,
            tx_count: Operand | float,
            cta_mask: Operand | float | None = ...,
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
            multicast: str | enums.Multicast | None = ...,
            addr: Operand = ...,
            tx_count: Operand | float = ...,
            cta_mask: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class MbarrierArrive(Instruction):
    """`mbarrier.arrive`: arrive at an mbarrier."""

    __slots__ = ()
    sem: enums.Sem | None
    scope: enums.Scope | None
    space: enums.Space | None
    subspace: enums.Subspace | None
    type: enums.Type
    multicast: enums.Multicast | None
    expect_tx: bool
    no_complete: bool
    state: Operand
    addr: Address | Element
    count: Operand | None
    cta_mask: Operand | None
    tx_count: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type,
            multicast: str | enums.Multicast | None = ...,
            expect_tx: bool = ...,
            no_complete: bool = ...,
            state: Operand | float,
            addr: Operand,
            count: Operand | float | None = ...,
            cta_mask: Operand | float | None = ...,
            tx_count: Operand | float | None = ...,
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
            multicast: str | enums.Multicast | None = ...,
            expect_tx: bool = ...,
            no_complete: bool = ...,
            state: Operand | float = ...,
            addr: Operand = ...,
            count: Operand | float | None = ...,
            cta_mask: Operand | float | None = ...,
            tx_count: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class MbarrierArriveDrop(Instruction):
    """`mbarrier.arrive_drop`: arrive at an mbarrier and leave its later phases."""

    __slots__ = ()
    sem: enums.Sem | None
    scope: enums.Scope | None
    space: enums.Space | None
    subspace: enums.Subspace | None
    type: enums.Type
    multicast: enums.Multicast | None
    expect_tx: bool
    no_complete: bool
    state: Operand
    addr: Address | Element
    count: Operand | None
    cta_mask: Operand | None
    tx_count: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type,
            multicast: str | enums.Multicast | None = ...,
            expect_tx: bool = ...,
            no_complete: bool = ...,
            state: Operand | float,
            addr: Operand,
            count: Operand | float | None = ...,
            cta_mask: Operand | float | None = ...,
            tx_count: Operand | float | None = ...,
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
            multicast: str | enums.Multicast | None = ...,
            expect_tx: bool = ...,
            no_complete: bool = ...,
            state: Operand | float = ...,
            addr: Operand = ...,
            count: Operand | float | None = ...,
            cta_mask: Operand | float | None = ...,
            tx_count: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class CpAsyncMbarrierArrive(Instruction):
    """`cp.async.mbarrier.arrive`: arrive at an mbarrier when earlier cp.async copies end."""

    __slots__ = ()
    noinc: bool
    space: enums.Space | None
    subspace: enums.Subspace | None
    type: enums.Type
    addr: Address | Element
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            noinc: bool = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type,
            addr: Operand,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            noinc: bool = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type = ...,
            addr: Operand = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class MbarrierTestWait(Instruction):
    """`mbarrier.test_wait`: test whether a phase of an mbarrier is complete."""

    __slots__ = ()
    phase_type: enums.PhaseType | None
    sem: enums.Sem | None
    scope: enums.Scope | None
    space: enums.Space | None
    subspace: enums.Subspace | None
    type: enums.Type
    parity: bool
    wait_complete: Operand
    report_predicate: Operand | None
    report_value: Operand | None
    addr: Address | Element
    state: Operand | None
    phase_parity: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            phase_type: str | enums.PhaseType | None = ...,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type,
            parity: bool = ...,
            wait_complete: Operand | float,
            report_predicate: Operand | float | None = ...,
            report_value: Operand | float | None = ...,
            addr: Operand,
            state: Operand | float | None = ...,
            phase_parity: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            phase_type: str | enums.PhaseType | None = ...,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type = ...,
            parity: bool = ...,
            wait_complete: Operand | float = ...,
            report_predicate: Operand | float | None = ...,
            report_value: Operand | float | None = ...,
            addr: Operand = ...,
            state: Operand | float | None = ...,
            phase_parity: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...


class MbarrierTryWait(Instruction):
    """`mbarrier.try_wait`: wait a while for a phase of an mbarrier to complete."""

    __slots__ = ()
    phase_type: enums.PhaseType | None
    sem: enums.Sem | None
    scope: enums.Scope | None
    space: enums.Space | None
    subspace: enums.Subspace | None
    type: enums.Type
    parity: bool
    wait_complete: Operand
    report_predicate: Operand | None
    report_value: Operand | None
    addr: Address | Element
    state: Operand | None
    time_hint: Operand | None
    phase_parity: Operand | None
    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            phase_type: str | enums.PhaseType | None = ...,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type,
            parity: bool = ...,
            wait_complete: Operand | float,
            report_predicate: Operand | float | None = ...,
            report_value: Operand | float | None = ...,
            addr: Operand,
            state: Operand | float | None = ...,
            time_hint: Operand | float | None = ...,
            phase_parity: Operand | float | None = ...,
            guard: Guard | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            phase_type: str | enums.PhaseType | None = ...,
            sem: str | enums.Sem | None = ...,
            scope: str | enums.Scope | None = ...,
            space: str | enums.Space | None = ...,
            subspace: str | enums.Subspace | None = ...,
            type: str | enums.Type = ...,
            parity: bool = ...,
            wait_complete: Operand | float = ...,
            report_predicate: Operand | float | None = ...,
            report_value: Operand | float | None = ...,
            addr: Operand = ...,
            state: Operand | float | None = ...,
            time_hint: Operand | float | None = ...,
            phase_parity: Operand | float | None = ...,
            **common: Unpack[InstructionChanges],
        ) -> Self: ...
