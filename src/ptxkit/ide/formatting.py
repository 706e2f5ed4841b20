"""The house layout, as changes to the white space between words and to nothing else."""

from __future__ import annotations

import re
from collections.abc import Iterator

import ptxkit
from ptxkit.ide.document import Document, Part
from ptxkit.ide.edits import Replacement, newline_in
from ptxkit.nodes import Block

_GAP = re.compile(r"[ \t\r\n\f]+")


def format_document(document: Document) -> list[Replacement]:
    """A function or a directive with a syntax error is left as it is."""
    return format_range(document, 0, len(document.text))


def format_range(document: Document, start: int, end: int) -> list[Replacement]:
    """Changes the gaps that end within a range, such as the indentation of its first line."""
    text, newline = document.text, newline_in(document.text)
    first = int(text.startswith("\ufeff"))
    laid_out = ptxkit.format(document.module).replace("\n", newline)
    if _GAP.sub("", text[first:]) != _GAP.sub("", laid_out):  # as with a NUL at the end
        return []
    changes = (each for each in _changes(text, first, laid_out) if start <= each.end <= end)
    return [each for each in changes if not _is_in_damage(document, each)]


def _changes(text: str, first: int, laid_out: str) -> Iterator[Replacement]:
    old, new = dict(_gaps(text, first)), dict(_gaps(laid_out, 0))
    shift = first  # from a count of characters that are not white to an offset
    for count in sorted(old.keys() | new.keys()):
        gap, wanted = old.get(count, ""), new.get(count, "")
        if gap != wanted:
            # A line's end that stays is left alone, so that editors keep their marks.
            kept = len(newline) if gap.startswith(newline := newline_in(wanted)) else 0
            kept *= wanted.startswith(newline)
            yield Replacement(count + shift + kept, count + shift + len(gap), wanted[kept:])
        shift += len(gap)


def _gaps(text: str, first: int) -> Iterator[tuple[int, str]]:
    """Each run of white space, by how many other characters come before it."""
    white = first
    for gap in _GAP.finditer(text, first):
        yield gap.start() - white, gap[0]
        white += len(gap[0])


def _is_in_damage(document: Document, change: Replacement) -> bool:
    return any(_is_damaged(document.part_at(each)) for each in (change.start, change.end + 1))


def _is_damaged(part: Part) -> bool:
    """A block at the top level is the body of a heading that could not be read."""
    return bool(part.piece.problems) or isinstance(part.piece.statement, Block)
