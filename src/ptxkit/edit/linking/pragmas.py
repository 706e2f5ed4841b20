"""Keeps a `.pragma "nounroll"` at one module's top level from reaching the others' loops."""

from __future__ import annotations

from collections.abc import Sequence

from ptxkit.analysis import ModuleAnalyses
from ptxkit.edit.fragments import Code
from ptxkit.edit.linking.units import Unit
from ptxkit.edit.rewriting import apply
from ptxkit.nodes import FunctionDirective, Module, Pragma, Statement

_NO_UNROLLING = "nounroll"


def confine_pragmas(units: Sequence[Unit]) -> None:
    with_code = [unit for unit in units if any(each.body for each in unit.module.functions)]
    if all(_pragmas(unit.module) for unit in with_code):
        return
    for unit in units:
        if pragmas := _pragmas(unit.module):
            unit.module = _confined(unit.module, pragmas)


def _pragmas(module: Module) -> list[Pragma]:
    return [e for e in module.directives if isinstance(e, Pragma) and _NO_UNROLLING in e.strings]


def _confined(module: Module, pragmas: list[Pragma]) -> Module:
    """A kernel's heading can have the pragma. In a `.func`, each loop needs its own."""
    changes: dict[Statement, Code] = {}
    for pragma in pragmas:
        others = [each for each in pragma.strings if each != _NO_UNROLLING]
        changes[pragma] = [pragma.replace(strings=others)] if others else []
    analyses = ModuleAnalyses(module)
    for function in (each for each in module.functions if each.body):
        if function.is_kernel:
            directive = FunctionDirective("pragma", [_NO_UNROLLING])
            changes[function] = function.replace(directives=[*function.directives, directive])
            continue
        for loop in analyses.of(function).flow.loops:
            for first in loop.header.instructions[:1]:
                changes[first] = [Pragma([_NO_UNROLLING]), first]
    return apply(module, changes, None)
