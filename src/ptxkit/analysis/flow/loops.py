"""Natural loops and their nesting."""

from __future__ import annotations

from collections.abc import Sequence

from ptxkit.analysis.flow import graphs
from ptxkit.analysis.flow.blocks import BasicBlock
from ptxkit.analysis.flow.dominators import Dominators


class Loop:
    """A header, and the blocks that it dominates and that lead back to it."""

    def __init__(self, header: BasicBlock, latches: tuple[BasicBlock, ...], nest: LoopNest) -> None:
        self.header = header
        self.latches = latches  # the blocks that go back to the header
        self.parent: Loop | None = None
        self.children: tuple[Loop, ...] = ()
        self.depth = 1
        self._nest = nest

    @property
    def blocks(self) -> tuple[BasicBlock, ...]:
        """Its blocks in the order of the text, those of inner loops too."""
        own = self._nest.ranges[self.header.index]
        return tuple(sorted(self._nest.order[own.start - 1 : own.stop - 1], key=_index))

    def __contains__(self, block: BasicBlock) -> bool:
        ranges = self._nest.ranges
        return block in self._nest.innermost and ranges[block.index][0] in ranges[self.header.index]

    def __repr__(self) -> str:
        return f"<Loop at {self.header!r}, depth {self.depth}>"


class LoopNest:
    """Finds inner loops first. Each then stands for its blocks, so none is walked twice."""

    def __init__(self, blocks: Sequence[BasicBlock], dominators: Dominators) -> None:
        self.innermost: dict[BasicBlock, Loop] = {}
        self._merged_into: dict[BasicBlock, BasicBlock] = {}
        self._reachable = dominators._parents
        found = []
        for header in (blocks[index] for index in reversed(self._reachable)):
            latches = [each for each in header.predecessors if dominators.dominates(header, each)]
            if latches:
                found.append(self._collect(Loop(header, tuple(latches), self)))
        for loop in reversed(found):
            loop.depth = loop.parent.depth + 1 if loop.parent else 1
        self.loops = tuple(sorted(found, key=lambda loop: loop.header.index))

        # In this tree, a block hangs from the header of the nearest loop that it does not head.
        parents = {}
        for block in (blocks[index] for index in self._reachable):
            if own := self.innermost.get(block):
                around = own.parent if own.header is block else own
                parents[block.index] = around.header.index if around else -1
        self.ranges = graphs.subtree_ranges(parents, -1)
        self.order = sorted(self.innermost, key=lambda block: self.ranges[block.index].start)

    def _collect(self, loop: Loop) -> Loop:
        self.innermost[loop.header] = loop
        pending, children = list(loop.latches), []
        while pending:
            block = self._outermost_header(pending.pop())
            if block is loop.header or block.index not in self._reachable:
                continue
            self._merged_into[block] = loop.header
            inner = self.innermost.setdefault(block, loop)
            if inner is not loop:
                inner.parent = loop
                children.append(inner)
            pending += block.predecessors
        loop.children = tuple(sorted(children, key=lambda child: child.header.index))
        return loop

    def _outermost_header(self, block: BasicBlock) -> BasicBlock:
        path = []
        while block in self._merged_into:
            path.append(block)
            block = self._merged_into[block]
        self._merged_into.update(dict.fromkeys(path, block))
        return block


def _index(block: BasicBlock) -> int:
    return block.index
