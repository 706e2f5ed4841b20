"""Follows the editor's files, and the configuration that applies to them."""

from __future__ import annotations

import asyncio
from typing import Any

from lsprotocol import types

from ptxkit.ide.buffers import Language
from ptxkit.ide.configuration import Configuration
from ptxkit.server.diagnosing import Diagnosis
from ptxkit.server.open_file import OpenFile
from ptxkit.server.places import path_of
from ptxkit.server.session import Session

# Not every editor can watch files, and none watches those above its workspace.
_BETWEEN_LOOKS = 1.0  # seconds


def register(session: Session) -> None:
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        _forget(session, item.uri)
        identifier = getattr(item.language_id, "value", item.language_id)
        if language := Language.of(identifier, path_of(item.uri) or item.uri):
            file = OpenFile(item, language, session.unit, _configuration(session, item.uri))
            session.files[item.uri] = file
            session.diagnoses[item.uri] = Diagnosis(file, session.lints, session.publish)
            session.diagnoses[item.uri].restart()

    def changed(params: types.DidChangeTextDocumentParams) -> None:
        if file := session.files.get(params.text_document.uri):
            file.edit(params)
            session.diagnoses[file.uri].restart()

    def closed(params: types.DidCloseTextDocumentParams) -> None:
        if _forget(session, uri := params.text_document.uri):
            session.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    async def started(_: Any) -> None:
        while True:
            await asyncio.sleep(_BETWEEN_LOOKS)
            _reconfigure(session)

    def shut_down(_: Any) -> None:
        session.is_shut_down = True
        for uri in [*session.files]:
            _forget(session, uri)

    session.feature(types.TEXT_DOCUMENT_DID_OPEN)(opened)
    session.feature(types.TEXT_DOCUMENT_DID_CHANGE)(changed)
    session.feature(types.TEXT_DOCUMENT_DID_CLOSE)(closed)
    session.feature(types.INITIALIZED)(started)
    session.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)(lambda _: _reconfigure(session))
    session.feature(types.SHUTDOWN)(shut_down)
    session.feature(types.EXIT)(lambda _: session.has_ended.set())


def _forget(session: Session, uri: str) -> bool:
    if file := session.files.pop(uri, None):
        session.diagnoses.pop(uri).stop()
        file.close()
        session.sweeper.sweep_soon(thoroughly=True)
    return file is not None


def _configuration(session: Session, uri: str) -> Configuration:
    """What is wrong with it is said once, however many files it is for."""
    found = Configuration.of(path_of(uri), next(iter(session.folders), None))
    said = {
        each for file in session.files.values() for each in file.revision.configuration.complaints
    }
    for complaint in found.complaints:
        if complaint not in said:
            session.warn(complaint)
    return found


def _reconfigure(session: Session) -> None:
    for uri, file in session.files.items():
        if file.revision.configuration.is_outdated():
            file.configure(_configuration(session, uri))
            session.diagnoses[uri].restart()
