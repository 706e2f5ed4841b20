"""A file that the editor has open, and the threads that work on it."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from enum import Enum
from typing import TypeVar

from lsprotocol import types

from ptxkit.ide.buffers import HostBuffer, Language, PtxBuffer, Revision
from ptxkit.ide.configuration import Configuration
from ptxkit.ide.positions import ColumnUnit, Lines
from ptxkit.server.places import text_range

T = TypeVar("T")


class Lane(Enum):
    """Each is a thread, so that no kind of work waits for another."""

    CHECK = "diagnostics"
    POINT = "requests about one place, such as hover"
    WHOLE = "requests about much of the file, such as its outline"


class OpenFile:
    def __init__(
        self,
        item: types.TextDocumentItem,
        language: Language,
        unit: ColumnUnit,
        configuration: Configuration,
    ) -> None:
        self.uri = item.uri
        self.revision = Revision(0, item.version, Lines(item.text, unit), configuration)
        name = configuration.path or item.uri
        self.buffer = PtxBuffer(name) if language is Language.PTX else HostBuffer(name, language)
        self._threads = {lane: ThreadPoolExecutor(1) for lane in Lane}  # started on first use

    def edit(self, params: types.DidChangeTextDocumentParams) -> None:
        number, _, lines, configuration = self.revision
        for change in params.content_changes:
            if isinstance(change, types.TextDocumentContentChangePartial):
                lines = lines.replaced(text_range(lines, change.range), change.text)
            else:
                lines = Lines(change.text, lines.unit)
        self.revision = Revision(number + 1, params.text_document.version, lines, configuration)

    def configure(self, configuration: Configuration) -> None:
        number = self.revision.number + 1
        self.revision = self.revision._replace(number=number, configuration=configuration)

    def start(self, lane: Lane, work: Callable[[], T]) -> asyncio.Future[T]:
        """Work that is cancelled before its turn is never done."""
        return asyncio.wrap_future(self._threads[lane].submit(work))

    def close(self) -> None:
        for thread in self._threads.values():
            thread.shutdown(wait=False, cancel_futures=True)
