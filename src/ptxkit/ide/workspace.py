"""The kernels, functions and variables of all the PTX files under some folders."""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ptxkit.analysis.scopes import Symbol, SymbolKind
from ptxkit.explore.wording import short_name
from ptxkit.ide.document import Document
from ptxkit.ide.mentions import name_range
from ptxkit.ide.positions import ColumnUnit, Lines
from ptxkit.limits import (
    MAX_WORKSPACE_ENTRIES,
    MAX_WORKSPACE_MIB,
    MAX_WORKSPACE_SYMBOLS,
    InputError,
)
from ptxkit.nodes import Function, Variable

_LONGEST_NAME = 200


class Definition(NamedTuple):
    """`start` and `end` are the line and column of its name, as the editor counts them."""

    title: str  # demangled
    name: str
    kind: SymbolKind
    start: tuple[int, int]
    end: tuple[int, int]


def definitions_in(document: Document, lines: Lines) -> list[Definition]:
    """What stands at the top level, less prototypes and what is `.extern`."""
    defined: list[Function | Variable] = [each for each in document.module.functions if each.body]
    defined += (each for each in document.module.variables if each.linkage != "extern")
    return [
        Definition(
            short_name(each.name, _LONGEST_NAME),
            each.name,
            Symbol(each.name, each).kind,
            *map(lines.position, name_range(document, each)),
        )
        for each in defined
    ]


class WorkspaceIndex:
    """Reads a file when it is first searched, and again when it has changed."""

    def __init__(self, unit: ColumnUnit) -> None:
        self._unit = unit
        self._known: dict[str, tuple[object, list[Definition]]] = {}
        self.shortfall: str | None = None  # the limit that the last search came to

    def on_disk(self, folders: Sequence[str]) -> dict[str, list[Definition]]:
        """By path. Hidden folders, such as `.venv`, hold other people's code."""
        entries, room, known = _entries_under(folders), MAX_WORKSPACE_MIB << 20, {}
        self.shortfall = None
        for path in islice(entries, MAX_WORKSPACE_ENTRIES):
            with suppress(OSError, InputError):  # it has gone, or is not for this user to read
                if not (
                    path.lower().endswith(".ptx")
                    and stat.S_ISREG((status := os.stat(path)).st_mode)
                ):
                    continue
                if status.st_size > room:
                    self.shortfall = f"{MAX_WORKSPACE_MIB} MiB of PTX"
                    continue
                room -= status.st_size
                stamp, old = (status.st_mtime_ns, status.st_size), self._known.get(path)
                known[path] = old if old and old[0] == stamp else (stamp, self._read(path))
        if next(entries, None):
            self.shortfall = f"{MAX_WORKSPACE_ENTRIES:,} files and folders"
        self._known = known
        return {path: definitions for path, (_, definitions) in known.items()}

    def _read(self, path: str) -> list[Definition]:
        with open(path, encoding="utf-8-sig", errors="replace", newline="") as file:
            text = file.read()  # as an editor would show it
        return definitions_in(Document(text, path), Lines(text, self._unit))


def _entries_under(folders: Sequence[str]) -> Iterator[str]:
    for top in folders:
        for folder, subfolders, files in os.walk(top):
            subfolders[:] = sorted(each for each in subfolders if not each.startswith("."))
            yield from (os.path.join(folder, each) for each in (*sorted(files), *subfolders))


def matching(
    query: str, candidates: Iterable[tuple[str, Definition]]
) -> list[tuple[str, Definition]]:
    """Those whose name has the query's letters in order, the closest first. Each has its file."""
    query = "".join(query.lower().split())
    letters = re.compile("".join(f"[^{re.escape(each)}]*+." for each in query), re.DOTALL).match

    def rank(definition: Definition) -> int | None:
        title, name = definition.title.lower(), definition.name.lower()
        tests = (query in (title, name), title.startswith(query), query in title, query in name)
        return tests.index(True) if any(tests) else len(tests) if letters(title) else None

    ranked = [(at, each) for each in candidates if (at := rank(each[1])) is not None]
    ranked.sort(key=lambda each: each[0])
    return [each for _, each in ranked[:MAX_WORKSPACE_SYMBOLS]]
