"""Print a module's tree, with decoded fields and positions.

examples:
  ptxkit ast kernel.ptx --function saxpy --depth 3
  ptxkit ast kernel.ptx --format json --output kernel.json
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from itertools import chain

from ptxkit.cli import console
from ptxkit.cli.arguments import add_format, add_input, add_output, add_single, positive
from ptxkit.cli.choosing import only_function, only_input
from ptxkit.cli.console import FINE, FOUND, CommandError, color_in_messages
from ptxkit.cli.output import write_output
from ptxkit.diagnostics import render_all
from ptxkit.nodes import Module
from ptxkit.serialization.encoding import json_pieces
from ptxkit.serialization.outline import outline


def configure(parser: ArgumentParser) -> None:
    add_input(parser)
    add_format(parser, ("tree", "json"))
    add_single(parser, "--function", "NAME", "only this function: a name or pattern")
    parser.add_argument("--depth", type=positive, metavar="N", help="levels of the tree to show")
    parser.add_argument(
        "--compact", action="store_true", help="a line a statement; JSON without white space"
    )
    add_output(parser)


def run(arguments: Namespace) -> int:
    if arguments.depth and arguments.format == "json":
        raise CommandError("--depth is for the tree format: JSON is always whole")
    module = only_input(arguments.file, arguments.arch).parse(tolerant=True)
    if module.diagnostics:
        console.note(render_all(module.diagnostics, color=color_in_messages()))
        return FOUND
    root = only_function(module, arguments.function) if arguments.function else module
    if arguments.format == "json":
        whole = root if isinstance(root, Module) else module.replace(directives=(root,))
        pieces: Iterable[str] = chain(
            json_pieces(whole, indent=None if arguments.compact else 1), "\n"
        )
    else:
        lines = outline(root, depth=arguments.depth, compact=arguments.compact)
        pieces = (f"{line}\n" for line in lines)
    write_output(pieces, arguments.output, inputs=[arguments.file])
    return FINE
