"""How reports write source positions, and fit names and text to a width."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from functools import lru_cache

from ptxkit.analysis import SourceLine
from ptxkit.explore.demangling import demangle

_BRACKET = re.compile(r"operator(?:[<>=-]+|\(\))|\(anonymous namespace\)|->|([<(])|([>)])")
_HASH = re.compile(r"(?<![^/\\])([0-9A-Za-z]{8})[0-9A-Za-z_-]{24,}(?=[/\\])")
_DEEPEST_SHOWN = 3
_DEEPEST_INDENT = 12  # or the text would grow with the square of the depth


def cut(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 3]}..."


def indent(step: str, depth: int) -> str:
    return step * min(depth, _DEEPEST_INDENT) + (f"[{depth}] " if depth > _DEEPEST_INDENT else "")


def real_line(position: SourceLine | None) -> SourceLine | None:
    """Compilers give line 0 to code that belongs to no one line."""
    return position if position and position.line else None


def spell_position(position: SourceLine) -> str:
    return f"{position.path or '?'}:{position.line}" if position.line else str(position)


def short_paths(paths: Sequence[str]) -> list[str]:
    """Without the folder that all share, and with a cache's hash cut to a pattern."""
    folder = os.path.dirname(os.path.commonprefix(paths))  # noqa: RUF071 (some are no paths)
    return [_HASH.sub(r"\1*", each.removeprefix(os.path.join(folder, ""))) for each in paths]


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


def outside_brackets(text: str) -> list[tuple[int, int]]:
    """Where a demangled name's pieces start and end, between its `<...>` and `(...)`."""
    pieces, depth, start = [], 0, 0
    for found in _BRACKET.finditer(text):
        if found[1]:
            pieces += [] if depth else [(start, found.start())]
            depth += 1
        elif found[2] and depth:
            depth, start = depth - 1, found.end()
    return pieces + ([] if depth else [(start, len(text))])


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
