"""Lays a diagnostic out for a terminal."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from ptxkit.diagnostics.attachments import Related
from ptxkit.diagnostics.diagnostic import Diagnostic, Severity, in_function
from ptxkit.diagnostics.wording import printable, quoted
from ptxkit.source import source_of

if TYPE_CHECKING:
    from ptxkit.analysis.source_lines import SourceLine

_CONTEXT = 60  # characters of a long line shown on each side of the caret
_BOLD, _BLUE = "1", "34"
_ACCENTS = {Severity.ERROR: "1;31", Severity.WARNING: "1;33"}


class _Mark(NamedTuple):
    """A place in a file. `parts` stand before, in and after it on its line; None without text."""

    file: str
    place: str
    number: str
    parts: tuple[str, str, str] | None
    label: str
    is_main: bool


def concise(diagnostic: Diagnostic) -> str:
    code, severity, message, span, notes = diagnostic
    is_added = diagnostic.function and in_function(diagnostic.function) in notes
    place = str(span) if span and not is_added else _in_words(diagnostic)
    origin = (
        f" (from {spell_source_line(diagnostic.source_line)})" if diagnostic.source_line else ""
    )
    return printable(f"{place and place + ': '}{severity}[{code}]: {message}{origin}")


def full(
    diagnostic: Diagnostic,
    *,
    color: bool = False,
    text_of: Callable[[SourceLine], str | None] = lambda _: None,
) -> str:
    """`text_of` gives a line of the user's source, which is shown before its PTX."""

    def paint(style: str, text: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if color else text

    code, severity, message, _, notes = diagnostic
    marks = _marks(diagnostic, text_of)
    margin = " " * max([1, *(len(each.number) for each in marks)])
    bar = paint(_BLUE, f"{margin} |")
    title = paint(_ACCENTS[severity], f"{severity}[{printable(code)}]")
    lines = [title + paint(_BOLD, f": {printable(message)}")]
    file, shown = None, None
    for mark in marks:
        label = mark.label and f" {printable(mark.label)}"
        if mark.place and (mark.file != file or not mark.parts):
            arrow = paint(_BLUE, "-->" if file is None else ":::")
            lines.append(f"{margin}{arrow} {printable(mark.place)}{label * (not mark.parts)}")
        file = mark.file
        if mark.parts:
            before, marked, after = (printable(each.replace("\t", "    ")) for each in mark.parts)
            number = paint(_BLUE, f"{mark.number:>{len(margin)}} |")
            if (line := f"{number} {before}{marked}{after}".rstrip()) != shown or not mark.number:
                lines += [bar, shown := line]
            char, style = ("^", _ACCENTS[severity]) if mark.is_main else ("-", _BLUE)
            lines.append(
                f"{bar} {' ' * len(before)}{paint(style, char * (len(marked) or 1) + label)}"
            )
    labels = {mark.label for mark in marks}
    lines += [f"{margin} {paint(_BLUE, '=')} {printable(n)}" for n in notes if n not in labels]
    return "\n".join(lines)


def spell_source_line(line: SourceLine) -> str:
    """Column 0 means that the compiler gave none."""
    return str(line).removesuffix(":0")


def _marks(diagnostic: Diagnostic, text_of: Callable[[SourceLine], str | None]) -> list[_Mark]:
    """The places in the user's source, and then the same places in the PTX."""
    main = Related(diagnostic.span, "", diagnostic.node, diagnostic.source_line)
    in_source: list[_Mark] = []
    in_ptx: list[_Mark] = []
    for place in (main, *diagnostic.related):
        span, label, node, origin = place
        is_main = place is main
        # A place that the main one stands for in the source is told apart in the PTX alone.
        if origin and (is_main or origin != main.source_line):
            text = text_of(origin)
            parts = _around(text, *_extent(text, origin.column)) if text else None
            where, number = spell_source_line(origin), str(origin.line)
            in_source.append(_Mark(origin.path or "", where, number, parts, label, is_main))
            label = "" if text else label
        if span:
            text = source_of(span).text
            parts = _around(text, span.start, span.end) if text else None
            in_ptx.append(_Mark(span.file, str(span), str(span.line), parts, label, is_main))
        elif node:
            text = str(node)
            in_ptx.append(_Mark("", "", "", _around(text, 0, len(text)), label, is_main))
    return in_source + in_ptx


def _extent(line: str, column: int) -> tuple[int, int]:
    """One character if the compiler points within the line; nvcc points at a statement's start."""
    start = len(line) - len(line.lstrip())
    if start + 1 < column <= len(line) and not line[column - 1].isspace():
        return column - 1, column
    return start, len(line.partition("//")[0].rstrip())


def _around(text: str, start: int, end: int) -> tuple[str, str, str]:
    """The first line of a range: what stands before the range, in it, and after it."""
    before = text[max(start - _CONTEXT - 1, 0) : start].rpartition("\n")[2]
    if len(before) > _CONTEXT:
        before = "..." + before[-_CONTEXT:]
    rest = text[start : start + 2 * _CONTEXT + 1].partition("\n")[0].removesuffix("\r")
    if len(rest) > 2 * _CONTEXT:
        rest = rest[: 2 * _CONTEXT] + "..."
    width = min(end - start, 2 * _CONTEXT)
    return before, rest[:width], rest[width:]


def _in_words(diagnostic: Diagnostic) -> str:
    """The place of a statement that an edit built or added, and so stands in no file."""
    function, node = diagnostic.function, diagnostic.node
    parts = [f"in {quoted(function)}"] if function else []
    if node:
        parts.append("at " + quoted(str(node).partition("\n")[0]))
    return ", ".join(parts)
