"""How much memory a kernel's variables take, with those of all that it calls."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ptxkit.analysis import graphs
from ptxkit.analysis.bitsets import Bits, Universe
from ptxkit.analysis.calls import CallGraph
from ptxkit.analysis.fixpoint import solve
from ptxkit.analysis.layout import aligned, alignment_of, size_of
from ptxkit.enums import Space
from ptxkit.nodes import Function, Variable


class StaticMemory(NamedTuple):
    """Bytes, as declared. The compiler may drop variables, and add spills and constants."""

    shared: int  # a block
    local: int  # a thread, along the deepest chain of calls; a recursive function counts once
    constant: int
    has_dynamic_shared: bool  # it uses an `.extern .shared` array, whose size a launch gives


def static_memory(calls: CallGraph) -> dict[Function, StaticMemory]:
    """For each of `calls.functions`."""
    used = [calls._variables[function] for function in calls.functions]
    used += [{}] * (len(calls._graph) - len(used))
    pooled = [each for own in used for each in own if each.space in (Space.SHARED, Space.CONST)]
    variables = sorted(dict.fromkeys(pooled), key=lambda variable: variable._start)
    numbers = {variable: number for number, variable in enumerate(variables)}
    universe = Universe(len(variables))

    def with_own(node: int, bits: Bits) -> Bits:
        for variable in filter(numbers.__contains__, used[node]):
            bits = universe.put(bits, numbers[variable], True)
        return bits

    in_callees = solve(calls._graph, universe, with_own)
    stacks = _deepest(calls._graph, [_packed(own, Space.LOCAL) for own in used])
    memory = {}
    for node, function in enumerate(calls.functions):
        reached = [variables[n] for n in universe.members(with_own(node, in_callees[node]))]
        memory[function] = StaticMemory(
            shared=_packed(reached, Space.SHARED),
            local=stacks[node],
            constant=_packed(reached, Space.CONST),
            has_dynamic_shared=any(map(_is_dynamic_shared, reached)),
        )
    return memory


def _is_dynamic_shared(variable: Variable) -> bool:
    return variable.space is Space.SHARED and size_of(variable) is None


def _packed(variables: Iterable[Variable], space: Space) -> int:
    end = 0
    for variable in variables:
        if variable.space is space and (size := size_of(variable)):
            end = aligned(end, alignment_of(variable)) + size
    return end


def _deepest(graph: graphs.Graph, frames: list[int]) -> list[int]:
    depths = [0] * len(graph)
    for component in graphs.components(graph):
        below = max((depths[callee] for node in component for callee in graph[node]), default=0)
        depth = below + sum(frames[node] for node in component)
        for node in component:
            depths[node] = depth
    return depths
