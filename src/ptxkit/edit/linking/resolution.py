"""Decides which module's declaration stands for each name that several share."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from ptxkit.analysis.layout import alignment_of, size_of
from ptxkit.analysis.symbols import SymbolTable
from ptxkit.diagnostics import quoted
from ptxkit.edit.linking.agreement import disagreement, generality
from ptxkit.edit.linking.units import Binding, Claim, Unit, claims_of, refuse
from ptxkit.nodes import Element, Function, Node, Variable
from ptxkit.nodes.access import bare_operands
from ptxkit.rules.directives.signatures import spell_type


class Resolution:
    """`dropped` has the declarations that give way, and `aligned` those to align further."""

    def __init__(self, units: Sequence[Unit]) -> None:
        self.dropped: set[Node] = set()
        self.aligned: dict[Variable, int] = {}
        self._indexed = cache(_indexed_variables)
        by_name: dict[str, list[Claim]] = {}
        for unit in units:
            for name, claim in claims_of(unit).items():
                if claim.binding is not Binding.PRIVATE:
                    by_name.setdefault(name, []).append(claim)
        for claims in by_name.values():
            if len(claims) > 1:
                self._resolve(claims)

    def _resolve(self, claims: list[Claim]) -> None:
        chosen = max(claims, key=_rank)  # the first of equals
        for other in claims:
            if other is not chosen:
                self._check(other, chosen)
                self.dropped.update(other.parts)
        if isinstance(variable := chosen.node, Variable):
            align = max(alignment_of(c.node) for c in claims if isinstance(c.node, Variable))
            if align > alignment_of(variable):
                self.aligned[variable] = align

    def _check(self, other: Claim, chosen: Claim) -> None:
        here, there, name = other.node, chosen.node, quoted(chosen.node.name)
        problem = None
        if other.binding is Binding.STRONG:
            problem = f"{name} is defined twice"
        elif difference := disagreement(here, there):
            problem = f"the declarations of {name} disagree: {difference}"
        elif isinstance(here, Variable) and isinstance(there, Variable):
            if other.binding is Binding.COMMON and here.initializer:
                problem = f"{name} is `.common`, so only its largest definition can have a value"
                problem = f"{name} has initial values twice" if there.initializer else problem
            elif _stride(here) != _stride(there) and here in self._indexed(other.unit):
                problem = f"{name} is indexed as {spell_type(here)}, but is {spell_type(there)}"
        if problem:
            refuse(problem, other.place, chosen.place)


def _rank(claim: Claim) -> tuple[int, ...]:
    node = claim.node
    if isinstance(node, Function):
        return claim.binding, *(generality(node) if claim.binding is Binding.IMPORTED else ())
    if claim.binding in (Binding.WEAK, Binding.STRONG):
        return (claim.binding,)
    return claim.binding, size_of(node) or 0, bool(node.initializer), len(node.attributes)


def _stride(variable: Variable) -> int | None:
    return size_of(Variable(variable.name, variable.space, variable.type, variable.vec))


def _indexed_variables(unit: Unit) -> set[Node]:
    """Those that it names as in `table[2]`, which counts in elements of the declared type."""
    symbols = SymbolTable(unit.module)
    found = (
        symbols.lookup(operand.base, instruction)
        for instruction in unit.module.instructions()
        for operand in bare_operands(instruction)
        if isinstance(operand, Element)
    )
    return {symbol.declaration for symbol in found if symbol}
