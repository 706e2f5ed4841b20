"""Asks every question of a document, and holds each answer to what any answer must be."""

from contextlib import suppress
from itertools import pairwise

from ptxkit.ide.completion import completions, documentation
from ptxkit.ide.folding import folds
from ptxkit.ide.formatting import format_document
from ptxkit.ide.hints import inlay_hints
from ptxkit.ide.hover import hover
from ptxkit.ide.navigation import definition, highlights, references
from ptxkit.ide.outline import outline
from ptxkit.ide.rename import RenameRefused, prepare_rename, rename
from ptxkit.ide.semantic_tokens import KINDS, MODIFIERS, semantic_tokens
from ptxkit.ide.signatures import signature_help
from ptxkit.ide.source_links import source_at, source_links
from ptxkit.ide.statement_hover import explain_at
from ptxkit.syntax.tokens import tokenize
from tests.ide.cursors import replaced


def assert_in_order(ranges, text):
    bounds = [0, *(offset for each in ranges for offset in each[:2]), len(text)]
    assert all(a <= b for a, b in pairwise(bounds))


def ask_at(document, offset):
    text = document.text
    for found in (hover(document, offset), explain_at(text, offset)):
        assert found is None or (found.start <= offset <= found.end <= len(text) and found.markdown)
    start, end, items, _ = completions(document, offset)
    assert start <= offset <= end and len({each.label for each in items}) == len(items)
    assert not (items and items[0].subject) or documentation(items[0].subject)
    for each in found.signatures if (found := signature_help(document, offset)) else ():
        assert_in_order(each.parameters, each.label)
        assert each.active_parameter in (None, *range(len(each.parameters)))
    places = references(document, offset)
    assert set(highlights(document, offset)) <= set(places)
    assert not places or any(each.start <= offset <= each.end for each in places)
    assert bool(places) == bool(definition(document, offset))
    source_at(document, offset)
    with suppress(RenameRefused):
        if prepare_rename(document, offset):
            changes = sorted(rename(document, offset, "new_name"))
            assert_in_order(changes, text)
            assert replaced(text, changes).count("new_name") == len(places)


def ask_of_whole(document):
    text = document.text
    tokens = semantic_tokens(document)
    assert_in_order(tokens, text)
    assert all(each.kind in KINDS and set(each.modifiers) <= set(MODIFIERS) for each in tokens)
    assert not any("\n" in text[each.start : each.end] for each in tokens)
    for item in outline(document):
        for each in (item, *item.children):
            assert item.start <= each.start <= each.name_start <= each.name_end <= each.end
    assert all(0 <= each.start < each.end <= len(text) for each in folds(document))
    assert all(each.label.isprintable() for each in inlay_hints(document, 0, len(text)))
    assert_in_order(source_links(document), text)
    changes = format_document(document)
    assert_in_order(changes, text)
    assert _code_of(replaced(text, changes)) == _code_of(text)


def _code_of(text):
    return [each.text for each in tokenize(text) if each.kind != "comment"]
