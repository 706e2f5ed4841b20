"""The bytes that the threads of one access touch, and where two accesses meet."""

from __future__ import annotations

import operator
from functools import lru_cache
from math import gcd
from typing import TYPE_CHECKING, NamedTuple

from ptxkit.analysis.layout import size_of
from ptxkit.analysis.threads.events import MemoryEvent
from ptxkit.analysis.values import vectors
from ptxkit.analysis.values.conditions import sure
from ptxkit.analysis.values.value import Terms, Value, spread_of_terms
from ptxkit.analysis.values.vectors import Numbers, Spread, mapped, number_at, threads_in
from ptxkit.core_enums import Linkage

if TYPE_CHECKING:
    from ptxkit.analysis.threads.run import BlockRun

_WIDEST = 1 << 19  # bytes, which is more than any block's shared memory


class Pattern:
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
    pattern: Pattern

    def overlaps(self, other: Footprint) -> bool:
        shift = other.start - self.start
        if not -other.pattern.width < shift < self.pattern.width or self.terms != other.terms:
            return False
        low, high = (self, other) if shift >= 0 else (other, self)
        return bool(low.pattern.bytes >> abs(shift) & high.pattern.bytes)


class Meeting(NamedTuple):
    """A byte, counted from the start of the first footprint, and who touches it in each."""

    offset: int
    first: int
    second: int


def footprint(address: Value, threads: int, size: int) -> Footprint | None:
    """None if the threads' addresses differ by something unknown."""
    if spread_of_terms(address.terms) is not Spread.BLOCK:
        return None
    pattern = _pattern(address.varying, threads, size)
    return Footprint(address.terms, address.offset + pattern.first, pattern) if pattern else None


def meetings(a: Footprint, b: Footprint) -> tuple[Meeting, ...]:
    return _meetings(a.pattern, b.pattern, b.start - a.start) if a.overlaps(b) else ()


@lru_cache(maxsize=1024)
def _pattern(addresses: Numbers, threads: int, size: int) -> Pattern | None:
    starts: dict[int, int] = {}
    for thread in threads_in(threads):
        address = number_at(addresses, thread)
        starts[address] = starts.get(address, 0) | 1 << thread
    first = min(starts)
    if max(starts) + size - first > _WIDEST:
        return None
    return Pattern(first, {address - first: mask for address, mask in starts.items()}, size)


@lru_cache(maxsize=1024)
def _meetings(a: Pattern, b: Pattern, shift: int) -> tuple[Meeting, ...]:
    step = gcd(a.size, b.size, shift, *a.starts, *b.starts)
    first, second = _owners(a, step), _owners(b, step)
    return tuple(
        Meeting(offset, threads, second[offset - shift])
        for offset, threads in first.items()
        if offset - shift in second
    )


@lru_cache(maxsize=256)
def _owners(pattern: Pattern, step: int) -> dict[int, int]:
    owners: dict[int, int] = {}
    for start, threads in pattern.starts.items():
        for offset in range(start, start + pattern.size, step):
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
    size = size_of(variable)
    if not size or variable.linkage in (Linkage.EXTERN, Linkage.WEAK, Linkage.COMMON):
        return 0  # another module may give it another size
    first = run.placement.start_of(variable) - address.offset
    last = first + size - event.size
    low, high = vectors.bounds(address.varying)
    if first <= low and high <= last:
        return 0
    is_outside = vectors.plus(
        mapped(operator.lt, address.varying, first), mapped(operator.gt, address.varying, last)
    )
    threads = sure(event.condition) if threads is None else threads
    return vectors.mask_where(is_outside, run.everyone) & threads
