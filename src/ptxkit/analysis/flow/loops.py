"""Natural loops and their nesting."""

from __future__ import annotations

from bisect import bisect_left

from ptxkit.analysis.flow import graphs
from ptxkit.analysis.flow.blocks import BasicBlock, BlockGraph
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

    def __init__(self, graph: BlockGraph, dominators: Dominators) -> None:
        self.innermost: dict[BasicBlock, Loop] = {}
        self._graph, self._dominated = graph, dominators._ranges
        self._merged_into: dict[int, int] = {}
        self._jumpers = {  # of each table, in the order of the dominator tree
            table: sorted((self._dominated[n].start, n) for n in before if n in self._dominated)
            for table, before in enumerate(graph.predecessors)
            if table >= len(graph.blocks)
        }
        reachable = [graph.blocks[n] for n in dominators._parents if n < len(graph.blocks)]
        found = []
        for header in reversed(reachable):
            if latches := self._latches(header.index):
                found.append(self._collect(Loop(header, latches, self)))
        for loop in reversed(found):
            loop.depth = loop.parent.depth + 1 if loop.parent else 1
        self.loops = tuple(sorted(found, key=lambda loop: loop.header.index))

        # In this tree, a block hangs from the header of the nearest loop that it does not head.
        parents = {}
        for block in reachable:
            if own := self.innermost.get(block):
                around = own.parent if own.header is block else own
                parents[block.index] = around.header.index if around else -1
        self.ranges = graphs.subtree_ranges(parents, -1)
        self.order = sorted(self.innermost, key=lambda block: self.ranges[block.index].start)

    def _latches(self, header: int) -> tuple[BasicBlock, ...]:
        """The blocks that go to a header and that it dominates."""
        own, latches = self._dominated[header], set[int]()
        for node in self._graph.predecessors[header]:
            if jumpers := self._jumpers.get(node):
                first, last = (bisect_left(jumpers, (bound,)) for bound in (own.start, own.stop))
                latches.update(jumper for _, jumper in jumpers[first:last])
            elif node in self._dominated and self._dominated[node].start in own:
                latches.add(node)
        return tuple([self._graph.blocks[node] for node in sorted(latches)]) if latches else ()

    def _collect(self, loop: Loop) -> Loop:
        self.innermost[loop.header] = loop
        pending, children = [latch.index for latch in loop.latches], []
        while pending:
            node = self._outermost_header(pending.pop())
            if node == loop.header.index or node not in self._dominated:
                continue
            self._merged_into[node] = loop.header.index
            pending += self._graph.predecessors[node]
            if node not in self._jumpers:
                inner = self.innermost.setdefault(self._graph.blocks[node], loop)
                if inner is not loop:
                    inner.parent = loop
                    children.append(inner)
        loop.children = tuple(sorted(children, key=lambda child: child.header.index))
        return loop

    def _outermost_header(self, node: int) -> int:
        path = []
        while node in self._merged_into:
            path.append(node)
            node = self._merged_into[node]
        self._merged_into.update(dict.fromkeys(path, node))
        return node


def _index(block: BasicBlock) -> int:
    return block.index
