"""Where the lanes of a warp go in each access, slow or not, and what that costs.

The figures are those of `bank-conflict` and `uncoalesced-access`, for fronts that show them all.
"""

from __future__ import annotations

from typing import NamedTuple

from ptxkit.analysis.threads.events import MemoryEvent
from ptxkit.analysis.threads.footprints import offsets_in_variable
from ptxkit.analysis.threads.run import BlockRun
from ptxkit.analysis.values.lanes import bounds, number_at
from ptxkit.analysis.values.scenarios import Scenario
from ptxkit.isa.gpus import WARP_SIZE
from ptxkit.lints.performance.bank_conflict import (
    ROW,
    Conflict,
    mending_padding,
    padded_offset,
    worst_conflict,
)
from ptxkit.lints.performance.uncoalesced_access import stride_named, traffic_of
from ptxkit.lints.warp_accesses import SECTOR, is_by_lanes, lanes_by_warp, witness_of
from ptxkit.nodes import Instruction


class Lane(NamedTuple):
    """`offset` counts from the row of banks, or the sector, that holds the warp's lowest byte."""

    number: int
    offset: int
    region: int = 0  # lanes of different regions are an unknown distance apart


class Padding(NamedTuple):
    """Longer rows that would end a bank conflict, and where the lanes would then go."""

    row: int
    added: int
    lanes: tuple[Lane, ...]


class WarpLayout(NamedTuple):
    """The slowest warp of an access. `cost` is ways in shared memory, and sectors in global."""

    space: str
    size: int  # bytes a lane
    warp: int
    lanes: tuple[Lane, ...]
    cost: int
    ideal: int
    is_exact: bool  # whether `cost` holds whatever the unknowns are
    is_slow: bool  # by the measure of the lints
    stride: str | None = None  # what regions are a multiple of apart, in words
    padding: Padding | None = None


Layouts = dict[Instruction, dict[str, WarpLayout | str]]


def warp_layouts(run: BlockRun) -> Layouts:
    """For each instruction and state space, its costliest execution, or why none is known."""
    found: Layouts = {}
    seen: dict[object, WarpLayout | str | None] = {}  # unrolled code repeats a few patterns
    for event in run.accesses:
        if event.space not in ("shared", "global") or not is_by_lanes(event):
            continue
        offset, varying, terms, _ = event.address
        period = ROW if event.space == "shared" else SECTOR
        shape = event.space, event.variable, event.size, event.access.lanes
        pattern = offset % period, varying, terms, event.condition, shape
        if pattern not in seen:
            seen[pattern] = _layout(run, event)
        if layout := seen[pattern]:
            keep_costlier(found.setdefault(event.inst, {}), event.space, layout)
    return found


def keep_costlier(known: dict[str, WarpLayout | str], space: str, new: WarpLayout | str) -> None:
    def rank(each: WarpLayout | str) -> tuple[bool, int]:
        return (False, 0) if isinstance(each, str) else (each.is_slow, each.cost)

    known[space] = max(known.get(space, new), new, key=rank)


def _layout(run: BlockRun, event: MemoryEvent) -> WarpLayout | str | None:
    witness = witness_of(run, event)
    if not isinstance(witness, tuple):
        return witness
    if not witness[1]:
        return None
    return (
        _in_banks(run, event, *witness) if event.space == "shared" else _in_sectors(event, *witness)
    )


def _in_banks(
    run: BlockRun, event: MemoryEvent, scenario: Scenario, threads: int
) -> WarpLayout | str:
    address, size = scenario.settle(event.address), event.size or 1
    conflict = worst_conflict(address, threads, size)
    if not isinstance(conflict, Conflict):
        return conflict or "it is misaligned"
    warps = lanes_by_warp(threads)
    slowest = (each for each in warps if conflict.threads and conflict.threads[0] in each)
    warp = next(slowest, None) or max(warps, key=len)
    offsets = offsets_in_variable(run, address).known
    places = [number_at(offsets, thread) for thread in warp]
    padding, is_slow = None, conflict.ways > 1
    if is_slow and (mend := mending_padding(run, event, address, threads, conflict)):
        lowest = bounds(offsets)[0]
        padded = [lowest + padded_offset(each - lowest, *mend) for each in places]
        padding = Padding(*mend, _lanes(warp, padded, ROW))
    lanes, number = _lanes(warp, places, ROW), warp[0] // WARP_SIZE
    return WarpLayout("shared", size, number, lanes, conflict.ways, 1, True, is_slow, None, padding)


def _in_sectors(event: MemoryEvent, scenario: Scenario, threads: int) -> WarpLayout | str:
    if isinstance(traffic := traffic_of(event, scenario, threads), str):
        return traffic
    cost, address, strides = traffic
    places = [cost.start + number_at(address.varying, thread) for thread in cost.lanes]
    lanes = _lanes(cost.lanes, places, SECTOR)
    if strides:
        factors = [tuple(number_at(factor, t) for _, factor in strides) for t in cost.lanes]
        regions = {each: at for at, each in enumerate(sorted(set(factors)))}
        lanes = tuple(
            e._replace(region=regions[own]) for e, own in zip(lanes, factors, strict=True)
        )
    return WarpLayout(
        "global",
        event.size or 1,
        cost.lanes[0] // WARP_SIZE,
        lanes,
        cost.sectors,
        cost.ideal,
        cost.is_exact,
        cost.is_wasteful,
        stride_named(strides) if strides else None,
    )


def _lanes(threads: tuple[int, ...], places: list[int], period: int) -> tuple[Lane, ...]:
    base = min(places) // period * period
    pairs = zip(threads, places, strict=True)
    return tuple([Lane(thread % WARP_SIZE, place - base) for thread, place in pairs])
