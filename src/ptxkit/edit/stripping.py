"""Removes debug information."""

from __future__ import annotations

from ptxkit.analysis.dependencies import without_debug_option
from ptxkit.analysis.symbols import SymbolTable
from ptxkit.edit.fragments import Code
from ptxkit.edit.rewriting import rewrite
from ptxkit.edit.site import Site
from ptxkit.nodes import (
    Dwarf,
    File,
    IntermediateLoc,
    Label,
    Loc,
    Module,
    Section,
    SourceSection,
    Statement,
    Target,
)
from ptxkit.nodes.access import bare_names, names_in_data

_DEBUG = (Loc, IntermediateLoc, File, Section, Dwarf, SourceSection)


def strip_debug(module: Module) -> Module:
    """Without source lines, DWARF, embedded source and the labels that only DWARF used."""
    labels = _debug_labels(module)

    def strip(statement: Statement, _: Site) -> Code | None:
        if isinstance(statement, _DEBUG) or statement in labels:
            return []
        return without_debug_option(statement) if isinstance(statement, Target) else None

    return rewrite(module, strip)


def _debug_labels(module: Module) -> set[Statement]:
    named: set[str] = set()
    for each in module.directives:
        if isinstance(each, Section):
            named |= names_in_data(each)
        elif isinstance(each, Dwarf):
            named.update(name.name for name in bare_names(each))
    symbols = SymbolTable(module)
    labels: set[Statement] = set()
    for function in module.functions if named else ():
        statements = (each for run in symbols.scoped(function).runs for each in run.statements)
        if marks := {each for each in statements if type(each) is Label and each.name in named}:
            labels |= marks - {symbol.declaration for symbol in symbols.used_by(function)}
    return labels
