"""Turns code into lines whose local names are blanked out, so that renaming changes none."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import Any

from ptxkit.analysis import Symbol
from ptxkit.analysis.references import names_used
from ptxkit.analysis.scopes import Scope
from ptxkit.analysis.scoping import Run
from ptxkit.core_enums import Space
from ptxkit.isa.types import bits
from ptxkit.nodes import (
    BadStatement,
    BranchTargets,
    CallPrototype,
    CallTargets,
    Declaration,
    Dwarf,
    File,
    Function,
    Instruction,
    IntermediateLoc,
    Label,
    LineMarker,
    Loc,
    Module,
    Name,
    Node,
    Section,
    SourceSection,
    Statement,
    Target,
    Variable,
)
from ptxkit.nodes.access import spell_out, structure_of

_DEBUG = (Dwarf, File, IntermediateLoc, LineMarker, Loc, Section, SourceSection)
_DECLARES_LOCALLY = (Variable, Label, BranchTargets, CallTargets, CallPrototype)


def spelled(node: Node) -> str:
    """On one line, without comments."""
    if isinstance(node, Instruction):
        return spell_out(node)
    text = spell_out(node) if isinstance(node, Statement) else f"{node};"
    return " ".join(text.replace("(\n", "(").replace("\n)", ")").split()).replace("( ", "(")


def compared_in_module(module: Module) -> list[Node]:
    """All but functions and debug information. The order of variables means nothing."""
    nodes: list[Node] = []
    for each in module.directives:
        if isinstance(each, Target):
            nodes.append(each.replace(names=tuple(name for name in each.names if name != "debug")))
        elif not isinstance(each, (*_DEBUG, Function, Declaration)):
            nodes.append(each)
    return nodes + sorted(module.variables, key=lambda variable: variable.name)


def compared_in_body(runs: list[Run]) -> Iterator[tuple[Node, Scope]]:
    """All but registers' declarations and debug information."""
    for scope, statements in runs:
        for each in statements:
            if isinstance(each, Instruction):
                yield each, scope
            elif isinstance(each, Declaration):
                yield from ((v, scope) for v in each.variables if v.space is not Space.REG)
            elif not isinstance(each, _DEBUG):
                yield each, scope


class Blanker:
    """Gives a statement's pattern: its structure, hashable, with a blank for each local name."""

    def __init__(self, runs: list[Run]) -> None:
        levels = dict.fromkeys(scope.level for scope, _ in runs)
        declared = (e for level in levels for e in (*level.names.values(), *level.ranges.values()))
        self.kinds: dict[Node, Hashable] = {
            each: _kind(each) for each, _ in declared if isinstance(each, _DECLARES_LOCALLY)
        }
        self._scope: Scope | None = None
        self._found: list[Symbol] = []

    def line(self, node: Node, scope: Scope | None) -> tuple[Hashable, list[Symbol]]:
        """The pattern, and what fills its blanks."""
        self._scope, self._found = scope, []
        return self._pattern(node), self._found

    def _pattern(self, value: Any) -> Any:
        kind = type(value)
        if kind is Name:
            return self._name(value.name)
        if kind is tuple:
            return tuple([self._pattern(each) for each in value])
        if not isinstance(value, Node):
            return frozenset(value.items()) if kind is dict else value
        key = structure_of(value)
        if isinstance(value, Instruction):
            return value.opcode, self._pattern(key)
        if isinstance(value, BadStatement):
            return tuple(value.text.split())
        if isinstance(value, Function):
            key = (*key[:-1], value.body is None)
        elif isinstance(value, BranchTargets) and self._scope:
            key = (value.name, tuple(map(Name, names_used(value, self._scope))))
        if isinstance(value, _DECLARES_LOCALLY) and self._scope:
            is_known = value in self.kinds and getattr(value, "count", None) is None
            has_blank = is_known or kind is Label  # a name's second declaration has none
            self._found += [Symbol(value.name, value)] * has_blank
            return kind, has_blank, self._pattern(key[1:])
        return kind, self._pattern(key)

    def _name(self, name: str) -> Hashable:
        symbol = self._scope[name] if self._scope else None
        if symbol is None or symbol.declaration not in self.kinds:
            return name
        self._found.append(symbol)
        return self.kinds[symbol.declaration]


def _kind(declaration: Node) -> Hashable:
    """What a blank keeps of its name. A register's type, beyond its size, means nothing."""
    if isinstance(declaration, Variable) and declaration.space is Space.REG:
        return bits(declaration.type), declaration.vec
    return (type(declaration).__name__,)
