"""Parses a text as pieces, one for each top-level statement, and after an edit only some of them.

The result is always that of a fresh parse. The parser starts again far enough back that no
earlier piece can have seen the edit, reads on in the true text, and stops where an old piece began.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from ptxkit.diagnostics import Diagnostic
from ptxkit.nodes import BadStatement, Block, Function, Module, Statement
from ptxkit.source import Source
from ptxkit.syntax import recovery
from ptxkit.syntax.collector import paused_collector
from ptxkit.syntax.statements import ModuleReader
from ptxkit.syntax.tokens import BYTE_ORDER_MARK

Layouts = dict[bytes, Any]
"""What the fast path has learnt of lines, for the next version of a text. It starts empty."""

_MOST_LAYOUTS = 50_000
_FARTHEST = 2  # a function that lacks its `}` makes the parser look right through the next one
_MOST_TEXT_KEPT = 4  # times the present text, in the sources of all pieces together
_COPIED_PER_PARSED = 50  # characters, in the same time
_OF_TOP_LEVEL = (recovery.MODULE_WORDS - recovery.BODY_WORDS) | {".func", ".extern"}
_has_top_level_word = re.compile("|".join(map(re.escape, _OF_TOP_LEVEL))).search


class Change(NamedTuple):
    """What stood from `start` to `old_end` now reaches to `new_end`."""

    start: int
    old_end: int
    new_end: int


class Piece:
    """A top-level statement with its trivia and its syntax errors. It does not know its place.

    Its spans count in `source`, where it lies from `start` to `end`. The last piece of a text has
    no statement: it is the trivia at the end.
    """

    __slots__ = ("end", "is_apart", "lookahead", "problems", "source", "start", "statement")

    def __init__(
        self,
        source: Source,
        extent: tuple[int, int],
        statement: Statement | None,
        problems: Sequence[Diagnostic],
        *,
        is_body: bool = False,
    ) -> None:
        self.source = source
        self.start, self.end = extent
        self.statement = statement
        self.problems = problems
        # Whether the parser can start here, knowing nothing of what came before.
        trivia_end = statement._start if statement else self.end
        self.is_apart = not is_body and source.text.find("\n", self.start, trivia_end) >= 0
        self.lookahead = self._lookahead()

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def has_open_comment(self) -> bool:
        """Whether a `/*` in it takes all the rest of the text."""
        spans = (each.span for each in self.problems if each.span)
        return any(self.source.text.startswith("/*", each.start) for each in spans)

    def _lookahead(self) -> int:
        """How many of the function headings after it the parser may have read, to parse it."""
        statement = self.statement
        if not self.problems:
            return 0 if statement and self.source.text[statement._end - 1] in ";}" else 1
        body = statement.body if isinstance(statement, Function) else None
        is_contained = body and body.closed and not any(map(_has_top_level_word, _unread(body)))
        return 1 if is_contained else _FARTHEST


def _unread(block: Block) -> Iterator[str]:
    for each in block.statements:
        if type(each) is BadStatement:
            yield each.text
        elif type(each) is Block:
            yield from _unread(each)


class _Excerpt(Source):
    """A part of a text. Once it is parsed, it is cut down to what its pieces cover."""

    __slots__ = ()

    def position(self, offset: int) -> tuple[int, int]:
        return self.text.count("\n", 0, offset) + 1, offset - self.text.rfind("\n", 0, offset)


def read_pieces(
    source: Source, layouts: Layouts, may_stop: Callable[[int], bool] | None = None
) -> list[Piece]:
    """Those of a whole text, or those up to the first place where `may_stop` says so."""
    reader = ModuleReader(source)
    if len(layouts) > _MOST_LAYOUTS:
        layouts.clear()
    if reader.fast:
        reader.fast.share_layouts(layouts)
    marks: list[tuple[int, int, bool]] = []
    has_stopped = False

    def until(position: int) -> bool:
        nonlocal has_stopped
        start = position if marks else 0  # a byte order mark belongs to the first piece
        marks.append((start, len(reader.problems), reader.body_follows))
        has_stopped = bool(
            may_stop and start == position and not reader.body_follows and may_stop(start)
        )
        return has_stopped

    with paused_collector:
        statements: list[Statement | None] = [*reader.module(until).directives]
    if not marks:  # a binary file is one bad statement
        marks += [(0, 0, True), (len(source.text), len(reader.problems), True)]
    if not has_stopped:
        statements.append(None)
        marks.append((len(source.text), len(reader.problems), False))
    return [
        Piece(source, (start, end), statement, reader.problems[first:last], is_body=is_body)
        for statement, ((start, first, is_body), (end, last, _)) in zip(
            statements, pairwise(marks), strict=True
        )
    ]


def reread_pieces(
    old: Sequence[Piece], old_text: str, new: Source, layouts: Layouts
) -> list[Piece]:
    """The pieces of a new text. Those that the edit cannot have changed are the old objects."""
    if "\0" in new.text or "\0" in old_text or len(old) == 1:  # these are read as a whole
        return read_pieces(new, layouts)
    change, starts = change_between(old_text, new.text), starts_of(old)
    first = _first_affected(old, starts, change.start, old_text)
    begin, growth = starts[first], change.new_end - change.old_end
    later = range(max(bisect_left(starts, change.old_end), first + 1), len(old))
    resumable = {starts[at] + growth - begin: at for at in later if old[at].is_apart}

    def read_up_to(end: int) -> tuple[list[Piece], int | None]:
        """Also gives the old piece that it stopped at."""
        excerpt = _Excerpt(new.text[begin:end], new.name)
        fresh = read_pieces(excerpt, layouts, resumable.__contains__)
        excerpt.text = excerpt.text[: fresh[-1].end if fresh else 0]
        return fresh, None if fresh and not fresh[-1].statement else resumable[len(excerpt.text)]

    # To copy all the rest of a large text takes longer than to parse a small function.
    near = next((at for at in later if isinstance(old[at].statement, Function)), len(old) - 1)
    heading_end = starts[near] + growth + _heading_length(old[near]) + 1 if later else len(new.text)
    if (heading_end - begin) * _COPIED_PER_PARSED > len(new.text) - begin:
        heading_end = len(new.text)
    fresh, stop = read_up_to(heading_end)
    has_seen_enough = (
        stop is not None and stop <= near and all(e.lookahead < _FARTHEST for e in fresh)
    )
    if not has_seen_enough and heading_end < len(new.text):
        fresh, stop = read_up_to(len(new.text))
    pieces = [*old[:first], *fresh, *(() if stop is None else old[stop:])]
    kept = sum(len(each.text) for each in {piece.source for piece in pieces})
    # The parser has a message for a text that is one comment, which an excerpt must not get.
    if len(pieces) == 1 or pieces[-1].problems or kept > _MOST_TEXT_KEPT * len(new.text):
        return read_pieces(new, layouts)
    return pieces


def starts_of(pieces: Sequence[Piece]) -> list[int]:
    """Where each stands in the text that they make together."""
    return [*accumulate((each.end - each.start for each in pieces[:-1]), initial=0)]


def _first_affected(pieces: Sequence[Piece], starts: list[int], edit: int, text: str) -> int:
    """The piece to parse from, so that none before it has looked as far as the edit."""
    first = at = bisect_right(starts, edit) - 1
    headings = 0  # between the piece `at` and the edit
    while at and headings < _FARTHEST:
        headings += _has_heading_before(pieces[at], edit - starts[at])
        at -= 1
        if pieces[at].lookahead > headings:
            first = at
    # A comment that ends a line belongs to the statement before it.
    while first and not (pieces[first].is_apart and text.find("\n", starts[first], edit) >= 0):
        first -= 1
    return first


def _has_heading_before(piece: Piece, offset: int) -> bool:
    return isinstance(piece.statement, Function) and _heading_length(piece) < offset


def _heading_length(piece: Piece) -> int:
    """With the trivia before it. All of a piece that has no body."""
    body = piece.statement.body if isinstance(piece.statement, Function) else None
    return (body._start if body else piece.end) - piece.start


def change_between(old: str, new: str) -> Change:
    """The shortest stretch outside of which two texts are the same."""
    most = min(len(old), len(new))
    start = _longest(most, lambda low, high: old[low:high] == new[low:high])
    at_end = _longest(
        most - start,
        lambda low, high: (
            old[len(old) - high : len(old) - low] == new[len(new) - high : len(new) - low]
        ),
    )
    return Change(start, len(old) - at_end, len(new) - at_end)


def _longest(most: int, is_same: Callable[[int, int], bool]) -> int:
    """How many characters match. Comparing slices is far quicker than a loop over characters."""
    length, step = 0, 1 << 15
    while step:
        while length + step <= most and is_same(length, length + step):
            length += step
        step //= 2
    return length


def joined(pieces: Sequence[Piece], source: Source, problems: Iterable[Diagnostic]) -> Module:
    """The module that some pieces make. It prints as the text of `source`."""
    statements = tuple(each.statement for each in pieces if each.statement)
    module = Module._parsed((statements,), source, 0, len(source.text))
    module._opening = BYTE_ORDER_MARK if source.text.startswith(BYTE_ORDER_MARK) else ""
    module._closing = pieces[-1].text if statements else source.text[len(module._opening) :]
    module._diagnostics = tuple(problems)
    module._is_as_parsed = all(each.source is source for each in pieces)
    return module
