"""The part of renaming that writes the new names, wherever a symbol is declared or used."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cache

from ptxkit.analysis.references import DEBUG_STATEMENTS, names_used
from ptxkit.analysis.scopes import Declaring, Scope, Symbol
from ptxkit.analysis.symbols import SymbolTable
from ptxkit.edit.declared import DECLARING, LABELLED, declared_by, is_range
from ptxkit.nodes import (
    BadStatement,
    BranchTargets,
    Declaration,
    Function,
    Instruction,
    LabelRange,
    Loc,
    Name,
    Section,
    Statement,
    Variable,
)
from ptxkit.nodes.access import fields_of, text_as_parsed
from ptxkit.nodes.respelling import renamed_in_text, renamed_operands, respelled
from ptxkit.nodes.words import Words

NewName = Callable[[Symbol], str | None]  # None keeps it; the symbol `%r` is all of `%r<8>`


def statements_of(
    symbols: SymbolTable, directives: Iterable[Statement]
) -> Iterator[tuple[Scope, Statement]]:
    """Some top-level statements and all that is in them, but for blocks, each with its scope."""
    for directive in directives:
        if isinstance(directive, Function):
            yield symbols.around[directive], directive
        yield from symbols.within(directive)  # type: ignore[misc]


def resolve(symbols: SymbolTable, name: str, scope: Scope, user: Statement) -> Symbol | None:
    if isinstance(user, DEBUG_STATEMENTS):
        return symbols.lookup(name, user)
    symbol = scope[name]
    # A prototype inside a function stands for the module's function.
    if symbol is None or isinstance(symbol.declaration, Function):
        return symbols.lookup(name) or symbol
    return symbol


def symbol_of(symbols: SymbolTable, declaration: Declaring) -> Symbol:
    """Prototypes and `.extern` declarations share the symbol of their definition."""
    name = declaration.name
    is_forward = isinstance(declaration, Function) or getattr(declaration, "linkage", None)
    shared = symbols.lookup(name) if is_forward and not is_range(declaration) else None
    return shared or Symbol(name, declaration)


def labels_in(section: Section) -> list[Symbol]:
    return [Symbol(label.name, label) for each in section.body for label in declared_by(each)]


class Substitution:
    """Renames one statement at a time. It does not check that the names are free."""

    def __init__(self, symbols: SymbolTable, new_name: NewName) -> None:
        self._symbols = symbols
        self._new_name = new_name
        self._in_scope: dict[Scope, Callable[[str], str]] = {}  # for the names in instructions

    def renamed(self, statement: Statement, scope: Scope) -> Statement:
        """The statement itself if no name in it changes. A body is left as it is."""
        if isinstance(statement, Instruction) and (text := text_as_parsed(statement)):
            if scope not in self._in_scope:
                self._in_scope[scope] = cache(lambda old: self._use(old, scope, statement) or old)
            return renamed_in_text(statement, text, self._in_scope[scope])
        names = names_used(statement, scope)
        if not (names or isinstance(statement, DECLARING)):
            return statement
        uses = {name: new for name in names if (new := self._use(name, scope, statement))}
        if isinstance(statement, BadStatement) and uses:
            cut = Words(statement.text)
            return statement.replace(text=cut.replaced([uses.get(w, w) for w in cut.words]))
        if not (uses or declared_by(statement)):
            return statement
        fields = dict(fields_of(statement))
        changed = self._fields(statement, scope, uses, fields)
        if not uses and all(fields[name] == value for name, value in changed.items()):
            return statement
        return respelled(statement, changed)

    def _use(self, name: str, scope: Scope, user: Statement) -> str | None:
        """The new name at one use of a name; None if it stays."""
        symbol = resolve(self._symbols, name, scope, user)
        new = self._new_name(symbol) if symbol else None
        return None if new == name else new

    def _fields(
        self, statement: Statement, scope: Scope, uses: dict[str, str], fields: dict[str, object]
    ) -> dict[str, object]:
        if isinstance(statement, Loc) and statement.function_name:
            return {"function_name": uses[statement.function_name]}
        if isinstance(statement, Declaration):
            return {"variables": self._variables(statement.variables, uses)}
        changed = {}
        if isinstance(statement, BranchTargets) and LabelRange in map(type, statement.targets):
            fields = fields | {"targets": tuple(map(Name, names_used(statement, scope)))}
        if uses:
            values = renamed_operands(tuple(fields.values()), uses)
            changed = dict(zip(fields, values, strict=True))
        if isinstance(statement, (Function, *LABELLED)):
            changed["name"] = self._declared(statement)
        if isinstance(statement, Function):
            changed["returns"] = self._variables(statement.returns, uses)
            changed["params"] = self._variables(statement.params, uses)
        return changed

    def _declared(self, declaration: Declaring) -> str:
        return self._new_name(symbol_of(self._symbols, declaration)) or declaration.name

    def _variables(self, old: tuple[Variable, ...], uses: dict[str, str]) -> tuple[Variable, ...]:
        variables = []
        for variable in old:
            name = self._declared(variable)
            if uses and variable.initializer:
                (initializer,) = renamed_operands((variable.initializer,), uses)
                variable = variable.replace(initializer=initializer)
            variables.append(variable if name == variable.name else variable.replace(name=name))
        return tuple(variables)
