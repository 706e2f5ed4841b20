"""Lays a run's events out in a timeline, for one scenario.

Threads go through the events in order, but one that waits at a barrier or an mbarrier is set aside
until the others let it go on. So producers and consumers take turns as they would on a GPU.

An mbarrier also waits for the bytes of its copies, which are not counted here. So its phase ends as
late as it can: when it has all its arrivals, and no thread can go on without it.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count

from ptxkit.analysis.threads.divergence import divergences, is_block_wide
from ptxkit.analysis.threads.events import Event, Gap, MemoryEvent, SyncEvent, Unseen
from ptxkit.analysis.threads.footprints import footprint, offsets_in_variable
from ptxkit.analysis.threads.run import SMALL, BlockRun
from ptxkit.analysis.threads.timeline import Link, Mark, Timeline, Touch
from ptxkit.analysis.values.decisions import Condition, decisions_in
from ptxkit.analysis.values.lanes import Numbers, Spread, by_warp, threads_in
from ptxkit.analysis.values.scenarios import Scenario
from ptxkit.analysis.values.value import DATA, GRID, INPUT, Value
from ptxkit.isa.gpus import WARP_SIZE
from ptxkit.isa.meaning import Queue, SyncKind

_LEAST_FRAGMENT = 4  # bytes


def timelines(run: BlockRun) -> Iterator[Timeline]:
    """One for each scenario that takes threads another way. None, if shared memory is not used."""
    events = list(filter(_matters, run.events))
    if not any(isinstance(each, MemoryEvent) for each in events):
        return
    conditions = dict.fromkeys(each.condition for each in events)
    barriers = {
        e.condition for e in events if isinstance(e, SyncEvent) and is_block_wide(e, run.everyone)
    }
    sized = {e for e in events if isinstance(e, MemoryEvent) and is_sized_by_input(run, e)}
    seen = set()
    for scenario in run.scenarios:
        threads = {each: scenario.threads(each) for each in conditions}
        untried = set() if scenario.size == SMALL else sized
        if (paths := (bool(untried), *threads.values())) not in seen:
            seen.add(paths)
            is_even = all(threads[each][0] == run.everyone for each in barriers if threads[each][1])
            defined = events if is_even else _until_a_barrier_breaks(run, scenario, events)
            taken = [each for each in defined if threads[each.condition][1]]
            yield _Scheduler(run, scenario, taken, untried).timeline


def _until_a_barrier_breaks(run: BlockRun, scenario: Scenario, events: list[Event]) -> list[Event]:
    broken = [e.event for e in divergences(run, scenario) if is_block_wide(e.event, run.everyone)]
    return events[: min(map(events.index, broken), default=len(events))]


def _matters(event: Event) -> bool:
    if not isinstance(event, MemoryEvent):
        return True
    return event.space == "shared" and not event.address.is_lost


def is_sized_by_input(run: BlockRun, event: MemoryEvent) -> bool:
    """Whether an input says how far an access goes, as `n` does in `if (tid < n) tile[tid] = 0`.

    The author knows how large it can be, and we do not. So only a small one is tried.
    """
    return event.inst in run.walking or _bounds_threads(event.condition)


@lru_cache(maxsize=256)
def _bounds_threads(condition: Condition) -> bool:
    tests = (each.test for each in decisions_in(condition))
    return any(e.spread > Spread.BLOCK and e.sources & (INPUT | GRID) == INPUT for e in tests)


def _first_bin(run: BlockRun, address: Value) -> Value:
    """Data may well count into a variable's first bin. Of `bins[key - 65]`, nothing is known."""
    first = run.zeroed.settle(address, everything=True)
    return address if offsets_in_variable(run, first).offset else first


@dataclass
class _Channel:
    """A named barrier or an mbarrier."""

    expected: int | None = None  # arrivals that end a phase
    phase: int = 0
    arrivals: int = 0
    arrived: int = 0  # the threads, in this phase
    eras: set[int | None] = field(default_factory=set)  # of all that have arrived
    waiting: list[tuple[int, SyncEvent, int]] = field(default_factory=list)  # position and threads

    @property
    def is_full(self) -> bool:
        return self.expected is not None and self.arrivals >= self.expected


class _Scheduler:
    """The accesses in `untried` happen, but are given no place."""

    def __init__(
        self, run: BlockRun, scenario: Scenario, events: list[Event], untried: set[MemoryEvent]
    ) -> None:
        self.run, self.scenario, self._untried = run, scenario, untried
        self.timeline = Timeline(scenario)
        self._numbers = count(1)
        self._eras = {0: run.everyone}
        self._ready = {0: run.everyone}  # threads, by the position of their next event
        self._channels: dict[Hashable, _Channel] = {}
        self._full: dict[Hashable, _Channel] = {}  # mbarriers, in the order that they filled
        self._has_lost_count = False  # of phases and arrivals
        self._finished = 0
        while self._ready or self._release_the_stuck():
            start = min(self._ready)
            threads = self._ready.pop(start)
            for position in range(start, len(events)):
                threads &= ~self._take(position, events[position], threads)
                if self._ready or not threads:  # it may be the turn of others
                    self._go_on(position, threads)
                    break
            else:
                self._finished |= threads

    def _go_on(self, position: int, threads: int) -> None:
        if threads:
            self._ready[position + 1] = self._ready.get(position + 1, 0) | threads

    def _take(self, position: int, event: Event, threads: int) -> int:
        """Has some threads come to an event, and gives those that are set aside."""
        surely, possibly = self.scenario.threads(event.condition)
        surely, possibly = surely & threads, possibly & threads
        if isinstance(event, MemoryEvent):
            if surely:
                self._touch(event, surely)
        elif possibly and isinstance(event, Gap):
            self._mark(event, possibly)
            self._has_lost_count |= event.unseen is not Unseen.HANDSHAKE
            self._start_era(possibly, is_apart=event.unseen is Unseen.HANDSHAKE)
        elif possibly and isinstance(event, SyncEvent):
            return self._synchronize(position, event, possibly, is_certain=surely == possibly)
        return 0

    def _touch(self, event: MemoryEvent, threads: int) -> None:
        run, address = self.run, self.scenario.settle(event.address)
        if event.access.atomic and address.sources & DATA:
            address = _first_bin(run, address)
        if event.access.is_descriptor and not address.terms:
            for start, group in _holders(address.known, threads).items():
                self._touch_at(event, group, run.placement.described_by(start) or Value(-1))
        else:
            self._touch_at(event, threads, address)

    def _touch_at(self, event: MemoryEvent, threads: int, address: Value) -> None:
        is_placed = event not in self._untried and not self.run.overruns.get(event, 0) & threads
        # The hardware deals a fragment out among the lanes, but some lane reads its start.
        size = event.size or (_LEAST_FRAGMENT if not event.access.writes else 0)
        place = footprint(address, threads, size) if size and is_placed else None
        channel = event.signals and self._channels.get(self._number_in(event.signals, threads))
        phase = channel.phase if channel and not self._has_lost_count else None
        moments = self.timeline.moments
        moments.append(Touch(len(moments), event, threads, address, place, self._eras, phase))

    def _mark(self, event: SyncEvent | Gap, threads: int, phase: int | None = None) -> None:
        moments = self.timeline.moments
        moments.append(Mark(len(moments), event, threads, self._eras, phase))

    def _synchronize(self, position: int, event: SyncEvent, threads: int, is_certain: bool) -> int:
        sync = event.sync
        if sync.queue or sync.kind is SyncKind.PROXY_FENCE:
            self._mark(event, threads)
        if sync.kind in (SyncKind.BLOCK_BARRIER, SyncKind.BLOCK_ARRIVE):
            return self._barrier(position, event, threads, is_certain)
        if sync.kind in (SyncKind.MBARRIER_INIT, SyncKind.MBARRIER_ARRIVE):
            self._signal_mbarrier(event, threads, is_certain)
        elif sync.kind is SyncKind.MBARRIER_WAIT:
            return self._wait_at_mbarrier(position, event, threads, is_certain)
        elif sync.kind is SyncKind.CLUSTER_WAIT:
            self._start_era(threads)
        elif sync.mask_operand or sync.aligned:
            # Only `bar.warp.sync` promises to order memory, but code relies on the others too.
            masks = self.scenario.evaluate(event.subject) if event.subject else None
            self._meet(_groups(-1 if masks is None else masks, threads))
        return 0

    def _barrier(self, position: int, event: SyncEvent, threads: int, is_certain: bool) -> int:
        waits = event.sync.kind is SyncKind.BLOCK_BARRIER
        is_whole = is_block_wide(event, self.run.everyone)
        if is_whole and threads | self._finished == self.run.everyone:
            self._eras = {next(self._numbers): self.run.everyone}
            return 0
        numbers = self._numbers_in(event.subject, threads)
        expected = self._number_in(event.count, threads)
        if not (is_certain and numbers and (is_whole or expected)):
            self._has_lost_count = True
        held = 0
        for number, group in numbers.items() or [(0, threads)]:
            arrivals = WARP_SIZE * len(by_warp(group))
            if waits and is_certain and numbers and arrivals == expected:
                self._meet((group,))
            elif self._has_lost_count:
                self._start_era(group if waits else 0)
            else:
                channel = self._channels.setdefault(number, _Channel())
                channel.expected = expected
                channel.waiting += [(position, event, group)] * waits
                held |= group * waits
                self._arrive(number, channel, group, arrivals)
                if channel.is_full:
                    self._end_phase(number, channel)
        return held

    def _signal_mbarrier(self, event: SyncEvent, threads: int, is_certain: bool) -> None:
        addresses = self._numbers_in(event.subject, threads, is_address=True)
        each = self._number_in(event.count, threads) if event.count else 1
        if not (is_certain and addresses and each):
            self._has_lost_count = True
            return
        for address, group in addresses.items():
            if event.sync.kind is SyncKind.MBARRIER_INIT:
                self._abandon(address)
                self._channels[address] = _Channel(each)
            elif event.sync.queue is Queue.CP_ASYNC:  # whether it counts depends on a modifier
                self._abandon(address)
            elif channel := self._channels.get(address):
                if channel.is_full:
                    self._end_phase(address, channel)
                self._arrive(address, channel, group, each * group.bit_count())
                if channel.is_full:
                    self._full[address] = channel

    def _wait_at_mbarrier(
        self, position: int, event: SyncEvent, threads: int, is_certain: bool
    ) -> int:
        addresses = self._numbers_in(event.subject, threads, is_address=True)
        parity = self._number_in(event.count, threads)
        is_known = is_certain and not self._has_lost_count and not (event.count and parity is None)
        held = 0
        for address, group in addresses.items() or [(0, threads)]:
            channel = self._channels.get(address) if addresses and is_known else None
            if channel is None:
                self._mark(event, group)
                self._start_era(group)
                continue
            # With no parity, it waits for the phase in which it has arrived.
            is_open = group & channel.arrived if parity is None else channel.phase % 2 == parity % 2
            if is_open:
                channel.waiting.append((position, event, group))
                held |= group
            else:
                self._receive(address, channel, event, group)
        return held

    def _arrive(self, key: Hashable, channel: _Channel, threads: int, arrivals: int) -> None:
        self.timeline.link(Link(threads, 0, key, channel.phase))
        channel.eras |= self._eras_of(threads)
        channel.arrived |= threads
        channel.arrivals += arrivals
        self._has_lost_count |= channel.arrivals > (channel.expected or channel.arrivals)

    def _end_phase(self, key: Hashable, channel: _Channel) -> None:
        self._full.pop(key, None)
        channel.phase, channel.arrivals, channel.arrived = channel.phase + 1, 0, 0
        for position, event, threads in channel.waiting:
            self._receive(key, channel, event, threads)
            self._go_on(position, threads)
        channel.waiting = []

    def _receive(self, key: Hashable, channel: _Channel, event: SyncEvent, threads: int) -> None:
        self._mark(event, threads, channel.phase)
        self.timeline.has_roles |= threads != self.run.everyone
        self.timeline.link(Link(0, threads, key, channel.phase))
        if len(channel.eras | self._eras_of(threads)) > 1:
            self._start_era(threads)

    def _release_the_stuck(self) -> bool:
        """With nobody left to run, a phase or a barrier of the block ends, or count was lost."""
        for key, channel in self._full.items():
            if channel.waiting:
                self._end_phase(key, channel)
                return True
        stuck = {key: channel for key, channel in self._channels.items() if channel.waiting}
        is_whole = [each.expected for each in stuck.values()] == [None]
        self._has_lost_count |= bool(stuck) and not is_whole
        for key in stuck:
            self._abandon(key)
        if is_whole:
            self._eras = {next(self._numbers): self.run.everyone}
        return bool(stuck)

    def _abandon(self, key: Hashable) -> None:
        self._full.pop(key, None)
        for position, event, threads in self._channels.pop(key, _Channel()).waiting:
            self._mark(event, threads)
            self._start_era(threads)
            self._go_on(position, threads)

    def _meet(self, groups: tuple[int, ...]) -> None:
        self.timeline.link(*_links_within(groups))
        for group in groups if [*self._eras.values()] != [self.run.everyone] else ():
            if len(self._eras_of(group)) > 1:
                self._start_era(group)

    def _start_era(self, threads: int, *, is_apart: bool = False) -> None:
        """A thread that is set apart, as it may hold a lock, stays so until the block meets."""
        threads &= sum(self._eras.values())
        left = {era: rest for era, mask in self._eras.items() if (rest := mask & ~threads)}
        self._eras = left if is_apart or not threads else {**left, next(self._numbers): threads}

    def _eras_of(self, threads: int) -> set[int | None]:
        found: set[int | None] = {era for era, mask in self._eras.items() if mask & threads}
        return found | {None} if threads & ~sum(self._eras.values()) else found

    def _number_in(self, value: Value | None, threads: int) -> int | None:
        """That of all these threads, if they agree."""
        numbers = self._numbers_in(value, threads)
        return next(iter(numbers)) if len(numbers) == 1 else None

    def _numbers_in(
        self, value: Value | None, threads: int, *, is_address: bool = False
    ) -> dict[int, int]:
        """The threads that hold each number; nothing if that is not known."""
        value = value and self.scenario.settle(value)
        if value is None or value.terms or (is_address and not value.origin):
            return {}
        return _holders(value.known, threads)


def _holders(numbers: Numbers, threads: int) -> dict[int, int]:
    if isinstance(numbers, int):
        return {numbers: threads}
    holders: dict[int, int] = {}
    for thread in threads_in(threads):
        holders[numbers.numbers[thread]] = holders.get(numbers.numbers[thread], 0) | 1 << thread
    return holders


@lru_cache(maxsize=256)
def _groups(masks: Numbers, threads: int) -> tuple[int, ...]:
    """The lanes of each warp that give the same mask."""
    return tuple(warp for group in _holders(masks, threads).values() for warp in by_warp(group))


@lru_cache(maxsize=256)
def _links_within(groups: tuple[int, ...]) -> tuple[Link, ...]:
    return tuple(Link(group, group) for group in groups)
