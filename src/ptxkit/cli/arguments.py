"""The arguments and options that several commands take."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from argparse import ArgumentParser
    from collections.abc import Sequence

FILE_HELP = "PTX, a binary that holds PTX, a directory, or -"
FILE_OR_SOURCE_HELP = "PTX, a binary that holds PTX, CUDA or Python source, a directory, or -"
TEXT_OR_JSON = ("text", "json")


def add_inputs(parser: ArgumentParser, nargs: str = "+", *, help: str = FILE_HELP) -> None:
    """`FILE...`, `--arch` and `--jobs`, which a `Batch` reads."""
    parser.add_argument("files", nargs=nargs, metavar="FILE", help=help)
    add_arch(parser)
    parser.add_argument(
        "-j",
        "--jobs",
        type=positive,
        default=1,
        metavar="N",
        help="processes to spread modules over",
    )


def add_sources(parser: ArgumentParser) -> None:
    """With this option, a `Batch` gives source files too, each as a `SourceInput`."""
    parser.add_argument(
        "--sources",
        action="store_const",
        const="all",
        default="alone",
        help="read the inline PTX of a directory's CUDA and Python files even if it has modules",
    )


def add_verbose(parser: ArgumentParser) -> None:
    help = "say which statements of source files were skipped, and why"
    parser.add_argument("-v", "--verbose", action="store_true", help=help)


def add_input(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    add_arch(parser)


def add_function(parser: ArgumentParser) -> None:
    add_input(parser)
    parser.add_argument("function", metavar="FUNCTION", help="a name or a pattern")


def add_output(parser: ArgumentParser) -> None:
    parser.add_argument("-o", "--output", metavar="PATH", help="write here, not to stdout")


def add_format(
    parser: ArgumentParser, formats: Sequence[str] = TEXT_OR_JSON, *, help: str | None = None
) -> None:
    """The first format is the default, unless `help` says how the command chooses."""
    parser.add_argument(
        "-f",
        "--format",
        choices=formats,
        default=None if help else formats[0],
        help=help or f"the default is {formats[0]}",
    )
    if "json" in formats:
        short = "short for --format json"
        parser.add_argument("--json", action="store_const", const="json", dest="format", help=short)


def add_arch(parser: ArgumentParser) -> None:
    add_single(parser, "--arch", "sm_XX", "in a binary, only PTX for this target")


def add_single(parser: ArgumentParser, flag: str, metavar: str, help: str) -> None:
    from ptxkit.cli.one_value import OneValue  # a plain `parse` does without argparse

    parser.add_argument(flag, action=OneValue, metavar=metavar, help=help)


def positive(text: str) -> int:
    from argparse import ArgumentTypeError

    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def byte_count(text: str) -> int:
    return 0 if text == "0" else positive(text)


def block_sizes(text: str) -> tuple[int, int, int]:
    """A block's shape, as in `32,8`."""
    from argparse import ArgumentTypeError

    from ptxkit.review.settings import parse_shape

    try:
        return parse_shape(text)
    except ValueError as fault:
        raise ArgumentTypeError(str(fault)) from None
