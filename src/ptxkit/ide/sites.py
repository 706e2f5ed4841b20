"""What stands around an offset in the tree, even between statements."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ptxkit.analysis.scopes import Scope
from ptxkit.ide.document import Document
from ptxkit.ide.phrases import Phrase, phrase_at
from ptxkit.ide.valid_forms import Dialect
from ptxkit.nodes import Block, Function, Statement


class Site(NamedTuple):
    directive: Statement | None  # the top-level statement that holds the offset
    block: Block | None  # the innermost that holds it
    scope: Scope
    start: int  # where a statement begins, at or before the offset

    @property
    def function(self) -> Function | None:
        return self.directive if isinstance(self.directive, Function) else None


def dialect_of(document: Document) -> Dialect:
    return Dialect(document.version, document.arch)


def body_of(statement: Statement) -> Block | None:
    body = statement if isinstance(statement, Block) else getattr(statement, "body", None)
    return body if isinstance(body, Block) else None


def site_at(document: Document, offset: int) -> Site:
    symbols = document.symbols
    site = Site(None, None, symbols.whole_module, 0)
    statements: Sequence[Statement] = document.module.directives
    while (at := _last_started(document, statements, offset)) >= 0:
        statement = statements[at]
        body, (start, end) = body_of(statement), document.range_of(statement)
        directive = site.directive or statement
        if body and _is_inside(document, body, offset):
            scope = site.scope
            if isinstance(statement, Function):
                scope = symbols.scoped(statement).runs[0].scope
            site = Site(directive, body, scope, document.range_of(body).start + 1)
            statements = body.statements
        elif body and offset >= end:
            return site._replace(scope=_scope_before(document, site, statements, at), start=end)
        elif site.block:
            return site._replace(scope=_scope_before(document, site, statements, at), start=start)
        else:
            # A half-typed heading is read as a prototype and some bad statements.
            previous = statements[max(at - 1, 0)]
            start = start if body_of(previous) else document.range_of(previous).start
            return site._replace(directive=directive if offset <= end else None, start=start)
    return site


def phrase_of(
    document: Document, site: Site, offset: int, *, is_typing: bool = False
) -> Phrase | None:
    return phrase_at(document.text, offset, site.start, is_typing=is_typing)


def statements_within(
    document: Document, start: int, end: int
) -> Iterator[tuple[Statement, Scope]]:
    """Those that touch a range, in order, headings included and blocks left out."""
    symbols = document.symbols
    for directive in _touching(document, document.module.directives, start, end):
        if isinstance(directive, Function):
            symbols.scoped(directive)  # or the table would look for a statement in every function
        has_scopes = isinstance(directive, Function | Block)
        for each in _flattened(document, directive, start, end):
            yield each, symbols.scope_at(each) if has_scopes else _at_top(document, directive)


def _at_top(document: Document, directive: Statement) -> Scope:
    symbols = document.symbols
    return symbols.whole_module if body_of(directive) else symbols.scope_at(directive)


def _flattened(document: Document, outer: Statement, start: int, end: int) -> Iterator[Statement]:
    if not isinstance(outer, Block):
        yield outer
    if body := body_of(outer):
        for each in _touching(document, body.statements, start, end):
            yield from _flattened(document, each, start, end)


def _touching(
    document: Document, statements: Sequence[Statement], start: int, end: int
) -> Sequence[Statement]:
    first = _last_started(document, statements, start)
    first += first < 0 or document.range_of(statements[first]).end < start
    return statements[first : _last_started(document, statements, end) + 1]


def _last_started(document: Document, statements: Sequence[Statement], offset: int) -> int:
    return bisect_right(statements, offset, key=lambda each: document.range_of(each).start) - 1


def _is_inside(document: Document, block: Block, offset: int) -> bool:
    start, end = document.range_of(block)
    return start < offset and (offset < end or not block.closed)


def _scope_before(
    document: Document, site: Site, statements: Sequence[Statement], at: int
) -> Scope:
    """That of the last statement up to one that is no block. A section has no scopes."""
    if isinstance(site.directive, Function | Block):
        for index in range(at, -1, -1):
            if not isinstance(statements[index], Block):
                return document.symbols.scope_at(statements[index])
    return site.scope
