"""`bank-conflict`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from ptxkit.analysis import Analyses
from ptxkit.analysis.threads.events import MemoryEvent
from ptxkit.analysis.threads.footprints import offsets_in_variable
from ptxkit.analysis.threads.run import BlockRun
from ptxkit.analysis.values.lanes import Numbers, Spread, bounds, by_warp, mapped, number_at, plus
from ptxkit.analysis.values.scenarios import Scenario
from ptxkit.analysis.values.value import Value, spread_of_terms, zeros_of_terms
from ptxkit.diagnostics import quoted
from ptxkit.isa.gpus import WARP_SIZE
from ptxkit.lints import PERFORMANCE, Finding, Results, lint
from ptxkit.lints.warp_accesses import Verdict, judge_accesses, lanes_by_warp, possible_remainders
from ptxkit.lints.witnesses import dependence, variable_named

BANKS = 32
WORD = 4
ROW = BANKS * WORD
_SHORTEST_ROW = 32


class Conflict(NamedTuple):
    ways: int
    bank: int
    threads: tuple[int, ...]  # one for each word that the bank is asked for


@lint("bank-conflict", group=PERFORMANCE)
def bank_conflict(kernel: Analyses) -> Results:
    """A warp needs several words from one bank of shared memory, and gets them one at a time.

    There are 32 banks, and each holds every 32nd word of 4 bytes. Lanes that touch the same word
    do not conflict. Accesses of 8 bytes go by half warps, and those of 16 bytes by quarters. Pad
    each row of the array, swizzle its index, or let neighbouring lanes touch neighbouring words.

    Wrong:
        .shared .align 4 .f32 tile[128][32];
        mov.u32 %r0, %tid.x;
        mov.u32 %r1, tile;
        mad.lo.u32 %r2, %r0, 128, %r1;
        st.shared.f32 [%r2], 0f00000000;
    Right:
        .shared .align 4 .f32 tile[128][33];
        mov.u32 %r0, %tid.x;
        mov.u32 %r1, tile;
        mad.lo.u32 %r2, %r0, 132, %r1;
        st.shared.f32 [%r2], 0f00000000;
    """
    return judge_accesses(kernel, "shared", _judge)


def _judge(run: BlockRun, event: MemoryEvent, scenario: Scenario, threads: int) -> Verdict:
    address, size = scenario.settle(event.address), event.size or 1
    conflict = worst_conflict(address, threads, size)
    if not isinstance(conflict, Conflict):
        return conflict
    if conflict.ways == 1:
        return None
    offsets = offsets_in_variable(run, address).known
    variable = event.variable and variable_named(event.variable)
    of = f" of {quoted(variable)}" if variable else ""
    verb = "update" if event.access.reads and event.access.writes else "load"
    verb = verb if event.access.reads else "store"
    message = f"this {verb}{of} has a bank conflict of {conflict.ways} ways"
    notes = [_witness(conflict, offsets, is_exact=not address.terms)]
    details: dict[str, object] = {"ways": conflict.ways}
    if padding := mending_padding(run, event, address, threads, conflict):
        row, added = padding
        notes.append(f"rows of {row + added} bytes in place of {row} would have no conflict here")
        details |= {"row": row, "padding": added}
    else:
        notes.append("swizzle the index, or let neighbouring lanes touch neighbouring words")
    return Finding(event.inst, message, notes, details={**details, "variable": variable})


def worst_conflict(address: Value, threads: int, size: int) -> Conflict | str | None:
    """That of the slowest warp, or why it is not known. None if the access is misaligned."""
    if spread_of_terms(address.terms) > Spread.WARP:
        return f"its address depends on {dependence(address.sources)}"
    if address.offset % min(size, WORD):
        return None  # it does not run at all
    # Moving all lanes by whole words turns the banks round, and changes nothing else.
    starts = possible_remainders(address.offset, zeros_of_terms(address.terms), WORD, size)
    return min(_worst(plus(address.varying, each), threads, size) for each in starts)


@lru_cache(maxsize=1024)
def _worst(addresses: Numbers, threads: int, size: int) -> Conflict:
    worst = Conflict(1, 0, ())
    if isinstance(addresses, int):
        return worst
    together = min(WARP_SIZE, ROW // size)
    for warp in lanes_by_warp(threads):
        for _, lanes in groupby(warp, lambda thread: thread // together):
            # A wide access is aligned, so its later words conflict just as its first does.
            words = {addresses.numbers[each] // WORD: each for each in reversed([*lanes])}
            banks = [word % BANKS for word in words]
            if len(banks) - len(set(banks)) < worst.ways:
                continue
            bank, ways = Counter(banks).most_common(1)[0]
            if ways > worst.ways:
                rivals = sorted(each for word, each in words.items() if word % BANKS == bank)
                worst = Conflict(ways, bank, tuple(rivals))
    return worst


def _witness(conflict: Conflict, offsets: Numbers, *, is_exact: bool) -> str:
    lanes = [thread % WARP_SIZE for thread in conflict.threads]
    places = [number_at(offsets, thread) for thread in conflict.threads]
    gaps = {abs(b - a) for a, b in pairwise(places)}
    apart = f"are {gaps.pop()} bytes apart," if len(gaps) == 1 else "touch different words,"
    bank = f"bank {places[0] // WORD % BANKS}" if is_exact else "one bank"
    warp = conflict.threads[0] // WARP_SIZE
    return (
        f"lanes {_listed(lanes)} of warp {warp} {apart} {'all' if lanes[2:] else 'both'} in {bank}"
    )


def _listed(lanes: Sequence[int]) -> str:
    if len(lanes) > 2 and lanes[-1] - lanes[0] == len(lanes) - 1:
        return f"{lanes[0]} to {lanes[-1]}"
    if len(lanes) > 4:
        return f"{lanes[0]}, {lanes[1]}, ... {lanes[-1]}"
    return f"{', '.join(map(str, lanes[:-1]))} and {lanes[-1]}"


def mending_padding(
    run: BlockRun, event: MemoryEvent, address: Value, threads: int, conflict: Conflict
) -> tuple[int, int] | None:
    """The length of a row, and the bytes to add to it. A step between lanes may be a row."""
    warp = next(lanes for lanes in lanes_by_warp(threads) if conflict.threads[0] in lanes)
    places = [number_at(address.varying, thread) for thread in warp]
    step = max(run.widest_accesses[event.variable], WORD)  # rows stay aligned for the others
    return _padding_for(address.varying, threads, event.size or 1, step, _steps(places))


def _steps(places: list[int]) -> tuple[int, ...]:
    """From the start of one run of neighbours to that of the next, or from lane to lane."""
    first = places[0]
    steps = sorted({abs(each - first) for each in places if abs(each - first) >= _SHORTEST_ROW})
    return tuple(dict.fromkeys([*steps[:1], *(each for each in steps if each >= ROW)]))[:3]


@lru_cache(maxsize=256)
def _padding_for(
    offsets: Numbers, threads: int, size: int, step: int, rows: tuple[int, ...]
) -> tuple[int, int] | None:
    offsets = plus(offsets, -bounds(offsets)[0])
    for row in (*rows, ROW):
        for added in (step, 2 * step, 4 * step, 8 * step) if row % step == 0 else ():
            padded = mapped(padded_offset, offsets, row, added)
            # Most candidates fail in the first warp already.
            if all(_worst(padded, each, size).ways == 1 for each in (by_warp(threads)[0], threads)):
                return row, added
    return None


def padded_offset(offset: int, row: int, added: int) -> int:
    return offset + offset // row * added
