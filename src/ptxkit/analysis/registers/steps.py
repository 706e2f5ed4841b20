"""What each statement of a function reads and writes, with the registers numbered for bit sets."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property, lru_cache

from ptxkit.analysis.flow.blocks import scoped_statements
from ptxkit.analysis.flow.control_flow import ControlFlowGraph
from ptxkit.analysis.references import names_used
from ptxkit.analysis.scopes import Scope, Symbol
from ptxkit.analysis.symbols import SymbolTable
from ptxkit.core_enums import Space
from ptxkit.isa.matching import FormMatch
from ptxkit.isa.model import Control
from ptxkit.nodes import BadStatement, Instruction, Statement, Variable
from ptxkit.nodes.access import bare_guard, bare_operands, match_of
from ptxkit.nodes.dataflow import accesses
from ptxkit.nodes.effects import effects_of_match, is_volatile_register
from ptxkit.syntax.collector import paused_collector

CARRY = 0  # the carry flag is numbered like a register


class Step:
    """A statement at one place in a function, with the numbers of the registers that it uses."""

    __slots__ = ("block", "is_removable", "kills", "order", "reads", "scope", "statement", "writes")

    statement: Instruction | BadStatement
    scope: Scope
    block: int  # the index of its basic block
    order: int  # how many steps come before it in the text
    reads: tuple[int, ...]
    writes: tuple[int, ...]  # those that it may change
    kills: tuple[int, ...]  # those that it surely replaces whole, so that the old value is gone
    is_removable: bool  # if nothing reads what it writes


class RegisterSteps:
    """`blocks` has the steps of each basic block, and `steps` has them all in a row.

    Code that was not understood may read and write every register that it names.
    """

    def __init__(self, graph: ControlFlowGraph, symbols: SymbolTable) -> None:
        self.graph = graph
        self.outermost_scope = symbols.scoped(graph.function).runs[-1].scope
        self.numbers: dict[Symbol, int] = {}  # from 1, in order of first use
        self._known: dict[Scope, dict[str, int | None]] = {}
        self.steps: list[Step] = []
        self.blocks: list[list[Step]] = []
        with paused_collector:
            for block in graph.blocks:
                start = len(self.steps)
                for statement, scope in scoped_statements(block):
                    self._add(statement, scope, block.index)
                self.blocks.append(self.steps[start:])
        self.registers = list(self.numbers)  # register n is at n - 1

        # Other functions see the registers that the module declares.
        shared = self._declared_by(symbols.module_registers)
        for step in self.steps if shared else ():
            if _may_call(step.statement):
                step.reads, step.writes = step.reads + shared, step.writes + shared
        self.set_on_entry = shared + self._declared_by(graph.function.params)
        self.live_at_return = shared + self._declared_by(graph.function.returns)

    def steps_of(self, statement: Statement) -> list[Step]:
        """One step, unless an edit has put the same node in several places."""
        if statement not in self._by_statement:
            raise ValueError(f"{statement!r} is not an instruction of {self.graph.function!r}")
        if len(self._by_statement) == len(self.steps):
            return [self._by_statement[statement]]
        return [step for step in self.steps if step.statement is statement]

    def numbers_of(self, names: Iterable[str], scope: Scope) -> tuple[int, ...]:
        """Names that mean no register are left out."""
        known = self._known.setdefault(scope, {})
        numbers = []
        for name in names:
            if name not in known:
                known[name] = self._number(scope[name])
            if number := known[name]:
                numbers.append(number)
        return tuple(numbers)

    @cached_property
    def _by_statement(self) -> dict[Statement, Step]:
        return {step.statement: step for step in self.steps}

    def _add(self, statement: Instruction | BadStatement, scope: Scope, block: int) -> None:
        step = Step()
        step.statement, step.scope, step.block = statement, scope, block
        step.order = len(self.steps)
        self.steps.append(step)
        if isinstance(statement, BadStatement) or (match := match_of(statement)) is None:
            step.reads = step.writes = (
                *self.numbers_of(names_used(statement, scope), scope),
                CARRY,
            )
            step.kills, step.is_removable = (), False
            return
        guard = bare_guard(statement)
        read, written, replaced = accesses(match, guard, bare_operands(statement))
        reads = self.numbers_of([name.name for name in read], scope)
        writes = kills = self.numbers_of([name.name for name in written], scope)
        if len(replaced) < len(written):
            kills = self.numbers_of([name.name for name in replaced], scope)
        reads_carry, sets_carry, is_pure = _traits(match)
        if len(reads) < len(read) and any(map(is_volatile_register, read)):
            is_pure = False
        step.is_removable = is_pure and len(writes) == len(written)
        if reads_carry:
            reads += (CARRY,)
        if sets_carry:
            writes, kills = (*writes, CARRY), kills if guard else (*kills, CARRY)
        step.reads, step.writes, step.kills = reads, writes, kills

    def _number(self, symbol: Symbol | None) -> int | None:
        if symbol is None or not symbol.is_register:
            return None
        return self.numbers.setdefault(symbol, len(self.numbers) + 1)

    def _declared_by(self, variables: Iterable[Variable]) -> tuple[int, ...]:
        declared = {each for each in variables if each.space is Space.REG}
        numbered = self.numbers.items() if declared else ()
        return tuple(number for symbol, number in numbered if symbol.declaration in declared)


@lru_cache(maxsize=8192)
def _traits(match: FormMatch) -> tuple[bool, bool, bool]:
    """Whether it reads the carry flag, whether it sets it, and whether it has no other effect."""
    effects = effects_of_match(match)
    is_pure = not effects._replace(sets_carry=False).has_side_effects
    return effects.reads_carry, effects.sets_carry, is_pure


def _may_call(statement: Instruction | BadStatement) -> bool:
    match = match_of(statement) if isinstance(statement, Instruction) else None
    return match is None or match.opcode.control is Control.CALLS
