"""The shape of an operand's text: the text, with what each name and number is in its place.

`[%u64_3+8]` and `[%u64_7+128]` have one shape. Instructions with one mnemonic and the same shapes
fit one form and get one verdict, so only the first of them is parsed and checked.
"""

from __future__ import annotations

import re
from collections.abc import Callable

from ptxkit.core_enums import Space, Type
from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.nodes import Variable
from ptxkit.nodes.access import bare_names, spell_specifiers
from ptxkit.nodes.literals import NAME

UNKNOWN = "?"  # in the shape of a text that is like no other
NUMBER = "#"

_tokens = re.compile(rf"{NAME}|\.[a-z]\w*+|\d[\w.]*+(?:(?<=e)[-+]\d++)?+|(?s:.)", re.ASCII).findall
_number = re.compile(
    r"(?P<short>0|[1-9]\d{0,8}|0x[\da-fA-F]{1,8})|(?P<long>[1-9]\d{9,18}|0x[\da-fA-F]{9,16})"
    r"|(?P<single>0f[\da-fA-F]{8})|(?P<double>0d[\da-fA-F]{16})"
    r"|(?P<decimal>\d{1,17}(?:\.\d{1,24}(?:e[-+]\d\d)?|e[-+]\d\d))",
    re.ASCII,
).fullmatch
_is_itself = re.compile(r"[-+\[\]{}()|!,_ ]|\.[a-z]\w*|WARP_SZ", re.ASCII).fullmatch


class OperandShapes(dict[str, str]):
    """The shapes of one function's operands. `of_name` gives None for an undeclared name."""

    def __init__(self, of_name: Callable[[str], str | None]) -> None:
        self._of_name = of_name

    def __missing__(self, text: str) -> str:
        if text[:1] == "[" and text[-1] == "]":  # most that are new are addresses
            base, plus, offset = text[1:-1].partition("+")
            shape = f"[{self[base]}{plus}{self[offset]}]"
        elif number := _number(text):
            shape = f"<{NUMBER}{number.lastgroup}>"
        elif len(tokens := _tokens(text)) != 1:
            shape = "".join(map(self.__getitem__, tokens))
        elif text[0].isdigit():
            shape = f"<{NUMBER}{text}>"
        elif _is_itself(text):
            shape = text
        else:
            shape = self._of_name(text) or (text if text in SPECIAL_REGISTERS else UNKNOWN)
        if UNKNOWN not in shape:  # a name may yet be declared
            self[text] = shape
        return shape


def variable_shape(variable: Variable, role: str) -> str:
    """What its initialiser names decides whether a call may go through it."""
    named = variable.initializer and [*map(str, bare_names(variable))]
    return f"<{role} {spell_specifiers(variable)} {len(variable.dims)} {named}>"


PREDICATE = variable_shape(Variable("p", Space.REG, Type.PRED), "own")


def constants_among(pieces: list[str], shapes: tuple[str, ...]) -> list[str]:
    """The operands with a number in them, but for addresses, whose offsets no form limits."""
    both = zip(pieces, shapes, strict=True)
    return [piece for piece, shape in both if NUMBER in shape and shape[0] != "["]
