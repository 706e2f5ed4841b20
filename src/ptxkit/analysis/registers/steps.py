"""What each statement of a function reads and writes, with the registers numbered for bit sets."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

from ptxkit.analysis.flow.blocks import scoped_statements
from ptxkit.analysis.flow.control_flow import ControlFlowGraph
from ptxkit.analysis.references import names_used
from ptxkit.analysis.scopes import Scope, Symbol
from ptxkit.analysis.symbols import SymbolTable
from ptxkit.core_enums import Space
from ptxkit.isa.matching import FormMatch
from ptxkit.isa.meaning import Category, Control, Meaning, meaning_of
from ptxkit.nodes import BadStatement, Instruction, Statement, Variable
from ptxkit.nodes.access import bare_guard, bare_operands, match_of
from ptxkit.nodes.dataflow import name_roles
from ptxkit.nodes.effects import effects_of_match, is_volatile_register
from ptxkit.nodes.skimming import skim
from ptxkit.syntax.collector import paused_collector

CARRY = 0  # the carry flag is numbered like a register
NOT_UNDERSTOOD = Meaning(Category.OTHER, control=Control.CALLS, volatile=True)


class Step:
    """A statement at one place in a function, with the numbers of the registers that it uses."""

    __slots__ = (
        *("statement", "scope", "meaning", "block", "order"),
        *("reads", "writes", "kills", "is_removable"),
    )

    statement: Instruction | BadStatement
    scope: Scope
    meaning: Meaning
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
        self._numberings = _Numberings(self.numbers)
        self.steps: list[Step] = []
        with paused_collector:
            self.blocks = [self._block(each.index) for each in graph.blocks]
        self.registers = list(self.numbers)  # register n is at n - 1

        # Other functions see the registers that the module declares.
        shared = self._declared_by(symbols.module_registers)
        for step in self.steps if shared else ():
            if step.meaning.control is Control.CALLS:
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
        numbering = self._numberings[scope]
        return tuple([number for name in names for number in numbering[name]])

    @cached_property
    def _by_statement(self) -> dict[Statement, Step]:
        return {step.statement: step for step in self.steps}

    def _block(self, index: int) -> list[Step]:
        steps = []
        placed = scoped_statements(self.graph.blocks[index])
        for order, (statement, scope) in enumerate(placed, len(self.steps)):
            step = Step()
            step.statement, step.scope = statement, scope
            step.block, step.order = index, order
            steps.append(step)
            if isinstance(statement, Instruction) and (match := match_of(statement)):
                step.meaning, step.is_removable, results = _roles(match)
                if results is None or not self._fill_plain(step, statement, results):
                    self._fill(step, statement, match)
            else:
                named = self.numbers_of(names_used(statement, scope), scope)
                step.reads = step.writes = (*named, CARRY)
                step.kills, step.meaning, step.is_removable = (), NOT_UNDERSTOOD, False
        self.steps += steps
        return steps

    def _fill_plain(self, step: Step, inst: Instruction, results: int) -> bool:
        """A shortcut for `_fill`, where nothing is written but one whole register at most."""
        if not (names := skim(inst)):
            return False
        guard, first, others = names
        if results and not first:
            return False
        numbering = self._numberings[step.scope]
        reads = numbering[guard] if guard else ()
        if first and not results:
            reads += numbering[first]
        for name in others:
            reads += numbering[name]
        writes = numbering[first] if first and results else ()
        step.reads, step.writes, step.kills = reads, writes, () if guard else writes
        return len(writes) == results

    def _fill(self, step: Step, inst: Instruction, match: FormMatch) -> None:
        guard = bare_guard(inst)
        read, written, replaced = name_roles(match, guard, bare_operands(inst))
        step.reads = self.numbers_of([name.name for name in read], step.scope)
        step.writes = self.numbers_of([name.name for name in written], step.scope)
        step.kills = self.numbers_of([name.name for name in replaced], step.scope)
        if len(step.writes) < len(written) or any(map(is_volatile_register, read)):
            step.is_removable = False
        if step.meaning.reads_carry:
            step.reads += (CARRY,)
        if step.meaning.writes_carry:
            step.writes += (CARRY,)
            step.kills += () if guard else (CARRY,)

    def _declared_by(self, variables: Iterable[Variable]) -> tuple[int, ...]:
        declared = {each for each in variables if each.space is Space.REG}
        numbered = self.numbers.items() if declared else ()
        return tuple(number for symbol, number in numbered if symbol.declaration in declared)


class _Numberings(dict[Scope, "_Numbering"]):
    def __init__(self, numbers: dict[Symbol, int]) -> None:
        self._numbers = numbers

    def __missing__(self, scope: Scope) -> _Numbering:
        return self.setdefault(scope, _Numbering(scope, self._numbers))


class _Numbering(dict[str, tuple[int, ...]]):
    """For each name in one scope, its register's number alone in a tuple, or else nothing."""

    __slots__ = ("_numbers", "_scope")

    def __init__(self, scope: Scope, numbers: dict[Symbol, int]) -> None:
        self._scope, self._numbers = scope, numbers

    def __missing__(self, name: str) -> tuple[int, ...]:
        symbol, numbers = self._scope[name], self._numbers
        found: tuple[int, ...] = ()
        if symbol and symbol.is_register:
            found = (numbers.setdefault(symbol, len(numbers) + 1),)
        self[name] = found
        return found


class _Roles(NamedTuple):
    meaning: Meaning
    is_pure: bool  # it does nothing but write registers and the carry flag
    results: int | None  # 1 if it writes its first operand, 0 if none; None for all other forms


@lru_cache(maxsize=8192)
def _roles(match: FormMatch) -> _Roles:
    meaning, places = meaning_of(match), match.places.values()
    is_pure = not effects_of_match(match)._replace(sets_carry=False).has_side_effects
    results = [
        (each.operand, each.part, each.spec.direction)
        for each in places
        if each.spec.direction in ("out", "inout")
    ]
    uses_carry = meaning.reads_carry or meaning.writes_carry
    is_plain = results in ([], [(0, None, "out")]) and not uses_carry
    return _Roles(meaning, is_pure, len(results) if is_plain else None)
