"""Takes all the threads of a block through a kernel together.

A block of code runs once, for all the threads that can reach it, after every block that can come
before it. So threads that part at a branch meet again as early as they can. Calls are followed.
"""

from __future__ import annotations

from functools import partial

from ptxkit.analysis.cache import Analyses
from ptxkit.analysis.calls import is_system_call, stops_the_kernel
from ptxkit.analysis.flow.blocks import BasicBlock, returns_to_caller
from ptxkit.analysis.flow.loops import Loop
from ptxkit.analysis.references import names_used, operand_naming
from ptxkit.analysis.registers.steps import Step
from ptxkit.analysis.scopes import Symbol
from ptxkit.analysis.threads.accessing import access_memory, synchronize
from ptxkit.analysis.threads.computing import compute
from ptxkit.analysis.threads.events import Gap, Unseen
from ptxkit.analysis.threads.machine import Machine
from ptxkit.analysis.threads.rounds import RETURNED, Arrivals, Rounds
from ptxkit.analysis.threads.slicing import NO_SYNC, Program
from ptxkit.analysis.values.algebra import is_lost
from ptxkit.analysis.values.decisions import Condition, Decision, TooComplex
from ptxkit.analysis.values.lanes import Spread
from ptxkit.analysis.values.value import SIGNAL, Value
from ptxkit.core_enums import Space
from ptxkit.isa.matching import FormMatch
from ptxkit.isa.meaning import Control, Meaning
from ptxkit.nodes import BranchTargets, CallList, Function, Instruction, Name, Operand, Variable
from ptxkit.nodes.access import bare_guard, bare_operand, match_of

# The budget, in instructions run: so many, and so many more for each one in the code reached.
_BUDGET = 30_000
_BUDGET_EACH = 12
_LEISURE = 1_500  # once so many were run again, loops get few rounds
_DEEPEST_CALLS = 40
_DEEPEST_NESTING = 64  # of loops and calls, well within Python's limit on recursion
_MOST_CASES = 64


class Interpreter:
    def __init__(
        self, kernel: Analyses, machine: Machine, programs: dict[Function, Program]
    ) -> None:
        self.machine = machine
        self.rounds = Rounds(machine)
        self.unfollowed_calls: dict[Instruction, None] = {}
        self.passed_over: dict[Instruction, str] = {}  # accesses, with their spaces
        self.functions: dict[Function, None] = {}  # that it has entered
        self._analyses = kernel.module_analyses
        self._programs = programs
        self._callers: list[Function] = []
        self._depth = 0
        self._budget, self._leisure = _BUDGET, _LEISURE
        self._seen: set[BasicBlock] = set()

    def run(self, function: Function) -> None:
        """Leaves in `machine.reach` the threads that return. Raises `TooComplex`."""
        program = self._program(function)
        arrivals: Arrivals = {0: self.machine.reach}
        self._callers.append(function)
        self._region(program, arrivals, None)
        self._callers.pop()
        self.machine.reach = arrivals.pop(RETURNED, 0)
        if arrivals:
            raise TooComplex("it has a loop with more than one way in")

    def _program(self, function: Function) -> Program:
        if function not in self._programs:
            analyses = self._analyses.of(function)
            self._programs[function] = Program(analyses, follows_all=self.machine.follows_all)
        if function not in self.functions:
            self.functions[function] = None
            self._budget += _BUDGET_EACH * self._programs[function].size
        return self._programs[function]

    def _region(self, program: Program, arrivals: Arrivals, loop: Loop | None) -> None:
        self._depth += 1
        if self._depth > _DEEPEST_NESTING:
            raise TooComplex(f"its loops and calls nest more than {_DEEPEST_NESTING} deep")
        for each in program.regions[loop]:
            if isinstance(each, BasicBlock):
                if each.index in arrivals:
                    self._block(program, each, arrivals)
            elif each.header.index in arrivals:
                one_round = partial(self._region, program, arrivals, each)
                self.rounds.run(each, arrivals, one_round, partial(program.written_in, each))
        self._depth -= 1

    def _block(self, program: Program, block: BasicBlock, arrivals: Arrivals) -> None:
        machine, steps = self.machine, program.blocks[block.index]
        logic, rounds = machine.logic, self.rounds
        rounds.work += len(steps) + 1
        if block not in self._seen:
            self._seen.add(block)
            self._leisure += len(steps) + 1
        if rounds.work + logic.work // 4 > self._budget:
            raise TooComplex(f"it takes more than {self._budget:,} steps to follow")
        rounds.is_hurried = rounds.work > self._leisure
        reach = arrivals.pop(block.index)
        is_blind = _is_blind(reach) and not machine.follows_all
        for step in steps:
            if is_blind and self._pass_over(program, step, reach):
                continue
            inst = step.statement
            if not isinstance(inst, Instruction) or (match := match_of(inst)) is None:
                raise TooComplex("it calls a function that has an error")
            machine.inst, machine.scope, machine.reach = inst, step.scope, reach
            skipping: Condition = 0
            if guard := bare_guard(inst):
                condition = self._branching_on(machine.condition_of(guard))
                machine.reach = logic.both(reach, condition)
                if match.opcode.control:
                    skipping = logic.both(reach, logic.negated(condition))
            if not match.opcode.control:
                if machine.reach:
                    self._instruction(match, step.meaning, step in program.needed)
                continue
            if machine.reach:
                self._control(match, step, block, arrivals)
            reach = logic.either(skipping, machine.reach)
            if not reach:
                return
        is_last = block.index + 1 == len(program.blocks)
        self._arrive(arrivals, RETURNED if is_last else block.index + 1, reach)

    def _pass_over(self, program: Program, step: Step, reach: Condition) -> bool:
        """Where no scenario can say who runs the code, only what orders threads still matters."""
        meaning, machine = step.meaning, self.machine
        if meaning.control or meaning.sync.kind or not isinstance(step.statement, Instruction):
            return False
        for access in meaning.accesses:
            if (
                access.space not in ("global", "shared")
                or access.completion
                or access.atomic
                or meaning.volatile
            ):
                return False
            machine.stores += access.writes
            self.passed_over[step.statement] = access.space
        if step in program.needed:
            for register in program.registers(step.writes):
                machine.store.write(register, reach, None)
        return True

    def _instruction(self, match: FormMatch, meaning: Meaning, is_needed: bool) -> None:
        machine = self.machine
        if meaning.sync.aligned and meaning.accesses and not meaning.sync.kind:
            synchronize(machine, meaning)  # lanes gather for `ldmatrix`, and leave together
        is_loaded = meaning.accesses and access_memory(machine, match, meaning, is_needed)
        if meaning.sync != NO_SYNC:
            synchronize(machine, meaning)
        if is_needed and not is_loaded:
            compute(machine, match)

    def _branching_on(self, condition: Condition) -> Condition:
        if isinstance(condition, Decision) and condition.sources & SIGNAL:
            machine = self.machine
            machine.events.append(Gap(machine.inst, machine.reach, Unseen.HANDSHAKE))
        return condition

    def _control(self, match: FormMatch, step: Step, block: BasicBlock, arrivals: Arrivals) -> None:
        """Leaves in `machine.reach` the threads that go on to the next instruction."""
        machine, control = self.machine, match.opcode.control
        if control is Control.CALLS:
            self._call()
            if not (block.is_exit and not returns_to_caller(block) and _ends(block, step)):
                return
        elif control is Control.RETURNS:
            self._arrive(arrivals, RETURNED, machine.reach)
        elif control is Control.JUMPS and (index := machine.operand("index")):
            self._jump_through_table(index, block, arrivals)
        elif control is Control.JUMPS and block.successors:
            self._arrive(arrivals, block.successors[0].index, machine.reach)
        machine.reach = 0

    def _jump_through_table(self, index: Value, block: BasicBlock, arrivals: Arrivals) -> None:
        machine = self.machine
        symbol = machine.scope[operand_naming(machine.inst, "branchtargets") or ""]
        table = symbol and symbol.declaration
        names = names_used(table, machine.scope) if isinstance(table, BranchTargets) else []
        if len(names) > _MOST_CASES:
            raise TooComplex(f"it jumps through a table of more than {_MOST_CASES} labels")
        blocks = {label.name: each.index for each in block.successors for label in each.labels}
        left, logic = machine.reach, machine.logic
        for number, name in enumerate(names, 1):
            is_chosen = machine.algebra.equal(index, Value(number - 1), 32)
            chosen = left if number == len(names) else logic.both(left, is_chosen)
            self._arrive(arrivals, blocks.get(name, RETURNED), chosen)
            left = logic.both(left, logic.negated(is_chosen))

    def _arrive(self, arrivals: Arrivals, index: int, reach: Condition) -> None:
        if reach:
            arrivals[index] = self.machine.logic.either(arrivals.get(index, 0), reach)

    def _call(self) -> None:
        machine = self.machine
        call, scope = machine.inst, machine.scope
        symbol = scope[operand_naming(call, "function") or ""]
        callee = symbol and symbol.declaration
        arguments, results = (_listed(call, name) for name in ("arguments", "returns"))
        is_too_deep = callee in self._callers or len(self._callers) >= _DEEPEST_CALLS
        if not (isinstance(callee, Function) and callee.body) or is_too_deep:
            self._unfollowed_call(results)
            return
        for formal, actual in zip(callee.params, arguments, strict=False):
            source = self._variable(actual)
            self._pass(source or machine.read(actual), formal)
        self.run(callee)
        machine.inst, machine.scope = call, scope
        for formal, actual in zip(callee.returns, results if machine.reach else (), strict=False):
            if target := self._variable(actual):
                self._pass(formal, target)
            else:
                machine.write(actual, self._whole(formal))

    def _unfollowed_call(self, results: tuple[Operand, ...]) -> None:
        machine = self.machine
        name = operand_naming(machine.inst, "function") or ""
        if stops_the_kernel(name):
            machine.reach = 0
            return
        if not is_system_call(name):
            self.unfollowed_calls[machine.inst] = None
            machine.events.append(Gap(machine.inst, machine.reach, Unseen.CALL))
        machine.stores += 1
        machine.store.forget_local_memory()
        for result in results:
            if variable := self._variable(result):
                machine.store.forget(variable)
            else:
                machine.write(result, machine.algebra.hidden("call", 64, Spread.THREAD))

    def _variable(self, operand: Operand) -> Variable | None:
        """The `.param` variable that an argument or a result is in."""
        symbol = self.machine.scope[operand.name] if isinstance(operand, Name) else None
        variable = symbol and symbol.declaration
        return (
            variable if isinstance(variable, Variable) and variable.space is Space.PARAM else None
        )

    def _pass(self, source: Variable | Value, target: Variable) -> None:
        store, reach = self.machine.store, self.machine.reach
        if target.space is Space.REG:
            value = self._whole(source) if isinstance(source, Variable) else source
            store.write(Symbol(target.name, target), reach, value)
            return
        store.forget(target)
        if isinstance(source, Variable) and source.space is Space.PARAM:
            for cell in store.cells_of(source):
                store.store(cell._replace(variable=target), reach, store.read(cell, reach))

    def _whole(self, variable: Variable) -> Value:
        """The value of a scalar parameter."""
        if variable.space is Space.REG:
            return self.machine.recall(Symbol(variable.name, variable))
        return self.machine.recall((variable, 0, variable.type.bits // 8))


def _is_blind(reach: Condition) -> bool:
    return isinstance(reach, Decision) and is_lost(reach.test) and not (reach.yes and reach.no)


def _ends(block: BasicBlock, step: Step) -> bool:
    return block.instructions[-1] is step.statement


def _listed(call: Instruction, name: str) -> tuple[Operand, ...]:
    operand = bare_operand(call, name)
    return operand.elements if isinstance(operand, CallList) else ()
