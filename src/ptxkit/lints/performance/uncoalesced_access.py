"""`uncoalesced-access`."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ptxkit.analysis import Analyses
from ptxkit.analysis.threads.accessing import pointer_in
from ptxkit.analysis.threads.events import MemoryEvent
from ptxkit.analysis.threads.run import BlockRun
from ptxkit.analysis.values.lanes import Numbers, PerThread, Spread, spread_of
from ptxkit.analysis.values.scenarios import Scenario
from ptxkit.analysis.values.value import Terms, Value, known, zeros_of_terms
from ptxkit.diagnostics import counted, quoted
from ptxkit.isa.gpus import WARP_SIZE
from ptxkit.lints import PERFORMANCE, Finding, Results, lint
from ptxkit.lints.warp_accesses import (
    SECTOR,
    Verdict,
    judge_accesses,
    lanes_by_warp,
    possible_remainders,
)
from ptxkit.lints.witnesses import dependence

_LEAST_WASTE = 3  # sectors


class _Cost(NamedTuple):
    sectors: int
    ideal: int
    is_exact: bool
    start: int  # where in a sector the address starts, to cost so little
    lanes: tuple[int, ...]  # the threads of the warp that take part

    @property
    def is_wasteful(self) -> bool:
        return self.sectors >= max(2 * self.ideal, self.ideal + _LEAST_WASTE)


class Traffic(NamedTuple):
    cost: _Cost
    address: Value
    strides: Terms  # the unknowns that lanes multiply by different factors


@lint("uncoalesced-access", group=PERFORMANCE)
def uncoalesced_access(kernel: Analyses) -> Results:
    """A warp's access to global memory moves at least twice the sectors that its bytes would fill.

    Memory moves in sectors of 32 bytes. Let neighbouring lanes touch neighbouring addresses: swap
    the roles of two indices, turn an array of structures into a structure of arrays, or pass the
    data through shared memory. A stride that a parameter gives is taken to be large.

    Wrong:
        ld.param.u64 %rd0, [input];
        mov.u32 %r0, %tid.x;
        mad.wide.u32 %rd1, %r0, 128, %rd0;
        st.global.u32 [%rd1], 0;
    Right:
        ld.param.u64 %rd0, [input];
        mov.u32 %r0, %tid.x;
        mad.wide.u32 %rd1, %r0, 4, %rd0;
        st.global.u32 [%rd1], 0;
    """
    return judge_accesses(kernel, "global", _judge)


def traffic_of(event: MemoryEvent, scenario: Scenario, threads: int) -> Traffic | str:
    """That of the warp that wastes most, or why it is not known."""
    address, size = scenario.settle(event.address), event.size or 1
    pointer, is_exact = pointer_in(address), True
    if any(unknown.spread > Spread.WARP for unknown, _ in address.terms):
        numbers = scenario.evaluate(address) if scenario.size is None else None
        if numbers is None:
            return f"its address depends on {dependence(address.sources)}"
        address, is_exact = known(numbers), False
    terms = tuple(term for term in address.terms if term[0] is not pointer)
    strides = tuple(term for term in terms if spread_of(term[1]) > Spread.WARP)
    factors = tuple(factor for _, factor in strides if isinstance(factor, PerThread))
    zeros = min(zeros_of_terms(terms), SECTOR.bit_length())
    cost = _worst(address.varying, address.offset % SECTOR, zeros, factors, threads, size)
    return Traffic(cost._replace(is_exact=is_exact and cost.is_exact), address, strides)


def _judge(run: BlockRun, event: MemoryEvent, scenario: Scenario, threads: int) -> Verdict:
    if isinstance(traffic := traffic_of(event, scenario, threads), str):
        return traffic
    cost, address, strides = traffic
    if not cost.is_wasteful:
        return None
    is_exact, size = cost.is_exact, event.size or 1
    verb = "store" if not event.access.reads else "update" if event.access.writes else "load"
    moved = f"{'' if is_exact else 'up to ' if strides else 'about '}{cost.sectors} sectors"
    message = f"a warp's {verb} touches {moved} of 32 bytes, where {cost.ideal} would do"
    stride = None if strides else _stride(address, cost.lanes)
    notes = [
        _witness(cost, stride, strides, size),
        "let neighbouring lanes touch neighbouring addresses, or go through shared memory",
    ]
    details = {"sectors": cost.sectors if is_exact else None, "ideal": cost.ideal}
    return Finding(event.inst, message, notes, details={**details, "stride": stride})


@lru_cache(maxsize=1024)
def _worst(
    offsets: Numbers,
    start: int,
    zeros: int,
    factors: tuple[PerThread, ...],
    threads: int,
    size: int,
) -> _Cost:
    """Lanes that multiply an unknown by different `factors` are taken to be far apart.

    Where an unknown may move them within a sector, it is taken to do so in the best way.
    """
    costs = []
    starts = tuple(possible_remainders(start, zeros, SECTOR, size))
    for lanes in lanes_by_warp(threads):
        # Counted from a sector of their own, most warps are alike.
        places = _in_lanes(offsets, lanes)
        base = places[0] - places[0] % SECTOR
        keys = (_in_lanes(each, lanes) for each in factors)
        layout = frozenset(zip([each - base for each in places], *keys, strict=True))
        costs.append(_Cost(*_count(layout, starts, size), lanes))
    idle = _Cost(0, 0, True, start, ())
    return max(costs, key=lambda each: (each.is_wasteful, each.sectors), default=idle)


def _in_lanes(numbers: Numbers, lanes: tuple[int, ...]) -> list[int]:
    if isinstance(numbers, int):
        return [numbers] * len(lanes)
    return [numbers.numbers[lane] for lane in lanes]


@lru_cache(maxsize=256)
def _count(
    layout: frozenset[tuple[int, ...]], starts: tuple[int, ...], size: int
) -> tuple[int, int, bool, int]:
    """Most of a `_Cost`, for one warp. `layout` has each lane's offset, and then its factors."""
    groups: dict[tuple[int, ...], set[int]] = {}
    for lane in layout:
        groups.setdefault(lane[1:], set()).add(lane[0])
    counts = [[_sectors(group, each, size) for each in starts] for group in groups.values()]
    is_exact = len(counts) == 1 and min(counts[0]) == max(counts[0])
    best = starts[counts[0].index(min(counts[0]))]
    return sum(map(min, counts)), -(-size * len(layout) // SECTOR), is_exact, best


def _sectors(offsets: set[int], start: int, size: int) -> int:
    ends = (start, start + size - 1)
    return len({(offset + end) // SECTOR for offset in offsets for end in ends})


def _stride(address: Value, lanes: tuple[int, ...]) -> int | None:
    """The most usual distance between lanes next to each other, if they have one."""
    places = _in_lanes(address.varying, lanes)
    stride, count = Counter(b - a for a, b in pairwise(places)).most_common(1)[0]
    return stride if 2 * count >= len(lanes) and stride else None


def stride_named(strides: Terms) -> str:
    unknown = strides[0][0]
    return "a value that is not known" if unknown.arguments else quoted(unknown.name)


def _witness(cost: _Cost, stride: int | None, strides: Terms, size: int) -> str:
    each = f"in warp {cost.lanes[0] // WARP_SIZE}, each lane takes {counted(size, 'byte')}"
    if strides:
        return f"{each}, and lanes are a multiple of {stride_named(strides)} apart"
    if stride is None or abs(stride) <= size:
        return f"{each}, and the {len(cost.lanes)} lanes are scattered"
    return f"{each}, and neighbouring lanes are {abs(stride):,} bytes apart"
