"""Takes an access apart into warps, for the lints that count banks and sectors."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from ptxkit.analysis import Analyses
from ptxkit.analysis.threads.events import MemoryEvent
from ptxkit.analysis.threads.run import BlockRun
from ptxkit.analysis.values.conditions import Decision
from ptxkit.analysis.values.scenarios import Scenario
from ptxkit.analysis.values.vectors import by_warp, threads_in
from ptxkit.isa.meaning import Proxy
from ptxkit.lints.definition import Examined, NotExamined, Results
from ptxkit.lints.witnesses import dependence, in_every_shape
from ptxkit.nodes import Instruction
from ptxkit.rules.rule import Finding

Verdict = Finding | str | None
"""A string says why the access could not be judged."""

Judge = Callable[[BlockRun, MemoryEvent, Scenario, int], Verdict]

_WIDEST = 32  # bytes a thread; what is wider is moved by an engine of its own


def judge_accesses(kernel: Analyses, space: str, judge: Judge) -> Results:
    return in_every_shape(kernel, partial(_judge_all, space, judge), by_warp=True)


def _judge_all(space: str, judge: Judge, run: BlockRun) -> Results:
    """An instruction counts as examined if one of its executions could be judged."""
    reasons: dict[Instruction, str | None] = {}
    for event in run.accesses:
        access, inst = event.access, event.inst
        if event.space is None and access.space == "generic":
            reasons.setdefault(inst, "its state space is not known")
        if event.space != space or access.proxy is not Proxy.GENERIC or access.is_mbarrier:
            continue
        verdict: Verdict
        if not event.size or event.size > _WIDEST or access.lanes == 1:
            verdict = None if event.size else "the hardware chooses which lane touches what"
        elif witness := run.witness(event):
            verdict = judge(run, event, *witness)
        else:
            sources = event.condition.sources if isinstance(event.condition, Decision) else 0
            verdict = f"which threads run it depends on {dependence(sources)}"
        if isinstance(verdict, str):
            reasons.setdefault(inst, verdict)
        else:
            reasons[inst] = None
            yield from [verdict] if verdict else []
    for inst, reason in reasons.items():
        yield NotExamined(inst, reason) if reason else Examined(inst)


@lru_cache(maxsize=256)
def lanes_by_warp(threads: int) -> tuple[tuple[int, ...], ...]:
    return tuple(tuple(threads_in(warp)) for warp in by_warp(threads))


def possible_remainders(offset: int, zeros: int, modulus: int, size: int) -> Iterator[int]:
    """Of an offset plus an unknown multiple of `2 ** zeros`, for an access that is aligned."""
    step = max(1 << min(zeros, modulus.bit_length()), size)
    return ((offset + added) % modulus for added in range(0, modulus, step))
