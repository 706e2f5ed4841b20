"""Removes the instructions that make no difference."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from ptxkit.analysis import Analyses, ModuleAnalyses
from ptxkit.analysis.dependencies import find_function
from ptxkit.edit.rewriting import apply
from ptxkit.nodes import Function, Instruction, Module
from ptxkit.nodes.module import check_is_module


def remove_dead_code(module: Module, *, within: Function | str | None = None) -> Module:
    """Without the instructions that cannot be reached, or have no effect and no needed result."""
    check_is_module(module, "remove_dead_code")
    # In this order: what only unreachable code read is dead once that is gone.
    return _without(_without(module, _unreachable, within), _dead, within)


def _without(
    module: Module, find: Callable[[Analyses], Iterable[Instruction]], within: Function | str | None
) -> Module:
    analyses = ModuleAnalyses(module)
    only = None if within is None else find_function(module, within)
    functions = [only] if only else module.functions
    found = [
        each for function in functions if function.body for each in find(analyses.of(function))
    ]
    return apply(module, dict.fromkeys(found, ()), only) if found else module


def _unreachable(function: Analyses) -> Iterable[Instruction]:
    # An edit may have put one node in two places, and it must then stay in both.
    reached = {each for block in function.flow.reachable for each in block.instructions}
    return (each for each in function.function.instructions() if each not in reached)


def _dead(function: Analyses) -> Iterable[Instruction]:
    return function.liveness.dead_instructions
