"""Finds instructions by their structure."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ptxkit.analysis import ControlFlowGraph, SourceLine, SourceLines, SymbolTable
from ptxkit.explore.cycles import repeating_blocks
from ptxkit.explore.patterns import Pattern
from ptxkit.nodes import Function, Instruction, Module
from ptxkit.nodes.access import bare_names


class Hit(NamedTuple):
    function: Function
    instruction: Instruction
    source_line: SourceLine | None
    inlined_at: SourceLine | None  # the outermost call


def find(
    module: Module,
    pattern: str,
    *,
    functions: Iterable[Function] | None = None,
    register: str | None = None,
    in_loop: bool = False,
) -> list[Hit]:
    """The instructions that match a pattern such as `ld.global`. ValueError if it is malformed."""
    matches, symbols = Pattern(pattern).matches, SymbolTable(module)
    pairs: list[tuple[Function, Instruction]] = []
    for function in module.functions if functions is None else functions:
        found = list(filter(matches, function.instructions()))
        if register is not None:
            found = [inst for inst in found if _names(inst, register)]
        if in_loop and found:
            graph = ControlFlowGraph(function, symbols)
            repeating = repeating_blocks(graph)
            found = [inst for inst in found if graph.block_of(inst) in repeating]
        pairs += [(function, inst) for inst in found]
    if not pairs:
        return []
    at = SourceLines(module)
    return [
        Hit(function, inst, at.position(inst), at.outermost_call(inst)) for function, inst in pairs
    ]


def _names(instruction: Instruction, register: str) -> bool:
    """`%tid` and `%tid.x` both find `%tid.x`."""
    return any(register in (name.name, str(name)) for name in bare_names(instruction))
