"""Gives an edited statement the spacing and comments of the one that it was made from."""

from __future__ import annotations

import re
from typing import TypeVar

from ptxkit.nodes import Statement
from ptxkit.nodes.comments import LINE_MARKER
from ptxkit.nodes.literals import NAME
from ptxkit.syntax.tokens import DOT_WORD

S = TypeVar("S", bound=Statement)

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


def opcode_position(text: str) -> int:
    """Among the words of an instruction. All the others are names."""
    return 1 if text[0] == "@" else 0


def respelled(old: S, values: tuple[object, ...]) -> S:
    """`old` with fields that differ in their names alone.

    The names of a text and of its house layout come in one order, so they are matched by
    position: a register called `add` is not confused with the opcode.
    """
    new = old._copy()
    new._values = values
    if old._text is not None:
        written, wanted = Words(old._text), Words(new._spell()).words
        if len(written.words) == len(wanted):
            new._text = written.replaced(wanted)
        else:
            new._drop_text()
    return new
