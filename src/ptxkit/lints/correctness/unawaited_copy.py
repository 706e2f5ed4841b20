"""`unawaited-copy`."""

from __future__ import annotations

from functools import partial

from ptxkit.analysis import Analyses
from ptxkit.analysis.cache import block_runs
from ptxkit.analysis.threads.copies import Copies, Copy
from ptxkit.analysis.threads.footprints import meetings
from ptxkit.analysis.threads.run import BlockRun
from ptxkit.analysis.threads.timeline import Mark, Touch, era_mates
from ptxkit.analysis.values.lanes import first_thread
from ptxkit.diagnostics import counted
from ptxkit.isa.meaning import Queue
from ptxkit.lints import CORRECTNESS, FUNCTIONS, Finding, Results, lint
from ptxkit.lints.correctness.unawaited_registers import results_used_early
from ptxkit.lints.witnesses import byte_named, in_every_shape, thread_named
from ptxkit.nodes import Node


@lint("unawaited-copy", group=CORRECTNESS, runs_on=FUNCTIONS)
def unawaited_copy(kernel: Analyses) -> Results:
    """What an asynchronous instruction writes is read before a wait covers it.

    `cp.async.wait_group N` lets the N newest groups stay in flight, and knows nothing of copies
    that no `commit_group` has followed. A bulk copy ends at a wait on its mbarrier. The same goes
    for the accumulators of `wgmma.mma_async`. A `tcgen05.ld` is reported only if no wait follows
    it at all, since its registers are safe to use, but its tensor memory is not yet safe to reuse.

    Wrong:
        .shared .align 4 .u32 slots[128];
        ld.param.u64 %rd0, [input];
        mov.u32 %r0, %tid.x;
        mov.u32 %r1, slots;
        mad.lo.u32 %r2, %r0, 4, %r1;
        cp.async.ca.shared.global [%r2], [%rd0], 4;
        cp.async.commit_group;
        cp.async.wait_group 1;
        ld.shared.u32 %r3, [%r2];
    Right:
        .shared .align 4 .u32 slots[128];
        ld.param.u64 %rd0, [input];
        mov.u32 %r0, %tid.x;
        mov.u32 %r1, slots;
        mad.lo.u32 %r2, %r0, 4, %r1;
        cp.async.ca.shared.global [%r2], [%rd0], 4;
        cp.async.commit_group;
        cp.async.wait_group 0;
        ld.shared.u32 %r3, [%r2];
    """
    yield from results_used_early(kernel)
    if kernel.function.is_kernel:
        yield from in_every_shape(kernel, partial(_examine, kernel))


def _examine(kernel: Analyses, run: BlockRun) -> Results:
    if not any(each.access.completion for each in run.accesses):
        return
    reported = set()
    for timeline in block_runs(kernel).timelines(run):
        copies = Copies(timeline)
        for moment in timeline.moments:
            if isinstance(moment, Mark):
                copies.advance(moment)
                continue
            access = moment.event.access
            if moment.event.inst not in reported and not (access.writes and access.completion):
                # A target must not be read, and a source not written.
                rivals = (e for e in copies.pending if e.start.event.access.writes != access.writes)
                if finding := next(
                    filter(None, (_too_early(run, e, moment) for e in rivals)), None
                ):
                    reported.add(moment.event.inst)
                    yield finding
            if access.completion:
                copies.start(moment)


def _too_early(run: BlockRun, copy: Copy, read: Touch) -> Finding | None:
    target = copy.start.place
    for offset, writers, readers in meetings(target, read.place) if target and read.place else ():
        if not (target and writers & copy.threads):
            continue
        writer = first_thread(writers & copy.threads)
        # A reader in another era may in truth be held back until later.
        if readers := readers & era_mates(read.eras, writer, read.eras):
            place = byte_named(run, read.address, target.start + offset)
            return _finding(run, copy, read, writer, first_thread(readers), place)
    return None


def _finding(
    run: BlockRun, copy: Copy, read: Touch, writer: int, reader: int, place: str
) -> Finding:
    verb, way = ("writes", "from") if read.event.access.writes else ("reads", "to")
    message = (
        f"{thread_named(run, reader)} {verb} {place} while a copy {way} it may still be in flight"
    )
    queue = copy.start.event.access.completion
    family = "cp.async.bulk" if queue is Queue.BULK else "cp.async"
    related: list[tuple[Node, str]] = [
        (copy.start.event.inst, f"{thread_named(run, writer)} starts the copy here")
    ]
    if queue is Queue.MBARRIER:
        note = "wait for the copy's own phase of its mbarrier: the parity flips with each phase"
    elif not copy.commits or (copy.last_wait and not copy.commits_at_wait):
        note = f"commit the copy with `{family}.commit_group` before the wait"
    else:
        newer = copy.commits - 1
        note = f"{counted(newer, 'newer group')} follow{'s' * (newer == 1)} the copy's"
        note += f", so `{family}.wait_group {newer}` would cover it"
    if copy.last_wait:
        related.append((copy.last_wait.inst, "this wait does not cover it"))
    return Finding(read.event.inst, message, [note], related)
