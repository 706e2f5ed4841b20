"""The bytes that the threads of one access touch, and where two accesses meet."""

from __future__ import annotations

import operator
from functools import cached_property, lru_cache, reduce
from math import gcd
from typing import TYPE_CHECKING, NamedTuple

from ptxkit.analysis.threads.events import MemoryEvent
from ptxkit.analysis.values import lanes
from ptxkit.analysis.values.lanes import (
    Numbers,
    Spread,
    by_warp,
    first_thread,
    mapped,
    number_at,
    threads_in,
    warp_of,
)
from ptxkit.analysis.values.value import Terms, Value, spread_of_terms

if TYPE_CHECKING:
    from ptxkit.analysis.threads.run import BlockRun

_WIDEST = 1 << 19  # bytes, which is more than any block's shared memory


class Spacing:
    """Where threads touch memory, counted from the first byte that any does."""

    def __init__(self, first: int, starts: dict[int, int], size: int) -> None:
        self.first = first
        self.starts = starts  # the mask of the threads that start at each byte
        self.size = size
        self.width = max(starts) + size
        marks = bytearray(b"0" * self.width)
        for start in starts:
            marks[start : start + size] = b"1" * size
        self.bytes = int(marks[::-1], 2)

    @cached_property
    def warp_spans(self) -> dict[int, tuple[int, int]]:
        """For the mask of each warp, the first byte that it touches and the one past its last."""
        spans: dict[int, tuple[int, int]] = {}
        for start, threads in sorted(self.starts.items()):
            while threads:
                warp = warp_of(first_thread(threads))
                spans[warp] = spans[warp][0] if warp in spans else start, start + self.size
                threads &= ~warp
        return spans


class Footprint(NamedTuple):
    """Two footprints can be compared only if their addresses have the same unknown `terms`."""

    terms: Terms
    start: int
    spacing: Spacing

    def overlaps(self, other: Footprint) -> bool:
        (terms, start, spacing), (other_terms, other_start, other_spacing) = self, other
        shift = other_start - start
        if not -other_spacing.width < shift < spacing.width or terms != other_terms:
            return False
        if shift >= 0:
            return spacing.bytes >> shift & other_spacing.bytes != 0
        return other_spacing.bytes >> -shift & spacing.bytes != 0


class Meeting(NamedTuple):
    """A byte, counted from the start of the first footprint, and who touches it in each."""

    offset: int
    first: int
    second: int


class Rivalry(NamedTuple):
    """The meetings of one warp's threads, which are `first`, and all whom they meet."""

    first: int
    second: int
    meetings: list[Meeting]


def footprint(address: Value, threads: int, size: int) -> Footprint | None:
    """None if the threads' addresses differ by something unknown."""
    if spread_of_terms(address.terms) is not Spread.BLOCK:
        return None
    spacing = _spacing(address.varying, threads, size)
    return Footprint(address.terms, address.offset + spacing.first, spacing) if spacing else None


def meetings(a: Footprint, b: Footprint) -> tuple[Meeting, ...]:
    return _meetings(a.spacing, b.spacing, b.start - a.start) if a.overlaps(b) else ()


def rivalries(a: Footprint, b: Footprint) -> tuple[Rivalry, ...]:
    """The meetings of different threads, by the warp of those in the first footprint."""
    return _rivalries(a.spacing, b.spacing, b.start - a.start) if a.overlaps(b) else ()


def keeps_warps_apart(a: Footprint, b: Footprint) -> bool:
    """Whether each warp has a stretch of memory to itself. That is quick to see, and usual."""
    least, most = _shifts_that_keep_warps_apart(a.spacing, b.spacing)
    return least <= b.start - a.start <= most


@lru_cache(maxsize=256)
def _shifts_that_keep_warps_apart(a: Spacing, b: Spacing) -> tuple[int, int]:
    """How far `b` can start after `a`, at least and at most, with the warps in rising order."""
    least, most = -_WIDEST, _WIDEST
    for warp, (start, end) in a.warp_spans.items():
        for other, (other_start, other_end) in b.warp_spans.items():
            if warp < other:
                least = max(least, end - other_start)
            elif warp > other:
                most = min(most, start - other_end)
    return least, most


@lru_cache(maxsize=1024)
def _rivalries(a: Spacing, b: Spacing, shift: int) -> tuple[Rivalry, ...]:
    warps: dict[int, list[Meeting]] = {}
    for each in _meetings(a, b, shift):
        if each.first != each.second or each.first.bit_count() > 1:
            for part in by_warp(each.first):
                warps.setdefault(warp_of(first_thread(part)), []).append(each)
    return tuple(
        Rivalry(
            reduce(operator.or_, [each.first for each in found]) & warp,
            reduce(operator.or_, [each.second for each in found]),
            found,
        )
        for warp, found in warps.items()
    )


@lru_cache(maxsize=1024)
def _spacing(addresses: Numbers, threads: int, size: int) -> Spacing | None:
    starts: dict[int, int] = {}
    for thread in threads_in(threads):
        address = number_at(addresses, thread)
        starts[address] = starts.get(address, 0) | 1 << thread
    first = min(starts)
    if max(starts) + size - first > _WIDEST:
        return None
    return Spacing(first, {address - first: mask for address, mask in starts.items()}, size)


@lru_cache(maxsize=1024)
def _meetings(a: Spacing, b: Spacing, shift: int) -> tuple[Meeting, ...]:
    step = gcd(a.size, b.size, shift, *a.starts, *b.starts)
    first, second = _owners(a, step), _owners(b, step)
    return tuple(
        Meeting(offset, threads, second[offset - shift])
        for offset, threads in first.items()
        if offset - shift in second
    )


@lru_cache(maxsize=256)
def _owners(spacing: Spacing, step: int) -> dict[int, int]:
    owners: dict[int, int] = {}
    for start, threads in spacing.starts.items():
        for offset in range(start, start + spacing.size, step):
            owners[offset] = owners.get(offset, 0) | threads
    return owners


def offsets_in_variable(run: BlockRun, address: Value) -> Value:
    """An address as counted from the start of its variable, if it has one."""
    variable = address.origin and address.origin.variable
    start = run.placement.start_of(variable) if variable else 0
    return address._replace(offset=address.offset - start)


def outside_its_variable(run: BlockRun, event: MemoryEvent) -> int:
    """The threads that would leave the variable, if they got here."""
    variable, address = event.variable, event.address
    if variable is None or address.terms or not event.size or event.access.limit_operand:
        return 0
    if not (size := run.placement.size_of(variable)):
        return 0
    first = run.placement.start_of(variable) - address.offset
    last = first + size - event.size
    low, high = lanes.bounds(address.varying)
    if first <= low and high <= last:
        return 0
    is_outside = lanes.plus(
        mapped(operator.lt, address.varying, first), mapped(operator.gt, address.varying, last)
    )
    return lanes.mask_where(is_outside, run.everyone)
