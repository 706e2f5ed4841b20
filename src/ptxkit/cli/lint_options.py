"""The options and settings that `lint` and `report` share."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable

from ptxkit.cli.console import CommandError
from ptxkit.cli.findings import add_list
from ptxkit.diagnostics import quoted
from ptxkit.isa.gpus import Shape
from ptxkit.lints.codes import codes_named, lints_named
from ptxkit.review.linting import Linted
from ptxkit.review.settings import ANY_KERNEL, Settings, find_settings, parse_shape, read_settings


def add_lint_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--block",
        action="append",
        default=[],
        metavar="[KERNEL=]X[,Y[,Z]]",
        help="the shape that all kernels, or one, are launched with; may be repeated",
    )
    add_list(parser, "--select", "CODE", "run only this lint, or correctness or performance")
    add_list(parser, "--ignore", "CODE", "drop the findings of this code or group")
    parser.add_argument("--baseline", metavar="PATH", help="report only what this file lacks")
    parser.add_argument("--config", metavar="PATH", help="read the settings from this file")


def settings_of(arguments: Namespace) -> Settings:
    """Those of the project, with the options put over them."""
    own = read_settings(arguments.config) if arguments.config else find_settings()
    try:
        select = lints_named(arguments.select) if arguments.select else own.select
        ignore = own.ignore.difference(arguments.select) | codes_named(arguments.ignore)
    except ValueError as problem:
        raise CommandError(str(problem)) from None
    return own._replace(select=select, ignore=ignore, baseline=arguments.baseline or own.baseline)


def blocks_of(arguments: Namespace) -> dict[str, Shape]:
    return dict(map(_block, arguments.block))


def _block(option: str) -> tuple[str, Shape]:
    name, _, shape = option.rpartition("=")
    try:
        return name or ANY_KERNEL, parse_shape(shape)
    except ValueError as problem:
        raise CommandError(f"--block: {problem}") from None


def refuse_idle_blocks(blocks: Iterable[str], results: Iterable[Linted]) -> None:
    """A name in `--block` that fits no kernel is a slip."""
    matched = {ANY_KERNEL, *(name for each in results for name in each.matched_blocks)}
    for name in (each for each in blocks if each not in matched):
        raise CommandError(f"--block names {quoted(name)}, and no kernel is called so")
