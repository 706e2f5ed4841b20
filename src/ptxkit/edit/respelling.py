"""Gives an edited statement the spacing and comments of the one that it was made from."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TypeVar

from ptxkit.nodes import Statement
from ptxkit.nodes.comments import LINE_MARKER
from ptxkit.nodes.literals import NAME
from ptxkit.syntax.tokens import DOT_WORD

S = TypeVar("S", bound=Statement)

_NO_NAME = (
    rf'[-+ \t,;@!|\[\]{{}}]++|{DOT_WORD}|\d[\w.]*+|//[^\n]*+|/\*.*?\*/|"[^"\n]*+"|{LINE_MARKER}'
)
_UP_TO_NAME = re.compile(rf"((?:{_NO_NAME}|(?!{NAME}).)*+)({NAME}|\Z)", re.ASCII | re.DOTALL)


def names_in_text(text: str) -> list[str]:
    """Those of an instruction, in order. Every word but its opcode is one."""
    names = [name for _, name in _UP_TO_NAME.findall(text) if name]
    del names[text[0] == "@"]
    return names


def with_names(text: str, new_name: Callable[[str], str | None], *, opcode: int = -1) -> str:
    """Replaces names, but not in comments or strings, nor the word at the position `opcode`."""
    pieces: list[str] = []
    for at, (gap, name) in enumerate(_UP_TO_NAME.findall(text)):
        pieces += gap, (name and at != opcode and new_name(name)) or name
    return "".join(pieces)


def respelled(old: S, values: tuple[object, ...]) -> S:
    """`old` with fields that differ in their names alone.

    The names of a text and of its house layout come in one order, so they are matched by
    position: a register called `add` is not confused with the opcode.
    """
    new = old._copy()
    new._values = values
    if old._text is not None:
        written, wanted = _UP_TO_NAME.findall(old._text), _UP_TO_NAME.findall(new._spell())
        if len(written) == len(wanted):
            pairs = zip(written, wanted, strict=True)
            new._text = "".join([gap + name for (gap, _), (_, name) in pairs])
        else:
            new._drop_text()
    return new
