"""Chooses the shapes of block that a kernel is run with."""

from __future__ import annotations

from collections.abc import Iterator
from math import prod

from ptxkit.analysis.cache import Analyses
from ptxkit.analysis.threads.events import SyncEvent
from ptxkit.analysis.threads.machine import MoreAxes
from ptxkit.analysis.threads.run import BlockRun
from ptxkit.analysis.threads.schedule import timelines
from ptxkit.analysis.threads.slicing import Program
from ptxkit.analysis.threads.timeline import Timeline
from ptxkit.analysis.values.decisions import sure
from ptxkit.isa.gpus import MOST_THREADS, WARP_SIZE, Shape
from ptxkit.isa.meaning import SyncKind
from ptxkit.nodes import Function

_USUAL: dict[int, list[Shape]] = {  # by the number of axes that the kernel reads, largest first
    0: [(1, 1, 1)],  # it cannot tell its threads apart
    1: [(256, 1, 1), (128, 1, 1), (64, 1, 1), (32, 1, 1), (16, 1, 1), (8, 1, 1)],
    2: [(32, 8, 1), (16, 16, 1), (8, 8, 1)],
    3: [(32, 4, 2), (8, 8, 4), (4, 4, 4)],
}
_FLAT: Shape = (64, 1, 1)  # reading an axis does not show that the block has it
_NARROW: Shape = (4, 16, 1)


class Runs:
    """The runs of one kernel. Where its block's shape is not known, it `is_assumed`.

    Then `first` has the largest usual shape that the kernel's shared arrays have room for, and
    what holds in the `others` too is taken to hold in every usual shape.
    """

    def __init__(self, kernel: Analyses) -> None:
        self._kernel = kernel
        self._programs: dict[Function, Program] = {}
        self._full: dict[Shape, BlockRun] = {}
        self._others: dict[Shape, BlockRun] = {}
        self._axes = 0
        self._timelines: dict[BlockRun, list[Timeline]] = {}
        self._smaller: list[Shape] = []
        shape = kernel.given_block or self._directive("reqntid")
        self.is_assumed = shape is None
        self.first = BlockRun(kernel, shape, self._programs) if shape else self._likeliest()

    def others(self, *, by_warp: bool) -> Iterator[BlockRun]:
        """`by_warp` asks for those that bear on a finding about the speed of one warp."""
        if by_warp and self.first.is_alike_in_any_block:
            return
        syncs = (each.sync for each in self.first.events if isinstance(each, SyncEvent))
        has_warps = any(each.kind is SyncKind.BLOCK_BARRIER for each in syncs)
        shapes = [each for each in self._smaller if prod(each) >= WARP_SIZE * (1 + has_warps)][-1:]
        if self._axes > 1:
            shapes += [_FLAT] if by_warp else [_FLAT, _NARROW]
        for shape in shapes:
            if shape not in self._others:
                self._others[shape] = BlockRun(self._kernel, shape, self._programs)
            if _has_room(self._others[shape]) or not _has_room(self.first):
                yield self._others[shape]

    def timelines(self, run: BlockRun) -> list[Timeline]:
        if run not in self._timelines:
            self._timelines[run] = list(timelines(run))
        return self._timelines[run]

    def following_all(self, shape: Shape) -> BlockRun:
        """A run that works out every value, and not only addresses and conditions."""
        if shape not in self._full:
            self._full[shape] = BlockRun(self._kernel, shape, {}, follows_all=True)
        return self._full[shape]

    def following_all_axes(self) -> BlockRun:
        """The same, in the shape of `first`; or in one with the axes that only values depend on."""
        shape, axes = self.first.shape, self._axes if self.is_assumed else 3
        while True:
            try:
                return BlockRun(self._kernel, shape, {}, axes=axes, follows_all=True)
            except MoreAxes as more:
                axes = more.args[0]
                shape = next(self._candidates(axes))

    def _likeliest(self, axes: int = 0) -> BlockRun:
        self._axes = axes
        self._smaller = list(dict.fromkeys(self._candidates(axes)))
        while True:
            try:
                run = BlockRun(self._kernel, self._smaller.pop(0), self._programs, axes=axes)
            except MoreAxes as more:
                return self._likeliest(*more.args)
            if not self._smaller or _has_room(run):
                return run

    def _candidates(self, axes: int) -> Iterator[Shape]:
        most = self._directive("maxntid")
        fitting = [each for each in _USUAL[axes] if not most or prod(each) <= prod(most)]
        # Launch bounds count threads, so they say little of the shape where there are several axes.
        if most and axes and (most[axes - 1] > 1 or not fitting):
            yield most
        yield from fitting

    def _directive(self, name: str) -> Shape | None:
        for directive in reversed(self._kernel.function.directives):
            if directive.name == name:
                x, y, z = (*map(int, directive.values), 1, 1)[:3]
                return (x, y, z) if x * y * z <= MOST_THREADS else None
        return None


def _has_room(run: BlockRun) -> bool:
    overruns = run.overruns.items()
    return not any(e.space == "shared" and outside & sure(e.condition) for e, outside in overruns)
