"""Finds the barriers and warp instructions that some threads reach and others go past.

To go past is to leave it out, and then to do something together with a thread that ran it. A
thread that just leaves the kernel, or that meets the barrier somewhere else, does not go past.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ptxkit.analysis.threads.events import Event, Gap, MemoryEvent, SyncEvent, Unseen
from ptxkit.analysis.threads.run import BlockRun
from ptxkit.analysis.values.lanes import (
    WHOLE_WARP,
    Numbers,
    by_warp,
    first_thread,
    number_at,
    threads_in,
    warp_of,
)
from ptxkit.analysis.values.scenarios import Scenario
from ptxkit.isa.gpus import WARP_SIZE
from ptxkit.isa.meaning import SyncKind

_MOST_UNMATCHED = 64


class Divergence(NamedTuple):
    """`present` ran `event` and `absent` did not, and yet both sets go on to `rejoined`."""

    event: SyncEvent
    present: int
    absent: int
    rejoined: Event


def is_block_wide(event: SyncEvent, everyone: int) -> bool:
    if event.sync.kind is not SyncKind.BLOCK_BARRIER:
        return False
    return event.count is None or (event.count.constant or 0) >= everyone.bit_length()


def divergences(run: BlockRun, scenario: Scenario) -> Iterator[Divergence]:
    """The search ends at the first of a whole block, after which nothing is defined."""
    barriers, warps = _BlockBarriers(), _WarpInstructions(run.everyone)
    for event in run.meeting_points:
        if isinstance(event, MemoryEvent) and not (barriers.unmatched or warps.unmatched):
            continue
        threads, possibly = scenario.threads(event.condition)
        if not possibly:
            continue
        if isinstance(event, Gap):
            if event.unseen is not Unseen.HANDSHAKE and possibly != run.everyone:
                barriers.lose_count(is_certain=event.unseen is Unseen.CALL)
            continue
        if found := barriers.gone_past(event, threads):
            yield found
            return
        if warps.unmatched:
            yield from warps.gone_past(event, threads)
        if isinstance(event, SyncEvent):
            if is_block_wide(event, run.everyone):
                barriers.meet(event, threads, possibly, run.everyone)
            if event.sync.aligned or event.sync.mask_operand:
                warps.meet(event, threads, possibly, scenario)


class _BlockBarriers:
    """Each thread's n-th barrier matches the n-th of every other, wherever it stands."""

    def __init__(self) -> None:
        self.unmatched: list[tuple[SyncEvent, int]] = []  # with the threads that have come so far
        self._is_lost = False

    def lose_count(self, *, is_certain: bool) -> None:
        if is_certain or self.unmatched:
            self._is_lost, self.unmatched = True, []

    def meet(self, event: SyncEvent, threads: int, possibly: int, everyone: int) -> None:
        if threads == everyone:
            self._is_lost = False
        elif threads != possibly or self._is_lost:
            self.lose_count(is_certain=True)
        else:
            for at, (earlier, arrived) in enumerate(self.unmatched):
                self.unmatched[at], threads = (earlier, arrived | threads), threads & arrived
            self.unmatched.append((event, threads))
            self.unmatched = [each for each in self.unmatched if each[1] not in (0, everyone)]
            if len(self.unmatched) > _MOST_UNMATCHED:  # after an early exit, none is ever matched
                self.lose_count(is_certain=True)

    def gone_past(self, event: Event, threads: int) -> Divergence | None:
        for barrier, arrived in self.unmatched:
            if threads & arrived and threads & ~arrived:
                return Divergence(barrier, arrived, threads & ~arrived, event)
        return None


class _WarpInstructions:
    def __init__(self, everyone: int) -> None:
        self.everyone = everyone
        self.unmatched: dict[tuple[int, int], SyncEvent] = {}  # by who was present and absent

    def meet(self, event: SyncEvent, threads: int, possibly: int, scenario: Scenario) -> None:
        masks: Numbers | None = WHOLE_WARP
        if event.sync.mask_operand and event.subject:
            masks = scenario.evaluate(event.subject)
        if masks is None or possibly == self.everyone:
            return
        absent = _named(masks, threads) & self.everyone & ~possibly
        if not absent:
            return
        present = sum(warp for warp in by_warp(threads) if warp_of(first_thread(warp)) & absent)
        # Lanes may meet at two copies of an instruction with a mask, but not of an aligned one.
        partners = [
            key
            for key, other in self.unmatched.items()
            if key[1] & threads and not (event.sync.aligned or other.sync.aligned)
        ]
        for key in partners:
            del self.unmatched[key]
        if not partners:
            self.unmatched.setdefault((present, absent), event)

    def gone_past(self, event: Event, threads: int) -> Iterator[Divergence]:
        for (present, absent), skipped in list(self.unmatched.items()):
            warps = by_warp(threads) if threads & absent else ()
            if warp := next((each for each in warps if each & present and each & absent), 0):
                del self.unmatched[present, absent]
                yield Divergence(
                    skipped, present & warp_of(first_thread(warp)), warp & absent, event
                )


@lru_cache(maxsize=256)
def _named(masks: Numbers, threads: int) -> int:
    """The threads that some threads' masks of lanes name."""
    named = 0
    for thread in threads_in(threads):
        named |= (number_at(masks, thread) & WHOLE_WARP) << thread - thread % WARP_SIZE
    return named
