"""Solves dataflow problems in which sets only grow."""

from __future__ import annotations

from collections.abc import Callable
from itertools import cycle

from ptxkit.analysis import graphs
from ptxkit.analysis.bitsets import Bits, Universe


def solve(
    graph: graphs.Graph, universe: Universe, transfer: Callable[[int, Bits], Bits]
) -> list[Bits]:
    """What flows into each node: the union of what `transfer` makes of it in its successors.

    A cycle is swept in two orders by turns. One gathers facts at its head and the other spreads
    them from there, so the number of sweeps does not grow with the depth of loops.
    """
    predecessors = graphs.reverse(graph)
    rank = {node: at for at, node in enumerate(graphs.postorder(graph))}
    inputs: list[Bits] = [0] * len(graph)
    outputs: list[Bits] = [0] * len(graph)
    stale = set(rank)
    for component in graphs.components(graph):
        orders = cycle([sorted(component, key=rank.__getitem__), component])
        while not stale.isdisjoint(component):
            for node in filter(stale.__contains__, next(orders)):
                stale.remove(node)
                bits: Bits = 0
                for successor in graph[node]:
                    bits = universe.union(bits, outputs[successor])
                inputs[node], bits = bits, transfer(node, bits)
                if bits.bit_count() > outputs[node].bit_count():
                    outputs[node] = bits
                    stale.update(predecessors[node])
    return inputs
