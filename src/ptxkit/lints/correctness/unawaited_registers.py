"""The half of `unawaited-copy` for results that arrive in registers: `wgmma` and `tcgen05.ld`."""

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

_DONE = 16  # more commits than any wait leaves pending


class _Flight(NamedTuple):
    """What has become of one asynchronous product."""

    commits: int  # since it was issued; `_DONE` once a wait has covered it
    registers: frozenset[int]  # that its results will land in, and the copies of those


_Flights = dict[Step, _Flight]
_LANDED = _Flight(_DONE, frozenset())


def results_used_early(function: Analyses) -> Iterator[Finding]:
    matches = filter(None, set(map(match_of, function.every(Instruction))))
    meanings = [meaning_of(each) for each in matches]
    if any(each.holds_registers_until for each in meanings):
        yield from _early_accumulators(Tracer(function))
    if any(map(_queue_of_load, meanings)):
        yield from _unawaited_loads(Tracer(function))


def _early_accumulators(tracer: Tracer) -> Iterator[Finding]:
    def transfer(block: int, flights: _Flights) -> _Flights:
        for step in tracer.steps.blocks[block]:
            flights = _after(tracer, step, flights)
        return flights

    reported: set[Step] = set()
    at_start = solve_flow(tracer.flow, Lattice[_Flights]({}, _most_awaited), transfer)
    for steps, flights in zip(tracer.steps.blocks, at_start, strict=True):
        for step in filter(tracer.is_reachable, steps):
            # Another product on the same accumulators queues up behind the first.
            is_use = not (step.meaning.holds_registers_until or _is_move(step))
            for issuer, (commits, registers) in flights.items() if is_use else ():
                if issuer not in reported and (used := registers.intersection(step.reads)):
                    reported.add(issuer)
                    yield _finding(issuer, step, tracer.name(min(used)), _wait_for(commits))
            flights = _after(tracer, step, flights)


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
        kind = sync.kind if sync.queue is issuer.meaning.holds_registers_until else None
        if step.meaning.control is Control.CALLS:
            commits = _DONE
        elif kind is SyncKind.COMMIT:
            commits = min(commits + 1, _DONE - 1)
        elif kind is SyncKind.WAIT:
            pending = tracer.constant(operand(step, sync.pending_operand), step)
            commits = _DONE if pending is None or commits > pending else commits
        elif not registers.isdisjoint(step.reads) and _is_move(step):
            registers = registers.union(step.writes)
        elif not registers.isdisjoint(step.writes):
            registers = registers.difference(step.writes)
        if commits != flight.commits or registers is not flight.registers:
            changed[issuer] = _LANDED if commits == _DONE else _Flight(commits, registers)
    if step.meaning.holds_registers_until:
        changed[step] = _Flight(0, frozenset(step.writes))
    return flights | changed if changed else flights


def _is_move(step: Step) -> bool:
    """Moves are the compiler's way to rename registers, and come before waits in sound code."""
    return step.meaning.category is Category.MOVE and len(bare_operands(instruction(step))) == 2


def _wait_for(commits: int) -> str:
    if not commits:
        return "it is in no group yet: put `wgmma.commit_group` and `wgmma.wait_group 0` first"
    place = f"has {counted(commits - 1, 'newer group')} behind it" if commits > 1 else "is the last"
    return f"its group {place}: put `wgmma.wait_group {commits - 1}` before this"


def _queue_of_load(meaning: Meaning) -> Queue | None:
    loads = meaning.accesses if meaning.category is Category.LOAD else ()
    return next((each.completion for each in loads), None)


def _unawaited_loads(tracer: Tracer) -> Iterator[Finding]:
    """Only those that no wait follows.

    The manual promises that a use of the registers gets their values, and compilers rely on it:
    they put the wait after the uses, or one wait after a row of loads. But only the wait keeps the
    tensor memory from being reused while it is still being read.
    """
    steps, flow = tracer.steps.steps, tracer.flow
    waits = (each for each in steps if each.meaning.sync.kind is SyncKind.WAIT)
    last_wait = {each.meaning.sync.queue: each for each in waits}
    for load in steps:
        if not (queue := _queue_of_load(load.meaning)):
            continue
        wait = last_wait.get(queue)
        if wait and (wait.order > load.order or flow.blocks[load.block] in flow.repeating):
            continue
        if use := min(tracer.users(load), key=lambda each: each[1].order, default=None):
            mend = "no `tcgen05.wait::ld` follows it: add one before the tensor memory is reused"
            yield _finding(load, use[1], tracer.name(use[0]), mend)


def _finding(issuer: Step, use: Step, register: str, mend: str) -> Finding:
    opcode = instruction(issuer).opcode
    message = f"{quoted(register)} is used before a wait covers the `{opcode}` that it comes from"
    return Finding(use.statement, message, [mend], [(issuer.statement, "the work starts here")])
