"""Removes the functions and variables that nothing uses."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ptxkit.analysis.dependencies import Dependencies
from ptxkit.analysis.references import names_used
from ptxkit.analysis.scopes import Declaring
from ptxkit.analysis.symbols import SymbolTable
from ptxkit.core_enums import Linkage
from ptxkit.diagnostics import did_you_mean
from ptxkit.edit.declared import NameSet, declared_in, locals_of, registers_in_dwarf
from ptxkit.edit.fragments import Code
from ptxkit.edit.rewriting import apply
from ptxkit.nodes import (
    Alias,
    BadStatement,
    Declaration,
    Dwarf,
    Function,
    Module,
    Section,
    Statement,
    Variable,
)
from ptxkit.nodes.module import check_is_module

_EXPORTED = (Linkage.VISIBLE, Linkage.WEAK, Linkage.COMMON)


def remove_unused(
    module: Module, *, keep: Iterable[Function | Variable | str] = (), whole_program: bool = False
) -> Module:
    """Without the functions and variables that no kernel needs, and nothing in `keep`.

    What other modules can see stays too, unless this one is the `whole_program`.
    """
    check_is_module(module, "remove_unused")
    symbols = SymbolTable(module)
    in_debug_data = _named_outside_code(symbols)
    roots = [*_names_to_keep(module, keep), *_described(module, in_debug_data)]
    for each in declared_in(module.directives):
        is_exported = isinstance(each, Function | Variable) and each.linkage in _EXPORTED
        if (is_exported and not whole_program) or (isinstance(each, Function) and each.is_kernel):
            roots.append(each.name)
    needs = Dependencies(symbols, roots)
    directives = [
        kept
        for each in module.directives
        for kept in (
            needs.part_of(each) if isinstance(each, Function | Declaration | Alias) else [each]
        )
    ]
    changes: dict[Statement, Code] = {}
    for function in module.functions:
        if function.name in needs.names:
            changes |= _shortened_declarations(function, symbols, in_debug_data)
    if directives != [*module.directives]:
        module = module.replace(directives=directives)
    return apply(module, changes, None) if changes else module


def _names_to_keep(module: Module, keep: Iterable[Function | Variable | str]) -> Iterator[str]:
    declared = {each.name: each for each in declared_in(module.directives)}
    for each in [keep] if isinstance(keep, str) else keep:
        name = each if isinstance(each, str) else each.name
        if name not in declared:
            advice = did_you_mean(name, declared)
            raise ValueError("; ".join([f"the module does not declare `{name}`", *advice]))
        yield name


def _named_outside_code(symbols: SymbolTable) -> NameSet:
    """What debug data names, and the words of text that could not be read."""
    names = registers_in_dwarf(symbols.module)
    for directive in symbols.module.directives:
        if isinstance(directive, Section | Dwarf | BadStatement):
            for scope, each in symbols.within(directive):
                for name in names_used(each, scope):
                    names.add_name(name)
    return names


def _described(module: Module, named: NameSet) -> Iterator[str]:
    """DWARF cannot lose a part, so all that it describes must stay."""
    for each in declared_in(module.directives) if named.single else ():
        inside = locals_of(each) if isinstance(each, Function) else ()
        if each.name in named or any(own.name in named for own in inside if not _is_register(own)):
            yield each.name


def _is_register(declaration: Declaring) -> bool:
    return isinstance(declaration, Variable) and declaration.space == "reg"


def _shortened_declarations(
    function: Function, symbols: SymbolTable, in_debug_data: NameSet
) -> dict[Statement, Code]:
    used = {symbol.declaration for symbol in symbols.used_by(function)}
    changes: dict[Statement, Code] = {}
    for _, statement in symbols.within(function):
        if isinstance(statement, Declaration):
            kept = [
                each for each in statement.variables if each in used or in_debug_data.collides(each)
            ]
            if len(kept) < len(statement.variables):
                changes[statement] = [statement.replace(variables=kept)] if kept else []
    return changes
