"""Takes an access apart into warps, for the lints that count banks and sectors."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from ptxkit.analysis import Analyses
from ptxkit.analysis.threads.events import MemoryEvent
from ptxkit.analysis.threads.run import BlockRun
from ptxkit.analysis.values.algebra import is_lost
from ptxkit.analysis.values.decisions import Condition, Decision, maybe
from ptxkit.analysis.values.lanes import Spread, by_warp, threads_in
from ptxkit.analysis.values.scenarios import Scenario
from ptxkit.analysis.values.value import DATA, HIDDEN
from ptxkit.isa.meaning import Proxy
from ptxkit.lints.definition import Examined, NotExamined, Results
from ptxkit.lints.witnesses import dependence, in_every_shape
from ptxkit.nodes import Instruction
from ptxkit.rules.rule import Finding

Verdict = Finding | str | None
"""A string says why the access could not be judged."""

Judge = Callable[[BlockRun, MemoryEvent, Scenario, int], Verdict]
"""Whether it finds something must not change when an address moves by whole sectors."""

SECTOR = 32  # bytes
_WIDEST = 32  # bytes a thread; what is wider is moved by an engine of its own


def judge_accesses(kernel: Analyses, space: str, judge: Judge) -> Results:
    return in_every_shape(kernel, partial(_judge_all, space, judge), by_warp=True)


def _judge_all(space: str, judge: Judge, run: BlockRun) -> Results:
    """An instruction counts as examined if one of its executions could be judged."""
    reasons: dict[Instruction, str | None] = {}
    verdicts: dict[object, Verdict] = {}  # unrolled code repeats a few patterns at many offsets
    reported = set()
    for event in run.accesses:
        access, inst = event.access, event.inst
        if event.space is None and access.space == "generic":
            reasons.setdefault(inst, "its state space is not known")
        if event.space != space or not is_by_lanes(event):
            continue
        offset, varying, terms, _ = event.address
        pattern = offset % SECTOR, varying, terms, event.condition, event.size, access.lanes
        if pattern in verdicts:
            verdict = verdicts[pattern]
        elif (inst, event.address, event.condition) in reported:
            continue
        elif isinstance(verdict := _verdict(judge, run, event), Finding):
            reported.add((inst, event.address, event.condition))
            yield verdict
        else:
            verdicts[pattern] = verdict
        if isinstance(verdict, str):
            reasons.setdefault(inst, verdict)
        else:
            reasons[inst] = None
    for inst in (each for each, own in run.passed_over.items() if own == space):
        reasons.setdefault(inst, f"which threads run it depends on {dependence(HIDDEN)}")
    for inst, reason in reasons.items():
        yield NotExamined(inst, reason) if reason else Examined(inst)


def is_by_lanes(event: MemoryEvent) -> bool:
    """Whether the lanes move data themselves, so that banks and sectors matter."""
    return event.access.proxy is Proxy.GENERIC and not event.access.is_mbarrier


def _verdict(judge: Judge, run: BlockRun, event: MemoryEvent) -> Verdict:
    witness = witness_of(run, event)
    return judge(run, event, *witness) if isinstance(witness, tuple) else witness


def witness_of(run: BlockRun, event: MemoryEvent) -> tuple[Scenario, int] | str | None:
    """A scenario and the threads that take part, or why there is none. None if it has no cost."""
    if not event.size or event.size > _WIDEST or event.access.lanes == 1:
        return None if event.size else "the hardware chooses which lane touches what"
    if event.address.is_lost:
        return f"its address depends on {dependence(HIDDEN)}"
    if witness := run.witness(event) or _all_at_once(run, event.condition):
        return witness
    sources = event.condition.sources if isinstance(event.condition, Decision) else 0
    return f"which threads run it depends on {dependence(sources)}"


def _all_at_once(run: BlockRun, condition: Condition) -> tuple[Scenario, int] | None:
    """All the threads that may get somewhere, unless a test on the way could single some out."""
    return None if _may_single_out(condition) else (run.scenarios[0], maybe(condition))


@lru_cache(maxsize=256)
def _may_single_out(condition: Condition) -> bool:
    """A bound or a test of data can go one way for a whole warp, and an equality often cannot."""
    if not isinstance(condition, Decision) or condition.spread < Spread.THREAD:
        return False
    test = condition.test
    is_even = test.spread < Spread.THREAD or test.name == "<" or test.sources & DATA
    if is_lost(test) or not is_even:
        return True
    sides = [each for each in (condition.yes, condition.no) if maybe(each) == condition.maybe]
    return all(map(_may_single_out, sides))


@lru_cache(maxsize=256)
def lanes_by_warp(threads: int) -> tuple[tuple[int, ...], ...]:
    return tuple(tuple(threads_in(warp)) for warp in by_warp(threads))


def possible_remainders(offset: int, zeros: int, modulus: int, size: int) -> Iterator[int]:
    """Of an offset plus an unknown multiple of `2 ** zeros`, for an access that is aligned."""
    step = max(1 << min(zeros, modulus.bit_length()), size)
    return ((offset + added) % modulus for added in range(0, modulus, step))
