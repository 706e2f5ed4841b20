"""From `.loc` and `.file` to the source that they name."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from ptxkit.analysis import SourceLine
from ptxkit.analysis.source_lines import unescaped_path
from ptxkit.explore.source_files import SourceFiles
from ptxkit.ide.document import Document
from ptxkit.nodes import File, Loc


class SourcePlace(NamedTuple):
    """In a file that can be read. Lines and columns count from 1."""

    path: str
    line: int
    column: int


class SourceLink(NamedTuple):
    start: int
    end: int
    place: SourcePlace


class Sources:
    """The files that a document names. Each is read once, so this serves one request."""

    def __init__(self, document: Document) -> None:
        self.directives = [each for each in document.module.directives if isinstance(each, File)]
        self._paths = {each.index: unescaped_path(each.path) for each in reversed(self.directives)}
        self._files = SourceFiles(os.path.dirname(document.path or ""))

    def line(self, file: int, line: int = 1, column: int = 1) -> SourceLine:
        return SourceLine(self._paths.get(file), line, column)

    def text(self, line: SourceLine) -> str | None:
        return self._files.text(line)

    def place(self, line: SourceLine) -> SourcePlace | None:
        path = self._files.find(line)
        return (
            SourcePlace(os.path.abspath(path), line.line or 1, line.column or 1) if path else None
        )


def source_at(document: Document, offset: int) -> SourcePlace | None:
    """After `inlined_at`, it is the call's place. None on the label of a function's name."""
    statement = document.statement_at(offset)
    if not isinstance(statement, File | Loc):
        return None
    sources = Sources(document)
    if isinstance(statement, File):
        return sources.place(sources.line(statement.index))
    before = document.text[document.range_of(statement).start : offset]
    if statement.inlined_at and before.count(",") > 1:
        return sources.place(sources.line(*statement.inlined_at))
    line = sources.line(statement.file, statement.line, statement.column)
    return None if "," in before else sources.place(line)


def source_links(document: Document) -> list[SourceLink]:
    """The path of each `.file` that can be read."""
    return list(_links(document, Sources(document)))


def _links(document: Document, sources: Sources) -> Iterator[SourceLink]:
    for each in sources.directives:
        path = re.compile(r'"([^"\n]*)"').search(document.text, *document.range_of(each))
        if path and (place := sources.place(sources.line(each.index))):
            yield SourceLink(*path.span(1), place)
