"""What each statement of a function does to its registers, which are numbered for bit sets."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ptxkit.analysis.basic_blocks import control_effects
from ptxkit.analysis.control_flow import ControlFlowGraph
from ptxkit.analysis.references import names_used
from ptxkit.analysis.scopes import Scope, Symbol
from ptxkit.analysis.symbols import SymbolTable
from ptxkit.isa.matching import FormMatch
from ptxkit.nodes import BadStatement, Instruction
from ptxkit.nodes.access import bare_guard, bare_operands, match_of
from ptxkit.nodes.dataflow import accesses
from ptxkit.nodes.effects import effects_of_match

CARRY = 0  # the flag is numbered like a register


class Step(NamedTuple):
    statement: Instruction | BadStatement
    scope: Scope
    reads: tuple[int, ...]
    writes: tuple[int, ...]
    kills: tuple[int, ...]
    is_removable: bool  # if all that it writes is dead


class RegisterUse:
    """`blocks` has the steps of each basic block."""

    def __init__(self, graph: ControlFlowGraph, symbols: SymbolTable) -> None:
        self.numbers: dict[Symbol, int] = {}  # from 1, in order
        self._known: dict[Scope, dict[str, int | None]] = {}
        self.blocks = [
            list(map(self._step, block._statements, block._scopes)) for block in graph.blocks
        ]

        # Other functions see the registers that the module declares.
        shared = tuple(
            number
            for symbol, number in self.numbers.items()
            if symbols.lookup(symbol.name) == symbol
        )
        for steps in self.blocks if shared else ():
            steps[:] = [
                step._replace(reads=step.reads + shared) if _may_call(step.statement) else step
                for step in steps
            ]
        results = set(graph.function.returns)
        self.live_at_return = shared + tuple(
            number for symbol, number in self.numbers.items() if symbol.declaration in results
        )

    def _step(self, statement: Instruction | BadStatement, scope: Scope) -> Step:
        if isinstance(statement, BadStatement):
            reads = self.registers(names_used(statement, scope), scope)
            return Step(statement, scope, (*reads, CARRY), (), (), False)
        match, guard = match_of(statement), bare_guard(statement)
        read, written, replaced = accesses(match, guard, bare_operands(statement))
        reads = self.registers([name.name for name in read], scope)
        writes = kills = self.registers([name.name for name in written], scope)
        if len(replaced) < len(written):
            kills = self.registers([name.name for name in replaced], scope)
        reads_carry, sets_carry, is_pure = _traits(match)
        is_removable = is_pure and len(writes) == len(written)
        if reads_carry:
            reads += (CARRY,)
        if sets_carry and match:
            writes, kills = (*writes, CARRY), kills if guard else (*kills, CARRY)
        return Step(statement, scope, reads, writes, kills, is_removable)

    def registers(self, names: Iterable[str], scope: Scope) -> tuple[int, ...]:
        known = self._known.setdefault(scope, {})
        numbers = []
        for name in names:
            if name not in known:
                known[name] = self._number(scope[name])
            if number := known[name]:
                numbers.append(number)
        return tuple(numbers)

    def _number(self, symbol: Symbol | None) -> int | None:
        if symbol is None or not symbol.is_register:
            return None
        return self.numbers.setdefault(symbol, len(self.numbers) + 1)


@lru_cache(maxsize=8192)
def _traits(match: FormMatch | None) -> tuple[bool, bool, bool]:
    """Whether it reads the carry flag, whether it sets it, and whether it has no other effect."""
    effects = effects_of_match(match)
    is_pure = not effects._replace(sets_carry=False).has_side_effects
    return effects.reads_carry, effects.sets_carry, is_pure


def _may_call(statement: Instruction | BadStatement) -> bool:
    match = match_of(statement) if isinstance(statement, Instruction) else None
    return match is None or "calls" in control_effects(match)
