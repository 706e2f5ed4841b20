"""Prints `diff --stat`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby
from math import ceil

from ptxkit.cli.display import Display
from ptxkit.diagnostics import counted
from ptxkit.explore.compare.diff_report import NO_FUNCTION, DiffStat

_BAR = 16
_BESIDE_NAME = 55


def pair_heading(names: tuple[str | None, str | None], variants: Mapping[str | None, str]) -> str:
    """`variants` has Triton's tuning for a module, since its path is only a hash."""
    old, new = (variants.get(name) for name in names)
    tuning = " -> ".join(dict.fromkeys(filter(None, (old, new))))
    paths = " -> ".join(name or "(none)" for name in names)
    return f"## {tuning}: {paths}" if tuning else f"## {paths}"


def print_stats(
    stats: Sequence[DiffStat], variants: Mapping[str | None, str], *, with_modules: bool
) -> None:
    if not stats:
        return
    display = Display()
    most = max(_BAR, *(each.lines_added + each.lines_removed for each in stats))
    digits = len(f"+{most:,}")
    for modules, own in groupby(stats, key=lambda each: (each.old, each.new)):
        if with_modules:
            display.line((pair_heading(modules, variants), "magenta"))
        for each in own:
            plus, minus = (
                ceil(n * (_BAR - 1) / most) for n in (each.lines_added, each.lines_removed)
            )
            display.line(
                f"  {each.status:7}  ",
                (f"{each.lines_added:+{digits},} ", "green"),
                (f"-{each.lines_removed:,}".rjust(digits), "red"),
                ("  " + "+" * plus, "green"),
                (("-" * minus).ljust(_BAR - plus), "red"),
                f"  {_name(display, each.function)}",
                (_former_name(display, each), "dim"),
            )
    display.line((_total(stats), "bold"))


def _name(display: Display, function: str | None) -> str:
    return display.name(function, beside=_BESIDE_NAME) if function else NO_FUNCTION


def _former_name(display: Display, stat: DiffStat) -> str:
    is_renamed = stat.old_function not in (None, stat.function)
    return f"  (was {_name(display, stat.old_function)})" if is_renamed else ""


def _total(stats: Sequence[DiffStat]) -> str:
    statuses = Counter(each.status for each in stats if each.function)
    functions = [f"{counted(count, 'function')} {status}" for status, count in statuses.items()]
    added, removed = sum(e.lines_added for e in stats), sum(e.lines_removed for e in stats)
    more = sum(change for each in stats for change in each.mix.values())
    size = f"{counted(abs(more), 'instruction')} {'more' if more > 0 else 'fewer'}"
    parts = [", ".join(functions), f"{counted(added, 'line')} added, {removed:,} removed"]
    return "; ".join(filter(None, [*parts, size if more else "as many instructions"]))
