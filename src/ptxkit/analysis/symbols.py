"""The symbol table."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from ptxkit.analysis.references import DEBUG_STATEMENTS, names_used
from ptxkit.analysis.scopes import Declaring, LeakedPrototypes, Level, Scope, Symbol
from ptxkit.nodes import (
    Block,
    BranchTargets,
    CallPrototype,
    CallTargets,
    Declaration,
    Function,
    Instruction,
    Label,
    Module,
    Name,
    Section,
    Statement,
    Variable,
)
from ptxkit.syntax.collector import paused_collector


class Run(NamedTuple):
    """Statements in a row that see the same names. A block's contents stand in its place."""

    scope: Scope
    statements: list[Statement]


class Scoped(NamedTuple):
    """The statements of the top level or of one function, in order."""

    runs: list[Run]
    redeclared: list[tuple[Declaring, Declaring]]  # each with the earlier one of its level


class SymbolTable:
    """What each name in a module refers to. It looks into a function when first asked about it."""

    def __init__(self, module: Module) -> None:
        self.module = module
        self._top_level = Scoped([], [])
        _enter(self._top_level, Level(None, None), module.directives)
        self._around = {
            statement: scope
            for scope, statements in self._top_level.runs
            for statement in statements
            if isinstance(statement, Function)
        }
        self._whole_module = self._top_level.runs[-1].scope
        sizes = {function: scope.size for function, scope in self._around.items()}
        self._whole_module.level.leaked = LeakedPrototypes(sizes)
        self._functions: dict[Function, Scoped] = {}
        self._scopes: dict[Statement | Variable, Scope] = {}
        self._unindexed = [self._top_level]  # what `_scopes` does not have yet

    def lookup(self, name: str | Name, at: Statement | Variable | None = None) -> Symbol | None:
        """What a name means in a statement, or else at the module's end; None if undeclared."""
        text = name if isinstance(name, str) else name.name
        if isinstance(at, DEBUG_STATEMENTS):
            return self._in_debug_data(text)
        return (self._whole_module if at is None else self._scope_at(at))[text]

    def used_by(self, user: Statement | Variable) -> tuple[Symbol, ...]:
        """The symbols that a statement, an initialiser or a whole body names, each once."""
        found = (
            symbol for scope, each in self._within(user) for symbol in self._named(each, scope)
        )
        return tuple(dict.fromkeys(found))

    def uses(self, symbol: Symbol) -> tuple[Statement, ...]:
        """The statements that name a symbol, in order. Its declaration is not a use."""
        return tuple(self._uses.get(symbol, ()))

    def _scoped(self, function: Function) -> Scoped:
        """A function that is not in the module, such as an edited one, sees all of the module."""
        if function not in self._functions:
            around = self._around.get(function, self._whole_module)
            scoped, level = Scoped([], []), Level(around, function.body)
            for parameter in (*function.returns, *function.params):
                if parameter.name != "_":
                    _declare(scoped, level, parameter)
            _enter(scoped, level, function.body or ())
            self._functions[function] = scoped
            self._unindexed.append(scoped)
        return self._functions[function]

    def _scope_at(self, place: Statement | Variable) -> Scope:
        while place not in self._scopes:
            if self._unindexed:
                for scope, statements in self._unindexed.pop().runs:
                    self._scopes.update(dict.fromkeys(statements, scope))
                    for each in statements:
                        if isinstance(each, Declaration):
                            self._scopes.update(dict.fromkeys(each.variables, scope))
            elif not [self._scoped(each) for each in self._around if each not in self._functions]:
                raise ValueError(f"{place!r} is not a statement or variable of this module")
        return self._scopes[place]

    def _within(self, user: Statement | Variable) -> Iterator[tuple[Scope, Statement | Variable]]:
        """The statements of a body or a block, or else the statement itself."""
        if isinstance(user, Function):
            for scope, statements in self._scoped(user).runs:
                yield from ((scope, each) for each in statements)
        elif isinstance(user, Section):
            yield from ((self._whole_module, each) for each in user.body)
        elif isinstance(user, Block):
            for each in user:
                yield from self._within(each)
        elif isinstance(user, DEBUG_STATEMENTS):
            yield self._whole_module, user
        elif not isinstance(user, Variable) or user.initializer:
            yield self._scope_at(user), user

    def _named(self, user: Statement | Variable, scope: Scope) -> Iterator[Symbol]:
        find = self._in_debug_data if isinstance(user, DEBUG_STATEMENTS) else scope.__getitem__
        return filter(None, map(find, names_used(user, scope)))

    def _in_debug_data(self, name: str) -> Symbol | None:
        """Debug data sees the whole module, and into sections and functions."""
        return self._section_labels.get(name) or self._whole_module[name] or self._locals.get(name)

    @cached_property
    def _section_labels(self) -> dict[str, Symbol]:
        sections = (each for each in self.module.directives if isinstance(each, Section))
        labels = [each for section in sections for each in section.body if isinstance(each, Label)]
        return {label.name: Symbol(label.name, label) for label in reversed(labels)}

    @cached_property
    def _locals(self) -> dict[str, Symbol]:
        """Of the functions that declare one name, the first has it."""
        scopes = (scope for each in self._around for scope, _ in self._scoped(each).runs)
        return {
            name: Symbol(name, declared.declaration)
            for level in reversed(dict.fromkeys(scope.level for scope in scopes))
            for name, declared in level.names.items()
        }

    @cached_property
    def _uses(self) -> dict[Symbol, dict[Statement, None]]:
        uses: dict[Symbol, dict[Statement, None]] = {}
        with paused_collector:
            for directive in self.module.directives:
                for scope, statement in self._within(directive):
                    assert isinstance(statement, Statement)
                    for symbol in self._named(statement, scope):
                        uses.setdefault(symbol, {})[statement] = None
        return uses


def _enter(scoped: Scoped, level: Level, statements: Iterable[Statement]) -> None:
    run: list[Statement] = []
    scope = Scope(level)
    scoped.runs.append(Run(scope, run))
    for statement in statements:
        if isinstance(statement, Instruction):
            run.append(statement)
            continue
        if isinstance(statement, Block):
            _enter(scoped, Level(scope, statement), statement.statements)
            run = []
            scoped.runs.append(Run(scope, run))
            continue
        if isinstance(statement, Label):
            throughout = not level.hides_data_or_code(statement.name)
            _declare(scoped, level, statement, throughout=throughout)
        elif isinstance(statement, Declaration):
            for variable in statement.variables:
                _declare(scoped, level, variable)
        elif isinstance(statement, Function | BranchTargets | CallTargets | CallPrototype):
            _declare(scoped, level, statement)
        if level.size != scope.size:
            scope, run = Scope(level), []
            scoped.runs.append(Run(scope, run))
        run.append(statement)


def _declare(
    scoped: Scoped, level: Level, declaration: Declaring, *, throughout: bool = False
) -> None:
    if earlier := level.declare(declaration, throughout=throughout):
        scoped.redeclared.append((declaration, earlier))
