"""One operand for each distinct piece of text (see nodes/operands.py)."""

from __future__ import annotations

import re
from collections.abc import Callable

from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.nodes.addresses import Address
from ptxkit.nodes.literals import NAME, RESERVED_WORDS, literal_value
from ptxkit.nodes.operands import Immediate, Name, Operand, Vector
from ptxkit.source import Source
from ptxkit.syntax.cursor import Cursor, Fault

_DECIMAL = r"(?:-?[1-9]\d{0,17}|0)"
_ADDRESS = rf"\[ ?({NAME})(?: ?\+ ?({_DECIMAL}))? ?\]"
_HEX = r"0f[\dA-F]{8}|0d[\dA-F]{16}"
_common = re.compile(f"({NAME})|({_DECIMAL})|{_ADDRESS}|({_HEX})", re.ASCII).fullmatch
_NOT_PLAIN = RESERVED_WORDS | SPECIAL_REGISTERS.keys()


class SharedOperands(dict[str, Operand | None]):
    """A piece of text gives None if `read` does not take it whole. It lives for one parse."""

    def __init__(self, read: Callable[[Cursor], Operand], *, in_code: bool = False) -> None:
        self.read = read
        self.in_code = in_code  # addresses and vectors exist only there

    def __missing__(self, text: str) -> Operand | None:
        """The shapes that make up nearly all of a compiler's output need no tokenizer."""
        operand: Operand | None = None
        found = _common(text)
        if found is None:
            operand = self._vector(text) if self.in_code and text.startswith("{") else None
        elif found.lastindex == 1:
            operand = None if text in _NOT_PLAIN else Name._parsed((text,), text, 0, len(text))
        elif found.lastindex == 2:
            operand = Immediate._parsed((int(text), text), text, 0, len(text))
        elif self.in_code and found.lastindex == 5:
            operand = Immediate._parsed((literal_value(text), text), text, 0, len(text))
        elif self.in_code and found[3] not in _NOT_PLAIN:
            base, offset = Name._parsed((found[3],), text, *found.span(3)), found[4]
            value = int(offset or 0)
            written = offset and Immediate._parsed((value, offset), text, *found.span(4))
            operand = Address._parsed((base, value, False, written), text, 0, len(text))
        operand = self[text] = operand or self._any(text)
        return operand

    def _vector(self, text: str) -> Operand | None:
        elements, position = [], 0
        for piece in map(str.strip, text[1:-1].split(",")):
            element = None if "{" in piece else self[piece]
            if type(element) is not Name or not text.endswith("}"):
                return None
            position = text.index(piece, position)
            elements.append(element._moved(text, position))
            position += len(piece)
        return Vector._parsed((tuple(elements),), text, 0, len(text))

    def _any(self, text: str) -> Operand | None:
        cursor = Cursor(Source(text, ""), shared=True)
        try:
            operand = self.read(cursor)
        except Fault:
            return None
        return operand if (operand._start, operand._end) == (0, len(text)) else None
