"""Finds the one module, or the one function, that a command is about."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ptxkit.binary import Input, load
from ptxkit.cli import console
from ptxkit.cli.batch import Batch, Outcome
from ptxkit.cli.console import FINE, UNUSABLE, CommandError
from ptxkit.cli.tolerance import read_tolerantly
from ptxkit.diagnostics import quoted
from ptxkit.explore.demangling import demangle
from ptxkit.explore.selection import SelectionError, select_function, select_name
from ptxkit.nodes import Function, Module

_MODULES_LISTED = 20
_FUNCTIONS_LISTED = 50


class Located(NamedTuple):
    input: Input
    module: Module
    functions: list[Function]
    status: int


def only_input(path: str, arch: str | None) -> Input:
    inputs = list(load(path, arch=arch))
    if len(inputs) > 1:
        raise choose_a_module(f"{path} holds {len(inputs)} modules", inputs)
    return inputs[0]


def only_function(module: Module, pattern: str) -> Function:
    try:
        return select_function(module, pattern)
    except SelectionError as problem:
        raise choose_a_function(problem) from None


def locate(path: str, arch: str | None, *patterns: str) -> Located:
    """A function for each pattern: in the only module, or else in the one that defines them all."""
    batch = Batch.of(path, arch, _definitions)
    found = batch.only_input()
    if found is None:
        modules = list(batch)
        if not modules:
            raise CommandError(f"no module of {path} can be read")
        found, patterns = _holder(modules, patterns)
    module, messages, status = read_tolerantly(found)
    if messages:
        console.note(messages)
    functions = [only_function(module, pattern) for pattern in patterns]
    return Located(found, module, functions, UNUSABLE if batch.status != FINE else status)


def _definitions(found: Input) -> Outcome[tuple[Input, list[str]]]:
    functions = found.parse(tolerant=True).functions
    return Outcome((found, [each.name for each in functions if each.body]))


def _holder(
    modules: list[tuple[Input, list[str]]], patterns: tuple[str, ...]
) -> tuple[Input, tuple[str, ...]]:
    """The module that defines them all, and their full names.

    Patterns are tried on the names of all modules at once, so an exact name wins wherever it is.
    """
    known = dict.fromkeys(name for _, names in modules for name in names)
    try:
        wanted = tuple(select_name(known, pattern) for pattern in patterns)
    except SelectionError as problem:
        raise choose_a_function(problem) from None
    holders = [found for found, names in modules if set(names).issuperset(wanted)]
    listed = " and ".join(map(quoted, patterns))
    if not holders:
        raise CommandError(f"no single module defines {listed}")
    if len(holders) > 1:
        raise choose_a_module(f"{len(holders)} modules define {listed}", holders)
    return holders[0], wanted


def choose_a_module(problem: str, inputs: Sequence[Input]) -> CommandError:
    """The error that lists the modules among which the user must choose."""
    lines = [f"  {each.name}  {each.arch or ''}".rstrip() for each in inputs[:_MODULES_LISTED]]
    by_arch = ", or choose with --arch" * (len({each.arch for each in inputs}) > 1)
    message = f"{problem}; give one of these names as the file{by_arch}:"
    return CommandError(message, *lines, *_and_more(len(inputs) - len(lines)))


def choose_a_function(problem: SelectionError) -> CommandError:
    """The error that lists the functions among which the user must choose."""
    names = problem.candidates[:_FUNCTIONS_LISTED]
    lines = [f"  {n}" if demangle(n) == n else f"  {n}  {demangle(n)}" for n in names]
    message = f"{problem}; the candidates:" if names else str(problem)
    return CommandError(message, *lines, *_and_more(len(problem.candidates) - len(lines)))


def _and_more(count: int) -> list[str]:
    return [f"  ... and {count} more"] if count else []
