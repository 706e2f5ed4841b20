"""Outline a function's basic blocks, with its loops marked, or draw them.

examples:
  ptxkit cfg kernel.ptx saxpy
  ptxkit cfg kernel.ptx 'reduce<float*' -o reduce.svg
  ptxkit cfg kernel.ptx saxpy --format mermaid
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from functools import partial

from ptxkit.analysis import ModuleAnalyses
from ptxkit.cli.arguments import add_function
from ptxkit.cli.choosing import locate
from ptxkit.cli.console import CommandError
from ptxkit.cli.drawing import add_drawing, chosen_format, drawn
from ptxkit.cli.output import write_output
from ptxkit.diagnostics import quoted
from ptxkit.explore import draw_control_flow


def configure(parser: ArgumentParser) -> None:
    add_function(parser)
    add_drawing(parser)


def run(arguments: Namespace) -> int:
    _, module, (function,), status = locate(arguments.file, arguments.arch, arguments.function)
    if function.body is None:
        raise CommandError(f"{quoted(function.name)} is only declared here: it has no body")
    analyses = ModuleAnalyses(module)
    graph, lines = analyses.of(function).flow, analyses.source_lines
    draw = partial(draw_control_flow, graph, whole=arguments.whole, source_lines=lines)
    text = drawn(draw, chosen_format(arguments))
    write_output(text, arguments.output, inputs=[arguments.file])
    return status
