"""The search for a name in the whole workspace."""

from __future__ import annotations

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property

from lsprotocol import types

from ptxkit.ide.buffers import PtxBuffer, Revision
from ptxkit.ide.workspace import Definition, WorkspaceIndex, definitions_in, matching
from ptxkit.limits import InputError
from ptxkit.server.overviews import symbol_kind
from ptxkit.server.places import uri_of
from ptxkit.server.session import Session


def register(session: Session) -> None:
    search = _Search(session)

    async def symbols(params: types.WorkspaceSymbolParams) -> list[types.SymbolInformation]:
        return await search.run(params.query)

    session.feature(types.WORKSPACE_SYMBOL)(symbols)


class _Search:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._thread = ThreadPoolExecutor(1)
        self._said: str | None = None

    @cached_property
    def _index(self) -> WorkspaceIndex:
        return WorkspaceIndex(self._session.unit)

    async def run(self, query: str) -> list[types.SymbolInformation]:
        session = self._session
        opened = {
            uri: (file.buffer, file.revision)
            for uri, file in session.files.items()
            if isinstance(file.buffer, PtxBuffer)
        }
        found = await asyncio.wrap_future(
            self._thread.submit(self._find, query, opened, session.folders)
        )
        if (limit := self._index.shortfall) and limit != self._said:
            self._said = limit
            session.warn(f"not all of the workspace is searched for symbols: the limit is {limit}")
        session.sweeper.sweep_soon()
        return [_symbol(uri, each) for uri, each in found]

    def _find(
        self, query: str, opened: dict[str, tuple[PtxBuffer, Revision]], folders: list[str]
    ) -> list[tuple[str, Definition]]:
        """An open file counts as the editor has it, not as it was saved."""
        by_uri, paths = {}, set()
        for uri, (buffer, revision) in opened.items():
            paths.add(revision.configuration.path and os.path.normcase(revision.configuration.path))
            with suppress(InputError):  # its diagnostics say that
                by_uri[uri] = definitions_in(buffer.parsed(revision), revision.lines)
        for path, definitions in self._index.on_disk(folders).items():
            if os.path.normcase(path) not in paths:
                by_uri[uri_of(path)] = definitions
        return matching(query, ((uri, each) for uri, own in by_uri.items() for each in own))


def _symbol(uri: str, definition: Definition) -> types.SymbolInformation:
    title, name, kind, start, end = definition
    location = types.Location(uri, types.Range(types.Position(*start), types.Position(*end)))
    mangled = name if name != title else None
    return types.SymbolInformation(location, title, symbol_kind(kind), container_name=mangled)
