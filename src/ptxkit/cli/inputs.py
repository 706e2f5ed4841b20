"""The arguments that name modules, and the one module that some commands need."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ptxkit.binary import Input, load
from ptxkit.cli import console
from ptxkit.cli.console import CommandError

if TYPE_CHECKING:
    from argparse import ArgumentParser

FILE_HELP = "PTX, a binary that holds PTX, a directory, or -"
_LISTED = 20


def add_inputs(parser: ArgumentParser) -> None:
    """For commands that go through a `Batch`."""
    parser.add_argument("files", nargs="+", metavar="FILE", help=FILE_HELP)
    add_arch(parser)
    parser.add_argument(
        "-j",
        "--jobs",
        type=positive,
        default=1,
        metavar="N",
        help="processes to spread modules over",
    )


def add_input(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    add_arch(parser)


def add_arch(parser: ArgumentParser) -> None:
    parser.add_argument("--arch", metavar="sm_XX", help="in a binary, only PTX for this target")


def positive(text: str) -> int:
    from argparse import ArgumentTypeError

    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def only_input(path: str, arch: str | None) -> Input:
    inputs = list(load(path, arch=arch))
    if len(inputs) > 1:
        raise listing_modules(f"{path} holds {len(inputs)} modules", inputs)
    return inputs[0]


def listing_modules(problem: str, inputs: Sequence[Input]) -> CommandError:
    listed = [f"  {each.name}  {each.arch or ''}".rstrip() for each in inputs[:_LISTED]]
    rest = [f"  ... and {len(inputs) - _LISTED} more"] * (len(inputs) > _LISTED)
    by_arch = ", or choose with --arch" * (len({each.arch for each in inputs}) > 1)
    return CommandError(f"{problem}; give one of these names as the file{by_arch}:", *listed, *rest)


def color_in_messages() -> bool:
    return console.has_color(sys.stderr)
