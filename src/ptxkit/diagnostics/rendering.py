"""Lays a diagnostic out for a terminal."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from ptxkit.diagnostics.attachments import Related
from ptxkit.diagnostics.diagnostic import Diagnostic, Severity
from ptxkit.diagnostics.wording import printable, quoted
from ptxkit.source import source_of

if TYPE_CHECKING:
    from ptxkit.analysis.source_lines import SourceLine

_CONTEXT = 60  # characters of a long line shown on each side of the caret
_BOLD, _BLUE = "1", "34"
_ACCENTS = {Severity.ERROR: "1;31", Severity.WARNING: "1;33"}


class _Excerpt(NamedTuple):
    """One line of a file. `parts` stand before, in and after the mark; None if there is no text."""

    file: str
    place: str
    number: str
    parts: tuple[str, str, str] | None
    label: str = ""


def concise(diagnostic: Diagnostic) -> str:
    code, severity, message, span, _ = diagnostic
    place = str(span) if span else _in_words(diagnostic)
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

    code, severity, message, span, notes = diagnostic
    own = Related(span, "", diagnostic.node, diagnostic.source_line)
    excerpts = [(each, "^", _ACCENTS[severity]) for each in _excerpts(own, text_of)]
    for place in diagnostic.related:
        excerpts += [(each, "-", _BLUE) for each in _excerpts(place, text_of)]
    margin = " " * max([1, *(len(each.number) for each, _, _ in excerpts)])
    bar = paint(_BLUE, f"{margin} |")

    title = paint(_ACCENTS[severity], f"{severity}[{printable(code)}]")
    lines = [title + paint(_BOLD, f": {printable(message)}")]
    file = None
    for excerpt, mark, style in excerpts:
        label = excerpt.label and f" {printable(excerpt.label)}"
        if excerpt.place and (excerpt.file != file or not excerpt.parts):
            arrow = paint(_BLUE, "-->" if file is None else ":::")
            lines.append(f"{margin}{arrow} {printable(excerpt.place)}{label * (not excerpt.parts)}")
        file = excerpt.file
        if excerpt.parts:
            before, marked, after = (
                printable(each.replace("\t", "    ")) for each in excerpt.parts
            )
            number = paint(_BLUE, f"{excerpt.number:>{len(margin)}} |")
            underline = paint(style, mark * max(len(marked), 1) + label)
            lines += [bar, f"{number} {before}{marked}{after}".rstrip()]
            lines.append(f"{bar} {' ' * len(before)}{underline}")
    labels = {excerpt.label for excerpt, _, _ in excerpts}
    lines += [f"{margin} {paint(_BLUE, '=')} {printable(n)}" for n in notes if n not in labels]
    return "\n".join(lines)


def spell_source_line(line: SourceLine) -> str:
    """Column 0 means that the compiler gave none."""
    return str(line).removesuffix(":0")


def _excerpts(place: Related, text_of: Callable[[SourceLine], str | None]) -> Iterator[_Excerpt]:
    """The user's line, if it is known, and then the PTX. The first with a text has the label."""
    span, label, node, origin = place
    if origin:
        text = text_of(origin)
        parts = _around(text, *_word_at(text, origin.column)) if text else None
        yield _Excerpt(
            origin.path or "",
            spell_source_line(origin),
            str(origin.line),
            parts,
            label * bool(text),
        )
        label *= not text
    if span:
        text = source_of(span).text
        parts = _around(text, span.start, span.end) if text else None
        yield _Excerpt(span.file, str(span), str(span.line), parts, label)
    elif node:
        text = str(node)
        yield _Excerpt("", "", "", _around(text, 0, len(text)), label)


def _word_at(line: str, column: int) -> tuple[int, int]:
    """Compilers give a column of 0 for a whole line, and some count it before macros expand."""
    if 0 < column <= len(line) and not line[column - 1].isspace():
        return column - 1, column
    return len(line) - len(line.lstrip()), len(line.rstrip())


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
    """The place of a statement that was built, and so stands in no file."""
    function, node = diagnostic.function, diagnostic.node
    parts = [f"in {quoted(function)}"] if function else []
    if node:
        parts.append("at " + quoted(str(node).partition("\n")[0]))
    return ", ".join(parts)
