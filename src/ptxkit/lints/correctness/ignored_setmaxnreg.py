"""`ignored-setmaxnreg`."""

from __future__ import annotations

from typing import NamedTuple

from ptxkit.analysis import Analyses
from ptxkit.analysis.layout import aligned
from ptxkit.diagnostics import quoted
from ptxkit.families.miscellaneous import Setmaxnreg
from ptxkit.isa.gpus import GPUS, WARP_SIZE
from ptxkit.isa.targets import Arch
from ptxkit.lints import CORRECTNESS, Finding, Results, lint, run_of
from ptxkit.nodes import Function, Node, Target
from ptxkit.resources.usage import launch_bound


class _Obstacle(NamedTuple):
    reason: str
    mend: str
    node: Node
    label: str


@lint("ignored-setmaxnreg", group=CORRECTNESS)
def ignored_setmaxnreg(kernel: Analyses) -> Results:
    """ptxas drops `setmaxnreg` from this kernel, so that no warp gets the registers it asks for.

    It must know how many registers the kernel starts with: from `.maxnreg`, or from
    `.minnctapersm` with `.reqntid` or `.maxntid`. It also drops the instruction in a debug build,
    and where the kernel makes an indirect or recursive call. Two of its options count too, which
    PTX does not show: `-maxrregcount` settles the number, and `-c` always drops the instruction.

    Wrong:
        .entry k() .reqntid 384 { setmaxnreg.dec.sync.aligned.u32 40; }
    Right:
        .entry k() .reqntid 384 .minnctapersm 1 { setmaxnreg.dec.sync.aligned.u32 40; }
    """
    analyses = run_of(kernel)
    if Setmaxnreg not in analyses.instruction_classes:
        return
    reached = analyses.calls.reachable(kernel.function)
    found = [inst for each in reached for inst in analyses.of(each).every(Setmaxnreg)]
    if found and (obstacle := _obstacle(kernel, reached)):
        message = f"ptxas ignores `setmaxnreg` in {quoted(kernel.function.name)}: {obstacle.reason}"
        yield Finding(found[0], message, [obstacle.mend], [(obstacle.node, obstacle.label)])


def _obstacle(kernel: Analyses, reached: tuple[Function, ...]) -> _Obstacle | None:
    module, calls = kernel.module_analyses.module, kernel.module_analyses.calls
    for target in module.directives:
        if isinstance(target, Target) and "debug" in target.names:
            return _Obstacle("it is a debug build", "compile without -G", target, "as this says")
    for function in reached:
        for inst, targets, is_indirect in calls.calls(function):
            if is_indirect or any(map(calls.is_recursive, targets)):
                reason = f"it makes {'an indirect' if is_indirect else 'a recursive'} call"
                mend = "do without it, so that ptxas can assign the registers of the whole kernel"
                return _Obstacle(reason, mend, inst, "this is the call")
    if settling := _unsettled(kernel.function, Arch.parse(module.target or "")):
        reason = "the number of registers at entry is not settled"
        return _Obstacle(reason, settling, kernel.function, "the kernel is declared here")
    return None


def _unsettled(kernel: Function, target: Arch | None) -> str | None:
    """What would settle the kernel's registers, if nothing does."""
    threads = launch_bound(kernel, "reqntid") or launch_bound(kernel, "maxntid")
    blocks = launch_bound(kernel, "minnctapersm")
    if launch_bound(kernel, "maxnreg"):
        return None
    if not (threads and blocks):
        missing = "`.minnctapersm 1`" if threads else "`.maxntid` and `.minnctapersm`"
        return (
            f"add {missing}, as `__launch_bounds__({threads or 'threads'}, 1)` does; or `.maxnreg`"
        )
    gpu = GPUS.get(target.chip) if target else None
    warps = blocks * aligned(threads, WARP_SIZE) // WARP_SIZE
    if gpu and (blocks > gpu.blocks or warps > gpu.warps):
        return f"lower `.minnctapersm`: {blocks} blocks of {threads} threads do not fit on an SM"
    return None
