"""The arguments that name modules, and the one module that some commands need."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, ArgumentTypeError
from itertools import islice

from ptxkit.binary import Input, load
from ptxkit.cli import console
from ptxkit.cli.console import CommandError

_LISTED = 20


def add_inputs(parser: ArgumentParser) -> None:
    """For commands that go through a `Batch`."""
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="PTX, a binary that holds PTX, a directory, or -"
    )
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
    parser.add_argument("file", metavar="FILE", help="PTX, a binary that holds PTX, or -")
    add_arch(parser)


def add_arch(parser: ArgumentParser) -> None:
    parser.add_argument("--arch", metavar="sm_XX", help="in a binary, only PTX for this target")


def positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def only_input(path: str, arch: str | None) -> Input:
    first, *others = islice(load(path, arch=arch), _LISTED + 1)
    if others:
        listed = [f"  {each.name}  {each.arch or ''}".rstrip() for each in (first, *others)]
        listed[_LISTED:] = ["  ..."] * (len(listed) > _LISTED)
        advice = "choose one with --arch, or write them out with `ptxkit dump -o DIR`"
        raise CommandError(f"{path} holds several modules: {advice}", *listed)
    return first


def color_in_messages() -> bool:
    return console.has_color(sys.stderr)
