"""How much memory a kernel's variables take, with those of all that it calls."""

from __future__ import annotations

from typing import NamedTuple

from ptxkit.analysis.calls import CallGraph, call_edges, module_of, variables_of
from ptxkit.analysis.flow import graphs
from ptxkit.analysis.flow.bitsets import Bits, Universe
from ptxkit.analysis.flow.solver import solve
from ptxkit.analysis.layout import aligned, alignment_of, size_of
from ptxkit.core_enums import Space
from ptxkit.nodes import Declaration, Function, Variable

_DYNAMIC_ALIGN = 16  # the least that ptxas gives dynamic shared memory


class StaticMemory(NamedTuple):
    """Bytes, as declared. The compiler may drop variables, and add spills and constants."""

    shared: int  # a block
    local: int  # a thread, along the deepest chain of calls; a recursive function counts once
    constant: int
    has_dynamic_shared: bool  # it uses an `.extern .shared` array, whose size a launch gives


def static_memory(calls: CallGraph) -> dict[Function, StaticMemory]:
    """For each of `calls.functions`."""
    variables = in_order_of_placement(calls)
    dynamic = [each for each in variables if each.space is Space.SHARED and not size_of(each)]
    shared, constant = (
        _reached_bytes(calls, [each for each in variables if each.space is space])
        for space in (Space.SHARED, Space.CONST)
    )
    if dynamic:  # it starts where the static part ends, in every kernel of the module
        boundary = max(_DYNAMIC_ALIGN, *map(alignment_of, dynamic))
        shared = [aligned(size, boundary) for size in shared]
    local = _deepest(call_edges(calls), [_frame(calls, function) for function in calls.functions])
    reached_dynamic = _reached(calls, dynamic, Universe(len(dynamic)))
    return {
        function: StaticMemory(shared[at], local[at], constant[at], bool(reached_dynamic[at]))
        for at, function in enumerate(calls.functions)
    }


def in_order_of_placement(calls: CallGraph) -> list[Variable]:
    """ptxas follows the text, but starts with what other modules can see, or its variables."""
    module = module_of(calls)
    outside = set(module.variables)
    seen: list[Variable] = []
    private: list[Variable] = []
    for directive in module.directives:
        if isinstance(directive, Declaration):
            (seen if directive.variables[0].linkage else private).extend(directive.variables)
        elif isinstance(directive, Function):
            own = (each for each in variables_of(calls, directive) if each not in outside)
            (seen if directive.linkage else private).extend(own)
    return seen + private


def _reached(calls: CallGraph, variables: list[Variable], universe: Universe) -> list[Bits]:
    """For each function, those of the variables that it or its callees use."""
    numbers = {variable: number for number, variable in enumerate(variables)}

    def with_own(node: int, bits: Bits) -> Bits:
        own = variables_of(calls, calls.functions[node]) if node < len(calls.functions) else ()
        for variable in filter(numbers.__contains__, own):
            bits = universe.put(bits, numbers[variable], True)
        return bits

    of_callees = solve(call_edges(calls), universe.lattice, with_own, backward=True)
    return [with_own(*each) for each in enumerate(of_callees)]


def _reached_bytes(calls: CallGraph, variables: list[Variable]) -> list[int]:
    universe = Universe(len(variables), leaf_bits=3)
    period = max(map(alignment_of, variables), default=1)
    size = universe.adder(lambda number, end: _padded_size(variables[number], end), period)
    return [*map(size, _reached(calls, variables, universe))]


def _frame(calls: CallGraph, function: Function) -> int:
    end = 0
    for variable in variables_of(calls, function):
        if variable.space is Space.LOCAL:
            end += _padded_size(variable, end)
    return end


def _padded_size(variable: Variable, offset: int) -> int:
    size = size_of(variable)
    return -offset % alignment_of(variable) + size if size else 0


def _deepest(graph: graphs.Graph, frames: list[int]) -> list[int]:
    depths = [0] * len(graph)
    for component in graphs.components(graph):
        below = max((depths[callee] for node in component for callee in graph[node]), default=0)
        depth = below + sum(frames[node] for node in component if node < len(frames))
        for node in component:
            depths[node] = depth
    return depths
