"""Colours PTX by its tokens."""

from __future__ import annotations

from itertools import pairwise

from ptxkit.cli.display import Display
from ptxkit.isa import table
from ptxkit.syntax.tokens import Token, TokenKind, tokenize

_STYLES = {
    TokenKind.COMMENT: "green",
    TokenKind.DOT_WORD: "blue",
    TokenKind.NUMBER: "magenta",
    TokenKind.STRING: "magenta",
}


def highlighted(text: str, display: Display) -> str:
    tokens, end, parts = tokenize(text), 0, []
    opcodes = {name.partition(".")[0] for name in table.index().headings}
    for token, following in pairwise([*tokens, *tokens[-1:]]):
        style = _style(token, following, opcodes)
        parts += [text[end : token.span.start], display.paint(token.text, style)]
        end = token.span.end
    return "".join(parts) + text[end:]


def _style(token: Token, following: Token, opcodes: set[str]) -> str:
    if token.kind is not TokenKind.NAME:
        return _STYLES.get(token.kind, "")
    if following.text == ":":
        return "yellow"
    return "cyan" if token.text.startswith("%") else "bold" if token.text in opcodes else ""
