"""Adds variables, functions and other top-level statements to a module."""

from __future__ import annotations

from collections.abc import Container
from typing import TypeGuard
from warnings import warn

from ptxkit.analysis.references import names_used, operand_naming
from ptxkit.analysis.symbols import SymbolTable
from ptxkit.core_enums import Linkage
from ptxkit.edit.conflicts import HEADER, refuse_conflicts
from ptxkit.edit.declared import DIGITS, declared_by
from ptxkit.edit.fragments import Code, FragmentReader, Piece
from ptxkit.edit.ordering import declare_early, prototype_of
from ptxkit.edit.splicing import Splicer
from ptxkit.families.control import Call
from ptxkit.nodes import (
    Alias,
    Declaration,
    Function,
    Module,
    Statement,
    Variable,
)
from ptxkit.nodes.printing import newline_of


def add(module: Module, code: Code | Variable) -> Module:
    """Adds top-level statements. ValueError if one conflicts with what the module has.

    Variables and functions go as early as what they name allows, so that all code can use them.
    Kernels go after the last function, and anything else at the end. It warns of a call of a
    function that is not declared yet.
    """
    code = Declaration((code,)) if isinstance(code, Variable) else code
    pieces = [each for each in FragmentReader(module).read(code) if not _repeats(each, module)]
    definitions = {
        each.name: each for each in (*pieces, *module.directives) if _is_definition(each)
    }
    pieces = [each if isinstance(each, str) else _linked(each, definitions) for each in pieces]
    added = [each for each in pieces if not isinstance(each, str)]
    defined_now = {each.name: each for each in added if _is_definition(each)}
    linked = module.replace(directives=[_linked(each, defined_now) for each in module.directives])

    placement = _Placement(linked, added)
    places: dict[int, list[Piece]] = {}
    position = placement.header_end
    for piece in pieces:
        if not isinstance(piece, str):
            position = placement.place(piece)
            if prototype := placement.prototype_for(piece, position):
                places.setdefault(placement.header_end, []).append(prototype)
        places.setdefault(position, []).append(piece)
    splicer = Splicer(linked, newline_of(module))
    for position in sorted(places):
        splicer.insert(position, places[position])
    result = splicer.result()
    refuse_conflicts(module, added, result)
    return _with_callees_declared(result, defined_now.keys())


def _with_callees_declared(module: Module, callers: Container[str]) -> Module:
    """A callee that stands later gets a prototype. One that is missing may be added next."""
    symbols, needs = SymbolTable(module), dict[Statement, list[str]]()
    for function in (each for each in module.functions if each.name in callers):
        calls = ((scope, each) for scope, each in symbols.within(function) if type(each) is Call)
        named = ((scope, operand_naming(call, "function")) for scope, call in calls)
        for name in dict.fromkeys(name for scope, name in named if name and not scope[name]):
            if symbols.lookup(name):
                needs.setdefault(function, []).append(name)
            else:
                advice = "add it or its `.extern` prototype too, or the module is not valid"
                warn(f"`{function.name}` calls the undeclared `{name}`: {advice}", stacklevel=3)
    return declare_early(module, needs) if needs else module


def _repeats(piece: Piece, module: Module) -> bool:
    """Whether it is a line that the module's header has already."""
    return isinstance(piece, HEADER) and any(map(piece.same_as, module.directives))


def _is_definition(piece: Piece) -> TypeGuard[Function]:
    return isinstance(piece, Function) and piece.body is not None


def _linked(statement: Statement, definitions: dict[str, Function]) -> Statement:
    """`.extern` says that another module defines a function, and so goes once this one does."""
    if isinstance(statement, Function) and statement.linkage is Linkage.EXTERN:
        definition = definitions.get(statement.name, statement)
        if definition is not statement:
            return statement.replace(linkage=definition.linkage)
    return statement


class _Placement:
    """Chooses where each new statement goes, as a position among the module's statements."""

    def __init__(self, module: Module, added: list[Statement]) -> None:
        self.header: list[tuple[int, int]] = []  # each line's rank, and the position after it
        self.functions_end = 0
        self.first_body = self.end = len(module.directives)
        self.known_from: dict[str, int] = {}  # the position after a name's first declaration
        self.with_body: set[str] = set()
        self.added = SymbolTable(Module(added))
        for at, directive in enumerate(module.directives):
            if isinstance(directive, HEADER) and not self.known_from:
                self.header.append((HEADER.index(type(directive)), at + 1))
            if _is_definition(directive):
                self.first_body, self.functions_end = min(self.first_body, at), at + 1
                self.with_body.add(directive.name)
            for declaration in declared_by(directive):
                self.known_from.setdefault(declaration.name, at + 1)
        self.header_end = self.header[-1][1] if self.header else 0

    def place(self, statement: Statement) -> int:
        if isinstance(statement, HEADER):
            own = HEADER.index(type(statement))
            return max((after for rank, after in self.header if rank <= own), default=0)
        if not isinstance(statement, Declaration | Function | Alias):
            return self.end
        if type(statement) is Function and not statement.body and statement.name in self.with_body:
            return self.header_end  # no prototype may follow the definition
        declared = [each.name for each in declared_by(statement)]
        names = [*declared]  # a definition follows its prototype
        for scope, user in self.added.within(statement):
            for name in names_used(user, scope):
                if not scope[name] or scope[name] == self.added.lookup(name):
                    names += (name, name.rstrip(DIGITS))
        position = max([self.header_end, *(self.known_from.get(name, 0) for name in names)])
        if isinstance(statement, Alias) or (type(statement) is Function and statement.is_kernel):
            position = max(position, self.functions_end or self.end)
        for name in declared:
            self.known_from.setdefault(name, position)
        return position

    def prototype_for(self, statement: Statement, position: int) -> Function | None:
        """What lets the functions before `position` call the one that goes there."""
        if not _is_definition(statement) or statement.is_kernel:
            return None
        if position <= self.first_body or self.known_from[statement.name] < position:
            return None
        return prototype_of(statement)
