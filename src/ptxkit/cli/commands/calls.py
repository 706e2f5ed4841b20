"""Outline which functions call which, with recursion marked, or draw it.

examples:
  ptxkit calls kernel.ptx
  ptxkit calls kernel.ptx -o calls.svg
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from functools import partial

from ptxkit.analysis import ModuleAnalyses
from ptxkit.binary import Input
from ptxkit.cli.arguments import add_input
from ptxkit.cli.batch import Batch, Outcome
from ptxkit.cli.choosing import choose_a_module
from ptxkit.cli.drawing import add_drawing, chosen_format, drawn
from ptxkit.cli.output import write_output
from ptxkit.cli.tolerance import read_tolerantly
from ptxkit.diagnostics import printable
from ptxkit.explore import draw_calls
from ptxkit.explore.draw.diagrams import Format


def configure(parser: ArgumentParser) -> None:
    add_input(parser)
    add_drawing(parser)


def run(arguments: Namespace) -> int:
    format = chosen_format(arguments)
    batch = Batch.of(arguments.file, arguments.arch, partial(_draw, format, arguments.whole))
    is_alone = batch.only_input() is not None
    if not is_alone and format != "text":
        problem = f"a picture shows one module, and {arguments.file} holds several"
        raise choose_a_module(problem, batch.inputs())
    drawings = [text if is_alone else f"== {printable(name)}\n{text}" for name, text in batch]
    if drawings:
        write_output("\n".join(drawings), arguments.output, inputs=[arguments.file])
    return batch.status


def _draw(format: Format, whole: bool, found: Input) -> Outcome[tuple[str, str]]:
    module, messages, status = read_tolerantly(found)
    text = drawn(partial(draw_calls, ModuleAnalyses(module).calls, whole=whole), format)
    return Outcome((found.name, text), messages, status)
