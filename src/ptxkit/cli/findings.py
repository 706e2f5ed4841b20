"""What `check` and `lint` share: their options, and printing their reports."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from ptxkit.cli import console
from ptxkit.cli.batch import Batch
from ptxkit.cli.console import UNUSABLE, print_json
from ptxkit.diagnostics import printable

if TYPE_CHECKING:
    from argparse import ArgumentParser

FINDING_FORMATS = ("full", "concise", "json", "github", "sarif")


def add_list(parser: ArgumentParser, flag: str, metavar: str, help: str) -> None:
    parser.add_argument(
        flag,
        action="extend",
        type=lambda words: [each.strip() for each in words.split(",")],
        default=[],
        metavar=metavar,
        help=f"{help}; may be repeated, or have commas",
    )


def note_idle_arch(arch: str | None, batch: Batch[Any], remedy: str) -> None:
    """`--arch` does nothing to a plain file, where a user of nvcc expects it to set the target."""
    if arch and not all(each.embedded for each in batch.inputs()):
        advice = f"to judge a PTX file for that GPU, {remedy} {arch}"
        console.note(printable(f"ptxkit: --arch only chooses among a binary's modules: {advice}"))


def print_entries(
    format: str,
    entries: Iterable[Any],
    batch: Batch[Any],
    notices: Callable[[], Iterable[str]] = tuple,
) -> None:
    """Goes through the batch, whose work has printed any text for people."""
    if format == "json":
        print_json(list(entries))
    elif format == "sarif":
        from ptxkit.review.sarif import sarif_log

        results = list(entries)
        print_json(sarif_log(results, is_complete=batch.status != UNUSABLE, notices=notices()))
    else:
        for line in entries:
            print(line)
