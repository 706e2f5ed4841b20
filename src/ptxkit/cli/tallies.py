"""Says how much of the inline PTX in a run's source files was looked at."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ptxkit.cli import console
from ptxkit.diagnostics import printable

if TYPE_CHECKING:
    from ptxkit.review.sources import Tally


def print_tally(tallies: Iterable[Tally | None], *, verbose: bool, done: str = "checked") -> None:
    """None stands for an input that is no source file. A run with only those prints nothing."""
    if own := [each for each in tallies if each]:
        from ptxkit.review.sources import tally_in_words

        console.note("\n".join(map(printable, tally_in_words(own, verbose=verbose, done=done))))
