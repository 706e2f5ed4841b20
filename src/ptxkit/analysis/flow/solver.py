"""The one solver of data-flow problems. An analysis gives it a lattice and a transfer function."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from itertools import cycle
from operator import eq
from typing import Generic, NamedTuple, TypeVar

from ptxkit.analysis.flow import graphs

Fact = TypeVar("Fact")


class Lattice(NamedTuple, Generic[Fact]):
    """What an analysis can know at a point, and how that combines where paths meet."""

    bottom: Fact  # what holds where no path has come yet; joining it changes nothing
    join: Callable[[Fact, Fact], Fact]
    same: Callable[[Fact, Fact], bool] = eq  # is given a node's old fact and its new one


def solve(
    successors: graphs.Graph,
    lattice: Lattice[Fact],
    transfer: Callable[[int, Fact], Fact],
    *,
    backward: bool = False,
    given: Mapping[int, Fact] | None = None,
) -> list[Fact]:
    """The fact that flows into each node: at its start, or at its end if `backward`.

    `transfer(node, fact)` is what the node makes of a fact, and `given` is what flows in from
    outside the graph, as at a function's entry. Every node is visited, reachable or not. The
    solver ends if `transfer` is monotone and facts cannot grow for ever; where they can, let
    `transfer` widen them.

    Each cycle is settled before what it feeds, and is swept in two orders by turns. One gathers
    facts at its head and the other spreads them, so deep nests of loops need no more sweeps.
    """
    predecessors = graphs.reverse(successors)
    sources, targets = (successors, predecessors) if backward else (predecessors, successors)
    bottom, join, same = lattice
    given = given or {}
    rank = {node: at for at, node in enumerate(graphs.postorder(sources))}
    inputs, outputs = [bottom] * len(sources), [bottom] * len(sources)
    stale = set(rank)
    for component in graphs.components(sources):
        orders = cycle([sorted(component, key=rank.__getitem__), component])
        while not stale.isdisjoint(component):
            for node in filter(stale.__contains__, next(orders)):
                stale.remove(node)
                fact = given.get(node, bottom)
                for source in sources[node]:
                    fact = join(fact, outputs[source])
                inputs[node], fact = fact, transfer(node, fact)
                if not same(outputs[node], fact):
                    outputs[node] = fact
                    stale.update(targets[node])
    return inputs
