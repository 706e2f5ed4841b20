"""`shared-race`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from ptxkit.analysis import Analyses
from ptxkit.analysis.cache import block_runs
from ptxkit.analysis.threads.copies import Copies
from ptxkit.analysis.threads.footprints import footprint, keeps_warps_apart, rivalries
from ptxkit.analysis.threads.run import BlockRun
from ptxkit.analysis.threads.schedule import is_sized_by_input
from ptxkit.analysis.threads.timeline import Mark, Timeline, Touch, era_mates
from ptxkit.analysis.values.lanes import first_thread, number_at, threads_in, warp_of
from ptxkit.analysis.values.value import DATA, Value
from ptxkit.isa.gpus import WARP_SIZE
from ptxkit.isa.meaning import Queue
from ptxkit.isa.targets import Arch
from ptxkit.lints import CORRECTNESS, Finding, Results, lint
from ptxkit.lints.witnesses import byte_named, in_every_shape, inputs_named, thread_named
from ptxkit.nodes import Instruction

_FIRST_WITH_FREE_LANES = 70  # before this architecture, the lanes of a warp run in step
_MOST_WRITES_COMPARED = 64


class _Race(NamedTuple):
    earlier: Touch
    later: Touch
    first: int  # the thread of the earlier access
    second: int
    byte: int

    @property
    def is_across_warps(self) -> bool:
        """Then it needs the stronger mend, so it is the one to show."""
        return warp_of(self.first) != warp_of(self.second)


@lint("shared-race", group=CORRECTNESS)
def shared_race(kernel: Analyses) -> Results:
    """Two threads touch a byte of shared memory, one of them writes, and nothing orders them.

    Put a barrier between the two: `__syncthreads()`, or `__syncwarp()` if they are in one warp. In
    a loop, the write of one round also needs one after the reads of the round before. Atomic and
    volatile accesses do not race with each other, nor do writes of one value.

    Wrong:
        .shared .align 4 .u32 slot;
        mov.u32 %r0, %tid.x;
        setp.eq.u32 %p0, %r0, 0;
        @%p0 st.shared.u32 [slot], 1;
        ld.shared.u32 %r1, [slot];
    Right:
        .shared .align 4 .u32 slot;
        mov.u32 %r0, %tid.x;
        setp.eq.u32 %p0, %r0, 0;
        @%p0 st.shared.u32 [slot], 1;
        bar.sync 0;
        ld.shared.u32 %r1, [slot];
    """
    return in_every_shape(kernel, partial(_examine, kernel))


def _examine(kernel: Analyses, run: BlockRun) -> Results:
    runs, arch = block_runs(kernel), Arch.parse(kernel.module_analyses.module.target or "")
    search = _Search(run, lanes_in_step=bool(arch and arch.number < _FIRST_WITH_FREE_LANES))
    for timeline in runs.timelines(run):
        search.go_through(timeline)
    if search.needs_stored_values:
        search.run = runs.following_all(run.shape)
        for timeline in runs.timelines(search.run):
            search.go_through(timeline)
    yield from search.findings.values()


class _Search:
    def __init__(self, run: BlockRun, *, lanes_in_step: bool) -> None:
        self.run = run
        self.findings: dict[Instruction, Finding] = {}
        self.needs_stored_values = False
        self._lanes_in_step = lanes_in_step
        self._settled: set[Instruction] = set()  # those with a race across warps
        self._in_order: set[object] = set()  # of one timeline: what was found to be no race

    def go_through(self, timeline: Timeline) -> None:
        copies, self._in_order = Copies(timeline), set()
        # Of like accesses only the latest is kept: what follows it in order follows the others too.
        reads: dict[object, Touch] = {}
        writes: dict[object, Touch] = {}
        eras = None
        for moment in timeline.moments:
            if moment.eras is not eras:
                eras = moment.eras
                reads, writes = (
                    {
                        key: each
                        for key, each in kept.items()
                        if not eras.keys().isdisjoint(each.eras)
                    }
                    for kept in (reads, writes)
                )
            if isinstance(moment, Mark):
                writes |= {_likeness(each): each for each in copies.advance(moment)}
                continue
            access = moment.event.access
            is_copy = access.writes and access.completion is not None
            if is_copy:
                copies.start(moment)
            if moment.place is None:
                continue
            if not is_copy:
                (writes if access.writes else reads)[_likeness(moment)] = moment
            rivals = [*writes.values(), *reads.values()] if access.writes else writes.values()
            if moment.event.inst not in self._settled:
                overlaps = moment.place.overlaps
                near = [each for each in rivals if each.place and overlaps(each.place)]
                self._compare(timeline, near, moment)

    def _compare(self, timeline: Timeline, rivals: list[Touch], later: Touch) -> None:
        inst = later.event.inst
        for earlier in reversed(rivals):
            race = self._race(timeline, earlier, later)
            if race and (race.is_across_warps or inst not in self.findings):
                self.findings[inst] = _finding(self.run, timeline, race)
                if race.is_across_warps:
                    self._settled.add(inst)
                    return

    def _race(self, timeline: Timeline, earlier: Touch, later: Touch) -> _Race | None:
        if not (earlier.place and later.place) or (_is_strong(earlier) and _is_strong(later)):
            return None
        links = timeline.links_between(earlier.time, later.time)
        threads = earlier.threads | later.threads
        needs_two_warps = later.event.inst in self.findings or timeline.warps_meet(threads, links)
        if needs_two_warps and keeps_warps_apart(earlier.place, later.place):
            return None
        shift = later.place.start - earlier.place.start
        verbs = _verb(earlier), _verb(later), earlier is later
        key = earlier.place.spacing, later.place.spacing, shift, links, id(earlier.eras), verbs
        if key in self._in_order:
            return None
        pairs = self._unordered(timeline, earlier, later, links)
        races = (_Race(earlier, later, *pair) for pair in pairs)
        first = next(races, None)
        if first is None:
            self._in_order.add(key)
            return None
        if not (earlier.event.access.reads or later.event.access.reads):
            candidates = chain([first], islice(races, _MOST_WRITES_COMPARED))
            differing = filter(self._writes_differ, candidates)
            return next((each for each in differing if not _is_spare(timeline, each)), None)
        return next((each for each in chain([first], races) if each.is_across_warps), first)

    def _unordered(
        self, timeline: Timeline, earlier: Touch, later: Touch, links: range
    ) -> Iterator[tuple[int, int, int]]:
        assert earlier.place and later.place
        for first, second, meetings in rivalries(earlier.place, later.place):
            # Most often, one link of the whole warp settles them all.
            leader = first_thread(first)
            is_alike = not first & ~timeline.alike(leader, links)
            informed = timeline.informed(1 << leader, links)
            if is_alike and not second & ~informed:
                continue
            for offset, threads, others in meetings:
                if not earlier.event.access.reads and not later.event.access.writes:
                    others &= ~threads  # they stored the same there, or else the stores race
                for thread in threads_in(threads & first):
                    after = informed if is_alike else timeline.informed(1 << thread, links)
                    after |= warp_of(thread) if self._lanes_in_step and earlier is not later else 0
                    if rivals := others & ~after & era_mates(earlier.eras, thread, later.eras):
                        # One from another warp makes the plainer witness.
                        rival = first_thread(rivals & ~warp_of(thread) or rivals)
                        yield thread, rival, earlier.place.start + offset

    def _writes_differ(self, race: _Race) -> bool:
        events = race.earlier.event, race.later.event
        if not all(each.access.data_operand and each.access.lanes == 32 for each in events):
            return False
        if not all(each.data for each in events):
            self.needs_stored_values = True
            return False
        first = self._byte_stored(race.earlier, race.first, race.byte)
        second = self._byte_stored(race.later, race.second, race.byte)
        return first is not None and second is not None and first != second

    def _byte_stored(self, touch: Touch, thread: int, byte: int) -> int | None:
        data, size = touch.event.data, (touch.event.size or 1) // len(touch.event.data)
        element, within = divmod(byte - number_at(touch.address.known, thread), size)
        numbers = self.run.scattered.evaluate(data[element])
        return None if numbers is None else number_at(numbers, thread) >> 8 * within & 0xFF


def _is_spare(timeline: Timeline, race: _Race) -> bool:
    """Idle threads often store to a slot that the later reads leave out, to save a branch."""
    touches = (each for each in timeline.moments[race.later.time :] if isinstance(each, Touch))
    byte = footprint(Value(race.byte, 0, race.later.address.terms), 1, 1)
    reads = [each.place for each in touches if each.event.access.reads]
    return bool(reads) and all(
        each and byte and each.terms == byte.terms and not each.overlaps(byte) for each in reads
    )


def _likeness(touch: Touch) -> object:
    return touch.place, touch.event.access, touch.event.is_volatile


def _is_strong(touch: Touch) -> bool:
    return touch.event.access.atomic or touch.event.is_volatile


def _verb(touch: Touch) -> str:
    access = touch.event.access
    if access.writes and access.completion:
        return "copies to"
    return "reads" if not access.writes else "updates" if access.reads else "writes"


def _finding(run: BlockRun, timeline: Timeline, race: _Race) -> Finding:
    earlier, later, first, second, byte = race
    one, other = thread_named(run, first), thread_named(run, second)
    place = byte_named(run, later.address, byte)
    notes = inputs_named(run, timeline.scenario, earlier.event.condition, later.event.condition)
    if any(e.event.access.atomic and e.event.address.sources & DATA for e in (earlier, later)):
        notes.append("this happens when the data that picks the counter is 0, say")
    sides = [_side(run, earlier, first), _side(run, later, second)]
    witness = {"place": place.replace("`", ""), "threads": sides}
    details = {"across_warps": race.is_across_warps, "race": witness}
    if earlier is later:
        message = f"{one} and {other} write different values to {place} at once"
        notes.append("let one thread write it, or use an atomic")
        return Finding(later.event.inst, message, notes, details=details)
    message = (
        f"{other} {_verb(later)} {place}, which {one} {_verb(earlier)} with no barrier between"
    )
    before = (each for each in timeline.moments[: earlier.time + 1] if isinstance(each, Touch))
    is_repeated = any(each.event.inst is later.event.inst for each in before)
    label = f"{one} {_verb(earlier)} it here" + ", in an earlier round" * is_repeated
    if earlier.event.access.completion is Queue.CP_ASYNC:
        notes.append("a wait shows a copy only to the thread that started it")
    related = [(earlier.event.inst, label)]
    notes.append(_mend(run, timeline, race))
    return Finding(later.event.inst, message, notes, related, details=details)


def _mend(run: BlockRun, timeline: Timeline, race: _Race) -> str:
    if not race.is_across_warps:
        mend = "put `bar.warp.sync` (`__syncwarp`) between the two"
        if any(is_sized_by_input(run, each.event) for each in (race.earlier, race.later)):
            mend += ", or `bar.sync` (`__syncthreads`) if a larger input brings in other warps"
        return mend
    if timeline.has_roles:
        return "let one arrive at a named barrier or an mbarrier, and the other wait for that phase"
    return "put `bar.sync` (`__syncthreads`) between the two"


def _side(run: BlockRun, touch: Touch, thread: int) -> dict[str, object]:
    warp, lane = divmod(thread, WARP_SIZE)
    return {"name": thread_named(run, thread), "warp": warp, "lane": lane, "action": _verb(touch)}
