"""Writes new names into statements, wherever a symbol is declared or used."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ptxkit.analysis.references import DEBUG_STATEMENTS, names_used
from ptxkit.analysis.scopes import Declaring, Scope, Symbol
from ptxkit.analysis.symbols import SymbolTable
from ptxkit.edit.declared import LABELLED, declared_by, is_range
from ptxkit.edit.respelling import respelled, with_words
from ptxkit.nodes import (
    BadStatement,
    Declaration,
    Function,
    Immediate,
    Instruction,
    LabelRange,
    Loc,
    Name,
    Operand,
    Section,
    Selector,
    Statement,
    Variable,
)
from ptxkit.nodes.dataflow import names_in

NewName = Callable[[Symbol], str | None]  # a whole range is the symbol with its stem for a name


def statements_of(
    symbols: SymbolTable, directives: Iterable[Statement]
) -> Iterator[tuple[Scope, Statement]]:
    """Some top-level statements and all that is in them, but for blocks, each with its scope."""
    for directive in directives:
        if isinstance(directive, Function):
            yield symbols._around[directive], directive
        yield from symbols._within(directive)  # type: ignore[misc]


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
    def __init__(self, symbols: SymbolTable, new_name: NewName) -> None:
        self._symbols = symbols
        self._new_name = new_name

    def renamed(self, statement: Statement, scope: Scope) -> Statement:
        """The statement itself if no name in it changes. A body is left as it is."""
        uses = {}
        for name in names_used(statement, scope):
            symbol = resolve(self._symbols, name, scope, statement)
            if symbol and (new := self._new_name(symbol)) and new != name:
                uses[name] = new
        if isinstance(statement, Instruction):
            return _in_instruction(statement, uses) if uses else statement
        if isinstance(statement, BadStatement):
            return statement.replace(text=with_words(statement.text, uses)) if uses else statement
        if not (uses or declared_by(statement)):
            return statement
        fields = dict(zip(statement._fields, statement._placed_values(), strict=True))
        changed = self._fields(statement, scope, uses, fields)
        if not uses and all(fields[name] == value for name, value in changed.items()):
            return statement
        return respelled(statement, tuple((fields | changed).values()))

    def _fields(
        self, statement: Statement, scope: Scope, uses: dict[str, str], fields: dict[str, Any]
    ) -> dict[str, Any]:
        if isinstance(statement, Loc):
            return {"function_name": uses[fields["function_name"]]}
        if isinstance(statement, Declaration):
            return {"variables": self._variables(statement.variables, uses)}
        changed = {}
        if uses and any(isinstance(each, LabelRange) for each in fields.get("targets", ())):
            fields = fields | {"targets": tuple(map(Name, names_used(statement, scope)))}
        if uses:
            changed = dict(zip(fields, _in_operands(tuple(fields.values()), uses), strict=True))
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
                (initializer,) = _in_operands((variable.initializer,), uses)
                variable = variable.replace(initializer=initializer)
            variables.append(variable if name == variable.name else variable.replace(name=name))
        return tuple(variables)


def _in_instruction(old: Instruction, new_name: dict[str, str]) -> Instruction:
    guard, opcode, modifiers, operands = old._placed_values()
    guard, operands = _in_operands((guard, operands), new_name)
    if old._text is None or opcode.partition(".")[0] in new_name:
        return respelled(old, (guard, opcode, modifiers, operands))
    new = old._copy()  # every word but the opcode is a name, so the text is its own guide
    new._values, new._text = (guard, opcode, modifiers, operands), with_words(old._text, new_name)
    return new


def _in_operands(values: tuple[Any, ...], new_name: dict[str, str]) -> tuple[Any, ...]:
    """Copies the operands among some fields. They keep their spans."""
    copies = []
    for value in values:
        if isinstance(value, Name):
            if name := new_name.get(value._values[0]):
                value = _with_name(value, name)
        elif type(value) is tuple:
            value = _in_operands(value, new_name)
        elif isinstance(value, Operand) and _may_name(value):
            parts = _in_operands(value._placed_values(), new_name)
            value = value._parsed(parts, value._source, value._start, value._end)
        copies.append(value)
    return tuple(copies)


def _may_name(operand: Operand) -> bool:
    """Constant expressions have no names, and can be far deeper than the stack."""
    return not isinstance(operand, Immediate) and bool(names_in((operand,)))


def _with_name(old: Name, name: str) -> Operand:
    new = Name._parsed((name,), old._source, old._start, old._end)
    component = getattr(old, "component", None)  # a declared vector may be called `%tid`
    return (
        Selector._parsed((new, component), old._source, old._start, old._end) if component else new
    )
