"""Moves declarations up, so that each name is declared before the code that uses it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping

from ptxkit.analysis.flow import graphs
from ptxkit.analysis.scopes import is_forward, prototypes_in
from ptxkit.core_enums import Linkage
from ptxkit.edit.declared import DIGITS, declared_by, is_range
from ptxkit.edit.fragments import Code
from ptxkit.edit.rewriting import apply
from ptxkit.edit.splicing import Splicer
from ptxkit.nodes import Declaration, Function, Module, Node, Statement, Variable
from ptxkit.nodes.access import with_text
from ptxkit.nodes.dataflow import names_in
from ptxkit.nodes.printing import newline_of
from ptxkit.nodes.trivia import with_trivia


def declare_early(
    module: Module, needs: Mapping[Statement, Iterable[str]], dropped: Collection[Node] = ()
) -> Module:
    """Declares the names that some top-level statements need, before each of those.

    A variable moves up, with what its initialiser names, and a function gets a prototype.
    The `dropped` statements and variables go, and so declare nothing.
    """
    order, splicer = _Order(module, dropped), Splicer(module, newline_of(module))
    for at, statement in enumerate(module.directives):
        pieces = [*order.declare(needs.get(statement, ())), *order.rest_of(statement)]
        if pieces != [statement]:
            splicer.replace(at, pieces)
    return splicer.result()


def prototype_of(function: Function) -> Function:
    """Its heading, without comments, and without the directives that only a body may have."""
    if function.body:
        from ptxkit.rules.directives.tuning import OF_DEFINITIONS  # most edits do without rules

        directives = () if function.is_kernel else function.directives
        function = function.replace(
            returns=[each.replace() for each in function.returns],  # a variable has an identity
            params=[each.replace() for each in function.params],
            directives=[each for each in directives if each.name not in OF_DEFINITIONS],
            body=None,
        )
        function = with_text(function, None)
    return with_trivia(function, (), "")


def lift_prototypes(module: Module, functions: Iterable[Function]) -> Module:
    """The prototypes in these bodies serve the whole module. This puts each before its owner."""
    changes: dict[Statement, Code] = {}
    for function in functions:
        if inner := [prototype for prototype, _ in prototypes_in(function)]:
            changes |= dict.fromkeys(inner, ())
            changes[function] = [*map(prototype_of, inner), function]
    return apply(module, changes, None) if changes else module


class _Order:
    """Follows the top level from first to last, and knows what has been declared so far."""

    def __init__(self, module: Module, dropped: Collection[Node]) -> None:
        self._dropped = dropped
        self._known: set[str] = set()
        self._moved: set[str] = set()
        self._functions: dict[str, Function] = {}
        self._variables: dict[str, Variable] = {}
        self._places: dict[Variable, tuple[int, Declaration]] = {}
        for statement in module.directives:
            if isinstance(statement, Function) and statement not in dropped:
                self._functions.setdefault(statement.name, statement)
            elif isinstance(statement, Declaration):
                for variable in (each for each in statement.variables if each not in dropped):
                    self._places[variable] = len(self._places), statement
                    if not (is_forward(variable) and variable.name in self._variables):
                        self._variables[variable.name] = variable

    def rest_of(self, statement: Statement) -> list[Statement]:
        """What has neither been dropped nor moved up."""
        if statement in self._dropped:
            return []
        own = declared_by(statement)
        self._known.update(each.name for each in own if each not in self._dropped)
        if isinstance(statement, Function):
            return [] if statement.name in self._moved and not statement.body else [statement]
        if not isinstance(statement, Declaration):
            return [statement]
        left = [
            each
            for each in statement.variables
            if each not in self._dropped and each.name not in self._moved
        ]
        if len(left) == len(own):
            return [statement]
        return [statement.replace(variables=left)] if left else []

    def declare(self, names: Iterable[str]) -> list[Statement]:
        """The statements that make these names known here."""
        missing = [*dict.fromkeys(self._unknown(names))]
        numbers = {name: number for number, name in enumerate(missing)}
        graph: list[list[int]] = []
        for name in missing:  # it grows
            variable = self._variables.get(name)
            named = self._unknown(
                each.name for each in names_in([variable and variable.initializer])
            )
            for other in named:
                if numbers.setdefault(other, len(missing)) == len(missing):
                    missing.append(other)
            graph.append([numbers[other] for other in named])
        self._known.update(missing)
        self._moved.update(missing)
        groups = ([missing[each] for each in group] for group in graphs.components(graph))
        return [statement for group in groups for statement in self._declarations(group)]

    def _unknown(self, names: Iterable[str]) -> list[str]:
        owners = (self._owner(name) for name in names)
        return [name for name in owners if name and name not in self._known]

    def _owner(self, name: str) -> str | None:
        if name in self._functions or name in self._variables:
            return name
        several = self._variables.get(name.rstrip(DIGITS))
        return several.name if several and is_range(several) else None

    def _declarations(self, group: list[str]) -> list[Statement]:
        """For one name, or for variables whose initialisers name each other in a circle."""
        if group[0] in self._functions:
            return [prototype_of(self._functions[group[0]])]
        variables = sorted(map(self._variables.__getitem__, group), key=self._places.__getitem__)
        promises = [
            Declaration([each.replace(linkage=Linkage.EXTERN, initializer=None)])
            for each in variables[1:]
            if each.linkage
        ]
        return [*promises, *map(self._alone, variables)]

    def _alone(self, variable: Variable) -> Declaration:
        _, statement = self._places[variable]
        if len(statement.variables) > 1:
            return Declaration([variable])
        return with_trivia(statement, (), "")
