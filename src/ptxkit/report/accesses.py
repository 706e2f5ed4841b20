"""An access as a picture: a warp's lanes on a grid of banks or of sectors, with its caption."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from ptxkit.diagnostics import counted
from ptxkit.isa.gpus import WARP_SIZE
from ptxkit.lints.performance.bank_conflict import BANKS, ROW, WORD
from ptxkit.lints.warp_accesses import SECTOR
from ptxkit.lints.warp_layout import Lane, WarpLayout
from ptxkit.report.packing import Record


class AccessPictures:
    """Those of one function. Unrolled code has a few, many times over."""

    def __init__(self) -> None:
        self.records: list[Record] = []
        self._numbers: dict[object, int] = {}

    def number_of(self, space: str, layout: WarpLayout | str) -> int:
        if (space, layout) not in self._numbers:
            self._numbers[space, layout] = len(self.records)
            unknown: Record = {"space": space, "reason": layout}
            self.records.append(unknown if isinstance(layout, str) else _record(layout))
        return self._numbers[space, layout]


@lru_cache(maxsize=1024)
def _record(layout: WarpLayout) -> Record:
    own = _of_banks(layout) if layout.space == "shared" else _of_sectors(layout)
    return {"space": layout.space, "is_slow": layout.is_slow, **own}


def _of_banks(layout: WarpLayout) -> Record:
    grid, ways = _bank_grid(layout.lanes, layout.size), layout.cost
    together = min(WARP_SIZE, ROW // layout.size)
    caption = f"{_lanes_in_words(layout)}. Each row is one turn of the 32 banks"
    caption += f", which serve {together} such lanes at a time." if together < WARP_SIZE else "."
    title = f"{ways}-way bank conflict" if layout.is_slow else "No bank conflict"
    pictures = [{"title": f"{title}: {_turns(grid)}", "caption": caption, "grid": grid}]
    if layout.padding:
        row, added, lanes = layout.padding
        grid = _bank_grid(lanes, layout.size)
        caption = f"Padding each row by {counted(added, 'byte')} moves it on to other banks."
        title = f"With rows of {row + added:,} bytes, not {row:,}: {_turns(grid)}"
        pictures.append({"title": title, "caption": caption, "grid": grid})
    return {"badge": f"{ways if layout.is_slow else 1}-way", "pictures": pictures}


def _turns(grid: Record) -> str:
    assert isinstance(grid["rows"], int)
    return counted(grid["rows"], "turn")


def _bank_grid(lanes: Sequence[Lane], size: int) -> Record:
    """Each word that a bank is asked for takes a row. Lanes that touch one word share a cell."""
    cells, rows = [], 0
    together, width = min(WARP_SIZE, ROW // size), max(size // WORD, 1)
    for _, phase in groupby(lanes, lambda lane: lane.number // together):
        queues: dict[int, dict[int, int]] = defaultdict(dict)
        for lane in phase:
            word = lane.offset // WORD
            queue = queues[word % BANKS]
            turn = queue.setdefault(word, len(queue))
            cells.append(_cell(lane, word % BANKS, rows + turn, width, 1))
        rows += max(map(len, queues.values()))
    return {"kind": "banks", "columns": BANKS, "rows": rows, "breaks": [], "cells": cells}


def _of_sectors(layout: WarpLayout) -> Record:
    sectors, ideal, size = layout.cost, layout.ideal, layout.size
    doubt = "" if layout.is_exact else "up to " if layout.stride else "about "
    distinct = dict.fromkeys(lane[1:] for lane in layout.lanes)
    used, moved = len(distinct) * size, sectors * SECTOR
    title = f"{doubt}{counted(sectors, 'sector')}".capitalize()
    caption = _lanes_in_words(layout)
    caption += f", a multiple of {layout.stride} apart" if layout.stride else ""
    caption += ". Each column is a sector of 32 bytes, which moves whole."
    grid = _sector_grid(layout.lanes, size)
    title += f": {used:,} of {moved:,} bytes used"
    pictures = [{"title": title, "caption": caption, "grid": grid}]
    if layout.is_slow:
        places = {each: at * size for at, each in enumerate(distinct)}
        grid = _sector_grid([Lane(lane.number, places[lane[1:]]) for lane in layout.lanes], size)
        title = f"With neighbouring addresses: {counted(ideal, 'sector')}"
        caption = "Swap the roles of two indices, or pass the data through shared memory."
        pictures.append({"title": title, "caption": caption, "grid": grid})
    badge = ("" if layout.is_exact else "≤" if layout.stride else "~") + counted(sectors, "sector")
    return {"badge": badge, "pictures": pictures}


def _sector_grid(lanes: Sequence[Lane], size: int) -> Record:
    """A column for each sector that is touched. `breaks` are those that follow a gap."""
    pieces = [
        (lane, (lane.region, sector), max(lane.offset - sector * SECTOR, 0))
        for lane in lanes
        for sector in range(lane.offset // SECTOR, (lane.offset + size - 1) // SECTOR + 1)
    ]
    sectors = sorted({sector for _, sector, _ in pieces})
    columns = {sector: at for at, sector in enumerate(sectors)}
    cells = [
        _cell(lane, columns[own], row, 1, min(lane.offset + size - own[1] * SECTOR, SECTOR) - row)
        for lane, own, row in pieces
    ]
    breaks = [columns[b] for a, b in pairwise(sectors) if b != (a[0], a[1] + 1)]
    shape = {"kind": "sectors", "columns": len(sectors), "rows": SECTOR}
    return {**shape, "breaks": breaks, "cells": cells}


def _cell(lane: Lane, column: int, row: int, width: int, height: int) -> Record:
    return {"lane": lane.number, "column": column, "row": row, "width": width, "height": height}


def _lanes_in_words(layout: WarpLayout) -> str:
    lanes, size = layout.lanes, counted(layout.size, "byte")
    words = f"Warp {layout.warp}: {counted(len(lanes), 'lane')} of {size}"
    steps = {b.offset - a.offset for a, b in pairwise(lanes)}
    if layout.stride or len(steps) != 1:
        return words
    step = abs(steps.pop())
    return f"{words}, {counted(step, 'byte')} apart" if step else f"{words}, all at one address"
