"""Follows values through a function's registers, for lints that need no thread's numbers."""

from __future__ import annotations

from collections.abc import Iterator

from ptxkit.analysis import Analyses
from ptxkit.analysis.cache import register_chains, register_steps
from ptxkit.analysis.registers.steps import Step
from ptxkit.isa.meaning import Category
from ptxkit.nodes import Immediate, Instruction, Name, Operand, Variable
from ptxkit.nodes.access import bare_guard, bare_names, bare_operand, bare_operands
from ptxkit.nodes.dataflow import names_in

_MOST_COPIES = 16  # followed in a row; in unreachable code they can go round for ever
_MOST_ADDRESS_STEPS = 6


class Tracer:
    """The chains of `Analyses.definitions`, on steps and numbered registers, which is quicker."""

    def __init__(self, analyses: Analyses) -> None:
        self.flow = analyses.flow
        self.steps = register_steps(analyses)
        self.chains = register_chains(analyses)

    def step_of(self, inst: Instruction) -> Step:
        return self.steps.steps_of(inst)[0]

    def is_reachable(self, step: Step) -> bool:
        return self.flow.blocks[step.block] in self.flow.reachable

    def name(self, register: int) -> str:
        return self.steps.registers[register - 1].name

    def registers_in(self, operand: Operand | None, step: Step) -> tuple[int, ...]:
        return self.steps.numbers_of([name.name for name in names_in((operand,))], step.scope)

    def guard_of(self, step: Step) -> int | None:
        return next(iter(self.registers_in(bare_guard(instruction(step)), step)), None)

    def address_registers(self, step: Step) -> tuple[int, ...]:
        """Those in the addresses of its memory accesses."""
        addresses = (operand(step, each.operand) for each in step.meaning.accesses)
        return tuple(number for each in addresses for number in self.registers_in(each, step))

    def variables_addressed(self, access: Step) -> list[Variable]:
        """Those that an access names, or whose address a few steps before it have worked on."""
        found, steps = variables_named(access), [access]
        for depth in range(_MOST_ADDRESS_STEPS):
            reads = [
                (r, s) for s in steps for r in (s.reads if depth else self.address_registers(s))
            ]
            writers = dict.fromkeys(self.chains.only_writer(*each) for each in reads)
            steps = [each for each in writers if each and not each.meaning.accesses]
            found += [variable for each in steps for variable in variables_named(each)]
        return found

    def users(self, step: Step) -> Iterator[tuple[int, Step]]:
        """Each register that a step writes, with each step that may read that value."""
        for register in step.writes:
            for reader in self.chains.readers(register, step):
                yield register, reader

    def maker(self, value: Operand | None, step: Step) -> Step | None:
        """The one step that an operand's value comes from, looking back through copies."""
        found = None
        for _ in range(_MOST_COPIES):
            registers = self.registers_in(value, step) if type(value) is Name else ()
            writer = self.chains.only_writer(registers[0], step) if registers else None
            if writer is None:
                break
            found, step, value = writer, writer, copied(writer)
        return found

    def constant(self, value: Operand | None, step: Step) -> int | float | None:
        """The number that an operand is, or that was moved into it."""
        if maker := self.maker(value, step):
            value = copied(maker)
        return value.value if isinstance(value, Immediate) else None


def instruction(step: Step) -> Instruction:
    """Lints are not run on functions with syntax errors."""
    assert isinstance(step.statement, Instruction)
    return step.statement


def operand(step: Step, name: str | None) -> Operand | None:
    return bare_operand(instruction(step), name) if name else None


def variables_named(step: Step) -> list[Variable]:
    """Those in memory."""
    symbols = filter(None, (step.scope[name.name] for name in bare_names(step.statement)))
    named = (each.declaration for each in symbols if not each.is_register)
    return [each for each in named if isinstance(each, Variable)]


def copied(step: Step) -> Operand | None:
    """The source of a move from one register, name or number to one register."""
    if step.meaning.category is not Category.MOVE:
        return None
    operands = bare_operands(instruction(step))
    is_plain = len(operands) == 2 and all(isinstance(each, Name | Immediate) for each in operands)
    return operands[1] if is_plain else None
