"""One order in which a block's shared accesses can happen, and what surely comes before what."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import NamedTuple

from ptxkit.analysis.threads.events import Gap, MemoryEvent, SyncEvent
from ptxkit.analysis.threads.footprints import Footprint
from ptxkit.analysis.values.lanes import by_warp
from ptxkit.analysis.values.scenarios import Scenario
from ptxkit.analysis.values.value import Value
from ptxkit.isa.gpus import WARP_SIZE

Eras = Mapping[int, int]
"""Masks of threads, each under a number that is never used again.

Threads share an era for as long as all that orders them is followed exactly. A barrier of the whole
block starts a new era for all. So does, for its own threads, a wait that could not be followed.
Only accesses of one era are ever compared, and a thread in no era is compared with none.
"""


class Touch(NamedTuple):
    """An access by some threads. `place` is None if its address is not known well enough."""

    time: int
    event: MemoryEvent
    threads: int
    address: Value
    place: Footprint | None
    eras: Eras
    phase: int | None = None  # that waits for this copy, of its mbarrier


class Mark(NamedTuple):
    """A commit, a wait, a fence or a gap, by the threads that may have got there."""

    time: int
    event: SyncEvent | Gap
    threads: int
    eras: Eras
    phase: int | None = None  # that an mbarrier is in when this wait ends, if that is known


class Link(NamedTuple):
    """`senders` pass what they have seen on to `receivers`, or into a `channel`, or out of it.

    A channel is a barrier or an mbarrier. What goes in during one phase comes out in any later one.
    """

    senders: int
    receivers: int
    channel: Hashable = None
    phase: int = 0


class Timeline:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.moments: list[Touch | Mark] = []
        self.has_roles = False  # some threads wait at barriers or mbarriers that others do not
        self._links: list[tuple[Link, ...]] = []
        self._link_times: list[int] = []  # how many moments came before each
        self._whole_warps: list[int] = []  # that each joins

    def link(self, *links: Link) -> None:
        """Links among disjoint sets of threads, all at the present time."""
        self._links.append(links)
        self._link_times.append(len(self.moments))
        self._whole_warps.append(_whole_warps(links))

    def links_between(self, start: int, end: int) -> range:
        times = self._link_times
        return range(bisect_left(times, start + 1), bisect_left(times, end + 1))

    def warps_meet(self, threads: int, links: range) -> bool:
        """Whether, for each warp of some threads, one of these links joins all its lanes."""
        for at in links:
            threads &= ~self._whole_warps[at]
            if not threads:
                break
        return not threads

    def informed(self, threads: int, links: range) -> int:
        """The threads that come after some threads, by way of these links."""
        entered: dict[Hashable, int] = {}
        for at in links:
            for senders, receivers, channel, phase in self._links[at]:
                if channel is None:
                    threads |= receivers if threads & senders else 0
                elif threads & senders:
                    entered.setdefault(channel, phase)
                elif entered.get(channel, phase) < phase:
                    threads |= receivers
        return threads

    def alike(self, thread: int, links: range) -> int:
        """Threads that `informed` treats as it does this one: those of the first link it is in."""
        own = 1 << thread
        earlier = 0
        for at in links:
            for senders, receivers, channel, _ in self._links[at]:
                if senders & own:
                    return (senders & ~earlier) if channel is None and senders == receivers else own
                earlier |= senders
        return own


@lru_cache(maxsize=256)
def _whole_warps(links: tuple[Link, ...]) -> int:
    joined = (warp for each in links for warp in by_warp(each.senders & each.receivers))
    return sum(warp for warp in joined if warp.bit_count() == WARP_SIZE)


def era_mates(earlier: Eras, thread: int, later: Eras) -> int:
    """The threads that are, later, in the era that a thread was in earlier."""
    for era, threads in earlier.items():
        if threads >> thread & 1:
            return later.get(era, 0)
    return 0
