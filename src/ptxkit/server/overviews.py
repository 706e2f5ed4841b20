"""Requests about much of a file: its outline, folds, colours, hints and links."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from lsprotocol import types

from ptxkit.analysis import SymbolKind
from ptxkit.ide.folding import folds
from ptxkit.ide.hints import inlay_hints
from ptxkit.ide.outline import SECTION, OutlineItem, outline
from ptxkit.ide.semantic_tokens import KINDS, MODIFIERS, SemanticToken, semantic_tokens
from ptxkit.ide.source_links import source_links
from ptxkit.limits import MAX_COLORED_CHARACTERS
from ptxkit.server.open_file import Lane
from ptxkit.server.places import position_of, text_range, uri_of
from ptxkit.server.session import Question, Session

_KINDS = {
    SymbolKind.KERNEL: types.SymbolKind.Function,
    SymbolKind.FUNCTION: types.SymbolKind.Function,
    SymbolKind.LABEL: types.SymbolKind.Constant,
    SymbolKind.PARAMETER: types.SymbolKind.Field,
    SymbolKind.BRANCH_TARGETS: types.SymbolKind.Array,
    SymbolKind.CALL_TARGETS: types.SymbolKind.Array,
    SymbolKind.CALL_PROTOTYPE: types.SymbolKind.Interface,
    SECTION: types.SymbolKind.Namespace,
}  # all from the protocol's first list, which every editor knows


def register(session: Session) -> None:
    legend = types.SemanticTokensLegend(list(KINDS), list(MODIFIERS))
    session.answers(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, Lane.WHOLE, _symbols)
    session.answers(types.TEXT_DOCUMENT_FOLDING_RANGE, Lane.WHOLE, _folds)
    session.answers(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, Lane.WHOLE, _all_tokens, legend)
    session.answers(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE, Lane.WHOLE, _tokens_within, legend)
    session.answers(types.TEXT_DOCUMENT_INLAY_HINT, Lane.WHOLE, _hints)
    session.answers(types.TEXT_DOCUMENT_DOCUMENT_LINK, Lane.WHOLE, _links)


def symbol_kind(kind: str) -> types.SymbolKind:
    return _KINDS.get(kind, types.SymbolKind.Variable)


def _symbols(
    asked: Question, _: object
) -> list[types.DocumentSymbol] | list[types.SymbolInformation]:
    def nested(item: OutlineItem) -> types.DocumentSymbol:
        whole, name = asked.range(item.start, item.end), asked.range(item.name_start, item.name_end)
        children = [*map(nested, item.children)] or None
        kind, detail = symbol_kind(item.kind), item.detail or None
        return types.DocumentSymbol(item.name, kind, whole, name, detail, children=children)

    def flat(items: Iterable[OutlineItem], owner: str | None) -> Iterator[types.SymbolInformation]:
        for item in items:
            location = types.Location(asked.uri, asked.range(item.start, item.end))
            kind = symbol_kind(item.kind)
            yield types.SymbolInformation(location, item.name, kind, container_name=owner)
            yield from flat(item.children, item.name)

    if asked.editor.of("document_symbol.hierarchical_document_symbol_support"):
        return [*map(nested, outline(asked.document))]
    return [*flat(outline(asked.document), None)]


def _folds(asked: Question, _: object) -> list[types.FoldingRange]:
    found = []
    for start, end, kind in folds(asked.document):
        first, last = asked.lines.position(start)[0], asked.lines.position(end)[0]
        if first < last:
            found.append(types.FoldingRange(first, last, kind=kind if kind == "comment" else None))
    most = asked.editor.of("folding_range.range_limit")
    if most is not None and len(found) > most:  # the longest are the most use
        longest = sorted(found, key=lambda each: each.start_line - each.end_line)[:most]
        return sorted(longest, key=lambda each: each.start_line)
    return found


def _all_tokens(asked: Question, _: object) -> types.SemanticTokens | None:
    """For a large file, an editor then goes on asking for what is on its screen."""
    if len(asked.document.text) > MAX_COLORED_CHARACTERS:
        return None
    return _encoded(asked, semantic_tokens(asked.document))


def _tokens_within(
    asked: Question, params: types.SemanticTokensRangeParams
) -> types.SemanticTokens:
    return _encoded(asked, semantic_tokens(asked.document, *text_range(asked.lines, params.range)))


def _encoded(asked: Question, tokens: Iterable[SemanticToken]) -> types.SemanticTokens:
    """Five numbers for each, with its place counted from the one before."""
    lines, data, last_line, last_column = asked.lines, [], 0, 0
    for start, end, kind, modifiers in tokens:
        line, column = lines.position(start)
        length = lines.unit.length(lines.text[start:end].partition("\r")[0])
        flags = sum(1 << MODIFIERS.index(each) for each in modifiers)
        step = column - last_column if line == last_line else column
        data += [line - last_line, step, length, KINDS.index(kind), flags]
        last_line, last_column = line, column
    return types.SemanticTokens(data)


def _hints(asked: Question, params: types.InlayHintParams) -> list[types.InlayHint]:
    return [
        types.InlayHint(position_of(asked.lines, at), label, tooltip=tip or None, padding_left=True)
        for at, label, tip in inlay_hints(asked.document, *text_range(asked.lines, params.range))
    ]


def _links(asked: Question, _: object) -> list[types.DocumentLink]:
    return [
        types.DocumentLink(asked.range(start, end), uri_of(place.path))
        for start, end, place in source_links(asked.document)
    ]
