"""The registers that an asynchronous instruction goes on using, until something waits for it."""

from __future__ import annotations

from ptxkit.analysis.flow.bitsets import Bits, Universe
from ptxkit.analysis.flow.control_flow import edges
from ptxkit.analysis.flow.solver import solve
from ptxkit.analysis.registers.steps import RegisterSteps, Step
from ptxkit.isa.meaning import Category, Meaning, SyncKind, meaning_of
from ptxkit.nodes import Immediate, Instruction, Operand, Vector
from ptxkit.nodes.access import bare_guard, bare_operands, match_of
from ptxkit.nodes.dataflow import names_in

_UNKNOWN = Meaning(Category.OTHER)


def in_flight(use: RegisterSteps, universe: Universe) -> list[list[Bits]]:
    """For each block, what is held before each step and after the last; nothing if none ever is."""
    queues = {_meaning(step).holds_registers_until for step in use.steps} - {None}
    if not queues:
        return []

    def through(index: int, bits: Bits) -> list[Bits]:
        held = [bits]
        for step in use.blocks[index]:
            meaning = _meaning(step)
            if meaning.holds_registers_until:
                vectors = [each for each in _operands(step) if type(each) is Vector]
                for number in use.numbers_of([name.name for name in names_in(vectors)], step.scope):
                    bits = universe.put(bits, number, True)
            elif meaning.sync.queue in queues and _waits_for_all(step):
                bits = 0
            held.append(bits)
        return held

    at_start = solve(edges(use.graph), universe.lattice, lambda *given: through(*given)[-1])
    return [through(index, bits) for index, bits in enumerate(at_start)]


def _meaning(step: Step) -> Meaning:
    match = match_of(step.statement) if isinstance(step.statement, Instruction) else None
    return meaning_of(match) if match else _UNKNOWN


def _waits_for_all(step: Step) -> bool:
    """A wait's operand is how many groups may stay pending."""
    assert isinstance(step.statement, Instruction)
    is_zero = all(type(each) is Immediate and not each.value for each in _operands(step))
    return _meaning(step).sync.kind is SyncKind.WAIT and is_zero and not bare_guard(step.statement)


def _operands(step: Step) -> tuple[Operand, ...]:
    return bare_operands(step.statement) if isinstance(step.statement, Instruction) else ()
