"""A function's control-flow graph."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

from ptxkit.analysis.flow import graphs
from ptxkit.analysis.flow.blocks import BasicBlock, BlockGraph, scoped_statements
from ptxkit.analysis.flow.dominators import Dominators
from ptxkit.analysis.flow.loops import Loop, LoopNest
from ptxkit.analysis.flow.solver import Fact, Lattice, solve
from ptxkit.analysis.symbols import SymbolTable
from ptxkit.nodes import Function, Instruction, Statement
from ptxkit.syntax.collector import paused_collector


class ControlFlowGraph:
    """`blocks` are in the order of the text. A function with no instructions has one, empty."""

    def __init__(self, function: Function, symbols: SymbolTable) -> None:
        self.function = function
        with paused_collector:
            self._graph = BlockGraph(function, symbols)
        self.blocks = self._graph.blocks
        self.entry = self.blocks[0]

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
        return self._blocks_among(self._reached)

    @cached_property
    def repeating(self) -> frozenset[BasicBlock]:
        """The blocks that can run more than once: in loops, and in cycles with several ways in."""
        return self.reachable & self._blocks_among(graphs.in_cycles(self._graph.successors))

    @cached_property
    def dominators(self) -> Dominators:
        return Dominators(self.blocks, self._graph.successors, [0])

    @cached_property
    def post_dominators(self) -> Dominators:
        exits = [block.index for block in self.blocks if block.is_exit]
        return Dominators(self.blocks, self._graph.predecessors, exits)

    @property
    def loops(self) -> tuple[Loop, ...]:
        """All natural loops, in the order of their headers. A cycle with two ways in is none."""
        return self._nest.loops

    @cached_property
    def _reached(self) -> set[int]:
        return set(graphs.search(self._graph.successors, 0, set()).postorder)

    @cached_property
    def _nest(self) -> LoopNest:
        with paused_collector:
            return LoopNest(self._graph, self.dominators)

    @cached_property
    def _blocks(self) -> dict[Statement, BasicBlock]:
        return {each: block for block in self.blocks for each, _ in scoped_statements(block)}

    def _blocks_among(self, nodes: Iterable[int]) -> frozenset[BasicBlock]:
        return frozenset(self.blocks[node] for node in nodes if node < len(self.blocks))


def solve_flow(
    flow: ControlFlowGraph,
    lattice: Lattice[Fact],
    transfer: Callable[[int, Fact], Fact],
    *,
    backward: bool = False,
    given: Mapping[int, Fact] | None = None,
) -> list[Fact]:
    """`solve` over the indices of a function's blocks. No fact flows on from unreachable code."""
    edges, count = flow._graph.successors, len(flow.blocks)
    if not backward:
        edges = [each if node in flow._reached else [] for node, each in enumerate(edges)]

    def through(node: int, fact: Fact) -> Fact:
        return transfer(node, fact) if node < count else fact

    with paused_collector:
        return solve(edges, lattice, through, backward=backward, given=given)[:count]


def cycle_numbers(flow: ControlFlowGraph) -> dict[int, int]:
    """For the blocks that lie on cycles. Two with one number can each reach the other."""
    return graphs.in_cycles(flow._graph.successors)


def block_graph(flow: ControlFlowGraph) -> BlockGraph:
    """The edges with each jump table as one node, for those who must not multiply them out."""
    return flow._graph
