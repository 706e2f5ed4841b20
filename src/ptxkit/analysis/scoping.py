"""Gives each statement of a module its scope: the names that it can see."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from ptxkit.analysis.references import DEBUG_STATEMENTS, names_used
from ptxkit.analysis.scopes import Declaring, LeakedPrototypes, Level, Scope, Symbol
from ptxkit.core_enums import Space
from ptxkit.nodes import (
    Block,
    BranchTargets,
    CallPrototype,
    CallTargets,
    Declaration,
    Function,
    Instruction,
    Label,
    Loc,
    Module,
    Section,
    Statement,
    Variable,
)
from ptxkit.nodes.access import notable_statements

_DECLARING_NOTHING = Instruction, Loc  # the common ones
_NAMED = Function, BranchTargets, CallTargets, CallPrototype


class Run(NamedTuple):
    """Statements in a row that see the same names. A block's contents stand in its place."""

    scope: Scope
    statements: list[Statement]


class Scoped(NamedTuple):
    """The statements of the top level or of one function, in order."""

    runs: list[Run]
    redeclared: list[tuple[Declaring, Declaring]]  # each with the earlier one of its level


class ModuleScopes:
    """The part of a `SymbolTable` that the rest of ptxkit builds on. It is not public."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self.top_level = Scoped([], [])
        _enter(self.top_level, Level(None, None), module.directives)
        self.around = {  # the scope that each function stands in
            statement: scope
            for scope, statements in self.top_level.runs
            for statement in statements
            if isinstance(statement, Function)
        }
        self.whole_module = self.top_level.runs[-1].scope
        sizes = {function: scope.size for function, scope in self.around.items()}
        self.whole_module.level.leaked = LeakedPrototypes(sizes)
        self._functions: dict[Function, Scoped] = {}
        self._scopes: dict[Statement | Variable, Scope] = {}
        self._unindexed = [self.top_level]  # what `_scopes` does not have yet

    def scoped(self, function: Function) -> Scoped:
        """A function's statements, each with its scope.

        A function that is not in the module, such as an edited one, sees all of the module.
        """
        if function not in self._functions:
            around = self.around.get(function, self.whole_module)
            scoped, level = Scoped([], []), Level(around, function.body)
            for parameter in (*function.returns, *function.params):
                if parameter.name != "_":
                    _declare(scoped, level, parameter)
            _enter(scoped, level, function.body or ())
            self._functions[function] = scoped
            self._unindexed.append(scoped)
        return self._functions[function]

    def adopt(self, function: Function, scoped: Scoped) -> None:
        """Takes over a function's scopes from the table of an earlier version of the module.

        That table is of no use afterwards. No name in the function may have gained or lost a
        declaration outside it, since that decides how far its labels reach.
        """
        scoped.runs[0].scope.level.outer = self.around[function]
        for scope, _ in scoped.runs:
            scope.clear()
        self._functions[function] = scoped
        self._unindexed.append(scoped)

    def scope_at(self, place: Statement | Variable) -> Scope:
        while place not in self._scopes:
            if self._unindexed:
                for scope, statements in self._unindexed.pop().runs:
                    self._scopes.update(dict.fromkeys(statements, scope))
                    for each in statements:
                        if isinstance(each, Declaration):
                            self._scopes.update(dict.fromkeys(each.variables, scope))
            elif not [self.scoped(each) for each in self.around if each not in self._functions]:
                raise ValueError(f"{place!r} is not a statement or variable of this module")
        return self._scopes[place]

    def within(self, user: Statement | Variable) -> Iterator[tuple[Scope, Statement | Variable]]:
        """The statements of a body or a block, or else the statement itself."""
        if isinstance(user, Function):
            for scope, statements in self.scoped(user).runs:
                yield from ((scope, each) for each in statements)
        elif isinstance(user, Section):
            yield from ((self.whole_module, each) for each in user.body)
        elif isinstance(user, Block):
            for each in user:
                yield from self.within(each)
        elif isinstance(user, DEBUG_STATEMENTS):
            yield self.whole_module, user
        elif not isinstance(user, Variable) or user.initializer:
            yield self.scope_at(user), user

    def named(self, user: Statement | Variable, scope: Scope) -> Iterator[Symbol]:
        """The declared names that one statement or initialiser mentions, with repeats."""
        find = self.in_debug_data if isinstance(user, DEBUG_STATEMENTS) else scope.__getitem__
        return filter(None, map(find, names_used(user, scope)))

    def in_debug_data(self, name: str) -> Symbol | None:
        """Debug data sees the whole module, and into sections and functions."""
        return self._section_labels.get(name) or self.whole_module[name] or self._locals.get(name)

    @cached_property
    def module_registers(self) -> tuple[Variable, ...]:
        """The registers declared outside functions, which early PTX allows."""
        return tuple(each for each in self._module.variables if each.space is Space.REG)

    @cached_property
    def _section_labels(self) -> dict[str, Symbol]:
        sections = (each for each in self._module.directives if isinstance(each, Section))
        statements = (each for section in sections for each in notable_statements(section))
        labels = [each for each in statements if isinstance(each, Label)]
        return {label.name: Symbol(label.name, label) for label in reversed(labels)}

    @cached_property
    def _locals(self) -> dict[str, Symbol]:
        """The names declared inside functions. Where several declare one, the first has it."""
        scopes = (scope for each in self.around for scope, _ in self.scoped(each).runs)
        return {
            name: Symbol(name, declared.declaration)
            for level in reversed(dict.fromkeys(scope.level for scope in scopes))
            for name, declared in level.names.items()
        }


def _enter(scoped: Scoped, level: Level, statements: Iterable[Statement]) -> None:
    run: list[Statement] = []
    scope = Scope(level)
    scoped.runs.append(Run(scope, run))
    for statement in statements:
        if isinstance(statement, _DECLARING_NOTHING):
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
        elif isinstance(statement, _NAMED):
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
