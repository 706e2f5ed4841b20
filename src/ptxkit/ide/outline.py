"""The names that a document declares, as a tree for an editor's outline."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ptxkit.analysis.scopes import Symbol, SymbolKind
from ptxkit.edit.declared import declared_by
from ptxkit.explore.wording import short_name
from ptxkit.ide.document import Document
from ptxkit.ide.mentions import name_range
from ptxkit.ide.spelling import variable_spelled
from ptxkit.nodes import Block, Function, Label, Section, Statement, Variable
from ptxkit.nodes.blocks import Headed

SECTION = "section"
_LONGEST_NAME = 120
_DEBUG_LABEL = re.compile(r"(?:\$L__|L)(?:tmp|func_begin|func_end)\d+")


class OutlineItem(NamedTuple):
    name: str  # demangled
    detail: str
    kind: SymbolKind | str  # or `SECTION`
    start: int
    end: int
    name_start: int
    name_end: int
    children: tuple[OutlineItem, ...] = ()


def outline(document: Document) -> list[OutlineItem]:
    """A function has its parameters, its memory and its labels; registers would swamp those."""
    return list(_items(document, document.module.directives))


def is_landmark(statement: Statement) -> bool:
    """Whether it is a label, and not one of the many that LLVM makes for debug data."""
    return isinstance(statement, Label) and not _DEBUG_LABEL.fullmatch(statement.name)


def _items(document: Document, statements: Iterable[Statement]) -> Iterator[OutlineItem]:
    for statement in statements:
        if isinstance(statement, Section):
            start, end = document.range_of(statement)
            at = document.text.index(statement.name, start + 1)
            yield OutlineItem(statement.name, "", SECTION, start, end, at, at + len(statement.name))
        elif isinstance(statement, Function):
            yield _function(document, statement)
        elif not isinstance(statement, Block | Headed):
            for each in declared_by(statement):
                yield _item(document, Symbol(each.name, each), statement)


def _function(document: Document, function: Function) -> OutlineItem:
    parameters = (*function.returns, *function.params)
    children = [_item(document, Symbol(each.name, each), each) for each in parameters]
    body = _items(document, _worth_listing(function.body or ()))
    children += (each for each in body if each.kind is not SymbolKind.REGISTER)
    item = _item(document, Symbol(function.name, function), function)
    kind = "kernel" if function.is_kernel else "function"
    return item._replace(detail=kind if function.body else "prototype", children=tuple(children))


def _worth_listing(
    statements: Iterable[Statement], *, is_nested: bool = False
) -> Iterator[Statement]:
    """Of a nested block, the labels alone: compilers make one for the arguments of each call."""
    for each in statements:
        if isinstance(each, Block):
            yield from _worth_listing(each, is_nested=True)
        elif is_landmark(each) if isinstance(each, Label) else not is_nested and declared_by(each):
            yield each


def _item(document: Document, symbol: Symbol, whole: Statement | Variable) -> OutlineItem:
    declaration, detail = symbol.declaration, ""
    if isinstance(declaration, Variable):
        detail = variable_spelled(declaration, "")
    name = short_name(symbol.name, _LONGEST_NAME)
    places = *document.range_of(whole), *name_range(document, declaration)
    return OutlineItem(name, detail, symbol.kind, *places)
