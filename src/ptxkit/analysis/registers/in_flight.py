"""The registers that an asynchronous instruction goes on using, until something waits for it."""

from __future__ import annotations

from ptxkit.analysis.flow.bitsets import Bits, Universe
from ptxkit.analysis.flow.control_flow import solve_flow
from ptxkit.analysis.registers.steps import RegisterSteps, Step
from ptxkit.isa.meaning import SyncKind
from ptxkit.nodes import Immediate, Instruction, Operand, Vector
from ptxkit.nodes.access import bare_guard, bare_operand, bare_operands
from ptxkit.nodes.dataflow import names_in


def in_flight(steps: RegisterSteps, universe: Universe) -> list[list[Bits]]:
    """For each block, what is held before each step and after the last; nothing if none ever is."""
    queues = {step.meaning.holds_registers_until for step in steps.steps} - {None}
    if not queues:
        return []

    def through(index: int, bits: Bits) -> list[Bits]:
        held = [bits]
        for step in steps.blocks[index]:
            if step.meaning.holds_registers_until:
                bits = universe.with_all(bits, _held(steps, step))
            elif step.meaning.sync.queue in queues and _waits_for_all(step):
                bits = 0
            held.append(bits)
        return held

    at_start = solve_flow(steps.graph, universe.lattice, lambda *given: through(*given)[-1])
    return [through(index, bits) for index, bits in enumerate(at_start)]


def _held(steps: RegisterSteps, holder: Step) -> tuple[int, ...]:
    vectors = [each for each in _operands(holder) if type(each) is Vector]
    return steps.numbers_of([name.name for name in names_in(vectors)], holder.scope)


def _waits_for_all(step: Step) -> bool:
    sync, wait = step.meaning.sync, step.statement
    if sync.kind is not SyncKind.WAIT or not isinstance(wait, Instruction) or bare_guard(wait):
        return False
    pending = bare_operand(wait, sync.pending_operand) if sync.pending_operand else None
    return pending is None or (type(pending) is Immediate and not pending.value)


def _operands(step: Step) -> tuple[Operand, ...]:
    return bare_operands(step.statement) if isinstance(step.statement, Instruction) else ()
