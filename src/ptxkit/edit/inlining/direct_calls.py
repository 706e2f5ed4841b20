"""Finds the function to inline, and the functions that call it by name."""

from __future__ import annotations

from collections.abc import Iterator

from ptxkit.analysis.dependencies import find_function
from ptxkit.diagnostics import quoted
from ptxkit.edit.inlining.refusal import InliningObstacle
from ptxkit.families.control import Call
from ptxkit.nodes import Alias, Function, Module, Name, Statement


class DirectCalls:
    """An alias stands for the function that it names."""

    def __init__(self, module: Module) -> None:
        self._module = module
        aliases = (each for each in module.directives if isinstance(each, Alias))
        self._aliasees = {each.alias.name: each.aliasee.name for each in aliases}

    def function(self, wanted: Function | str) -> Function:
        found = find_function(self._module, wanted)
        return find_function(self._module, self._aliasees.get(found.name, found))

    def target(self, statement: Statement) -> str | None:
        """The name of the function that a statement calls directly, if it does."""
        if type(statement) is not Call or statement.prototype:
            return None
        named = statement.func
        return self._aliasees.get(named.name, named.name) if isinstance(named, Name) else None

    def made_by(self, function: Function) -> Iterator[tuple[Call, str]]:
        for each in function.instructions():
            if type(each) is Call and (name := self.target(each)):
                yield each, name

    def callers(self, callee: str, within: str | None) -> list[Function]:
        functions = (each for each in self._module.functions if within in (None, each.name))
        return [each for each in functions if any(name == callee for _, name in self.made_by(each))]

    def refuse_recursion(self, callee: Function) -> None:
        """A call through a pointer does not count: inlining leaves it as it is."""
        defined = {each.name: each for each in self._module.functions if each.body}
        reached, seen = [callee], {callee.name}
        for function in reached:  # it grows
            for call, name in self.made_by(function):
                if name == callee.name:
                    through = "" if function is callee else f" through {quoted(function.name)}"
                    raise InliningObstacle(call, f"it is recursive: it calls itself{through}")
                if name in defined and name not in seen:
                    seen.add(name)
                    reached.append(defined[name])
