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
from ptxkit.cli.console import CommandError
from ptxkit.cli.drawing import add_drawing, write_drawing
from ptxkit.cli.locating import add_function, locate
from ptxkit.diagnostics import quoted
from ptxkit.explore import draw_control_flow


def configure(parser: ArgumentParser) -> None:
    add_function(parser)
    add_drawing(parser)


def run(arguments: Namespace) -> int:
    module, function, status = locate(arguments)
    if function.body is None:
        raise CommandError(f"{quoted(function.name)} is only declared here: it has no body")
    graph = ControlFlowGraph(function, SymbolTable(module))
    write_drawing(arguments, partial(draw_control_flow, graph))
    return status
