"""Prints the rows of `info --table`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence

from ptxkit.cli.display import Column, Display
from ptxkit.cli.module_facts import UNMEASURED
from ptxkit.explore.wording import short_name, short_paths
from ptxkit.resources.rows import KernelRow

_GAP = 2
_NARROWEST_NAME, _WIDEST_NAME = 24, 56
_MEASURED = "regs: real registers. spills: bytes stored/loaded."


def _number(value: int | None) -> str:
    return "" if value is None else f"{value:,}"


def _shared(row: KernelRow) -> str:
    """With a plus where a launch adds an amount that is not known."""
    static = row.resources.shared if row.resources else None
    dynamic = row.launch.shared if row.launch else None
    total = (row.figures.shared if static is None else static) + (dynamic or 0)
    return f"{total:,}" + "+" * (row.figures.has_dynamic_shared and dynamic is None)


def _spills(row: KernelRow) -> str:
    real = row.resources
    if real is None:
        return ""
    return (
        f"{real.spill_stores:,}/{real.spill_loads:,}"
        if real.spill_stores or real.spill_loads
        else "0"
    )


def _occupancy(row: KernelRow) -> str:
    share = row.resources.occupancy if row.resources else None
    return "" if share is None else f"{share:.0%}"


def _clustered(row: KernelRow) -> str:
    return _number(row.launch.ctas) if row.launch and row.launch.ctas != 1 else ""


_CELLS: dict[Column, Callable[[KernelRow], str]] = {
    Column("warps", "cyan", True): lambda row: _number(row.launch.warps) if row.launch else "",
    Column("stages", "cyan", True): lambda row: _number(row.launch.stages) if row.launch else "",
    Column("CTAs", "cyan", True): _clustered,
    Column("target"): lambda row: row.figures.target or "",
    Column("instr", "", True): lambda row: _number(row.figures.instructions),
    Column("in loops", "", True): lambda row: _number(row.figures.in_loops),
    Column("live", "", True): lambda row: _number(row.figures.peak_live_registers),
    Column("regs", "", True): lambda row: _number(row.resources.registers) if row.resources else "",
    Column("spills", "", True): _spills,
    Column("occupancy", "", True): _occupancy,
    Column("shared", "", True): _shared,
    Column("local", "", True): lambda row: _number(row.figures.local),
    Column("tensor cores"): lambda row: " ".join(row.figures.tensor_shapes),
}


def print_table(
    display: Display, rows: Sequence[KernelRow], *, callees: bool, is_measured: bool
) -> None:
    _print_rows(display, rows)
    print()
    counts = "Counts are static" + ", and include callees" * callees
    display.line((f"{counts}. Memory is in bytes. live: virtual registers at the peak.", "dim"))
    if any(_shared(row).endswith("+") for row in rows):
        display.line(("+: and dynamic shared memory, whose size a launch gives.", "dim"))
    display.line((_MEASURED if is_measured else UNMEASURED, "dim"))


def _print_rows(display: Display, rows: Sequence[KernelRow]) -> None:
    """Variants of one name stand together. A column with nothing in it is left out."""
    firsts = {row.figures.name: at for at, row in reversed([*enumerate(rows)])}
    rows = sorted(
        rows, key=lambda row: (firsts[row.figures.name], row.launch.rank if row.launch else [])
    )
    columns = {column: [*map(cell, rows)] for column, cell in _CELLS.items()}
    if len({row.source for row in rows}) > 1:
        sources = [row.source for row in rows]
        columns[Column("file", "dim")] = short_paths(sources) if display.width else sources
    columns = {key: [e or "-" for e in cells] for key, cells in columns.items() if any(cells)}
    beside = len(" #10") + sum(
        _GAP + max(map(len, (key.title, *cells))) for key, cells in columns.items()
    )
    names = _names(
        [row.figures.name for row in rows],
        display.width - beside if display.width else _WIDEST_NAME,
    )
    columns = {Column("kernel", "bold"): names} | columns
    display.wide_table([*columns], [*zip(*columns.values(), strict=True)])


def _names(mangled: list[str], room: int) -> list[str]:
    """Shortened to fit, but numbered where that makes different names read alike."""
    width = min(max(room, _NARROWEST_NAME), _WIDEST_NAME)
    alike: dict[str, list[str]] = defaultdict(list)
    for name in dict.fromkeys(mangled):
        alike[short_name(name, width)].append(name)
    shown = {
        name: f"{short} #{number}" if names[1:] else short
        for short, names in alike.items()
        for number, name in enumerate(names, 1)
    }
    return [shown[name] for name in mangled]
