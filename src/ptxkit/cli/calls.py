"""Outline which functions call which, with recursion marked, or draw it.

examples:
  ptxkit calls kernel.ptx
  ptxkit calls kernel.ptx -o calls.svg
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from functools import partial

from ptxkit.analysis import CallGraph, SymbolTable
from ptxkit.cli import console
from ptxkit.cli.drawing import add_drawing, write_drawing
from ptxkit.cli.inputs import add_input, only_input, read_tolerantly
from ptxkit.explore import draw_calls


def configure(parser: ArgumentParser) -> None:
    add_input(parser)
    add_drawing(parser)


def run(arguments: Namespace) -> int:
    module, messages, status = read_tolerantly(only_input(arguments.file, arguments.arch))
    if messages:
        console.note(messages)
    write_drawing(arguments, partial(draw_calls, CallGraph(SymbolTable(module))))
    return status
