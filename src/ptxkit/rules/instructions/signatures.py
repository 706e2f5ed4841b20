"""All that the rules can tell of an operand, so that like instructions are judged once."""

from __future__ import annotations

from collections.abc import Hashable

from ptxkit.analysis.scopes import Declaring, Scope
from ptxkit.enums import Space
from ptxkit.nodes import (
    Address,
    Function,
    Immediate,
    Name,
    Operand,
    Parameter,
    SpecialRegister,
    Variable,
    Vector,
)


class Signatures(dict[Declaring, Hashable]):
    """The signature of each declaration that one function uses."""

    def __init__(self, function: Function) -> None:
        self.results = set(function.returns)

    def __missing__(self, declaration: Declaring) -> Hashable:
        signature: Hashable
        if not isinstance(declaration, Variable):
            signature = type(declaration), getattr(declaration, "is_kernel", None)
        elif declaration.space is Space.REG:
            signature = f"{declaration.vec} {declaration.type}"
        else:
            role = isinstance(declaration, Parameter), declaration in self.results
            attributes = tuple(each.name for each in declaration.attributes)
            shape = declaration.type, declaration.vec, bool(declaration.dims)
            signature = declaration.space, shape, role, attributes
        self[declaration] = signature
        return signature

    def of(self, operand: Operand, scope: Scope) -> Hashable:
        """An integer's value is left out, unless it is a part of something else."""
        kind, values = type(operand), operand._values
        if kind is Name:
            symbol = scope[values[0]]
            return self[symbol[1]] if symbol else ("undeclared", values[0])
        if kind is Immediate:
            return "integer" if type(values[0]) is int else ("float", values[1][:2].lower() == "0f")
        if kind is Address:
            base, offset, unified, written = values
            return kind, base and self.of(base, scope), bool(offset or written), unified
        if kind is Vector:
            return tuple([self._of_part(each, scope) for each in values[0]])
        if kind is SpecialRegister and (symbol := scope[values[0]]):
            return kind, self[symbol.declaration], values[1]
        return kind, *[self._of_part(each, scope) for each in values]

    def _of_part(self, part: object, scope: Scope) -> Hashable:
        if type(part) is Immediate:
            return Immediate, part.text
        if isinstance(part, Operand):
            return self.of(part, scope)
        if isinstance(part, tuple):
            return tuple([self._of_part(each, scope) for each in part])
        return part
