"""C++ names as their source spells them, in full or cut to a width."""

from __future__ import annotations

import re
from functools import lru_cache

_LONGEST_MANGLED = 8192  # the demangler recurses once a character, in C

# Each reference to an earlier part of a name can double the result, and each expansion of a pack
# can multiply it. A short name with few of them is harmless.
_REFERENCE = re.compile(r"[ST][0-9A-Z]*_")
_PACK = re.compile("Dp|sp|sZ|f[lrLR]")
_LONGEST_HARMLESS = 256
_MOST_HARMLESS_GROWTH = 1 << 12

_BRACKET = re.compile(r"operator(?:[<>=-]+|\(\))|\(anonymous namespace\)|->|([<(])|([>)])")
_DEEPEST_SHOWN = 3


@lru_cache(maxsize=4096)
def demangle(name: str) -> str:
    """A C++ name as its source spells it. Any other, or one past the limits, comes back as is."""
    if not (name.startswith("_Z") and name.isascii() and name.isprintable()):
        return name
    if not _is_harmless(name):
        from ptxkit.explore.isolation import demangle_in_child

        return (len(name) <= _LONGEST_MANGLED and demangle_in_child(name)) or name
    import pycxxfilt

    try:
        return pycxxfilt.demangle(name) or name
    except ValueError:
        return name


def _is_harmless(name: str) -> bool:
    if len(name) > _LONGEST_HARMLESS:
        return False
    growth: int = 2 ** len(_REFERENCE.findall(name)) * len(name) ** len(_PACK.findall(name))
    return growth <= _MOST_HARMLESS_GROWTH


@lru_cache(maxsize=4096)
def short_name(name: str, width: int) -> str:
    """Demangled. To fit, it loses its parameters, its template arguments, and then its start."""
    plain = demangle(name)
    if len(plain) <= width:
        return plain
    plain = plain.removeprefix("void ")
    for depth in range(_DEEPEST_SHOWN, -1, -1):
        if len(text := _elided(plain, depth)) <= width:
            return text
    return f"...{text[3 - width :]}"


def _elided(text: str, deepest: int) -> str:
    """With `...` for all in parentheses, and in angle brackets more than `deepest` deep."""
    parts: list[str] = []
    depth, start, hidden_from = 0, 0, None
    for found in _BRACKET.finditer(text):
        if found[1]:
            if hidden_from is None and (depth == deepest or (found[1] == "(" and not depth)):
                parts.append(text[start : found.end()])
                start, hidden_from = found.end(), depth
            depth += 1
        elif found[2] and depth:
            depth -= 1
            if depth == hidden_from:
                parts.append(min(text[start : found.start()], "...", key=len))
                start, hidden_from = found.start(), None
    return "".join(parts) + text[start:]
