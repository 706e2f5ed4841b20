"""Floats as people read them."""

from __future__ import annotations

import math
import struct

from ptxkit.nodes.literals import is_single_precision, literal_value

_LAYOUTS = {16: ">e", 32: ">f", 64: ">d"}
_LIKELY_FLOATS = (1e-12, 1e12)


def is_hex_float(text: str) -> bool:
    return text.removeprefix("-")[:2].lower() in ("0f", "0d")


def decimal_of(text: str) -> str | None:
    """A `0f` or `0d` literal in the fewest digits that give its bits back. None for any other."""
    try:
        value = literal_value(text) if is_hex_float(text) else None
    except ValueError:
        return None
    return None if value is None else shortest(value, 32 if is_single_precision(text) else 64)


def shortest(value: float, bits: int) -> str:
    if math.isnan(value):
        return "NaN"
    layout = _LAYOUTS[bits]
    for digits in range(1, 18):
        rounded = float(f"{value:.{digits}g}")
        try:
            if struct.pack(layout, rounded) == struct.pack(layout, value):
                return repr(rounded)
        except OverflowError:  # the largest float, rounded up
            continue
    return repr(value)


def likely_float(number: int, bits: int) -> str | None:
    """Compilers write some floats as integers. None unless these bits make an ordinary one."""
    if bits not in (32, 64) or not -(1 << bits - 1) <= number < 1 << bits:
        return None
    (value,) = struct.unpack(_LAYOUTS[bits], (number % (1 << bits)).to_bytes(bits // 8))
    least, most = _LIKELY_FLOATS
    return shortest(value, bits) if least < abs(value) < most else None
