"""Places in a text: as offsets, and as the lines and characters that editors count."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from enum import StrEnum
from typing import NamedTuple

# Not `str.splitlines`, which also breaks at form feeds and more: editors do not.
_LINE_BREAK = re.compile(r"\r\n?|\n")
_STRIDE = 1 << 14  # characters between the marks that a search starts from


class TextRange(NamedTuple):
    """Offsets in a document's text."""

    start: int
    end: int


class ColumnUnit(StrEnum):
    """What an editor counts within a line."""

    UTF8 = "utf-8"
    UTF16 = "utf-16"
    UTF32 = "utf-32"

    def length(self, text: str) -> int:
        if self is ColumnUnit.UTF32 or text.isascii():
            return len(text)
        if self is ColumnUnit.UTF8:
            return len(text.encode("utf-8", "surrogatepass"))
        return len(text.encode("utf-16-le", "surrogatepass")) // 2


class Lines:
    """A text that does not change, with its lines. Lines and columns count from 0.

    Only some lines' starts are kept, so that an edit of a large text has little to move.
    """

    def __init__(self, text: str, unit: ColumnUnit = ColumnUnit.UTF16) -> None:
        self.text, self.unit = text, unit
        self._offsets, self._numbers = [0], [0]
        self._mark_up_to(len(text))
        self._latest = 0, 0  # a line's start and number: places are mostly asked for in order

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset."""
        text = self.text
        offset = min(max(offset, 0), len(text))
        offset -= offset > 0 and text.startswith("\r\n", offset - 1)
        mark = bisect_right(self._offsets, offset) - 1
        known, number = self._offsets[mark], self._numbers[mark]
        if known <= (latest := self._latest)[0] <= offset:
            known, number = latest
        start = max(known, text.rfind("\n", known, offset) + 1, text.rfind("\r", known, offset) + 1)
        number += _breaks(text, known, start)
        self._latest = start, number
        return number, offset - start if text.isascii() else self.unit.length(text[start:offset])

    def offset(self, line: int, column: int) -> int:
        """A place past its line's end is that end, and one inside a character is its start."""
        text = self.text
        mark = max(bisect_right(self._numbers, line) - 1, 0)
        start = self._offsets[mark]
        breaks = _LINE_BREAK.finditer(text, start)
        for _ in range(line - self._numbers[mark]):
            if not (found := next(breaks, None)):
                return len(text)
            start = found.end()
        end = found.start() if (found := next(breaks, None)) else len(text)
        before = text[start : min(end, start + max(column, 0))]
        counts = range(1, len(before) + 1)
        return start + bisect_right(counts, column, key=lambda n: self.unit.length(before[:n]))

    def replaced(self, place: TextRange, new: str) -> Lines:
        """The lines of the text after one edit."""
        start, end = place
        result = Lines("", self.unit)
        result.text = text = "".join((self.text[:start], new, self.text[end:]))
        before = max(bisect_left(self._offsets, start), 1)
        result._offsets, result._numbers = self._offsets[:before], self._numbers[:before]
        after, growth = bisect_right(self._offsets, end + 1), len(text) - len(self.text)
        moved = [each + growth for each in self._offsets[after:]]
        result._mark_up_to(moved[0] if moved else len(text))
        if moved:
            number = result._numbers[-1] + _breaks(text, result._offsets[-1], moved[0])
            result._offsets += moved
            result._numbers += (n + number - self._numbers[after] for n in self._numbers[after:])
        return result

    def _mark_up_to(self, limit: int) -> None:
        offsets, numbers = self._offsets, self._numbers
        while (found := _LINE_BREAK.search(self.text, offsets[-1] + _STRIDE, limit + 1)) and (
            found.end() < limit
        ):
            numbers.append(numbers[-1] + _breaks(self.text, offsets[-1], found.end()))
            offsets.append(found.end())


def _breaks(text: str, start: int, end: int) -> int:
    """How many lines end between the starts of two lines."""
    returns = text.count("\r", start, end)
    return text.count("\n", start, end) + (returns and returns - text.count("\r\n", start, end))
