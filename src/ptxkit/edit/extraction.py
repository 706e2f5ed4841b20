"""Cuts functions out of a module, with all that they need."""

from __future__ import annotations

from ptxkit.analysis.dependencies import Dependencies, find_function
from ptxkit.analysis.symbols import SymbolTable
from ptxkit.nodes import Function, Module
from ptxkit.nodes.trivia import without_encoding_marks


def extract(module: Module, *functions: Function | str) -> Module:
    """A module of some functions, and of what they name, directly or not.

    Source lines stay. DWARF describes the whole module, so it stays only if nothing else goes.
    """
    module = without_encoding_marks(module)
    roots = [find_function(module, each).name for each in functions]
    return Dependencies(SymbolTable(module), roots).excerpt()
