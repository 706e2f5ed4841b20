"""Gives symbols the names that a user chose."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping, Sequence

from ptxkit.analysis.dependencies import find_function
from ptxkit.analysis.references import DEBUG_STATEMENTS, names_used
from ptxkit.analysis.scopes import Declaring, Level, Scope, Symbol
from ptxkit.analysis.symbols import SymbolTable
from ptxkit.edit.declared import (
    DIGITS,
    NameSet,
    declared_by,
    declared_in,
    is_range,
    is_whole_range,
    locals_of,
    registers_in_dwarf,
)
from ptxkit.edit.fragments import Code
from ptxkit.edit.rewriting import apply
from ptxkit.edit.substitution import Substitution, resolve, statements_of, symbol_of
from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.nodes import Declaration, Dwarf, Function, Label, Module, Section, Statement, Variable
from ptxkit.nodes.literals import check_name


def rename(
    module: Module,
    names: Mapping[str, str] | Mapping[Symbol, str],
    *,
    within: Function | str | None = None,
) -> Module:
    """Renames symbols, all at once. ValueError if a name would then mean something else.

    A name is one of the module's, or else all that `within` declares by it. `%r` is the whole of
    `%r<8>`. A `Symbol` is that one alone.
    """
    symbols = SymbolTable(module)
    function = None if within is None else find_function(module, within)
    renaming = _Renaming(symbols, _chosen(symbols, function, names))
    if registers := [symbol for symbol in renaming.chosen if symbol.is_register]:
        _refuse_if_in_dwarf(module, registers)
    directives: Sequence[Statement] = module.directives
    if function:
        directives = [function, *(each for each in directives if isinstance(each, Section | Dwarf))]

    substitution = Substitution(symbols, renaming.new_name)
    changes: dict[Statement, Code] = {}
    for scope, statement in statements_of(symbols, directives):
        renaming.check(statement, scope)
        renamed, split = substitution.renamed(statement, scope), renaming.split_from(statement)
        if renamed is not statement or split:
            changes[statement] = [renamed, *split]
    return apply(module, changes, function if len(directives) == 1 else None)


def _chosen(
    symbols: SymbolTable, function: Function | None, names: Mapping[str, str] | Mapping[Symbol, str]
) -> dict[Symbol, str]:
    module = symbols.module
    declarations = locals_of(function) if function else [*declared_in(module.directives)]
    for section in () if function else module.directives:
        declarations += declared_in(section.body if isinstance(section, Section) else ())
    if not function and any(isinstance(old, Symbol) for old in names):
        known = {*declarations, *(each for owner in module.functions for each in locals_of(owner))}
    else:
        known = set(declarations)
    by_name: dict[str, list[Declaring]] = {}
    for declaration in declarations:
        by_name.setdefault(declaration.name, []).append(declaration)

    chosen: dict[Symbol, str] = {}
    for old, new in names.items():
        check_name(new)
        if new in SPECIAL_REGISTERS:
            raise ValueError(f"`{new}` is a special register")
        if isinstance(old, Symbol):
            found = [old] if old.declaration in known else []
        else:
            found = [symbol_of(symbols, each) for each in by_name.get(old, ())]
            ranges = filter(is_range, by_name.get(old.rstrip(DIGITS), ()))
            found += [Symbol(old, each) for each in ranges if old in NameSet([each])]
        if not found:
            place = f"`{function.name}`" if function else "the module's top level"
            raise ValueError(f"{place} does not declare `{old}`")
        if function and any(isinstance(each.declaration, Function) for each in found):
            raise ValueError(f"`{old}` is a function of the module: rename it without `within`")
        if new[-1] in DIGITS and any(map(is_whole_range, found)):
            raise ValueError(f"`{old}` is a range, whose name cannot end in a digit")
        chosen |= dict.fromkeys(found, new)
    return chosen


def _refuse_if_in_dwarf(module: Module, registers: list[Symbol]) -> None:
    pinned = registers_in_dwarf(module)
    for each in registers:
        if pinned.collides(each.declaration) if is_whole_range(each) else each.name in pinned:
            raise ValueError(f"DWARF has `{each}` as a variable's place: strip_debug() first")


class _Renaming:
    """The chosen names, and the checks that each still means one thing afterwards."""

    def __init__(self, symbols: SymbolTable, chosen: dict[Symbol, str]) -> None:
        self.symbols = symbols
        self.chosen = chosen
        self.old_names: dict[str, set[str]] = {}
        self.members: dict[Declaring, list[str]] = {}  # the new names of those that leave a range
        for symbol, new in chosen.items():
            self.old_names.setdefault(new, set()).add(symbol.name)
            if symbol.name != symbol.declaration.name and symbol.name != new:
                self.members.setdefault(symbol.declaration, []).append(new)

    def new_name(self, symbol: Symbol) -> str | None:
        name, declaration = symbol
        if symbol in self.chosen or name == declaration.name:
            return self.chosen.get(symbol)
        stem = self.chosen.get(Symbol(declaration.name, declaration))
        return stem and stem + name.removeprefix(declaration.name)

    def split_from(self, statement: Statement) -> list[Declaration]:
        """A renamed `%r3` leaves its range `%r<8>`, and so needs a declaration of its own."""
        return [
            Declaration((variable.replace(name=name, count=None),))
            for variable in declared_by(statement)
            if isinstance(variable, Variable)
            for name in self.members.get(variable, ())
        ]

    def check(self, statement: Statement, scope: Scope) -> None:
        """Raises if a name that the statement declares or uses would be another's too."""
        for declaration in declared_by(statement):
            self._check_declaration(declaration, scope.level)
        if isinstance(statement, Function) and statement in self.symbols.around:
            level = self.symbols.scoped(statement).runs[0].scope.level
            for parameter in (*statement.returns, *statement.params):
                self._check_declaration(parameter, level)
        for name in names_used(statement, scope):
            symbol = resolve(self.symbols, name, scope, statement)
            new = (symbol and self.new_name(symbol)) or name
            if new not in self.old_names and new.rstrip(DIGITS) not in self.old_names:
                continue
            if isinstance(statement, DEBUG_STATEMENTS):
                seen = (self.symbols.lookup(old, statement) for old in self._called(new))
                self._refuse(new, symbol, [each for each in seen if each], statement)
            else:
                self._check_use(new, symbol, scope, statement)

    def _check_declaration(self, declaration: Declaring, level: Level) -> None:
        declared = symbol_of(self.symbols, declaration)
        names = {self.new_name(declared) or declared.name: declared}
        if is_range(declaration):
            first = Symbol(f"{declared.name}0", declaration)
            names = {self.new_name(first) or first.name: first}
        for new in self.members.get(declaration, ()):
            olds = (Symbol(old, declaration) for old in self.old_names[new])
            names[new] = next(each for each in olds if each in self.chosen)
            if (
                new in NameSet([declaration])
                and Symbol(declaration.name, declaration) not in self.chosen
            ):
                raise ValueError(f"`{new}` is already declared, by `{declaration}`")
        for new, symbol in names.items():
            if new in self.old_names or new.rstrip(DIGITS) in self.old_names:
                self._refuse(new, symbol, self._found(new, level, sys.maxsize), None)

    def _check_use(self, new: str, meant: Symbol | None, scope: Scope, user: Statement) -> None:
        # ptxas reads a label that is still to come as the outer variable or function of its name.
        is_label = meant is not None and isinstance(meant.declaration, Label)
        around: Scope | None = scope
        while around:
            found = self._found(new, around.level, around.size)
            self._refuse(new, meant, found, user)
            if meant in found and not is_label:
                return
            around = around.level.outer

    def _found(self, new: str, level: Level, size: int) -> list[Symbol]:
        found = filter(None, (level.find(old, size) for old in self._called(new)))
        return [
            symbol_of(self.symbols, each.declaration)
            if isinstance(each.declaration, Function)
            else each
            for each in found
        ]

    def _called(self, new: str) -> Iterator[str]:
        """The present names of all that might be called `new` afterwards."""
        stem = new.rstrip(DIGITS)
        yield new
        yield from self.old_names.get(new, ())
        yield from (old + new.removeprefix(stem) for old in self.old_names.get(stem, ()))

    def _refuse(
        self, new: str, meant: Symbol | None, found: list[Symbol], user: Statement | None
    ) -> None:
        for other in found:
            if other == meant or (self.new_name(other) or other.name) != new:
                continue
            if other.name != new or (meant and meant.name != new):
                old = meant.name if meant else new
                place = repr(user) if user else "one scope"
                raise ValueError(f"`{old}` and `{other}` would both be `{new}` in {place}")
