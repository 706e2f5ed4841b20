"""PTX's tokens. Every pattern here is possessive or stops at a delimiter, so none backtracks."""

import re
from enum import StrEnum
from typing import NamedTuple

from ptxkit.nodes.comments import EMBEDDED_SOURCE, LINE_COMMENT, LINE_MARKER
from ptxkit.nodes.literals import DOT_WORD, NAME
from ptxkit.source import Source, Span, decode

BYTE_ORDER_MARK = "\ufeff"
_SPACE = r"[ \t\r\n\f\x1a]"  # ptxas takes the DOS end-of-file character as white space
_BLOCK_COMMENT = r"/\*(?:[^*]*+\*++)+?/"  # a lazy `.*?` is slow to find that one is never closed
_COMMENT = rf"{LINE_COMMENT}|{_BLOCK_COMMENT}"
_TRIVIA = rf"{_SPACE}*+(?:(?://.*+|{_BLOCK_COMMENT}){_SPACE}*+)*+"
TRAILING_COMMENT = (
    rf"(?:[ \t]*+(?:{LINE_COMMENT}|/\*(?:[^*\n]++|\*(?!/))*+\*/(?=[ \t\r]*+(?:\n|\Z))))?+"
)


class TokenKind(StrEnum):
    NAME = "name"
    DOT_WORD = "dot_word"  # a directive, modifier or selector, with its dot
    NUMBER = "number"
    STRING = "string"
    PUNCTUATION = "punctuation"
    COMMENT = "comment"
    LINE_MARKER = "line_marker"
    EMBEDDED_SOURCE = "embedded_source"
    INVALID = "invalid"


class Token(NamedTuple):
    kind: TokenKind
    text: str
    span: Span


# The name of the group that matches is the token's kind.
TOKEN = re.compile(
    rf"""{_TRIVIA}(?:
        (?P<name>{NAME})
      | (?P<punctuation>@@DWARF|<<|>>|[<>=!]=|&&|\|\||/(?!\*)|[][{{}}()<>,;:=+*%&|^~!?@_-])
      | (?P<number>\d++(?:\.\d*+)?(?:[eE][+-]\d++)?\w*+|\.\d++(?:[eE][+-]?\d++)?(?!\w))
      | (?P<embedded_source>{EMBEDDED_SOURCE})
      | (?P<dot_word>{DOT_WORD})
      | (?P<string>"[^"\n]*+")
      | (?P<line_marker>{LINE_MARKER})
      | (?P<invalid>/\*(?s:.*)|["\#][^\r\n]*+|[^\x00-\x7f]++|.)
      | (?P<end>)
    )""",
    re.ASCII | re.VERBOSE,
)


def without_final_nuls(text: str) -> str:
    """A C string's terminator is no part of the module."""
    first = text.find("\0")
    return text if first < 0 or text[first:].strip("\0 \t\r\n") else text[:first]


def tokenize(text: str | bytes, *, file: str = "<text>") -> list[Token]:
    """All tokens, comments included. What is no token of PTX has the kind `INVALID`."""
    source = Source(text if isinstance(text, str) else decode(text), file)
    body, comments = without_final_nuls(source.text), re.compile(_COMMENT)
    tokens = []

    def add(kind: str, start: int, end: int) -> None:
        tokens.append(Token(TokenKind(kind), body[start:end], Span(source, start, end)))

    for found in TOKEN.finditer(body, body.startswith(BYTE_ORDER_MARK)):
        kind = found.lastgroup or "end"
        for comment in comments.finditer(body, found.start(), found.start(kind)):
            add("comment", *comment.span())
        if kind != "end":
            add(kind, *found.span(kind))
    return tokens
