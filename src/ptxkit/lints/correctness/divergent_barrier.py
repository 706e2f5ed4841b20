"""`divergent-barrier`."""

from __future__ import annotations

from ptxkit.analysis import Analyses
from ptxkit.analysis.threads.divergence import Divergence, divergences, is_block_wide
from ptxkit.analysis.threads.events import SyncEvent
from ptxkit.analysis.threads.run import BlockRun
from ptxkit.analysis.values.decisions import Decision
from ptxkit.analysis.values.scenarios import Scenario
from ptxkit.analysis.values.value import DATA
from ptxkit.lints import CORRECTNESS, Finding, Results, lint
from ptxkit.lints.witnesses import first_named, in_every_shape, inputs_named


@lint("divergent-barrier", group=CORRECTNESS)
def divergent_barrier(kernel: Analyses) -> Results:
    """Some threads reach a barrier and others go past it, which can hang the block.

    The same goes for the lanes of a warp and an `.aligned` instruction, or one whose mask names a
    lane that does not come. Threads that just leave the kernel are no fault. Move the instruction
    out of the branch, or make the branch the same for all of its threads.

    Wrong:
        mov.u32 %r0, %tid.x;
        setp.lt.u32 %p0, %r0, 64;
        @%p0 bar.sync 0;
        ld.param.u64 %rd0, [input];
        st.global.u32 [%rd0], 0;
    Right:
        bar.sync 0;
        ld.param.u64 %rd0, [input];
        st.global.u32 [%rd0], 0;
    """
    return in_every_shape(kernel, _examine)


def _examine(run: BlockRun) -> Results:
    conditions = {each.condition for each in run.events if isinstance(each, SyncEvent)}
    if conditions <= {run.everyone}:
        return
    scenarios = list(run.scenarios)
    if any(isinstance(each, Decision) and each.sources & DATA for each in conditions):
        scenarios.append(run.scattered)
    reported, seen = set(), set()
    for scenario in scenarios:
        if (paths := tuple(map(scenario.threads, conditions))) in seen:
            continue
        seen.add(paths)
        # A barrier that splits a warp is found twice, and what holds for the block says more.
        found = {each.event.inst: each for each in divergences(run, scenario)}
        for inst in [each for each in found if each not in reported]:
            reported.add(inst)
            yield _finding(run, scenario, found[inst])


def _finding(run: BlockRun, scenario: Scenario, divergence: Divergence) -> Finding:
    event, present, absent, rejoined = divergence
    one, other = first_named(run, present), first_named(run, absent)
    if is_block_wide(event, run.everyone):
        message = f"{one} waits at this barrier, and {other} goes past it"
        note = "all threads of the block must reach it: move it out of the branch"
    elif event.sync.mask_operand:
        message = f"the mask of {one} names {other}, which goes past this instruction"
        note = "move it out of the branch, or name only the lanes that come here"
    else:
        message = f"{one} runs this instruction, and {other} of the same warp goes past it"
        note = "all lanes of a warp must run it together: move it out of the branch"
    notes = inputs_named(run, scenario, event.condition)
    if scenario.contents:
        notes = ["this happens when the two threads load different values from global memory"]
    return Finding(event.inst, message, [*notes, note], [(rejoined.inst, "both go on to here")])
