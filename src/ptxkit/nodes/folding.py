"""Keeps runs of plain debug data as text, until a section's `body` is asked for.

Most lines of a debug build are one byte of DWARF, and few programs look at them. A line is *plain*
if it cannot be wrong: a list of numbers that fit their type, or one name in 32 or 64 bits. Labels,
offsets and errors stand between the runs, as the statements that they always are.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from ptxkit.core_enums import Type
from ptxkit.nodes.comments import LINE_COMMENT
from ptxkit.nodes.literals import RESERVED_WORDS, literal_value
from ptxkit.nodes.operands import Immediate, Name, Operand
from ptxkit.nodes.statement import Statement

_BYTE = r"(?:0x[\da-fA-F]{1,2}+|1\d\d|2[0-4]\d|25[0-5]|[1-9]?\d)"
_WORD = r"[1-9]\d{0,17}+|0x[\da-fA-F]{1,16}+|0"
_NAME = rf"(?!{'|'.join(sorted(RESERVED_WORDS))})[a-zA-Z_$][\w$]++"
_PLAIN = (
    rf"\.b(?:8[ \t]++{_BYTE}(?:, ?{_BYTE})*+|(?:32|64)[ \t]++(?:{_WORD}|{_NAME})"
    r"|16[ \t]++(?:[1-9]\d{0,3}+|0))"
)
_GAP = r"[ \t\r\n]++(?://.*+[ \t\r\n]*+)*+"

# A run gives back its last line if that goes on, as in `.b32 a \n + 4`. The bound on its length is
# one on the memory that this takes.
PLAIN_RUN = rf"(?a){_PLAIN}(?:{_GAP}{_PLAIN}){{0,999}}(?={_GAP}[\w$%.}}])"

_LINE = rf"(?a)((?:\s++|//.*+)*+)(\.\w++\s++[\w$]++(?:, ?\w++)*+)((?:[ \t]*+{LINE_COMMENT})?+)"


class FoldedLines(Statement):
    """A match of `PLAIN_RUN`. It has no fields, and no user sees one."""

    __slots__ = ()
    _text: str

    def has_comments(self) -> bool:
        return "/" in self._text

    def names(self) -> list[str]:
        return re.findall(rf"(?a)//.*+|\.b\d++\s++({_NAME})", self._text)

    def _spell_with_comments(self, line_break: str) -> str:
        """Only for a run without comments."""
        evened = " ".join(self._text.replace(",", ", ").split())
        return evened.replace(" .", f"{line_break}.")


class Folded(tuple[Statement, ...]):
    """The statements of a section, while some of them are `FoldedLines`."""

    __slots__ = ()


def unfolded(statements: Sequence[Statement], data: type[Statement]) -> Iterator[Statement]:
    """With a statement of the class `data` for each folded line. Equal lines share their fields."""
    operand, same_trivia = cache(_operand), dict[str, str]().setdefault

    @cache
    def read(written: str) -> tuple[str, tuple[Any, ...]]:
        directive, *values = written.replace(",", " ").split()
        return written, (Type(directive[1:]), tuple(map(operand, values)))

    for run in statements:
        if not isinstance(run, FoldedLines):
            yield run
            continue
        lines, position = [], run._start
        for leading, written, trailing in re.findall(_LINE, run._text):
            line = object.__new__(data)
            line._text, line._values = read(written)
            line._leading, line._trailing = same_trivia(leading, leading), trailing
            line._source = run._source
            line._start = position = position + len(leading)
            line._end = position = position + len(written)
            position += len(trailing)
            lines.append(line)
        lines[0]._leading, lines[-1]._trailing = run._leading, run._trailing
        yield from lines


def _operand(text: str) -> Operand:
    if text[0].isdigit():
        return Immediate._parsed((literal_value(text), text), text, 0, len(text))
    return Name._parsed((text,), text, 0, len(text))
