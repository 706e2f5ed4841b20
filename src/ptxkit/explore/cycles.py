"""The blocks that can run more than once."""

from __future__ import annotations

from ptxkit.analysis import BasicBlock, ControlFlowGraph, graphs


def repeating_blocks(graph: ControlFlowGraph) -> frozenset[BasicBlock]:
    """Those of loops, and of cycles with several ways in, which are no natural loops."""
    return graph.reachable & {
        graph.blocks[index]
        for component in graphs.components(graph._successors)
        for index in component
        if len(component) > 1 or index in graph._successors[index]
    }
