"""The text of a module, and places in it."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain


def decode(data: bytes) -> str:
    """Bytes that are not UTF-8 become lone surrogates, which `encode` turns back."""
    return data.decode("utf-8", "surrogateescape")


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def encoded(text: str | Iterable[str]) -> Iterator[bytes]:
    """`encode`, for a text that may come in pieces."""
    return map(encode, [text] if isinstance(text, str) else text)


class Source:
    """A named text. Its lines are counted when a position is first asked for."""

    __slots__ = ("_line_starts", "name", "text")

    def __init__(self, text: str, name: str) -> None:
        self.text = text
        self.name = name
        self._line_starts: Sequence[int] | None = None

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset, both from 1."""
        if self._line_starts is None:
            from array import array  # a fifth of a list's size; a sound parse does without

            ends = map(re.Match.end, re.finditer("\n", self.text))
            self._line_starts = array("q", chain([0], ends))
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1


class RecordedSource(Source):
    """What a stored tree remembers of the text around one span: where it started."""

    __slots__ = ("_position",)

    def __init__(self, name: str, line: int, column: int) -> None:
        super().__init__("", name)
        self._position = (line, column)

    def position(self, offset: int) -> tuple[int, int]:
        return self._position


class Span:
    """A range of characters in the text as it was parsed."""

    __slots__ = ("_end", "_source", "_start")

    def __init__(self, source: Source, start: int, end: int) -> None:
        self._source = source
        self._start = start
        self._end = end

    @property
    def file(self) -> str:
        return self._source.name

    @property
    def start(self) -> int:
        return self._start

    @property
    def end(self) -> int:
        return self._end

    @property
    def line(self) -> int:
        return self._source.position(self._start)[0]

    @property
    def column(self) -> int:
        return self._source.position(self._start)[1]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Span):
            return NotImplemented
        return (self.file, self._start, self._end) == (other.file, other._start, other._end)

    def __hash__(self) -> int:
        return hash((self.file, self._start, self._end))

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"

    def __repr__(self) -> str:
        return f"<Span {self}>"


def source_of(span: Span) -> Source:
    """The text that a span lies in."""
    return span._source


def word_in(span: Span, word: str) -> Span | None:
    """Where a name, a number or a dotted word first stands whole within a span."""
    apart = "" if word.startswith(".") else r"(?<![\w$%.])"
    pattern = re.compile(rf"{apart}{re.escape(word)}(?![\w$])")
    found = pattern.search(span._source.text, span.start, span.end)
    return Span(span._source, *found.span()) if found else None
