"""The numbers that modifiers spell."""

import re

_TYPE = re.compile(r"([a-z]\w*?)(?:x(\d+))?")
_PLAIN = re.compile(r"(?:[busf]|bf|tf)(\d+)")
_NIBBLES = {"e2m1", "e0m3"}  # every other narrow float is kept in a byte


def bits(type: str | None) -> int:
    """The width of a type: 32 for `f16x2`, 1 for `pred`, 0 for no type."""
    found = _TYPE.fullmatch(type or "")
    if not found:
        return 0
    element, lanes = found[1], int(found[2] or 1)
    if plain := _PLAIN.fullmatch(element):
        return int(plain[1]) * lanes
    return 1 if element == "pred" else (4 if element in _NIBBLES else 8) * lanes


def count(modifier: object) -> int:
    """The first number in a modifier: 4 for `v4`, `x4` or `4d`. An absent modifier counts 1."""
    found = re.search(r"\d+", str(modifier))
    return int(found[0]) if found else 1


def extent(shape: str, axis: str) -> int:
    """One side of a matrix shape: `extent("m16n8k32", "n")` is 8."""
    return count(shape.partition(axis)[2])
