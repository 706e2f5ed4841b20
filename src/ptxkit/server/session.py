"""One editor's open files, and how a request reaches the thread that answers it."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import cached_property
from threading import Event
from typing import Any, NamedTuple, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

import ptxkit
from ptxkit.diagnostics import printable
from ptxkit.ide.buffers import PtxBuffer, Revision
from ptxkit.ide.document import Document
from ptxkit.ide.positions import ColumnUnit, Lines
from ptxkit.ide.problems import Problem
from ptxkit.limits import InputError
from ptxkit.server.abilities import Abilities
from ptxkit.server.diagnosing import Diagnosis
from ptxkit.server.lint_process import LintProcess
from ptxkit.server.open_file import Lane, OpenFile
from ptxkit.server.places import offset_of, path_of, range_of
from ptxkit.server.protocol import AnsweringProtocol
from ptxkit.server.reports import diagnostic_of, within_limit
from ptxkit.server.sweeping import Sweeper

T = TypeVar("T")


class Question(NamedTuple):
    """What a request about a PTX file is answered from."""

    uri: str
    revision: Revision
    document: Document
    editor: Abilities

    @property
    def lines(self) -> Lines:
        return self.revision.lines

    def offset(self, position: types.Position) -> int:
        return offset_of(self.lines, position)

    def range(self, start: int, end: int) -> types.Range:
        return range_of(self.lines, start, end)


def refuse_if_changed(file: OpenFile, asked_at: Revision) -> None:
    if file.revision.lines is not asked_at.lines:
        raise JsonRpcException("the text has changed", types.LSPErrorCodes.ContentModified)


class Session(LanguageServer):
    def __init__(self, has_ended: Event) -> None:
        super().__init__("ptxkit", ptxkit.__version__, protocol_cls=AnsweringProtocol)
        self.has_ended, self.is_shut_down = has_ended, False
        self.files: dict[str, OpenFile] = {}
        self.diagnoses: dict[str, Diagnosis] = {}
        self.lints, self.sweeper = LintProcess(), Sweeper()

    @cached_property
    def editor(self) -> Abilities:
        return Abilities(self.client_capabilities)

    @property
    def unit(self) -> ColumnUnit:
        encoding = self.workspace.position_encoding or ColumnUnit.UTF16
        return ColumnUnit(getattr(encoding, "value", encoding))

    @property
    def folders(self) -> list[str]:
        uris = [*self.workspace.folders] or [self.workspace.root_uri or ""]
        return [*filter(None, map(path_of, uris))]

    def publish(self, file: OpenFile, problems: list[Problem]) -> None:
        _, version, lines, _ = file.revision
        found = [
            diagnostic_of(each, file.uri, lines, self.editor) for each in within_limit(problems)
        ]
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(file.uri, found, version)
        )
        self.sweeper.sweep_when_idle()

    def warn(self, message: str) -> None:
        text = printable(f"ptxkit: {message}")
        self.window_show_message(types.ShowMessageParams(types.MessageType.Warning, text))

    def answers(
        self,
        method: str,
        lane: Lane,
        answer: Callable[[Question, Any], object],
        options: Any = None,
    ) -> None:
        """Registers a request that is only for PTX files. For any other, the answer is null."""

        async def handle(params: Any) -> object:
            file = self.files.get(params.text_document.uri)
            future = self.ask(file, lane, answer, params) if file else None
            return await future if future else None

        self.feature(method, options)(handle)

    def ask(
        self, file: OpenFile, lane: Lane, answer: Callable[[Question, Any], T], params: Any
    ) -> asyncio.Future[T] | None:
        buffer, revision, editor = file.buffer, file.revision, self.editor
        if not isinstance(buffer, PtxBuffer):
            return None

        def work() -> T:
            if lane is Lane.WHOLE:
                refuse_if_changed(file, revision)
            try:
                document = buffer.view(revision, lane)
            except InputError as fault:
                raise JsonRpcException(str(fault), types.LSPErrorCodes.RequestFailed) from None
            return answer(Question(file.uri, revision, document, editor), params)

        future = file.start(lane, work)
        future.add_done_callback(lambda _: self.sweeper.sweep_soon())
        return future

    async def close(self) -> None:
        for diagnosis in self.diagnoses.values():
            diagnosis.stop()
        await self.lints.stop()
