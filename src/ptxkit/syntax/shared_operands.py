"""The shortcut for the operands that make up nearly all of a compiler's output.

operands.py has the grammar. The patterns here take a part of it, and the fast path is built from
them. One shared operand is made for each distinct piece of text (see nodes/operands.py).
"""

from __future__ import annotations

import re
from collections.abc import Callable

from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.nodes.addresses import Address
from ptxkit.nodes.literals import RESERVED_WORDS, literal_value
from ptxkit.nodes.operands import Guard, Immediate, Name, Operand, Vector
from ptxkit.source import Source
from ptxkit.syntax.cursor import Cursor, Fault
from ptxkit.syntax.operands import read_guard

# Every run compiles these, so they leave out what compilers seldom write, such as `/* */`.
SPACE = r"[ \t\r\n]"
COMMON_NAME = r"[%$_a-zA-Z](?:[\w$]++|(?<![%$_]))"
_INTEGER = r"-?[1-9]\d{0,18}+|0x[\dA-Fa-f]{1,16}+U?|0"
_FLOAT = r"0[fF][\dA-Fa-f]{8}|0d[\dA-F]{16}"
_ADDRESS = r"\[ ?{}(?: ?\+ ?{})?+ ?\]"
_VECTOR = rf"\{{ ?(?:{COMMON_NAME}(?:, ?(?! ?\}})| ?(?=\}})))++\}}"
_LIST = rf"\({SPACE}*+(?:{COMMON_NAME}(?:,{SPACE}*+(?!\))|{SPACE}*+(?=\))))*+\)"  # of a call
_SUFFIX = rf"\.[xyz]|\|{COMMON_NAME}"  # of `%tid.x` and `%r1|%p1`

COMMON_OPERAND = (
    rf"(?:{COMMON_NAME}(?:{_SUFFIX})?+|{_ADDRESS.format(COMMON_NAME, f'(?:{_INTEGER})')}"
    rf"|{_FLOAT}|{_INTEGER}|{_VECTOR}|{_LIST})"
)
"""One that is sure to be well formed, unless it has a reserved word. It has no groups."""

split_operands = re.compile(r"\{[^}]*+\}|\([^)]*+\)|[^,\s][^,]*+").findall
"""Cuts a list of such operands at its commas."""

_PARTS = f"({COMMON_NAME})", f"({_INTEGER})"
_match_operand = re.compile(
    "|".join([*_PARTS, f"({_FLOAT})", _ADDRESS.format(*_PARTS)]), re.ASCII
).fullmatch
_IS_NAME, _IS_INTEGER, _IS_FLOAT, _BASE, _OFFSET = range(1, 6)  # its groups
_NOT_PLAIN = RESERVED_WORDS | SPECIAL_REGISTERS.keys()


class SharedOperands(dict[str, Operand | None]):
    """The operand for each piece of text; None if `read` does not take the piece whole."""

    def __init__(self, read: Callable[[Cursor], Operand], *, in_code: bool = False) -> None:
        self.read = read
        self.in_code = in_code  # outside instructions, only names and integers read the same

    def __missing__(self, text: str) -> Operand | None:
        found = _match_operand(text)
        kind = found and found.lastindex
        operand: Operand | None = None
        if kind == _IS_NAME:
            operand = None if text in _NOT_PLAIN else Name._parsed((text,), text, 0, len(text))
        elif kind == _IS_INTEGER or (kind == _IS_FLOAT and self.in_code):
            operand = _number(text, text, 0)
        elif found and self.in_code and found[_BASE] and found[_BASE] not in _NOT_PLAIN:
            base, offset = Name._parsed((found[_BASE],), text, *found.span(_BASE)), found[_OFFSET]
            written = _number(offset, text, found.start(_OFFSET)) if offset else None
            fields = (base, written.value if written else 0, False, written)
            operand = Address._parsed(fields, text, 0, len(text))
        elif self.in_code and text[0] == "{":
            operand = self._vector(text)
        operand = self[text] = operand or self._by_the_grammar(text)
        return operand

    def _vector(self, text: str) -> Operand | None:
        elements, position = [], 0
        for piece in map(str.strip, text[1:-1].split(",")):
            if (element := self[piece]) is None:
                return None
            position = text.index(piece, position)
            elements.append(element._moved(text, position))
            position += len(piece)
        return Vector._parsed((tuple(elements),), text, 0, len(text))

    def _by_the_grammar(self, text: str) -> Operand | None:
        cursor = Cursor(Source(text, ""), shared=True)
        try:
            operand = self.read(cursor)
        except Fault:
            return None
        return operand if (operand._start, operand._end) == (0, len(text)) else None


class SharedGuards(SharedOperands):
    """For the guards that the fast path takes: `@` or `@!`, and a common name."""

    def __init__(self) -> None:
        super().__init__(read_guard)

    def __missing__(self, text: str) -> Operand | None:
        name = text.lstrip("@!")
        if name in _NOT_PLAIN:
            return super().__missing__(text)
        predicate = Name._parsed((name,), text, len(text) - len(name), len(text))
        guard = self[text] = Guard._parsed((predicate, text[1] == "!"), text, 0, len(text))
        return guard


def _number(literal: str, text: str, start: int) -> Immediate:
    value = int(literal) if literal.isdigit() else literal_value(literal)
    return Immediate._parsed((value, literal), text, start, start + len(literal))
