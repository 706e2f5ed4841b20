"""An open file: its versions as the editor sends them, and what is kept from one to the next."""

from __future__ import annotations

from collections.abc import Hashable
from enum import Enum
from threading import Lock
from typing import NamedTuple

from ptxkit.analysis.source_lines import SourceLines, outermost_line
from ptxkit.binary.magic import has_source_suffix
from ptxkit.diagnostics import Diagnostic, Severity
from ptxkit.ide.checking import Checker
from ptxkit.ide.configuration import Configuration
from ptxkit.ide.document import Document
from ptxkit.ide.inline_ptx import HostText
from ptxkit.ide.positions import Lines
from ptxkit.ide.problems import Problem, problem_of
from ptxkit.nodes import File, Function, Instruction, Module
from ptxkit.review.reporting import unsilenced


class Language(Enum):
    """By a suffix that its files have."""

    PTX = ".ptx"
    CPP = ".cu"
    PYTHON = ".py"

    @staticmethod
    def of(identifier: str, name: str) -> Language | None:
        """What the editor calls a file's language counts first. None for any other file."""
        if known := _IDENTIFIERS.get(identifier.lower()):
            return known
        if name.lower().endswith(Language.PYTHON.value):
            return Language.PYTHON
        if has_source_suffix(name):
            return Language.CPP
        return Language.PTX if name.lower().endswith(Language.PTX.value) else None


_IDENTIFIERS = {
    "ptx": Language.PTX,
    "python": Language.PYTHON,
    **dict.fromkeys(("cuda-cpp", "cuda", "cpp", "c"), Language.CPP),
}


class Revision(NamedTuple):
    """One state of a file. `number` rises with each edit, and with each new configuration."""

    number: int
    version: int  # the editor's own
    lines: Lines
    configuration: Configuration


class PtxBuffer:
    """Threads may ask for different revisions at once. One of them does the checking."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._parsing = Lock()
        self._latest: tuple[int, Document] | None = None
        self._views: dict[Hashable, tuple[int, Document]] = {}
        self._checker: Checker | None = None

    @property
    def has_tree(self) -> bool:
        return self._latest is not None

    def parsed(self, revision: Revision) -> Document:
        """For its tree alone: its analyses are no thread's own."""
        with self._parsing:
            number, document = self._latest or (-1, None)
            if document is None or number != revision.number:
                text, path = revision.lines.text, revision.configuration.path
                document = Document(text, self._name, path=path, previous=document)
            if revision.number > number:
                self._latest = revision.number, document
            return document

    def view(self, revision: Revision, thread: Hashable) -> Document:
        """With the configured shapes of block, and analyses that no other thread touches."""
        number, view = self._views.get(thread, (-1, None))
        if view is None or number != revision.number:
            document = self.parsed(revision)
            view = document.apart(revision.configuration.block_shapes(document.module), view)
            self._views[thread] = revision.number, view
        return view

    def checked(self, revision: Revision) -> tuple[Document, list[Problem]]:
        """What `check` finds, less what the settings and comments ignore."""
        document, configuration = self.parsed(revision), revision.configuration
        # If it fails half way, what it has kept cannot be trusted.
        checker, self._checker = self._checker or Checker(), None
        found = [d for d in checker.check(document) if d.code not in configuration.settings.ignore]
        self._checker, sources = checker, configuration.sources()
        shown = unsilenced(_located(found, document), sources)
        return document, [*map(problem_of, shown)]


def _located(found: list[Diagnostic], document: Document) -> list[Diagnostic]:
    """Warnings get their statement and source line, where a comment may silence them."""
    files = [each for each in document.module.directives if isinstance(each, File)]
    known: dict[Function, SourceLines] = {}

    def traced(diagnostic: Diagnostic) -> Diagnostic:
        if diagnostic.severity is Severity.ERROR or not diagnostic.span:
            return diagnostic
        node = document.statement_at(diagnostic.span.start)
        function = document.part_at(diagnostic.span.end).function
        if not (files and function and isinstance(node, Instruction)):
            return diagnostic._replace(node=node)
        if function not in known:
            known[function] = SourceLines(Module([*files, function]))
        return diagnostic._replace(node=node, source_line=outermost_line(known[function], node))

    return [*map(traced, found)]


class HostBuffer:
    """A source file. It is read whole for each revision."""

    def __init__(self, name: str, language: Language) -> None:
        self.name = name + language.value  # the readers go by the suffix
        self._latest: tuple[int, HostText] | None = None

    def text(self, revision: Revision) -> HostText:
        latest = self._latest
        if latest is None or latest[0] != revision.number:
            latest = self._latest = revision.number, HostText(revision.lines.text, self.name)
        return latest[1]

    def checked(self, revision: Revision) -> tuple[list[Problem], bool]:
        return self.text(revision).checked(revision.configuration)
