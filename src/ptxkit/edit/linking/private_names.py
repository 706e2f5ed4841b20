"""Renames what one module keeps to itself, where another has the same name."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ptxkit.analysis.scopes import Declaring, Symbol
from ptxkit.analysis.symbols import SymbolTable
from ptxkit.edit.declared import LABELLED, NameSet, declared_in, is_range, locals_of
from ptxkit.edit.linking.units import Binding, Unit, claims_of
from ptxkit.edit.renaming import rename
from ptxkit.edit.substitution import symbol_of
from ptxkit.nodes import Module, Section


class PrivateNames:
    """A name that is shared, or that an earlier module has, is taken."""

    def __init__(self, units: Sequence[Unit]) -> None:
        self._private: dict[Unit, list[Declaring]] = {}
        self._locals: dict[Unit, list[Declaring]] = {}
        self._taken = NameSet()
        self._top_level = NameSet()
        self._anywhere = NameSet()
        for unit in units:
            claims, module = claims_of(unit).values(), unit.module
            private = [each.node for each in claims if each.binding is Binding.PRIVATE]
            self._private[unit] = [*private, *_section_labels(module)]
            self._locals[unit] = [own for each in module.functions for own in locals_of(each)]
            self._taken.add(each.node for each in claims if each.binding is not Binding.PRIVATE)
            self._top_level.add(each.node for each in claims)
            self._anywhere.add([*self._private[unit], *self._locals[unit]])
            self._anywhere.add(each.node for each in claims)

    def set_apart(self, unit: Unit) -> None:
        """Call it for each unit, in order."""
        clashing = [*filter(self._taken.collides, self._private[unit]), *self._hidden_labels(unit)]
        self._taken.add(self._private[unit])
        if clashing:
            symbols, new = SymbolTable(unit.module), dict[str, str]()
            names: dict[Symbol, str] = {}
            for each in clashing:
                if each.name not in new:
                    new[each.name] = self.fresh(each.name, unit, is_range=is_range(each))
                names[symbol_of(symbols, each)] = new[each.name]
            unit.module = rename(unit.module, names)

    def fresh(self, name: str, unit: Unit, *, is_range: bool = False) -> str:
        """`helper` of the second module becomes `helper$2`. A range cannot end in a digit."""
        name = f"{name}${unit.number}{'_' * is_range}"
        while name in self._anywhere or f"{name}0" in self._anywhere:
            name += "_"
        self._anywhere.add_name(name)
        return name

    def _hidden_labels(self, unit: Unit) -> Iterator[Declaring]:
        """ptxas takes a label that is still to come for the variable or function of its name."""
        for each in self._locals[unit]:
            if isinstance(each, LABELLED) and each.name in self._top_level:
                yield each


def _section_labels(module: Module) -> Iterator[Declaring]:
    for section in module.directives:
        if isinstance(section, Section):
            yield from declared_in(section.body)
