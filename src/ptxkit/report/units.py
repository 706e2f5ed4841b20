"""Cuts a module's text into what the page shows at once: each function, and all the rest."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ptxkit.nodes import Dwarf, Function, Module, Node, Section
from ptxkit.source import Span, decode

LONGEST_LINE = 4000  # characters
_SOURCE_COMMENT = re.compile(r"\n(//\S.*?:\d+ .*)")  # as `nvcc --source-in-ptx` writes them


class Spot(NamedTuple):
    """A line of PTX, and the index of the unit that shows it."""

    unit: int
    line: int


class Units:
    """Unit `n` is `functions[n]`, and the last is the `rest`: the header and the declarations."""

    def __init__(
        self, module: Module, data: bytes, functions: Sequence[Function], *, has_source: bool
    ) -> None:
        self.functions = sorted(functions, key=lambda each: span_of(each).start)
        self.rest = len(self.functions)
        self._module, self._text = module, decode(data)
        if not has_source:  # blanks keep each span where it is
            self._text = _SOURCE_COMMENT.sub(lambda found: "\n" + " " * len(found[1]), self._text)
        self._lines = self._text.removesuffix("\n").split("\n")
        self._starts = [span_of(each).start for each in self.functions]
        defined = (span_of(each) for each in module.functions if each.body)
        shown = set(self._starts)
        self._left_out = [each for each in defined if each.start not in shown]

    def spot(self, start: int, line: int) -> Spot | None:
        """Of a place in the text. None if it is in a function that is not shown."""
        at = bisect_right(self._starts, start) - 1
        if at >= 0 and start < span_of(self.functions[at]).end:
            return Spot(at, line)
        is_left_out = any(each.start <= start < each.end for each in self._left_out)
        return None if is_left_out else Spot(self.rest, line)

    def source_comments(self) -> set[int]:
        """Where the shown comments start that are each a line of the user's source."""
        starts = (found.start(1) for found in _SOURCE_COMMENT.finditer(self._text))
        return {start for start in starts if self.spot(start, 0)}

    def line(self, number: int) -> str:
        return shortened(self._lines[number - 1]) if 0 < number <= len(self._lines) else ""

    def text_of(self, node: Node) -> str:
        span = span_of(node)
        return self._text[span.start : span.end]

    def remaining_lines(self, needed: Collection[int]) -> Iterator[tuple[int, str]]:
        """Those of the rest. Of debug data there is only the first, and those that are `needed`."""
        covered: set[int] = set()
        for each in self._module.directives:
            is_defined = isinstance(each, Function) and each.body
            if is_defined or isinstance(each, Section | Dwarf):
                first, count = span_of(each).line, self.text_of(each).count("\n") + 1
                covered.update(range(first + isinstance(each, Section), first + count))
        for number in range(1, len(self._lines) + 1):
            if number not in covered or number in needed:
                yield number, self.line(number)


def span_of(node: Node) -> Span:
    assert node.span  # all here was parsed
    return node.span


def shortened(line: str) -> str:
    line = line.rstrip(" \r\0").removeprefix("\ufeff")
    return line if len(line) <= LONGEST_LINE else f"{line[:LONGEST_LINE]} ..."
