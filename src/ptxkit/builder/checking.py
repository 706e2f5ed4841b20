"""Asks `check` about new code, which it sees in a small module with only what the code names."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from ptxkit.diagnostics import Diagnostic, Severity, render_all
from ptxkit.nodes import Function
from ptxkit.rules import check
from ptxkit.source import Source, Span
from ptxkit.syntax import parse

_FILE = "<built>"
# Outside a heading, these miss an earlier call, a `.loc` or debug data, which may well be there.
_NEED_OTHER_STATEMENTS = ("calling-convention", "undefined-index", "undefined-label")


class BuildError(ValueError):
    """`check` refuses what a builder was just given. `diagnostics` has its errors."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return render_all(self.diagnostics)


def verify(before: str, code: str, after: str = "") -> None:
    """Raises BuildError for the errors in `code`, where it stands between the other two texts."""
    if errors := errors_in(before, code, after):
        raise BuildError(errors)


@lru_cache(maxsize=1024)
def errors_in(before: str, code: str, after: str = "") -> tuple[Diagnostic, ...]:
    start, source = len(before), Source(code, _FILE)
    errors = []
    for each in check(parse(f"{before}{code}\n{after}", tolerant=True)):
        # What stands around the code is cut short, and so may have errors of its own.
        is_in_code = each.span and 0 <= each.span.start - start <= len(code)
        if each.span and is_in_code and each.severity is Severity.ERROR and _is_certain(each):
            span = Span(source, each.span.start - start, min(each.span.end - start, len(code)))
            elsewhere = {place.label for place in each.related}
            notes = tuple(note for note in each.notes if note not in elsewhere)
            errors.append(Diagnostic(each.code, each.severity, each.message, span, notes))
    return tuple(errors)


def _is_certain(error: Diagnostic) -> bool:
    return error.code not in _NEED_OTHER_STATEMENTS or isinstance(error.node, Function)
