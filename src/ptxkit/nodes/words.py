"""Cuts a statement's text at its names, so that they can change while the rest stays."""

from __future__ import annotations

import re

from ptxkit.nodes.comments import LINE_MARKER
from ptxkit.nodes.literals import DOT_WORD, NAME

_NO_NAME = (
    rf'[-+ \t,;@!|\[\]{{}}]++|{DOT_WORD}|\d[\w.]*+|//[^\n]*+|/\*.*?\*/|"[^"\n]*+"|{LINE_MARKER}'
)
_UP_TO_NAME = re.compile(rf"((?:{_NO_NAME}|(?!{NAME}).)*+)({NAME}|\Z)", re.ASCII | re.DOTALL)


class Words:
    """A text, cut at its words: what could be a name, outside comments and strings."""

    __slots__ = ("_pieces", "words")

    def __init__(self, text: str) -> None:
        self._pieces = _UP_TO_NAME.split(text)  # nothing, a gap and a word, by turns
        self.words = self._pieces[2::3]  # those at the end are empty

    def replaced(self, words: list[str]) -> str:
        pieces = [*self._pieces]
        pieces[2::3] = words
        return "".join(pieces)


def with_words_of(spelled: str, written: str) -> str | None:
    """A text in the layout of `written` with the names of `spelled`; None if their counts differ.

    The names of a text and of its house layout come in one order, so they are matched by
    position: a register called `add` is not confused with the opcode.
    """
    cut, wanted = Words(written), Words(spelled).words
    return cut.replaced(wanted) if len(cut.words) == len(wanted) else None
