"""The options that `cfg` and `calls` share."""

from __future__ import annotations

import os.path
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import get_args

from ptxkit.cli import console
from ptxkit.cli.arguments import add_format, add_output
from ptxkit.cli.console import CommandError
from ptxkit.explore import GraphvizError
from ptxkit.explore.draw.diagrams import Format

_BY_SUFFIX: dict[str, Format] = {".dot": "dot", ".gv": "dot", ".mmd": "mermaid", ".svg": "svg"}
_OTHER_PICTURES = (".png", ".jpg", ".jpeg", ".pdf")


def add_drawing(parser: ArgumentParser) -> None:
    add_format(parser, get_args(Format), help="text, unless PATH ends in .dot, .gv, .mmd or .svg")
    help = "draw all of a large graph, which svg would otherwise sum up"
    parser.add_argument("--whole", action="store_true", help=help)
    add_output(parser)


def chosen_format(arguments: Namespace) -> Format:
    suffix = os.path.splitext(arguments.output or "")[1].lower()
    if suffix in _OTHER_PICTURES and not arguments.format:
        console.note(f"ptxkit: a {suffix} file gets the outline as text: for a picture, use .svg")
    return arguments.format or _BY_SUFFIX.get(suffix, "text")


def drawn(draw: Callable[..., str], format: Format) -> str:
    try:
        return draw(format=format)
    except GraphvizError as problem:
        raise CommandError(str(problem)) from None
