"""Changes to a document's text."""

from typing import NamedTuple


class Replacement(NamedTuple):
    """Those of one list do not overlap, and all count in the text as it was."""

    start: int
    end: int
    text: str


def newline_in(text: str) -> str:
    return "\r\n" if text[: text.find("\n") + 1].endswith("\r\n") else "\n"
