"""The symbol table."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ptxkit.analysis.scopes import Declaring, Level, Scope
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
    Statement,
)


class Run(NamedTuple):
    """Statements in a row that see the same names. Blocks are not among them: their contents are."""

    scope: Scope
    statements: list[Statement]


class Scoped(NamedTuple):
    """The statements of the top level or of one function, in order."""

    runs: list[Run]
    redeclared: list[tuple[Declaring, Declaring]]  # each with the earlier one of its level


class SymbolTable:
    """What each name in a module refers to. A function is looked into when it is first asked about."""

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
        self._functions: dict[Function, Scoped] = {}

    def _scoped(self, function: Function) -> Scoped:
        if function not in self._functions:
            scoped, level = Scoped([], []), Level(self._around[function], function.body)
            for parameter in (*function.returns, *function.params):
                if parameter.name != "_":
                    _declare(scoped, level, parameter)
            _enter(scoped, level, function.body or ())
            self._functions[function] = scoped
        return self._functions[function]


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
            _declare(scoped, level, statement, throughout=True)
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
