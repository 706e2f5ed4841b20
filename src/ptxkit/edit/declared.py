"""What a module and its functions declare."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ptxkit.analysis.scopes import Declaring
from ptxkit.diagnostics import did_you_mean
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
    Variable,
)

DIGITS = "0123456789"
LABELLED = (Label, BranchTargets, CallTargets, CallPrototype)


def find_function(module: Module, wanted: Function | str) -> Function:
    """A name, or a node from before an edit, stands for the definition if there is one."""
    if isinstance(wanted, Function) and wanted.body and wanted in module.directives:
        return wanted
    name = wanted.name if isinstance(wanted, Function) else wanted
    named = [each for each in module.functions if each.name == name]
    if not named:
        advice = did_you_mean(name, [each.name for each in module.functions])
        raise ValueError("; ".join([f"the module has no function `{name}`", *advice]))
    return next((each for each in named if each.body), named[0])


def declared_by(statement: Statement) -> tuple[Declaring, ...]:
    if isinstance(statement, Declaration):
        return statement.variables
    return (statement,) if isinstance(statement, (Function, *LABELLED)) else ()


def declared_in(statements: Iterable[Statement]) -> Iterator[Declaring]:
    """In nested blocks too, but not in functions."""
    pending = [statements]
    while pending:
        for statement in pending.pop():
            if isinstance(statement, Block):
                pending.append(statement)
            elif not isinstance(statement, Instruction):
                yield from declared_by(statement)


def locals_of(function: Function) -> list[Declaring]:
    return [*function.returns, *function.params, *declared_in(function.body or ())]


def is_range(declaration: Declaring) -> bool:
    return isinstance(declaration, Variable) and declaration.count is not None


class Names:
    """The names of some declarations, whatever their scopes. A range is not spelled out."""

    def __init__(self, declarations: Iterable[Declaring]) -> None:
        self.single: set[str] = set()
        self.ranges: dict[str, int] = {}
        self.add(declarations)

    def add(self, declarations: Iterable[Declaring]) -> None:
        for each in declarations:
            if isinstance(each, Variable) and each.count is not None:
                self.ranges[each.name] = max(each.count, self.ranges.get(each.name, 0))
            else:
                self.single.add(each.name)

    def __contains__(self, name: str) -> bool:
        stem = name.rstrip(DIGITS)
        index = name[len(stem) :].lstrip("0")[:20] or "0"
        return name in self.single or (stem != name and int(index) < self.ranges.get(stem, 0))

    def collides(self, declaration: Declaring) -> bool:
        if not is_range(declaration):
            return declaration.name in self
        members = Names([declaration])
        return declaration.name in self.ranges or any(name in members for name in self.single)
