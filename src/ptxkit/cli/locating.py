"""Finds one function in a file that may hold many modules."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import NamedTuple

from ptxkit.binary import load
from ptxkit.cli import console
from ptxkit.cli.console import CommandError
from ptxkit.cli.inputs import add_input, read_tolerantly
from ptxkit.cli.selection import listing_candidates, only_function
from ptxkit.diagnostics import quoted
from ptxkit.explore import SelectionError, select_functions
from ptxkit.nodes import Function, Module

_LISTED = 20


class Located(NamedTuple):
    module: Module
    function: Function
    status: int


def add_function(parser: ArgumentParser) -> None:
    add_input(parser)
    parser.add_argument("function", metavar="FUNCTION", help="a name or a pattern")


def locate(arguments: Namespace) -> Located:
    """In the only module, or else in the only one that defines such a function."""
    inputs, pattern = list(load(arguments.file, arch=arguments.arch)), arguments.function
    chosen, holders = None, []
    names: dict[str, None] = {}
    for found in inputs:
        read = read_tolerantly(found)
        if len(inputs) == 1 or any(each.body for each in select_functions(read.module, pattern)):
            chosen = chosen or read
            holders.append(f"  {found.name}  {found.arch or ''}".rstrip())
        names |= {each.name: None for each in read.module.functions if each.body}
    if chosen is None:
        raise listing_candidates(SelectionError(f"no function matches {quoted(pattern)}", names))
    if len(holders) > 1:
        advice = "give its exact name and --arch, or write them out with `ptxkit dump -o DIR`"
        message = f"{len(holders)} modules have a match for {quoted(pattern)}: {advice}"
        raise CommandError(message, *holders[:_LISTED], *["  ..."] * (len(holders) > _LISTED))
    if chosen.messages:
        console.note(chosen.messages)
    return Located(chosen.module, only_function(chosen.module, pattern), chosen.status)
