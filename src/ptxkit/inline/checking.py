"""`check_source`: the verdicts on a file's statements, gathered into one report."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ptxkit.binary.magic import as_utf8
from ptxkit.diagnostics import Diagnostic
from ptxkit.inline.examination import AsmVerdict, SourceExamination, SourceFile
from ptxkit.rules.header import known_arch, known_version
from ptxkit.source import Span, decode


class SourceReport(NamedTuple):
    """The places are in the source file. `skipped` pairs a statement's place with the reason."""

    diagnostics: list[Diagnostic]
    checked: int
    skipped: list[tuple[Span, str]]


def check_source(
    text: str | bytes,
    *,
    file: str = "<source>",
    target: str | None = None,
    ptx_version: str | None = None,
) -> SourceReport:
    """Checks the inline PTX of CUDA C++, or of Python if `file` ends with `.py`.

    With `target`, it judges what is compiled for that; without, a statement must be right for some
    target. Raises ValueError if there is no such target or version.
    """
    targets = [] if target is None else [known_arch(target)]
    version = None if ptx_version is None else known_version(ptx_version)
    source = read_source(text, file)
    return gathered(source, SourceExamination(source, targets, version).verdicts())


def read_source(text: str | bytes, file: str) -> SourceFile:
    """A byte order mark in bytes is no part of the text."""
    return SourceFile(text if isinstance(text, str) else decode(as_utf8(text)), file)


def gathered(file: SourceFile, verdicts: Iterable[AsmVerdict]) -> SourceReport:
    """A fault in a macro is reported once, however often the macro is used."""
    distinct: dict[object, Diagnostic] = {}
    checked, skipped = 0, []
    for place, diagnostics, reason in verdicts:
        for each in diagnostics:
            distinct.setdefault(each[:4], each)
        if reason:
            skipped.append((Span(file.source, *place.use or place.range), reason))
        else:
            checked += 1
    ordered = sorted(distinct.values(), key=lambda each: each.span.start if each.span else 0)
    return SourceReport(ordered, checked, skipped)
