"""`out-of-bounds`."""

from __future__ import annotations

from functools import partial

from ptxkit.analysis import Analyses, size_of
from ptxkit.analysis.cache import block_runs
from ptxkit.analysis.threads.run import BlockRun
from ptxkit.analysis.values.decisions import sure
from ptxkit.analysis.values.lanes import first_thread
from ptxkit.diagnostics import counted, quoted
from ptxkit.lints import CORRECTNESS, Finding, Results, lint
from ptxkit.lints.witnesses import in_every_shape, offset_at, thread_named, variable_named


@lint("out-of-bounds", group=CORRECTNESS)
def out_of_bounds(kernel: Analyses) -> Results:
    """A thread's access leaves its variable, whatever the parameters are.

    Make the variable larger, or keep the threads past its end away from the access.

    Wrong:
        .shared .align 4 .u32 slots[64];
        mov.u32 %r0, %tid.x;
        mov.u32 %r1, slots;
        mad.lo.u32 %r2, %r0, 4, %r1;
        st.shared.u32 [%r2], 0;
    Right:
        .shared .align 4 .u32 slots[64];
        mov.u32 %r0, %tid.x;
        mov.u32 %r1, slots;
        mad.lo.u32 %r2, %r0, 4, %r1;
        setp.lt.u32 %p0, %r0, 64;
        @%p0 st.shared.u32 [%r2], 0;
    """
    # Where the shape is not known, the kernel may be meant for a block as small as its arrays.
    return in_every_shape(kernel, partial(_examine, 1 if block_runs(kernel).is_assumed else -1))


def _examine(existing: int, run: BlockRun) -> Results:
    reported = set()
    for event, outside in run.overruns.items():
        threads = outside & sure(event.condition)
        if not threads & existing or event.inst in reported or event.variable is None:
            continue
        reported.add(event.inst)
        thread, name = first_thread(threads), variable_named(event.variable)
        offset, size = offset_at(run, event.address, thread), size_of(event.variable) or 0
        verb = "writes" if event.access.writes else "reads"
        message = (
            f"{thread_named(run, thread)} {verb} {counted(event.size or 0, 'byte')} at offset "
            f"{offset:,} of {quoted(name)}, which has {counted(size, 'byte')}"
        )
        count = threads.bit_count()
        notes = [f"{count} of the block's threads leave it here"] * (count > 1)
        notes.append("make it larger, or keep these threads away from the access")
        details = {"threads": count, "offset": offset, "size": size, "variable": name}
        yield Finding(event.inst, message, notes, [(event.variable, "declared here")], details)
