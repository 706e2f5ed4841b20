"""The half of `unawaited-copy` for results that arrive in registers: `wgmma`, `tcgen05.ld`.

The manual says that a use of `tcgen05.ld`'s registers does get their values, and that only the wait
keeps the tensor memory from being reused too early. Compilers rely on that: they move arithmetic
ahead of the wait, and wait once after a row of loads. Both are let pass.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ptxkit.analysis import Analyses
from ptxkit.analysis.flow.control_flow import solve_flow
from ptxkit.analysis.flow.solver import Lattice
from ptxkit.analysis.registers.steps import Step
from ptxkit.diagnostics import counted, quoted
from ptxkit.isa.meaning import Category, Control, Meaning, Queue, SyncKind, meaning_of
from ptxkit.lints import Finding
from ptxkit.lints.tracing import Tracer, instruction, operand
from ptxkit.nodes import Instruction
from ptxkit.nodes.access import bare_operands, match_of

_DONE = 16  # commits; no wait leaves as many groups pending


class _Flight(NamedTuple):
    """What has become of one asynchronous instruction's work."""

    commits: int  # since it was issued; `_DONE` once a wait has covered it
    registers: frozenset[int]  # that its results will land in, and the copies of those


_Flights = dict[Step, _Flight]
# Where in the text each queue last has a wait, a commit, or (None) new work.
_Last = dict[tuple[Queue | None, SyncKind | None], int]
_LANDED = _Flight(_DONE, frozenset())


def results_used_early(function: Analyses) -> Iterator[Finding]:
    matches = filter(None, set(map(match_of, function.every(Instruction))))
    if not any(_queue(meaning_of(each)) for each in matches):
        return
    tracer = Tracer(function)

    def transfer(block: int, flights: _Flights) -> _Flights:
        for step in tracer.steps.blocks[block]:
            flights = _after(tracer, step, flights)
        return flights

    last = {
        (_queue(each.meaning) or each.meaning.sync.queue, each.meaning.sync.kind): each.order
        for each in tracer.steps.steps
    }
    reported: set[Step] = set()
    at_start = solve_flow(function.flow, Lattice[_Flights]({}, _most_awaited), transfer)
    for steps, flights in zip(tracer.steps.blocks, at_start, strict=True):
        for step in filter(tracer.is_reachable, steps):
            for issuer, flight in flights.items():
                used = flight.registers.intersection(step.reads)
                if used and issuer not in reported and _is_too_early(tracer, issuer, step, last):
                    reported.add(issuer)
                    yield _finding(issuer, step, tracer.name(min(used)), flight.commits)
            flights = _after(tracer, step, flights)


def _queue(meaning: Meaning) -> Queue | None:
    """What tracks an instruction's results, if they arrive after it is done."""
    loads = meaning.accesses if meaning.category is Category.LOAD else ()
    return meaning.holds_registers_until or next((each.completion for each in loads), None)


def _most_awaited(left: _Flights, right: _Flights) -> _Flights:
    """Where paths meet, a wait on any counts: the others may be ones that no thread takes."""
    joined = left | right
    for issuer in left.keys() & right.keys():
        one, other = left[issuer], right[issuer]
        commits = max(one.commits, other.commits)
        is_done = commits == _DONE
        joined[issuer] = _LANDED if is_done else _Flight(commits, one.registers | other.registers)
    return joined


def _after(tracer: Tracer, step: Step, flights: _Flights) -> _Flights:
    """A guarded commit or wait is taken to run, and a call to wait for everything."""
    sync, changed = step.meaning.sync, {}
    for issuer, flight in flights.items():
        if flight is _LANDED:
            continue
        commits, registers = flight
        is_own = sync.queue is _queue(issuer.meaning) if sync.queue else False
        if step.meaning.control is Control.CALLS:
            commits = _DONE
        elif is_own and sync.kind is SyncKind.COMMIT:
            commits += 1
        elif is_own and sync.kind is SyncKind.WAIT:
            pending = tracer.constant(operand(step, sync.pending_operand), step)
            commits = _DONE if pending is None or commits > pending else commits
        elif not registers.isdisjoint(step.reads) and _hands_on(issuer, step):
            registers = registers.union(step.writes)
        elif not registers.isdisjoint(step.writes):
            registers = registers.difference(step.writes)
        if commits != flight.commits or registers is not flight.registers:
            changed[issuer] = _LANDED if commits == _DONE else _Flight(commits, registers)
    if _queue(step.meaning):
        changed[step] = _Flight(0, frozenset(step.writes))
    return flights | changed if changed else flights


def _hands_on(issuer: Step, step: Step) -> bool:
    """Whether a step may read results early, and so makes its own just as early.

    Moves are the compiler's way to rename registers.
    """
    if not issuer.meaning.holds_registers_until:
        return step.is_removable
    return step.meaning.category is Category.MOVE and len(bare_operands(instruction(step))) == 2


def _is_too_early(tracer: Tracer, issuer: Step, use: Step, last: _Last) -> bool:
    queue = _queue(issuer.meaning)
    if _queue(use.meaning) is queue:
        return False  # more of the same work queues up behind it
    if issuer.meaning.holds_registers_until:
        return not _hands_on(issuer, use)
    start = 0 if tracer.flow.blocks[issuer.block] in tracer.flow.repeating else use.order
    if last.get((queue, SyncKind.WAIT), -1) < start:
        return True
    return not _hands_on(issuer, use) and last[queue, None] < start


def _finding(issuer: Step, use: Step, register: str, commits: int) -> Finding:
    opcode = instruction(issuer).opcode
    if not issuer.meaning.holds_registers_until:
        mend = "put `tcgen05.wait::ld` between them, before the tensor memory can be reused"
    elif commits:
        newer = (
            f"has {counted(commits - 1, 'newer group')} after it"
            if commits > 1
            else "is the newest"
        )
        mend = f"its group {newer}: put `wgmma.wait_group {commits - 1}` before this"
    else:
        mend = (
            "it is in no group yet: put `wgmma.commit_group` and `wgmma.wait_group 0` before this"
        )
    return Finding(
        use.statement,
        f"{quoted(register)} is used before a wait covers the `{opcode}` that it comes from",
        [mend],
        [(issuer.statement, "the work is started here")],
    )
