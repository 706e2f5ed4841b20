"""Numbers and names as PTX spells them."""

from __future__ import annotations

import math
import re
import struct
import sys
from collections.abc import Collection
from typing import Self

NAME = r"(?:[a-zA-Z][\w$]*+|[_$%][\w$]++)"
DOT_WORD = r"\.[\w$]++(?:::\w++(?::\d++)?+)*+"
RESERVED_WORDS = frozenset({"WARP_SZ", "function_name", "inlined_at"})
WORD = 1 << 64

_IS_NAME = re.compile(NAME, re.ASCII).fullmatch
_INTEGER = re.compile(r"(?:0[xX]([0-9a-fA-F]+)|0[bB]([01]+)|(0[0-7]*)|([1-9][0-9]*))U?")
_BASES = (0, 16, 2, 8, 10)  # by group
HEX_FLOAT = re.compile(r"0[fF][0-9a-fA-F]{8}|0[dD][0-9a-fA-F]{16}")
_DECIMAL_FLOAT = re.compile(r"([0-9]++\.[0-9]*+|\.[0-9]++|[0-9]++(?=[eE]))(?:[eE][+-]?[0-9]++)?")


class SpelledInt(int):
    """An integer field that was not written in plain decimal, and prints as it was written."""

    text: str

    def __new__(cls, value: int, text: str = "") -> Self:
        number = super().__new__(cls, value)
        number.text = text
        return number


def spell(number: object) -> str:
    return number.text if isinstance(number, SpelledInt) else str(number)


def is_name(text: str) -> bool:
    return bool(_IS_NAME(text)) and text not in RESERVED_WORDS


def check_name(name: str) -> None:
    if not is_name(name):
        raise ValueError(f"{name!r} is not a PTX name")


def check_choice(field: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise ValueError(f"{field} must be one of {' '.join(choices)}, not {value!r}")


def check_word(word: str) -> None:
    """What follows a dot: a directive's name, or a selector."""
    if not re.fullmatch(r"[\w$]++(?::++\w++)*+", word, re.ASCII):
        raise ValueError(f"{word!r} is not one word without its dot")


def check_section_name(name: str) -> None:
    if not name.startswith((".", "@")):
        raise ValueError(f"a section's name starts with a dot, and {name!r} does not")
    (check_word if name.startswith(".") else check_name)(name[1:])


def check_some(field: str, items: Collection[object]) -> None:
    if not items:
        raise ValueError(f"{field} cannot be empty")


def check_string(value: str) -> None:
    if '"' in value or "\n" in value:
        raise ValueError(f"a PTX string cannot hold a quotation mark or a newline: {value!r}")


def literal_value(text: str) -> int | float:
    """The value of a literal. Raises ValueError, with the end of a sentence about it."""
    if text.startswith("-") and not text.startswith("--"):
        return -literal_value(text[1:])
    if found := _INTEGER.fullmatch(text):
        return _integer(found[found.lastindex or 0], _BASES[found.lastindex or 0])
    if HEX_FLOAT.fullmatch(text):
        value: float = struct.unpack(f">{text[1].lower()}", bytes.fromhex(text[2:]))[0]
        return value
    if found := _DECIMAL_FLOAT.fullmatch(text):
        if found[1].strip("0.") and not sys.float_info.min <= float(text) < math.inf:
            raise ValueError("is outside the range of a 64-bit float")
        return float(text)
    if text == "WARP_SZ":
        return 32
    raise ValueError("is not a number")


def literal_text(value: int | float) -> str:
    if isinstance(value, int):
        return spell(value)
    is_ordinary = value == 0 or sys.float_info.min <= abs(value) < math.inf
    return repr(value) if is_ordinary else "0d" + struct.pack(">d", value).hex().upper()


def is_single_precision(text: str) -> bool:
    """Whether a literal is a 32-bit float. `0d` and decimal floats have 64 bits."""
    return text.startswith(("0f", "0F", "-0f", "-0F"))


def single_precision_text(value: int | float) -> str | None:
    """The `0f` literal of a float; None if 32 bits cannot hold it exactly."""
    try:
        text = "0f" + struct.pack(">f", value).hex().upper()
    except OverflowError:
        return None
    is_exact = literal_value(text) == value or math.isnan(value)
    return text if isinstance(value, float) and is_exact else None


def _integer(digits: str, base: int) -> int:
    if len(digits) <= 16:
        return int(digits, base)
    value = 0
    for digit in digits:
        # ptxas notices an overflow only when a digit follows a value whose top bit is set.
        if value >= WORD // 2:
            raise ValueError("does not fit in 64 bits")
        value = (value * base + int(digit, base)) % WORD
    return value
