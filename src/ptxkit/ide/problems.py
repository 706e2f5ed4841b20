"""Diagnostics as an editor shows them: plain records, with no tree behind them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ptxkit.analysis import SourceLine
from ptxkit.diagnostics import Diagnostic, Severity
from ptxkit.explore.source_files import SourceFiles
from ptxkit.ide.positions import TextRange
from ptxkit.source import Span


class Remark(NamedTuple):
    """A related place in the same text."""

    range: TextRange
    label: str


class QuickFix(NamedTuple):
    title: str
    edits: tuple[tuple[TextRange, str], ...]
    is_safe: bool = False


class Problem(NamedTuple):
    """`origin` is the line of the user's source that the code came from, if its file is there."""

    range: TextRange
    code: str
    severity: Severity
    message: str
    notes: tuple[str, ...] = ()
    related: tuple[Remark, ...] = ()
    fixes: tuple[QuickFix, ...] = ()
    origin: SourceLine | None = None

    def moved(self, move: Callable[[TextRange], TextRange]) -> Problem:
        return self._replace(
            range=move(self.range),
            related=tuple(Remark(move(place), label) for place, label in self.related),
            fixes=tuple(
                fix._replace(edits=tuple((move(place), text) for place, text in fix.edits))
                for fix in self.fixes
            ),
        )


def problem_of(diagnostic: Diagnostic, sources: SourceFiles | None = None) -> Problem:
    """Its offsets are those of the diagnostic's spans."""
    related = tuple(
        Remark(_range(each.span), each.label) for each in diagnostic.related if each.span
    )
    labels, line = {each.label for each in related}, diagnostic.source_line
    path = sources.find(line) if sources and line else None
    return Problem(
        _range(diagnostic.span),
        diagnostic.code,
        diagnostic.severity,
        str(diagnostic.message),
        tuple(str(each) for each in diagnostic.notes if each not in labels),
        related,
        tuple(
            QuickFix(message, tuple((_range(span), text) for span, text in edits), is_safe)
            for message, edits, is_safe in diagnostic.fixes
        ),
        line._replace(path=path) if line and path else None,
    )


def _range(span: Span | None) -> TextRange:
    return TextRange(span.start, span.end) if span else TextRange(0, 0)


def problems_at(problems: Iterable[Problem], place: TextRange) -> list[Problem]:
    """Those that a range overlaps or touches."""
    return [e for e in problems if e.range.start <= place.end and place.start <= e.range.end]
