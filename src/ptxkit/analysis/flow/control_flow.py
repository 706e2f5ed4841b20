"""A function's control-flow graph."""

from __future__ import annotations

from functools import cached_property

from ptxkit.analysis.flow import graphs
from ptxkit.analysis.flow.blocks import BasicBlock, basic_blocks, scoped_statements
from ptxkit.analysis.flow.dominators import Dominators
from ptxkit.analysis.flow.loops import Loop, LoopNest
from ptxkit.analysis.symbols import SymbolTable
from ptxkit.nodes import Function, Instruction, Statement
from ptxkit.syntax.collector import paused_collector


class ControlFlowGraph:
    """`blocks` are in the order of the text. A function with no instructions has one, empty."""

    def __init__(self, function: Function, symbols: SymbolTable) -> None:
        self.function = function
        with paused_collector:
            self.blocks = basic_blocks(function, symbols)
        self.entry = self.blocks[0]
        self._successors = [[each.index for each in block.successors] for block in self.blocks]

    def block_of(self, instruction: Instruction) -> BasicBlock:
        if instruction not in self._blocks:
            raise ValueError(f"{instruction!r} is not in {self.function!r}")
        return self._blocks[instruction]

    def loop_of(self, place: BasicBlock | Instruction) -> Loop | None:
        """The innermost loop around a block or an instruction."""
        block = place if isinstance(place, BasicBlock) else self.block_of(place)
        return self._nest.innermost.get(block)

    @cached_property
    def reachable(self) -> frozenset[BasicBlock]:
        """The blocks that some path from the entry leads to."""
        found = graphs.search(self._successors, 0, set()).postorder
        return frozenset(self.blocks[index] for index in found)

    @cached_property
    def repeating(self) -> frozenset[BasicBlock]:
        """The blocks that can run more than once: in loops, and in cycles with several ways in."""
        return self.reachable & {self.blocks[each] for each in graphs.in_cycles(self._successors)}

    @cached_property
    def dominators(self) -> Dominators:
        return Dominators(self.blocks, self._successors, [0])

    @cached_property
    def post_dominators(self) -> Dominators:
        exits = [block.index for block in self.blocks if block.is_exit]
        return Dominators(self.blocks, graphs.reverse(self._successors), exits)

    @property
    def loops(self) -> tuple[Loop, ...]:
        """All natural loops, in the order of their headers. A cycle with two ways in is none."""
        return self._nest.loops

    @cached_property
    def _nest(self) -> LoopNest:
        with paused_collector:
            return LoopNest(self.blocks, self.dominators)

    @cached_property
    def _blocks(self) -> dict[Statement, BasicBlock]:
        return {
            statement: block for block in self.blocks for statement, _ in scoped_statements(block)
        }


def edges(graph: ControlFlowGraph) -> graphs.Graph:
    """The indices of each block's successors, as the solver and the searches take them."""
    return graph._successors


def reachable_edges(graph: ControlFlowGraph) -> graphs.Graph:
    """The same without the edges from unreachable blocks, so that no fact flows out of those."""
    return [edges(graph)[each.index] if each in graph.reachable else () for each in graph.blocks]
