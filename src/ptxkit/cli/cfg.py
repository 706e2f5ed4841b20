"""Outline a function's basic blocks, with its loops marked, or draw them.

examples:
  ptxkit cfg kernel.ptx saxpy
  ptxkit cfg kernel.ptx 'reduce<float*' -o reduce.svg
  ptxkit cfg kernel.ptx saxpy --format mermaid
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from functools import partial

from ptxkit.analysis import ControlFlowGraph, SymbolTable
from ptxkit.cli import console
from ptxkit.cli.console import CommandError
from ptxkit.cli.drawing import add_drawing, write_drawing
from ptxkit.cli.inputs import add_input, only_input, read_tolerantly
from ptxkit.cli.selection import only_function
from ptxkit.diagnostics import quoted
from ptxkit.explore import draw_control_flow


def configure(parser: ArgumentParser) -> None:
    add_input(parser)
    parser.add_argument("function", metavar="FUNCTION", help="a name or a pattern")
    add_drawing(parser)


def run(arguments: Namespace) -> int:
    module, messages, status = read_tolerantly(only_input(arguments.file, arguments.arch))
    if messages:
        console.note(messages)
    function = only_function(module, arguments.function)
    if function.body is None:
        raise CommandError(f"{quoted(function.name)} is only declared here: it has no body")
    graph = ControlFlowGraph(function, SymbolTable(module))
    write_drawing(arguments, partial(draw_control_flow, graph))
    return status
