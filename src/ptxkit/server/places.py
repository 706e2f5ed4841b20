"""Offsets and paths as the protocol writes them, and back."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from lsprotocol import types

from ptxkit.ide.positions import Lines, TextRange

_LARGEST = (1 << 31) - 1  # of the protocol's numbers


def offset_of(lines: Lines, position: types.Position) -> int:
    return lines.offset(position.line, position.character)


def text_range(lines: Lines, range: types.Range) -> TextRange:
    return TextRange(*sorted((offset_of(lines, range.start), offset_of(lines, range.end))))


def position_of(lines: Lines, offset: int) -> types.Position:
    return types.Position(*lines.position(offset))


def range_of(lines: Lines, start: int, end: int) -> types.Range:
    return types.Range(position_of(lines, start), position_of(lines, end))


def edits_of(lines: Lines, edits: Iterable[tuple[int, int, str]]) -> list[types.TextEdit]:
    return [types.TextEdit(range_of(lines, start, end), text) for start, end, text in edits]


def location_in(path: str, line: int, column: int) -> types.Location:
    """Of a place as `.loc` gives it: from 1, with 0 for an unknown one."""
    line, column = (min(max(each - 1, 0), _LARGEST) for each in (line, column))
    position = types.Position(line, column)
    return types.Location(uri_of(path), types.Range(position, position))


def uri_of(path: str) -> str:
    return Path(os.path.abspath(path)).as_uri()


def path_of(uri: str) -> str | None:
    """None unless it names a file."""
    try:
        scheme, host, path, _, _ = urlsplit(uri)
        found = url2pathname(path if host in ("", "localhost") else f"//{host}{path}")
        os.fsencode(found)
    except (ValueError, OSError):
        return None
    return found if scheme == "file" and os.path.isabs(found) and "\0" not in found else None
