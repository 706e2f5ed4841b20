"""The loads and stores that name a `.param` variable."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ptxkit.analysis.scopes import Scope, Symbol
from ptxkit.core_enums import Space
from ptxkit.diagnostics import quoted
from ptxkit.edit.inlining.moves import Moves, scalars_of
from ptxkit.edit.inlining.parcels import Extent, Parcel, extents_of
from ptxkit.edit.inlining.refusal import InliningObstacle
from ptxkit.families.memory import Ld, St
from ptxkit.isa.types import bits, count
from ptxkit.nodes import Address, Element, Statement, Variable
from ptxkit.nodes.evaluation import CONSTANTS, evaluate
from ptxkit.nodes.statement import one_line


class ParameterAccess(NamedTuple):
    instruction: Ld | St
    scope: Scope
    symbol: Symbol

    @property
    def offset(self) -> int:
        address, variable = self.instruction.a, self.symbol.declaration
        assert isinstance(address, Address | Element) and isinstance(variable, Variable)
        if isinstance(address, Address):
            offset = address.offset
        elif isinstance(address.index, CONSTANTS):
            offset = int(evaluate(address.index)) * bits(variable.type) // 8 * count(variable.vec)
        else:
            raise self.obstacle("has a register for an index")
        if offset < 0:
            raise self.obstacle("is before the parameter's start")
        return offset

    @property
    def extents(self) -> list[Extent]:
        return extents_of(self.instruction.type, count(self.instruction.vec), self.offset)

    @property
    def stores(self) -> list[Extent]:
        return self.extents if isinstance(self.instruction, St) else []

    def redirect(
        self, parcel: Parcel, moves: Moves, new_name: Callable[[Symbol], str | None]
    ) -> None:
        """Writes what does the same with the parcel's registers."""
        inst = self.instruction
        values = scalars_of(inst.d if isinstance(inst, Ld) else inst.b, self.scope, new_name)
        if len(values) != count(inst.vec):
            raise self.obstacle("needs one value for each element")
        registers = [each for each in values if each and (each.type or isinstance(inst, Ld))]
        if any(bits(each.type) < bits(inst.type) for each in registers):
            raise self.obstacle("has no register that can hold the value")
        move = parcel.store if isinstance(inst, St) else parcel.load
        move(moves, self.offset, inst.type, values)

    def obstacle(self, fault: str) -> InliningObstacle:
        return InliningObstacle(self.instruction, f"{quoted(one_line(self.instruction))} {fault}")


def parameter_access(statement: Statement, scope: Scope) -> ParameterAccess | None:
    if not (isinstance(statement, Ld | St) and statement.space == Space.PARAM):
        return None
    address = statement.a
    base = address.base if isinstance(address, Address | Element) else None
    symbol = scope[base.name] if base else None
    return ParameterAccess(statement, scope, symbol) if symbol and is_in_param(symbol) else None


def is_in_param(symbol: Symbol) -> bool:
    return isinstance(symbol.declaration, Variable) and symbol.declaration.space is Space.PARAM
