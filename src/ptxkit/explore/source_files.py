"""Reads the source files that a module's `.file` directives name."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from ptxkit.binary.magic import as_utf8
from ptxkit.source import decode

if TYPE_CHECKING:
    from ptxkit.analysis import SourceLine

_LARGEST_FILE = 16 << 20
_LONGEST_LINE = 2000


class SourceFiles:
    """A relative path is tried in the working directory, then in `directory`."""

    def __init__(self, directory: str) -> None:
        self._directory = directory
        self._found: dict[str, str | None] = {}
        self._lines: dict[str, list[bytes]] = {}  # by real path

    def find(self, position: SourceLine) -> str | None:
        """Where its file can be read: relative to the working directory, if it lies under that."""
        real = self._real_path(position)
        return real and real.removeprefix(os.path.join(os.path.realpath("."), ""))

    def text(self, position: SourceLine) -> str | None:
        """Its line; None if the file cannot be read, or is shorter."""
        real = self._real_path(position)
        if real is None or not 0 < position.line <= len(self._lines[real]):
            return None
        return decode(self._lines[real][position.line - 1][:_LONGEST_LINE])

    def missing(self) -> tuple[str, ...]:
        return tuple(path for path, real in self._found.items() if real is None)

    def _real_path(self, position: SourceLine) -> str | None:
        if position.path is None:
            return None
        if position.path not in self._found:
            self._found[position.path] = self._read(position.path)
        return self._found[position.path]

    def _read(self, path: str) -> str | None:
        """Regular files alone, and no more than their size: a device or a pipe may never end."""
        for found in filter(os.path.isfile, (path, os.path.join(self._directory, path))):
            real = os.path.realpath(found)
            try:
                if real not in self._lines and os.path.getsize(real) <= _LARGEST_FILE:
                    with open(real, "rb") as file:
                        self._lines[real] = as_utf8(file.read(os.path.getsize(real))).splitlines()
            except OSError:
                continue
            return real if real in self._lines else None
        return None
