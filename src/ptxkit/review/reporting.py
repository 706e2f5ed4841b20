"""Puts one module's diagnostics in the format that was asked for."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ptxkit.binary import Input
from ptxkit.diagnostics import Diagnostic, Severity
from ptxkit.explore.source_files import SourceFiles
from ptxkit.review.formats import as_annotation, as_lines, as_record, as_text


class Formatted(NamedTuple):
    """`entries` are for a program to read, one a diagnostic; `text` is for people."""

    entries: Sequence[object] = ()
    text: str = ""


def sources_of(found: Input) -> SourceFiles:
    return SourceFiles(os.path.dirname(found.path))


def unsilenced(diagnostics: Iterable[Diagnostic], sources: SourceFiles) -> list[Diagnostic]:
    """Without the warnings that a comment ignores. No comment makes ptxas accept an error."""
    return [d for d in diagnostics if d.severity is Severity.ERROR or not _is_silenced(d, sources)]


def _is_silenced(finding: Diagnostic, sources: SourceFiles) -> bool:
    """In the user's source, a comment counts on the line, or on a line of its own just above it."""
    from ptxkit.lints.ignoring import is_silenced, is_silenced_in_ptx  # errors do without

    lines = []
    if origin := finding.source_line:
        above = (sources.text(origin._replace(line=origin.line - 1)) or "").strip()
        lines = [sources.text(origin) or "", above * above.startswith(("//", "/*", "#"))]
    return is_silenced_in_ptx(finding) or is_silenced(finding.code, lines)


def report(
    diagnostics: Sequence[Diagnostic],
    file: str,
    sources: SourceFiles,
    format: str,
    *,
    color: bool = False,
) -> Formatted:
    """Text stops at a limit that a person can read. The other formats give all."""
    match format:
        case _ if not diagnostics:
            return Formatted()
        case "json":
            return Formatted([as_record(each, file) for each in diagnostics])
        case "github":
            return Formatted([as_annotation(each, file, sources) for each in diagnostics])
        case "sarif":
            from ptxkit.review.sarif import as_result

            return Formatted([as_result(each, file, sources) for each in diagnostics])
        case "concise":
            return Formatted(text=as_lines(diagnostics, sources))
    return Formatted(text=as_text(diagnostics, file, sources, color=color))
