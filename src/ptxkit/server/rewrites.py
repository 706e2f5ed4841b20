"""Requests whose answers change the text: completion, quick fixes, rename and formatting."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from ptxkit.ide.completion import CompletionKind, completions, documentation
from ptxkit.ide.formatting import format_document, format_range
from ptxkit.ide.mending import Mender
from ptxkit.ide.problems import Problem, QuickFix, problems_at
from ptxkit.ide.rename import RenameRefused, prepare_rename, rename
from ptxkit.server.open_file import Lane, OpenFile
from ptxkit.server.places import edits_of, text_range
from ptxkit.server.reports import diagnostic_of, workspace_edit
from ptxkit.server.session import Question, Session, refuse_if_changed

_KINDS = {
    CompletionKind.OPCODE: types.CompletionItemKind.Keyword,
    CompletionKind.MODIFIER: types.CompletionItemKind.Property,
    CompletionKind.DIRECTIVE: types.CompletionItemKind.Keyword,
    CompletionKind.TYPE: types.CompletionItemKind.Class,
    CompletionKind.TARGET: types.CompletionItemKind.Value,
    CompletionKind.CONSTANT: types.CompletionItemKind.Value,
    CompletionKind.REGISTER: types.CompletionItemKind.Variable,
    CompletionKind.SPECIAL_REGISTER: types.CompletionItemKind.Field,
    CompletionKind.VARIABLE: types.CompletionItemKind.Variable,
    CompletionKind.LABEL: types.CompletionItemKind.Reference,
    CompletionKind.FUNCTION: types.CompletionItemKind.Function,
}  # all from the protocol's first list, which every editor knows
_QUICK_FIX = types.CodeActionKind.QuickFix
_MOST_FIXED = 100  # problems in one selection


def register(session: Session) -> None:
    async def resolved(item: types.CompletionItem) -> types.CompletionItem:
        if isinstance(item.data, str) and (
            text := await asyncio.to_thread(documentation, item.data)
        ):
            formats = "completion.completion_item.documentation_format"
            item.documentation = session.editor.markup(text, formats)
        return item

    async def fixes(params: types.CodeActionParams) -> list[types.CodeAction] | None:
        file, only = session.files.get(params.text_document.uri), params.context.only
        if not file or (only and _QUICK_FIX not in only and "" not in only):
            return None
        revision = file.revision
        problems = await session.diagnoses[file.uri].problems()
        refuse_if_changed(file, revision)
        here = problems_at(problems, text_range(revision.lines, params.range))[:_MOST_FIXED]
        if here and (in_ptx := session.ask(file, Lane.WHOLE, _with_more_fixes, here)):
            here = await in_ptx
            refuse_if_changed(file, revision)
        return [_action(session, file, each, fix) for each in here for fix in each.fixes]

    options = types.CompletionOptions(trigger_characters=[*".%@[$"], resolve_provider=True)
    session.answers(types.TEXT_DOCUMENT_COMPLETION, Lane.POINT, _completions, options)
    session.feature(types.COMPLETION_ITEM_RESOLVE)(resolved)
    session.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([_QUICK_FIX]))(fixes)
    session.answers(types.TEXT_DOCUMENT_PREPARE_RENAME, Lane.POINT, _prepare_rename)
    session.answers(types.TEXT_DOCUMENT_RENAME, Lane.WHOLE, _rename)
    session.answers(types.TEXT_DOCUMENT_FORMATTING, Lane.WHOLE, _format)
    session.answers(types.TEXT_DOCUMENT_RANGE_FORMATTING, Lane.WHOLE, _format_range)


def _completions(asked: Question, params: types.CompletionParams) -> types.CompletionList:
    start, end, items, is_partial = completions(asked.document, asked.offset(params.position))
    replaced = asked.range(start, end)
    offered = [
        types.CompletionItem(
            each.label,
            kind=_KINDS[each.kind],
            detail=each.detail or None,
            sort_text=f"{rank:05}",
            text_edit=types.TextEdit(replaced, each.label),
            data=each.subject or None,
        )
        for rank, each in enumerate(items)
    ]
    return types.CompletionList(is_partial, offered)


def _with_more_fixes(asked: Question, problems: list[Problem]) -> list[Problem]:
    mender = Mender(asked.document)
    return [each._replace(fixes=mender.fixes(each)) for each in problems]


def _action(session: Session, file: OpenFile, problem: Problem, fix: QuickFix) -> types.CodeAction:
    revision, editor = file.revision, session.editor
    edits = ((*place, text) for place, text in fix.edits)
    return types.CodeAction(
        fix.title[:1].upper() + fix.title[1:],
        _QUICK_FIX,
        [diagnostic_of(problem, file.uri, revision.lines, editor)],
        fix.is_safe if editor.of("code_action.is_preferred_support") else None,
        edit=workspace_edit(edits, file.uri, revision, editor),
    )


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except RenameRefused as refusal:
        raise JsonRpcException(str(refusal), types.LSPErrorCodes.RequestFailed) from None


def _prepare_rename(asked: Question, params: types.PrepareRenameParams) -> types.Range | None:
    with _refusals():
        found = prepare_rename(asked.document, asked.offset(params.position))
    return found and asked.range(*found)


def _rename(asked: Question, params: types.RenameParams) -> types.WorkspaceEdit:
    with _refusals():
        edits = rename(asked.document, asked.offset(params.position), params.new_name)
    return workspace_edit(edits, asked.uri, asked.revision, asked.editor)


def _format(asked: Question, _: object) -> list[types.TextEdit]:
    return edits_of(asked.lines, format_document(asked.document))


def _format_range(
    asked: Question, params: types.DocumentRangeFormattingParams
) -> list[types.TextEdit]:
    place = text_range(asked.lines, params.range)
    return edits_of(asked.lines, format_range(asked.document, *place))
