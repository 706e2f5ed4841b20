"""Reaching definitions: which writes each read may see, and which reads may see each write."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from ptxkit.analysis.flow.loops import Loop
from ptxkit.analysis.registers.chains import Chains
from ptxkit.analysis.registers.steps import RegisterSteps, Step
from ptxkit.analysis.scopes import Scope, Symbol
from ptxkit.core_enums import Space
from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.nodes import Instruction, Name, Operand, Parameter
from ptxkit.nodes.access import bare_names
from ptxkit.nodes.dataflow import names_in


class Reaching(NamedTuple):
    """Where the value that an instruction reads from a register may come from."""

    instructions: tuple[Instruction, ...]  # in the order of the text
    may_be_unset: bool  # on some path, the function has not yet written the whole register


class ReachingDefinitions:
    """Use-def and def-use chains. A guarded or partial write does not hide the writes before it."""

    def __init__(self, steps: RegisterSteps, chains: Chains) -> None:
        self._steps = steps
        self._chains = chains
        self._invariant: dict[Loop, dict[int, bool]] = {}

    def reaching(self, register: Name | Symbol | str, at: Instruction) -> Reaching:
        """The writes that an instruction may see in a register. ValueError if it reads no such."""
        writers: list[Step | None] = []
        for step in self._steps.steps_of(at):
            if (number := self._number(register, step.scope)) not in step.reads:
                raise ValueError(f"{at!r} does not read a register `{register}`")
            writers += self._chains.writers(number, step)
        return Reaching(_instructions(filter(None, writers)), None in writers)

    def only(self, operand: Operand | str | None, at: Instruction) -> Instruction | None:
        """The one instruction that an operand's value surely comes from, if there is one."""
        step, *twins = self._steps.steps_of(at)
        number = self._number(operand, step.scope)
        writer = self._chains.only_writer(number, step) if number in step.reads else None
        found = writer.statement if writer and not twins else None
        return found if isinstance(found, Instruction) else None

    def uses(
        self, definition: Instruction, register: Name | Symbol | str | None = None
    ) -> tuple[Instruction, ...]:
        """The instructions that may read what one writes: to any register, or to the one given."""
        return _instructions(
            reader
            for step in self._steps.steps_of(definition)
            for number in step.writes
            if register is None or number == self._number(register, step.scope)
            for reader in self._chains.readers(number, step)
        )

    def is_invariant(self, operand: Operand, loop: Loop) -> bool:
        """Whether an operand has one value wherever a loop reads it, from its entry to its exit.

        It has if the loop does not write it, or only computes it again from invariant values.
        """
        names = names_in((operand,))
        numbers = (number for name in names for number in self._by_name.get(name.name, ()))
        return not _has_volatile(names) and all(self._holds(each, loop) for each in numbers)

    def _number(self, register: object, scope: Scope) -> int:
        """-1 for anything but a register that the function uses."""
        if isinstance(register, Name | str):
            register = scope[register if isinstance(register, str) else register.name]
        return self._steps.numbers.get(register, -1) if isinstance(register, Symbol) else -1

    @cached_property
    def _by_name(self) -> dict[str, list[int]]:
        """An operand does not say which block it stands in, so all that have its name count."""
        numbers = defaultdict(list)
        for symbol, number in self._steps.numbers.items():
            numbers[symbol.name].append(number)
        return numbers

    def _holds(self, register: int, loop: Loop) -> bool:
        known = self._invariant.setdefault(loop, {})
        pending: list[tuple[int, tuple[int, ...] | None]] = [(register, None)]
        while pending:
            number, inputs = pending.pop()
            if inputs is not None:
                known[number] = all(known[each] for each in inputs)
            elif number not in known:
                known[number] = False  # and stays so if it depends on itself
                if (inputs := self._inputs(number, loop)) is not None:
                    pending += [(number, inputs), *((each, None) for each in inputs)]
        return known[register]

    def _inputs(self, register: int, loop: Loop) -> tuple[int, ...] | None:
        """The registers that a loop computes this one from; None if they do not decide it."""
        blocks, chains = self._steps.graph.blocks, self._chains
        writers = [each for each in chains.all_writers[register] if blocks[each.block] in loop]
        if not writers:
            return ()
        writer, *others = writers
        readers = (each for each in chains.all_readers[register] if blocks[each.block] in loop)
        if others or any(chains.only_writer(register, each) is not writer for each in readers):
            return None
        return writer.reads if _depends_on_operands_alone(writer) else None


def _instructions(steps: Iterable[Step]) -> tuple[Instruction, ...]:
    statements = dict.fromkeys(step.statement for step in sorted(steps, key=attrgetter("order")))
    return tuple(each for each in statements if isinstance(each, Instruction))


def _depends_on_operands_alone(step: Step) -> bool:
    """Of memory, it may read what cannot change: constants, and parameters that it names."""
    inst = step.statement
    if not isinstance(inst, Instruction) or not step.is_removable:
        return False
    names, spaces = bare_names(inst), inst.effects.reads_memory
    if spaces == {Space.PARAM}:
        symbols = filter(None, (step.scope[name.name] for name in names))
        return any(isinstance(each.declaration, Parameter) for each in symbols)
    return spaces <= {Space.CONST} and not _has_volatile(names)


def _has_volatile(names: Iterable[Name]) -> bool:
    return any((info := SPECIAL_REGISTERS.get(name.name)) and info.volatile for name in names)
