"""Choosing the function that a command is about."""

from __future__ import annotations

from ptxkit.cli.console import CommandError
from ptxkit.explore import SelectionError, demangle, select_function
from ptxkit.nodes import Function, Module

_LISTED = 50


def only_function(module: Module, pattern: str) -> Function:
    try:
        return select_function(module, pattern)
    except SelectionError as problem:
        raise listing_candidates(problem) from None


def listing_candidates(problem: SelectionError) -> CommandError:
    names = problem.candidates
    lines = [f"  {n}" if demangle(n) == n else f"  {n}  {demangle(n)}" for n in names[:_LISTED]]
    rest = [f"  ... and {len(names) - _LISTED} more"] * (len(names) > _LISTED)
    return CommandError(f"{problem}; the candidates:" if names else str(problem), *lines, *rest)
