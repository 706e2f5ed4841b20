"""Text that remembers where in a source file each of its characters came from.

The PTX of an `asm` statement has been through escapes, concatenation and macros, and perhaps a
Python string before that. Each step slices and joins `Traced` texts, so the way back is never lost.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from operator import itemgetter
from typing import NamedTuple

_AT = itemgetter(0)


class _Piece(NamedTuple):
    """The text from `at` to the next piece comes from `start:end` of the file."""

    at: int
    start: int
    end: int
    is_copy: bool  # character for character, unlike what an escape stands for


class Traced:
    __slots__ = ("_pieces", "text")

    def __init__(self, text: str, pieces: list[_Piece]) -> None:
        self.text = text
        self._pieces = pieces

    @staticmethod
    def whole(text: str) -> Traced:
        """A file's own text."""
        return Traced(text, [_Piece(0, 0, len(text), True)])

    @staticmethod
    def standing_for(text: str, start: int, end: int) -> Traced:
        """New text, all of which is traced to one range of the file."""
        return Traced(text, [_Piece(0, start, end, False)])

    @staticmethod
    def join(parts: Iterable[Traced]) -> Traced:
        """Needs one part at least."""
        given = list(parts)
        kept = [each for each in given if each.text] or given[:1]
        if len(kept) == 1:
            return kept[0]
        pieces, length = [], 0
        for part in kept:
            pieces += [_Piece(at + length, a, b, is_copy) for at, a, b, is_copy in part._pieces]
            length += len(part.text)
        return Traced("".join(each.text for each in kept), pieces)

    def cut(self, start: int, end: int | None = None) -> Traced:
        end = len(self.text) if end is None else end
        pieces, covering = [], self._pieces
        if len(covering) > 1:
            covering = covering[self._index(start) : self._index(max(start, end - 1)) + 1]
        for at, first, last, is_copy in covering:
            if is_copy:
                first, last = first + max(start - at, 0), min(last, first + end - at)
            pieces.append(_Piece(max(at - start, 0), first, last, is_copy))
        return Traced(self.text[start:end], pieces)

    def replaced(self, start: int, end: int, text: str) -> Traced:
        """Other text, which stands for a range of this one."""
        return Traced.standing_for(text, *self.origin(start, end))

    def sub(self, pattern: re.Pattern[str], replace: Callable[[re.Match[str]], str]) -> Traced:
        parts, done = [], 0
        for found in pattern.finditer(self.text):
            if (text := replace(found)) != found[0]:
                parts += [self.cut(done, found.start()), self.replaced(*found.span(), text)]
                done = found.end()
        return Traced.join([*parts, self.cut(done)]) if parts else self

    def origin(self, start: int = 0, end: int | None = None) -> tuple[int, int]:
        """The range of the file that a range of this text came from.

        It stops at the first gap, such as the end of a string literal or of a macro's argument.
        """
        first, *others = self.cut(start, end)._pieces
        stop = first.end
        for piece in others:
            if piece.start != stop:
                break
            stop = piece.end
        return first.start, stop

    def extent(self, start: int, end: int) -> tuple[int, int]:
        """As `origin`, but across gaps."""
        first, stop = self.origin(start, end)
        return first, max(stop, self.origin(max(start, end - 1), end)[1])

    def is_copy(self, start: int, end: int) -> bool:
        """Whether a range stands in the file just so, and can thus be edited there."""
        pieces = self.cut(start, end)._pieces
        return len(pieces) == 1 and pieces[0].is_copy

    def offset_of(self, position: int) -> int | None:
        """Where a character of the file is in this text, if it is."""
        pieces = (each for each in self._pieces if each.start <= position < each.end)
        piece = min(pieces, key=lambda each: each.end - each.start, default=None)
        return piece and piece.at + (position - piece.start) * piece.is_copy

    def _index(self, offset: int) -> int:
        return bisect_right(self._pieces, offset, key=_AT) - 1
