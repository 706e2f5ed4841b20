"""Finds functions in a file or directory that may hold many modules."""

from __future__ import annotations

from argparse import ArgumentParser
from typing import NamedTuple

from ptxkit.binary import Input
from ptxkit.cli import console
from ptxkit.cli.batch import Batch, Outcome
from ptxkit.cli.console import FINE, UNUSABLE, CommandError
from ptxkit.cli.inputs import add_input, listing_modules
from ptxkit.cli.selection import listing_candidates, only_function
from ptxkit.cli.tolerance import read_tolerantly
from ptxkit.diagnostics import quoted
from ptxkit.explore.names import SelectionError, select_name
from ptxkit.nodes import Function, Module


class Located(NamedTuple):
    input: Input
    module: Module
    functions: list[Function]
    status: int


def add_function(parser: ArgumentParser) -> None:
    add_input(parser)
    parser.add_argument("function", metavar="FUNCTION", help="a name or a pattern")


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
    """Patterns choose among all names at once, so that an exact one wins wherever it is."""
    known = dict.fromkeys(name for _, names in modules for name in names)
    try:
        wanted = tuple(select_name(known, pattern) for pattern in patterns)
    except SelectionError as problem:
        raise listing_candidates(problem) from None
    holders = [found for found, names in modules if set(names).issuperset(wanted)]
    listed = " and ".join(map(quoted, patterns))
    if not holders:
        raise CommandError(f"no single module defines {listed}")
    if len(holders) > 1:
        raise listing_modules(f"{len(holders)} modules define {listed}", holders)
    return holders[0], wanted
