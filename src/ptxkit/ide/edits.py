"""Changes to a document's text."""

from collections.abc import Iterable
from typing import NamedTuple


class Replacement(NamedTuple):
    """Those of one list do not overlap, and all count in the text as it was."""

    start: int
    end: int
    text: str


def replaced(text: str, replacements: Iterable[Replacement]) -> str:
    parts: list[str] = []
    position = 0
    for start, end, new in sorted(replacements):
        parts += text[position:start], new
        position = end
    return "".join([*parts, text[position:]])


def newline_in(text: str) -> str:
    return "\r\n" if text[: text.find("\n") + 1].endswith("\r\n") else "\n"
