"""Writes new names into statements, wherever a symbol is declared or used."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ptxkit.analysis.references import DEBUG_STATEMENTS, names_used
from ptxkit.analysis.scopes import Declaring, Scope, Symbol
from ptxkit.analysis.symbols import SymbolTable
from ptxkit.edit.declared import DECLARING, LABELLED, declared_by, is_range
from ptxkit.edit.respelling import Words, opcode_position, respelled
from ptxkit.isa.matching import FormMatch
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
    def __init__(self, symbols: SymbolTable, new_name: NewName) -> None:
        self._symbols = symbols
        self._new_name = new_name
        self._known: dict[Scope, dict[str, str]] = {}  # for the names in instructions

    def renamed(self, statement: Statement, scope: Scope) -> Statement:
        """The statement itself if no name in it changes. A body is left as it is."""
        if isinstance(statement, Instruction) and statement._text:
            return self._instruction(statement, statement._text, scope)
        names = names_used(statement, scope)
        if not (names or isinstance(statement, DECLARING)):
            return statement
        uses = {name: new for name in names if (new := self._use(name, scope, statement))}
        if isinstance(statement, BadStatement) and uses:
            cut = Words(statement.text)
            return statement.replace(text=cut.replaced([uses.get(w, w) for w in cut.words]))
        if not (uses or declared_by(statement)):
            return statement
        fields = dict(zip(statement._fields, statement._placed_values(), strict=True))
        changed = self._fields(statement, scope, uses, fields)
        if not uses and all(fields[name] == value for name, value in changed.items()):
            return statement
        return respelled(statement, tuple((fields | changed).values()))

    def _use(self, name: str, scope: Scope, user: Statement) -> str | None:
        """None if the name stays."""
        symbol = resolve(self._symbols, name, scope, user)
        new = self._new_name(symbol) if symbol else None
        return None if new == name else new

    def _instruction(self, old: Instruction, text: str, scope: Scope) -> Instruction:
        """Works on the text, which is several times quicker than making the operands."""
        known = self._known.setdefault(scope, {"": ""})
        cut, at = Words(text), opcode_position(text)
        opcode = cut.words.pop(at)
        for name in cut.words:
            if name not in known:
                known[name] = self._use(name, scope, old) or name
        words = [*map(known.__getitem__, cut.words)]
        if words == cut.words:
            return old
        words.insert(at, opcode)
        new = old._parsed((), None, old._start, old._end)
        new._source, new._leading, new._trailing = old._source, old._leading, old._trailing
        new._text, new._match, new._decoded = cut.replaced(words), old._match, _Renamed(old, known)
        if old._match is None or isinstance(old._decoded, _Renamed):  # so that no chain grows
            new._values = new._values
        return new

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


class _Renamed:
    """Makes a renamed instruction's fields when they are first needed, as the parser does."""

    __slots__ = ("_new_name", "_old")

    def __init__(self, old: Instruction, new_name: dict[str, str]) -> None:
        self._old, self._new_name = old, new_name

    def decode(self, text: str, match: FormMatch) -> tuple[Any, ...]:
        return _in_operands(self._old._placed_values(), self._new_name)

    def placed(self, instruction: Instruction) -> tuple[Operand, ...]:
        return instruction._values[3]  # type: ignore[no-any-return]

    def spell(self, text: str) -> str | None:
        decoder = self._old._decoded
        return None if isinstance(decoder, tuple) else decoder.spell(text)


def _in_operands(values: tuple[Any, ...], new_name: dict[str, str]) -> tuple[Any, ...]:
    """Copies the operands among some fields. They keep their spans."""
    copies = []
    for value in values:
        if isinstance(value, Name):
            if (name := new_name.get(value.name, value.name)) != value.name:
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
