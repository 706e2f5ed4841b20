"""A function as lines of numbers, which are quick to compare."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable
from itertools import count
from typing import NamedTuple

from ptxkit.analysis import Symbol, SymbolTable
from ptxkit.explore.compare.lines import Blanker, compared_in_body, compared_in_module
from ptxkit.explore.compare.templates import Patterns, Templated, templated
from ptxkit.nodes import Function, Label, Module, Node

Line = tuple[int, ...]


class NumberedCode(NamedTuple):
    """A line is the number of its pattern, then those of the local names that fill its blanks.

    Names count up from 0 and patterns down from -1, so one table can renumber both.
    """

    lines: list[Line]
    patterns: dict[Hashable, int]
    names: list[str]


class ComparedCode(NamedTuple):
    """Code with its tree."""

    code: NumberedCode
    nodes: list[Node]  # of each line
    symbols: list[Symbol]  # of each name


class Listing(NamedTuple):
    """Code without its tree, so that it can be sent between processes."""

    name: str
    is_kernel: bool
    code: NumberedCode
    line_numbers: list[int | None]


NO_CODE = ComparedCode(NumberedCode([], {}, []), [], [])


def listing_of(function: Function, symbols: SymbolTable) -> Listing:
    code, nodes, _ = function_code(function, symbols, {})
    line_numbers = [span.line if (span := node.span) else None for node in nodes]
    return Listing(function.name, function.is_kernel, code, line_numbers)


def module_code(module: Module) -> ComparedCode:
    numbering, blanker = _Numbering(), Blanker([])
    nodes = compared_in_module(module)
    return numbering.finish([numbering.line(*blanker.line(each, None)) for each in nodes], nodes)


def function_code(function: Function, symbols: SymbolTable, seen: Patterns | None) -> ComparedCode:
    """The heading, then the body: without braces, registers' declarations and unused labels.

    `seen` is shared by the functions of one comparison. Without it, no template is used.
    """
    runs, numbering = symbols.scoped(function).runs, _Numbering()
    blanker = Blanker(runs)
    quick = {} if seen is None else numbering.quick_lines(templated(runs, blanker, seen), seen)
    placed = [(function, runs[0].scope), *compared_in_body(runs)]
    made = [
        quick.get(node) or (type(node) is not Label and numbering.line(*blanker.line(node, scope)))
        for node, scope in placed
    ]
    kept, nodes = [], []
    for line, (node, scope) in zip(made, placed, strict=True):
        if not line and type(node) is Label and Symbol(node.name, node) in numbering.symbols:
            line = numbering.line(*blanker.line(node, scope))
        if line:
            kept.append(line)
            nodes.append(node)
    return numbering.finish(kept, nodes)


class _Numbering:
    def __init__(self) -> None:
        self.patterns: dict[Hashable, int] = defaultdict(count(-1, -1).__next__)
        self.symbols: dict[Symbol, int] = defaultdict(count().__next__)

    def line(self, pattern: Hashable, blanks: list[Symbol]) -> Line:
        return self.patterns[pattern], *map(self.symbols.__getitem__, blanks)

    def quick_lines(self, found: Templated, seen: Patterns) -> dict[Node, Line]:
        instructions, templates, blanks, ends = found
        numbers = tuple(map(self.symbols.__getitem__, blanks))
        heads = {e: (self.patterns[seen[e]],) for e in dict.fromkeys(templates) if seen[e]}
        rows = zip(instructions, map(heads.get, templates), ends, ends[1:], strict=False)
        return {inst: head + numbers[start:end] for inst, head, start, end in rows if head}

    def finish(self, lines: list[Line], nodes: list[Node]) -> ComparedCode:
        code = NumberedCode(lines, dict(self.patterns), [each.name for each in self.symbols])
        return ComparedCode(code, nodes, [*self.symbols])
