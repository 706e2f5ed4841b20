"""What each word is. The patterns of `highlighting/` say what it looks like, and the tree says
what a name is declared as, and whether it is written."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ptxkit.analysis.scopes import SymbolKind
from ptxkit.highlighting.patterns import TokenClass, classify
from ptxkit.ide.document import Document
from ptxkit.ide.mentions import Occurrence, Role, occurrences_within
from ptxkit.ide.sites import site_at
from ptxkit.nodes import Parameter, Variable
from ptxkit.syntax.collector import paused_collector

# The names are those that editors' themes know.
KINDS = (
    *("comment", "string", "number", "keyword", "modifier", "type", "macro", "enumMember"),
    *("variable", "parameter", "property", "function", "label"),
)
MODIFIERS = ("declaration", "modification", "readonly", "defaultLibrary")

_BY_LOOK: dict[TokenClass, tuple[str, tuple[str, ...]]] = {
    TokenClass.COMMENT: ("comment", ()),
    TokenClass.STRING: ("string", ()),
    TokenClass.NUMBER: ("number", ()),
    TokenClass.OPCODE: ("keyword", ()),
    TokenClass.MODIFIER: ("modifier", ()),
    TokenClass.SPACE: ("modifier", ()),
    TokenClass.TYPE: ("type", ()),
    TokenClass.DIRECTIVE: ("macro", ()),
    TokenClass.TARGET: ("enumMember", ()),
    TokenClass.SPECIAL_REGISTER: ("variable", ("readonly", "defaultLibrary")),
}
_BY_DECLARATION = {
    SymbolKind.REGISTER: "variable",
    SymbolKind.VARIABLE: "property",  # memory, which themes then tell from registers
    SymbolKind.FUNCTION: "function",
    SymbolKind.KERNEL: "function",
}
_BY_ROLE = {Role.DECLARATION: ("declaration",), Role.WRITE: ("modification",), Role.READ: ()}
_LINE = re.compile(r"[^\r\n]+")


class SemanticToken(NamedTuple):
    """It lies within one line."""

    start: int
    end: int
    kind: str
    modifiers: tuple[str, ...]


def semantic_tokens(
    document: Document, start: int = 0, end: int | None = None
) -> list[SemanticToken]:
    """Those that overlap a range, in order. A name that is not declared has none."""
    end = len(document.text) if end is None else end
    with paused_collector:
        return [e for e in _tokens(document, start, end) if e.end > start and e.start < end]


def _tokens(document: Document, start: int, end: int) -> Iterator[SemanticToken]:
    text, first = document.text, site_at(document, start).start
    names = {each.start: each for each in occurrences_within(document, start, end)}
    line_end = text.find("\n", end)
    for look, left, right in classify(text[first : len(text) if line_end < 0 else line_end]):
        left, right = first + left, first + right
        if (name := names.get(left)) and name.end <= right:
            yield _of_name(name)
        elif look in (TokenClass.COMMENT, TokenClass.STRING):
            lines = _LINE.finditer(text, left, right)
            yield from (SemanticToken(*line.span(), *_BY_LOOK[look]) for line in lines)
        elif look in _BY_LOOK:
            yield SemanticToken(left, right, *_BY_LOOK[look])


def _of_name(name: Occurrence) -> SemanticToken:
    declaration = name.symbol.declaration
    is_parameter = isinstance(declaration, Parameter)
    kind = "parameter" if is_parameter else _BY_DECLARATION.get(name.symbol.kind, "label")
    is_constant = isinstance(declaration, Variable) and declaration.space == "const"
    return SemanticToken(
        name.start, name.end, kind, _BY_ROLE[name.role] + ("readonly",) * is_constant
    )
