"""Follows asynchronous copies in shared memory from their start to the wait that covers them."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ptxkit.analysis.threads.events import Gap, SyncEvent, Unseen
from ptxkit.analysis.threads.footprints import footprint
from ptxkit.analysis.threads.timeline import Mark, Timeline, Touch
from ptxkit.isa.meaning import Queue, SyncKind


@dataclass(eq=False)
class Copy:
    """`threads` started it and have not seen it end. They have made `commits` commits since."""

    start: Touch
    threads: int
    commits: int = 0
    last_wait: SyncEvent | None = None  # that left it pending
    commits_at_wait: int = 0


class Copies:
    """Give it each moment of a timeline in turn."""

    def __init__(self, timeline: Timeline) -> None:
        self.pending: list[Copy] = []
        self._timeline = timeline

    def start(self, touch: Touch) -> None:
        """Keeps the target of a copy, and the source of a bulk store."""
        access = touch.event.access
        if touch.place and (access.writes or access.completion is Queue.BULK):
            self.pending.append(Copy(touch, touch.threads))

    def advance(self, mark: Mark) -> list[Touch]:
        """The writes of `cp.async` that end here. Only their own threads know of them yet."""
        event = mark.event
        if isinstance(event, Gap):
            if event.unseen is not Unseen.HANDSHAKE:
                self.pending = []
        elif event.sync.kind is SyncKind.MBARRIER_WAIT:
            self.pending = [
                each for each in self.pending if not self._may_end_at(each, event, mark.phase)
            ]
        elif event.sync.queue:
            return self._count(mark, event)
        return []

    def _may_end_at(self, copy: Copy, wait: SyncEvent, phase: int | None) -> bool:
        if copy.start.event.access.completion is not Queue.MBARRIER:
            return False
        own, awaited = (
            value and self._timeline.scenario.settle(value).constant
            for value in (copy.start.event.signals, wait.subject)
        )
        is_too_early = (
            phase is not None and copy.start.phase is not None and phase <= copy.start.phase
        )
        return own is None or awaited is None or (own == awaited and not is_too_early)

    def _count(self, mark: Mark, event: SyncEvent) -> list[Touch]:
        kind, ended = event.sync.kind, []
        allowed = event.count.constant if kind is SyncKind.WAIT and event.count else None
        copies, self.pending = self.pending, []
        for copy in copies:
            here = copy.threads & mark.threads
            if not here or copy.start.event.access.completion is not event.sync.queue:
                self.pending.append(copy)
                continue
            if rest := copy.threads & ~here:
                self.pending.append(replace(copy, threads=rest))
            if kind is SyncKind.COMMIT:
                self.pending.append(replace(copy, threads=here, commits=copy.commits + 1))
            elif kind is SyncKind.WAIT and allowed is not None and copy.commits <= allowed:
                self.pending.append(Copy(copy.start, here, copy.commits, event, copy.commits))
            elif kind is SyncKind.WAIT and copy.start.event.access.writes:
                start = copy.start
                place = footprint(start.address, here, start.event.size or 1)
                ended.append(Touch(mark.time, start.event, here, start.address, place, mark.eras))
        return ended
