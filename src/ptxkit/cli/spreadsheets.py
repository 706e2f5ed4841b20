"""Prints CSV in which text stays text."""

from __future__ import annotations

import csv
import sys
from collections.abc import Mapping, Sequence

from ptxkit.diagnostics import printable

_FORMULA_STARTS = ("=", "+", "-", "@")


def print_csv(rows: Sequence[Mapping[str, object]]) -> None:
    """The keys of the first row are the columns."""
    writer = csv.DictWriter(sys.stdout, [*rows[0]], lineterminator="\n")
    writer.writeheader()
    writer.writerows({key: _cell(value) for key, value in row.items()} for row in rows)


def _cell(value: object) -> object:
    """A spreadsheet would run a cell that starts like a formula, unless an apostrophe leads."""
    if isinstance(value, tuple):
        value = " ".join(value)
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
