"""One module's diagnostics, as text for people or as records for programs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ptxkit.diagnostics import Diagnostic, Fix, Severity, counted, printable, quoted, rest_note
from ptxkit.diagnostics.rendering import full, spell_source_line
from ptxkit.explore.wording import short_name
from ptxkit.limits import MAX_PRINTED_DIAGNOSTICS
from ptxkit.source import Span

if TYPE_CHECKING:
    from ptxkit.analysis import SourceLine
    from ptxkit.explore.source_files import SourceFiles

Record = dict[str, object]
_WIDEST_NAME = 80


def as_text(
    diagnostics: Sequence[Diagnostic], file: str, sources: SourceFiles, *, color: bool = False
) -> str:
    """Each with the user's source line, its PTX and its notes; then the totals."""
    shown = (_with_short_paths(each, sources) for each in diagnostics[:MAX_PRINTED_DIAGNOSTICS])
    parts = [full(_with_function(each), color=color, text_of=sources.text) for each in shown]
    errors = sum(each.severity is Severity.ERROR for each in diagnostics)
    totals = f"{counted(errors, 'error')}, {counted(len(diagnostics) - errors, 'warning')}"
    return "\n\n".join([*parts, *rest_note(len(diagnostics)), f"{printable(file)}: {totals}"])


def _with_function(diagnostic: Diagnostic) -> Diagnostic:
    """A line of a template may be sound in one instance and not in another."""
    name = diagnostic.function
    if not name or diagnostic.severity is Severity.ERROR or quoted(name) in diagnostic.message:
        return diagnostic
    return diagnostic._replace(notes=(*diagnostic.notes, f"in `{short_name(name, _WIDEST_NAME)}`"))


def _with_short_paths(diagnostic: Diagnostic, sources: SourceFiles) -> Diagnostic:
    """With the paths by which the user can open the source files from here."""

    def found(line: SourceLine | None) -> SourceLine | None:
        return line and line._replace(path=sources.find(line) or line.path)

    return diagnostic._replace(
        source_line=found(diagnostic.source_line),
        related=tuple(e._replace(source_line=found(e.source_line)) for e in diagnostic.related),
    )


def as_lines(diagnostics: Sequence[Diagnostic], sources: SourceFiles) -> str:
    shown = (_with_short_paths(each, sources) for each in diagnostics[:MAX_PRINTED_DIAGNOSTICS])
    return "\n".join([*map(str, shown), *rest_note(len(diagnostics))])


def as_record(diagnostic: Diagnostic, file: str) -> Record:
    """What `--format json` lists."""
    code, severity, message, span, notes = diagnostic
    return {
        **_place(span, file),
        "code": code,
        "severity": severity,
        "message": message,
        "notes": notes,
        "function": diagnostic.function,
        "source_line": _source_line(diagnostic.source_line),
        "related": [
            {
                **_place(each.span, file),
                "label": each.label,
                "source_line": _source_line(each.source_line),
            }
            for each in diagnostic.related
        ],
        "fixes": [_fix(each, file) for each in diagnostic.fixes],
        "details": plain_details(diagnostic),
    }


def plain_details(diagnostic: Diagnostic) -> Record:
    """With a node, or anything else that JSON lacks, as its text."""
    import json

    return dict(json.loads(json.dumps(dict(diagnostic.details), default=str)))


def _place(span: Span | None, file: str) -> Record:
    numbers = {key: span and getattr(span, key) for key in ("line", "column", "start", "end")}
    return {"file": span.file if span else file, **numbers}


def _source_line(line: SourceLine | None) -> Record | None:
    return line._asdict() if line else None


def _fix(fix: Fix, file: str) -> Record:
    edits = [{**_place(span, file), "text": text} for span, text in fix.edits]
    return {"message": fix.message, "is_safe": fix.is_safe, "edits": edits}


def as_annotation(diagnostic: Diagnostic, file: str, sources: SourceFiles) -> str:
    """A workflow command of GitHub Actions. It marks the user's source, if that is at hand."""

    def escaped(text: str, also: str = "") -> str:
        return printable(text).translate({ord(char): f"%{ord(char):02X}" for char in f"%{also}"})

    span, origin = diagnostic.span, diagnostic.source_line
    lines = [diagnostic.message, *diagnostic.notes]
    for each in diagnostic.related:
        if each.label not in lines:
            where = spell_source_line(each.source_line) if each.source_line else each.span or file
            lines.append(f"{where}: {each.label}")
    place = f",line={span.line},col={span.column}" if span else ""
    if origin and (path := sources.find(origin)):
        lines.append(f"in the PTX at {span or file}")
        file, place = path, f",line={origin.line}" + f",col={origin.column}" * bool(origin.column)
    properties = f"file={escaped(file, ':,')}{place},title={diagnostic.code}"
    return f"::{diagnostic.severity} {properties}::{'%0A'.join(map(escaped, lines))}"
