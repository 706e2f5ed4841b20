"""A module that is being linked, and what it has under each of its names."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from enum import IntEnum
from typing import NamedTuple, NoReturn

from ptxkit.analysis.scopes import is_forward
from ptxkit.core_enums import Linkage, Space
from ptxkit.edit.declared import declared_by
from ptxkit.edit.ordering import lift_prototypes
from ptxkit.nodes import Alias, Function, Module, Node, Variable
from ptxkit.nodes.printing import newline_of
from ptxkit.nodes.trivia import with_line_ends, without_encoding_marks
from ptxkit.source import Source, Span, source_of


class Unit:
    """One of `link`'s arguments. Each step of the link replaces its `module`."""

    def __init__(self, given: Module, number: int, *, has_own_name: bool) -> None:
        self.given = self.module = given
        self.number = number  # from 1
        self._has_own_name = has_own_name

    @property
    def source(self) -> Source | None:
        return source_of(self.given.span) if self.given.span else None

    def place(self, where: Node | Span | None) -> str:
        """For a message. It tells modules apart even if they were not read from files."""
        span = where.span if isinstance(where, Node) else where
        if span is None or source_of(span) is not self.source:
            return f"module {self.number}"
        return str(span) if self._has_own_name else f"module {self.number}, line {span.line}"


def units_of(modules: Sequence[Module]) -> list[Unit]:
    names = Counter(each.span.file for each in modules if each.span)
    units, sources = [], set()
    for number, given in enumerate(modules, 1):
        name = given.span.file if given.span else ""
        unit = Unit(given, number, has_own_name=names[name] == 1 and name != "<text>")
        # Statements compare by identity, and two edits of one module share most of theirs.
        module = without_encoding_marks(deepcopy(given) if unit.source in sources else given)
        module = with_line_ends(module, newline_of(modules[0]))
        unit.module = lift_prototypes(module, module.functions)
        sources.add(unit.source)
        units.append(unit)
    return units


class Binding(IntEnum):
    """Among modules that share a name, the highest has it."""

    PRIVATE = 0
    IMPORTED = 1
    WEAK = 2
    COMMON = 3
    STRONG = 4


_BINDINGS = {Linkage.WEAK: Binding.WEAK, Linkage.COMMON: Binding.COMMON}


class Claim(NamedTuple):
    """What one module has under one name."""

    unit: Unit
    binding: Binding
    node: Variable | Function  # the definition, if there is one
    parts: tuple[Node, ...]  # all its declarations, and its `.alias`

    @property
    def place(self) -> str:
        return self.unit.place(self.node)


def claims_of(unit: Unit) -> dict[str, Claim]:
    declared: dict[str, list[Variable | Function]] = {}
    aliases: dict[str, Alias] = {}
    for statement in unit.module.directives:
        if isinstance(statement, Alias):
            aliases[statement.alias.name] = statement
        for each in declared_by(statement):
            if isinstance(each, Variable | Function):
                declared.setdefault(each.name, []).append(each)
    return {name: _claim(unit, nodes, aliases.get(name)) for name, nodes in declared.items()}


def _claim(unit: Unit, nodes: list[Variable | Function], alias: Alias | None) -> Claim:
    node = next((each for each in nodes if not is_forward(each)), nodes[0])
    linkages = [each.linkage for each in nodes if each.linkage not in (None, Linkage.EXTERN)]
    if is_forward(node) and not alias:
        binding = Binding.IMPORTED
    elif linkages and linkages[0]:
        binding = _BINDINGS.get(linkages[0], Binding.STRONG)
    else:  # the host finds a kernel by its name, `.visible` or not
        is_kernel = isinstance(node, Function) and node.is_kernel
        binding = Binding.STRONG if is_kernel else Binding.PRIVATE
    return Claim(unit, binding, node, (*nodes, alias) if alias else tuple(nodes))


def refuse(problem: str, here: str, there: str) -> NoReturn:
    """Every error between two modules has this form."""
    raise ValueError(f"{here}: {problem}; the other is at {there}")


def imports_of(module: Module) -> list[str]:
    """The names that it leaves to another module. Dynamic shared memory needs no definition."""
    return [
        name
        for name, (_, binding, node, _) in claims_of(Unit(module, 1, has_own_name=True)).items()
        if binding is Binding.IMPORTED
        and not (isinstance(node, Variable) and node.space is Space.SHARED and not all(node.dims))
    ]
