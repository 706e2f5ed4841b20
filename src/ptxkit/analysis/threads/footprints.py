"""The bytes that the threads of one access touch, and where two accesses meet."""

from __future__ import annotations

import operator
from functools import lru_cache, reduce
from math import gcd
from typing import TYPE_CHECKING, NamedTuple

from ptxkit.analysis.threads.events import MemoryEvent
from ptxkit.analysis.values import lanes
from ptxkit.analysis.values.decisions import sure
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


class Footprint(NamedTuple):
    """Two footprints can be compared only if their addresses have the same unknown `terms`."""

    terms: Terms
    start: int
    spacing: Spacing

    def overlaps(self, other: Footprint) -> bool:
        shift = other.start - self.start
        if not -other.spacing.width < shift < self.spacing.width or self.terms != other.terms:
            return False
        low, high = (self, other) if shift >= 0 else (other, self)
        return bool(low.spacing.bytes >> abs(shift) & high.spacing.bytes)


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


def outside_its_variable(run: BlockRun, event: MemoryEvent, threads: int | None = None) -> int:
    """Those of some threads that leave the variable; by default, of those that surely get here."""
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
    threads = sure(event.condition) if threads is None else threads
    return lanes.mask_where(is_outside, run.everyone) & threads
