"""Turns code into lines whose local names are blanked out, so that renaming changes none."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from ptxkit.analysis import Symbol, SymbolTable
from ptxkit.analysis.references import names_used
from ptxkit.analysis.scopes import Scope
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


class CodeLine(NamedTuple):
    node: Node
    pattern: Any  # its structure, hashable, with a blank for each local name
    locals: tuple[Symbol, ...]  # what fills the blanks


def spelled(node: Node) -> str:
    """On one line, without comments."""
    text = spell_out(node) if isinstance(node, Statement) else f"{node};"
    return " ".join(text.replace("(\n", "(").replace("\n)", ")").split()).replace("( ", "(")


def module_lines(module: Module) -> list[CodeLine]:
    """All but functions and debug information. The order of variables means nothing."""
    nodes: list[Node] = []
    for each in module.directives:
        if isinstance(each, Target):
            nodes.append(each.replace(names=tuple(name for name in each.names if name != "debug")))
        elif not isinstance(each, (*_DEBUG, Function, Declaration)):
            nodes.append(each)
    nodes += sorted(module.variables, key=lambda variable: variable.name)
    reader = _Blanker(None, frozenset())
    return [reader.line(node) for node in nodes]


def function_lines(function: Function, symbols: SymbolTable) -> list[CodeLine]:
    """The heading, then the body: without braces, registers' declarations and unused labels."""
    lines = list(_all_lines(function, symbols))
    used = {symbol for line in lines if type(line.node) is not Label for symbol in line.locals}
    return [line for line in lines if type(line.node) is not Label or line.locals[0] in used]


def _all_lines(function: Function, symbols: SymbolTable) -> Iterator[CodeLine]:
    runs = symbols.scoped(function).runs
    levels = {scope.level for scope, _ in runs}
    declared = (
        each for level in levels for each in (*level.names.values(), *level.ranges.values())
    )
    own = frozenset(e.declaration for e in declared if isinstance(e.declaration, _DECLARES_LOCALLY))
    yield _Blanker(runs[0].scope, own).line(function)
    for scope, statements in runs:
        reader = _Blanker(scope, own)
        for each in statements:
            if isinstance(each, Declaration):
                yield from (reader.line(v) for v in each.variables if v.space is not Space.REG)
            elif not isinstance(each, _DEBUG):
                yield reader.line(each)


class _Blanker:
    def __init__(self, scope: Scope | None, own: frozenset[Node]) -> None:
        self.scope = scope
        self.own = own
        self.found: list[Symbol] = []
        self._blanks: dict[str, tuple[object, Symbol | None]] = {}

    def line(self, node: Node) -> CodeLine:
        self.found = []
        return CodeLine(node, self._pattern(node), tuple(self.found))

    def _pattern(self, value: Any) -> object:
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
        elif isinstance(value, BranchTargets) and self.scope:
            key = (value.name, tuple(map(Name, names_used(value, self.scope))))
        if isinstance(value, _DECLARES_LOCALLY) and self.scope:
            is_known = value in self.own and getattr(value, "count", None) is None
            has_blank = is_known or kind is Label  # a name's second declaration has none
            self.found += [Symbol(value.name, value)] * has_blank
            return kind, has_blank, self._pattern(key[1:])
        return kind, self._pattern(key)

    def _name(self, name: str) -> object:
        if name not in self._blanks:
            self._blanks[name] = self._blank(name)
        blank, symbol = self._blanks[name]
        if symbol:
            self.found.append(symbol)
        return blank

    def _blank(self, name: str) -> tuple[object, Symbol | None]:
        symbol = self.scope[name] if self.scope else None
        if symbol is None or symbol.declaration not in self.own:
            return name, None
        declaration = symbol.declaration
        if isinstance(declaration, Variable) and declaration.space is Space.REG:
            # Its type beyond its size means nothing.
            return (bits(declaration.type), declaration.vec), symbol
        return type(declaration), symbol
