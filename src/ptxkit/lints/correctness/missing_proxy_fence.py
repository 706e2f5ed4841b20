"""`missing-proxy-fence`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ptxkit.analysis import Analyses
from ptxkit.analysis.cache import block_runs
from ptxkit.analysis.threads.copies import Copies
from ptxkit.analysis.threads.events import Gap, Unseen
from ptxkit.analysis.threads.footprints import meetings
from ptxkit.analysis.threads.run import BlockRun
from ptxkit.analysis.threads.timeline import Mark, Timeline, Touch, era_mates
from ptxkit.analysis.values.lanes import first_thread
from ptxkit.isa.meaning import Proxy, SyncKind
from ptxkit.lints import CORRECTNESS, Finding, Results, lint
from ptxkit.lints.witnesses import byte_named, in_every_shape, thread_named


@lint("missing-proxy-fence", group=CORRECTNESS)
def missing_proxy_fence(kernel: Analyses) -> Results:
    """An ordinary store to shared memory is read through the asynchronous proxy, with no fence.

    Bulk and tensor copies, `wgmma` and `tcgen05.mma` reach memory by another path than `st` and
    `cp.async` do, and a barrier does not order the two. Each thread that stores runs
    `fence.proxy.async`, after its wait if it copied, and then the barrier follows.

    Wrong:
        .shared .align 16 .u32 tile[128];
        ld.param.u64 %rd0, [input];
        mov.u32 %r0, %tid.x;
        mov.u32 %r1, tile;
        mad.lo.u32 %r2, %r0, 4, %r1;
        st.shared.u32 [%r2], %r0;
        bar.sync 0;
        setp.eq.u32 %p0, %r0, 0;
        @%p0 cp.async.bulk.global.shared::cta.bulk_group [%rd0], [tile], 512;
    Right:
        .shared .align 16 .u32 tile[128];
        ld.param.u64 %rd0, [input];
        mov.u32 %r0, %tid.x;
        mov.u32 %r1, tile;
        mad.lo.u32 %r2, %r0, 4, %r1;
        st.shared.u32 [%r2], %r0;
        fence.proxy.async;
        bar.sync 0;
        setp.eq.u32 %p0, %r0, 0;
        @%p0 cp.async.bulk.global.shared::cta.bulk_group [%rd0], [tile], 512;
    """
    return in_every_shape(kernel, partial(_examine, kernel))


def _examine(kernel: Analyses, run: BlockRun) -> Results:
    if not any(each.access.proxy is Proxy.ASYNC and each.access.reads for each in run.accesses):
        return
    reported = set()
    for timeline in block_runs(kernel).timelines(run):
        for store, reader, thread, byte in _unfenced_reads(timeline):
            if reader.event.inst not in reported:
                reported.add(reader.event.inst)
                yield _finding(run, store, reader, thread, byte)


def _unfenced_reads(timeline: Timeline) -> Iterator[tuple[Touch, Touch, int, int]]:
    unfenced: dict[object, Touch] = {}  # whose `threads` are those that no fence has followed yet
    copies = Copies(timeline)
    for moment in timeline.moments:
        if isinstance(moment, Mark):
            unfenced |= {each.place: each for each in copies.advance(moment)}
            if _may_fence(moment):
                left = {key: _after(timeline, each, moment) for key, each in unfenced.items()}
                unfenced = {key: each for key, each in left.items() if each.threads}
            continue
        access = moment.event.access
        if access.proxy is Proxy.ASYNC and access.reads and moment.place:
            for store in unfenced.values():
                if store.place is None:
                    continue
                for offset, writers, _ in meetings(store.place, moment.place):
                    if writers & store.threads:
                        thread = first_thread(writers & store.threads)
                        yield store, moment, thread, store.place.start + offset
                        break
        if access.writes and access.completion:
            copies.start(moment)
            unfenced = {key: e for key, e in unfenced.items() if not _may_replace(moment, e)}
        elif access.writes and access.data_operand and moment.place:
            unfenced[moment.place] = moment


def _may_fence(mark: Mark) -> bool:
    if isinstance(mark.event, Gap):
        return mark.event.unseen is Unseen.CALL
    sync = mark.event.sync
    return (
        sync.kind is SyncKind.PROXY_FENCE and sync.proxy is Proxy.ASYNC and sync.space != "global"
    )


def _after(timeline: Timeline, store: Touch, fence: Mark) -> Touch:
    """A fence covers its own threads' stores, and those that may have come before them."""
    left, unfenced = store.threads & ~fence.threads, 0
    links = timeline.links_between(store.time, fence.time)
    while left:
        thread = first_thread(left)
        alike = timeline.alike(thread, links) & left
        unordered = era_mates(store.eras, thread, fence.eras) & ~timeline.informed(
            1 << thread, links
        )
        unfenced |= 0 if fence.threads & ~unordered else alike
        left &= ~alike
    return store._replace(threads=unfenced)


def _may_replace(copy: Touch, store: Touch) -> bool:
    """How far a tensor copy writes is in its map, so it may cover all that lies after its start."""
    if not (copy.place and store.place) or copy.place.terms != store.place.terms:
        return True
    if copy.event.access.size_operand:
        return copy.place.overlaps(store.place)
    return copy.place.start < store.place.start + store.place.spacing.width


def _finding(run: BlockRun, store: Touch, reader: Touch, thread: int, byte: int) -> Finding:
    writer, place = thread_named(run, thread), byte_named(run, store.address, byte)
    message = (
        f"this reads {place} through the asynchronous proxy, "
        f"and no proxy fence follows the store of {writer}"
    )
    what = "the wait for this `cp.async`" if store.event.access.completion else "the store"
    note = f"put `fence.proxy.async` after {what}, in the threads that store, before the barrier"
    return Finding(
        reader.event.inst, message, [note], [(store.event.inst, f"{writer} stores it here")]
    )
