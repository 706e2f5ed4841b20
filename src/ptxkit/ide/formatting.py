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
    # The gaps at either end of the range depend on the statements beyond them.
    first = document.part_at(document.part_at(start).start).start or int(text.startswith("\ufeff"))
    last = document.part_at(document.part_at(end).end + 1).end
    is_whole = first <= 1 and last == len(text)
    module = document.module if is_whole else ptxkit.parse(text[first:last], tolerant=True)
    laid_out = ptxkit.format(module).replace("\n", newline)
    if _GAP.sub("", text[first:last]) != _GAP.sub("", laid_out):  # as with a NUL at the end
        return []
    changes = _changes(text[first:last], first, laid_out)
    wanted = [each for each in changes if start <= each.end <= end]
    if not any(map(_is_damaged, document.parts)):
        return wanted
    return [each for each in wanted if not _is_in_damage(document, each)]


def _changes(text: str, shift: int, laid_out: str) -> Iterator[Replacement]:
    """`shift` is where the text starts in its document."""
    old, new = dict(_gaps(text)), dict(_gaps(laid_out))
    for count in sorted(old.keys() | new.keys()):
        gap, wanted = old.get(count, ""), new.get(count, "")
        if gap != wanted:
            # A line's end that stays is left alone, so that editors keep their marks.
            kept = len(newline) if gap.startswith(newline := newline_in(wanted)) else 0
            kept *= wanted.startswith(newline)
            yield Replacement(count + shift + kept, count + shift + len(gap), wanted[kept:])
        shift += len(gap)


def _gaps(text: str) -> Iterator[tuple[int, str]]:
    """Each run of white space, by how many other characters come before it."""
    white = 0
    for gap in _GAP.finditer(text):
        yield gap.start() - white, gap[0]
        white += len(gap[0])


def _is_in_damage(document: Document, change: Replacement) -> bool:
    return any(_is_damaged(document.part_at(each)) for each in (change.start, change.end + 1))


def _is_damaged(part: Part) -> bool:
    """A block at the top level is the body of a heading that could not be read."""
    return bool(part.piece.problems) or isinstance(part.piece.statement, Block)
