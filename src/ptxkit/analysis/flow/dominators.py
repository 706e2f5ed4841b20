"""Dominators and post-dominators."""

from __future__ import annotations

from collections.abc import Sequence

from ptxkit.analysis.flow import graphs
from ptxkit.analysis.flow.blocks import BasicBlock
from ptxkit.syntax.collector import paused_collector


class Dominators:
    """Which blocks lie on every path from the entry to a block, or from a block to an exit.

    A block that is on no such path dominates nothing, and nothing dominates it.
    """

    def __init__(
        self, blocks: Sequence[BasicBlock], graph: graphs.Graph, starts: Sequence[int]
    ) -> None:
        root = len(graph)  # stands before all the starts
        self._blocks = blocks
        with paused_collector:
            self._parents = graphs.immediate_dominators([*graph, starts], root)
            self._ranges = graphs.subtree_ranges(self._parents, root)

    def immediate(self, block: BasicBlock) -> BasicBlock | None:
        """The nearest other block that dominates this one, if there is any."""
        parent = self._parents.get(block.index)
        while parent is not None and parent >= len(self._blocks):  # a jump table, or the root
            parent = self._parents.get(parent)
        return None if parent is None else self._blocks[parent]

    def dominates(self, dominator: BasicBlock, block: BasicBlock) -> bool:
        """A block dominates itself. This takes constant time."""
        inner = self._ranges.get(block.index)
        return inner is not None and inner.start in self._ranges.get(dominator.index, ())
