"""Requests about one place: hover, signatures, and where a name is declared and used."""

from __future__ import annotations

import asyncio

from lsprotocol import types

from ptxkit.ide import navigation
from ptxkit.ide.buffers import HostBuffer
from ptxkit.ide.hover import hover
from ptxkit.ide.mentions import Role
from ptxkit.ide.signatures import Signature, signature_help
from ptxkit.ide.source_links import source_at
from ptxkit.ide.statement_hover import Hover, explain_at
from ptxkit.server.open_file import Lane, OpenFile
from ptxkit.server.places import location_in, offset_of, range_of
from ptxkit.server.session import Question, Session

_FOR_A_TREE = 0.15  # seconds that a hover waits for a file's first parse
_HIGHLIGHTS = {
    Role.DECLARATION: types.DocumentHighlightKind.Text,
    Role.READ: types.DocumentHighlightKind.Read,
    Role.WRITE: types.DocumentHighlightKind.Write,
}


def register(session: Session) -> None:
    async def hovered(params: types.HoverParams) -> types.Hover | None:
        if not (file := session.files.get(params.text_document.uri)):
            return None
        lines = file.revision.lines
        if not (found := await _hover(session, file, offset_of(lines, params.position))):
            return None
        contents = session.editor.markup(found.markdown, "hover.content_format")
        return types.Hover(contents, range_of(lines, found.start, found.end))

    session.feature(types.TEXT_DOCUMENT_HOVER)(hovered)
    options = types.SignatureHelpOptions(trigger_characters=[" ", ",", "("])
    session.answers(types.TEXT_DOCUMENT_SIGNATURE_HELP, Lane.POINT, _signatures, options)
    session.answers(types.TEXT_DOCUMENT_DEFINITION, Lane.POINT, _definition)
    session.answers(types.TEXT_DOCUMENT_REFERENCES, Lane.POINT, _references)
    session.answers(types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT, Lane.POINT, _highlights)


async def _hover(session: Session, file: OpenFile, offset: int) -> Hover | None:
    buffer, revision = file.buffer, file.revision
    if isinstance(buffer, HostBuffer):
        return await file.start(Lane.POINT, lambda: buffer.text(revision).hover(offset))
    full = session.ask(file, Lane.POINT, lambda asked, _: hover(asked.document, offset), None)
    assert full
    if not buffer.has_tree:  # much can be said without one
        await asyncio.wait([full], timeout=_FOR_A_TREE)
        if not buffer.has_tree and (brief := explain_at(revision.lines.text, offset)):
            full.cancel()
            return brief
    return await full


def _signatures(asked: Question, params: types.SignatureHelpParams) -> types.SignatureHelp | None:
    found = signature_help(asked.document, asked.offset(params.position))
    if not (found and found.signatures):
        return None
    signatures = [_signature(asked, each) for each in found.signatures]
    return types.SignatureHelp(signatures, found.active, _active(found.signatures[found.active]))


def _signature(asked: Question, signature: Signature) -> types.SignatureInformation:
    editor, text, own = asked.editor, signature.label, "signature_help.signature_information"

    def words(markdown: str) -> types.MarkupContent | None:
        return editor.markup(markdown, f"{own}.documentation_format") if markdown else None

    def label(start: int, end: int) -> str | tuple[int, int]:
        if not editor.of(f"{own}.parameter_information.label_offset_support"):
            return text[start:end]
        return asked.lines.unit.length(text[:start]), asked.lines.unit.length(text[:end])

    return types.SignatureInformation(
        text,
        words(signature.documentation),
        [
            types.ParameterInformation(label(start, end), words(documentation))
            for start, end, documentation in signature.parameters
        ],
        _active(signature) if editor.of(f"{own}.active_parameter_support") else None,
    )


def _active(signature: Signature) -> int:
    """Without a number, editors would mark the first parameter."""
    active = signature.active_parameter
    return len(signature.parameters) if active is None else active


def _definition(asked: Question, params: types.DefinitionParams) -> types.Location | None:
    offset = asked.offset(params.position)
    if place := source_at(asked.document, offset):
        return location_in(*place)
    found = navigation.definition(asked.document, offset)
    return found and types.Location(asked.uri, asked.range(*found))


def _references(asked: Question, params: types.ReferenceParams) -> list[types.Location]:
    return [
        types.Location(asked.uri, asked.range(each.start, each.end))
        for each in navigation.references(asked.document, asked.offset(params.position))
        if params.context.include_declaration or each.role is not Role.DECLARATION
    ]


def _highlights(
    asked: Question, params: types.DocumentHighlightParams
) -> list[types.DocumentHighlight]:
    return [
        types.DocumentHighlight(asked.range(each.start, each.end), _HIGHLIGHTS[each.role])
        for each in navigation.highlights(asked.document, asked.offset(params.position))
    ]
