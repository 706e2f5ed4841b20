"""A function's PTX, with the source lines that it came from."""

from __future__ import annotations

import os
from collections import defaultdict
from typing import NamedTuple

from ptxkit.analysis import SourceLine, SourceLines
from ptxkit.explore.wording import spell_position
from ptxkit.nodes import Function, Module
from ptxkit.source import decode

_LARGEST_FILE = 16 << 20
_LONGEST_LINE = 200


class Interleaved(NamedTuple):
    text: str
    missing: tuple[str, ...]  # the paths that could not be read


def interleave_source(module: Module, function: Function, *, directory: str = ".") -> Interleaved:
    """Puts each source line, as a comment, before its instructions. The function must be unedited.

    A relative path is tried in the working directory, then in `directory`.
    """
    if function.span is None:
        raise ValueError(f"{function!r} was built, not parsed")
    positions, files = SourceLines(module), _SourceFiles(directory)
    comments: dict[int, list[str]] = defaultdict(list)
    shown = ["", ""]  # the latest line of the function itself, and of inlined code
    for inst in function.instructions():
        chain = filter(None, (positions.outermost_call(inst), positions.position(inst)))
        for level, position in enumerate(chain):
            if inst.span and position.line and (place := spell_position(position)) != shown[level]:
                shown[level:] = [place, ""]
                text = ": ".join(filter(None, (place, files.line(position))))
                comments[inst.span.line].append(f"// {'  inlined: ' * level}{text}")
    numbered = enumerate(str(function).split("\n"), function.span.line)
    lines = (each for number, line in numbered for each in (*comments.get(number, ()), line))
    return Interleaved("\n".join(lines), files.missing())


class _SourceFiles:
    def __init__(self, directory: str) -> None:
        self._directory = directory
        self._by_path: dict[str, list[bytes] | None] = {}
        self._by_real_path: dict[str, list[bytes]] = {}

    def line(self, position: SourceLine) -> str:
        if position.path is None:
            return ""
        if position.path not in self._by_path:
            self._by_path[position.path] = self._read(position.path)
        found = (self._by_path[position.path] or [])[position.line - 1 : position.line]
        return decode(found[0][:_LONGEST_LINE].strip()) if found else ""

    def missing(self) -> tuple[str, ...]:
        return tuple(path for path, lines in self._by_path.items() if lines is None)

    def _read(self, path: str) -> list[bytes] | None:
        """Regular files alone, and no more than their size: a device or a pipe may never end."""
        for found in filter(os.path.isfile, (path, os.path.join(self._directory, path))):
            real = os.path.realpath(found)
            try:
                if real not in self._by_real_path and os.path.getsize(real) <= _LARGEST_FILE:
                    with open(real, "rb") as file:
                        self._by_real_path[real] = file.read(os.path.getsize(real)).splitlines()
            except OSError:
                continue
            return self._by_real_path.get(real)
        return None
