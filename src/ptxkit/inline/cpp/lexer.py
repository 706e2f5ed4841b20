"""C++'s tokens, and the values of its string literals."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ptxkit.inline.statements import HOLE
from ptxkit.inline.traced import Traced

NAME, NUMBER, STRING, OTHER = "name", "number", "string", "other"

_SPLICE = r"\\[ \t]*+\r?\n"
_COMMENT = rf"//(?:[^\n\\]++|{_SPLICE}|\\)*+|/\*(?s:.*?)(?:\*/|\Z)"
_RAW_STRING = r'R"(?P<fence>[^\s()\\]{0,16}+)\((?s:.*?)(?:\)(?P=fence)"|\Z)'
_STRING = rf'"(?:[^"\\\n]++|{_SPLICE}|\\.)*+"'
_CHARACTER = r"'(?:[^'\\\n]|\\.){1,10}+'"
_NUMBER = r"\d(?:[eEpP][+-]|'?\w|\.)*+"
_DIRECTIVE = rf"#(?:[^\n\\/\"']++|{_SPLICE}|{_COMMENT}|{_STRING}|{_CHARACTER}|.)*+"

# All that hides code or interrupts it. A number may hold `'`, which then starts no character.
NOT_CODE = re.compile(
    rf"(?=[#/R\"'])(?:(?P<directive>{_DIRECTIVE})|{_COMMENT}|(?P<string>{_RAW_STRING}|{_STRING})"
    rf"|(?<![\da-fA-F]){_CHARACTER})"
)
_TOKEN = re.compile(
    rf"""(?P<space>(?:\s++|{_COMMENT})*+)(?:{_SPLICE}(?P<indent>(?:\s++|{_COMMENT}|{_SPLICE})*+))?+"""
    rf"""(?:(?P<string>(?:u8)?(?:{_RAW_STRING}|{_STRING}))"""
    rf"""|(?P<name>(?!\d)(?:[\w${HOLE}]|{_SPLICE}(?=\w))++)|(?P<number>{_NUMBER})"""
    rf"""|(?P<other>\#\#|\.\.\.|<<|>>|[<>=!]=|&&|\|\||{_CHARACTER}|\S)|\Z)"""
)
_SPLICES = re.compile(_SPLICE)
_ESCAPE = re.compile(
    rf"{_SPLICE}|\\([0-7]{{1,3}}|x[\da-fA-F]+|u[\da-fA-F]{{4}}|U[\da-fA-F]{{8}}|.)"
)
_ESCAPED = dict(zip("abefnrtv", "\a\b\x1b\f\n\r\t\v", strict=True))
_CARRIAGE_RETURN = re.compile(r"\r(?=\n)")


class CppToken(NamedTuple):
    kind: str
    text: str
    start: int
    end: int
    is_spaced: bool = False  # white space stands before it
    hidden: frozenset[str] = frozenset()  # the macros that it came out of, which it cannot call
    value: Traced | None = None  # of a string that `#` made
    may_be_macro: bool = False  # a definition in another file would have replaced it by now


def tokens_in(code: str, start: int, end: int) -> Iterator[CppToken]:
    for found in _TOKEN.finditer(code, start, end):
        kind = found.lastgroup
        if kind in (NAME, NUMBER, STRING, OTHER):
            text = found[kind]
            if kind == NAME and "\\" in text:
                text = _SPLICES.sub("", text)
            yield CppToken(kind, text, *found.span(kind), bool(found["space"] or found["indent"]))


def string_value(token: CppToken, code: Traced) -> Traced:
    if token.value:
        return token.value
    prefix, _, rest = token.text.partition('"')
    start = token.start + len(prefix) + 1
    if prefix.endswith("R"):
        fence = rest.index("(") + 1
        inside = code.cut(start + fence, max(start + fence, token.end - fence - 1))
        return inside.sub(_CARRIAGE_RETURN, lambda _: "")
    inside = code.cut(start, token.end - 1)
    return inside.sub(_ESCAPE, _unescaped) if "\\" in rest else inside


def _unescaped(found: re.Match[str]) -> str:
    escape = found[1] or ""
    if escape[:1] in tuple("01234567"):
        return chr(int(escape, 8))
    if len(escape) > 1:
        return chr(min(int(escape[1:], 16), 0x10FFFF))
    return _ESCAPED.get(escape, escape)
