"""Problems and edits as the protocol writes them, as far as the editor can show them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from lsprotocol import types

from ptxkit.diagnostics import Severity, printable
from ptxkit.ide.buffers import Revision
from ptxkit.ide.positions import Lines, TextRange
from ptxkit.ide.problems import Problem
from ptxkit.limits import MAX_PUBLISHED_DIAGNOSTICS
from ptxkit.lints.engine import NOT_EXAMINED
from ptxkit.server.abilities import Abilities
from ptxkit.server.places import edits_of, location_in, range_of

_SEVERITIES = {
    Severity.ERROR: types.DiagnosticSeverity.Error,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
}


def within_limit(problems: Sequence[Problem]) -> Sequence[Problem]:
    """Errors before warnings, and a note on the rest."""
    if len(problems) <= MAX_PUBLISHED_DIAGNOSTICS:
        return problems
    ranked = sorted(problems, key=lambda each: each.severity is not Severity.ERROR)
    shown, rest = ranked[:MAX_PUBLISHED_DIAGNOSTICS], ranked[MAX_PUBLISHED_DIAGNOSTICS:]
    message = f"and {len(rest):,} more (the limit is {MAX_PUBLISHED_DIAGNOSTICS:,} a file)"
    place = TextRange(rest[0].range.start, rest[0].range.start)
    return [*shown, Problem(place, NOT_EXAMINED, Severity.WARNING, message)]


def diagnostic_of(problem: Problem, uri: str, lines: Lines, editor: Abilities) -> types.Diagnostic:
    notes, related = [*problem.notes], []
    for place, label in problem.related:
        location = types.Location(uri, range_of(lines, *place))
        related.append(types.DiagnosticRelatedInformation(location, printable(label)))
        if not editor.has_related_places:
            notes.append(
                label if "line " in label else f"line {location.range.start.line + 1}: {label}"
            )
    if (origin := problem.origin) and origin.path:
        location = location_in(origin.path, origin.line, origin.column)
        related.append(types.DiagnosticRelatedInformation(location, "compiled from here"))
    is_notice = problem.code == NOT_EXAMINED
    return types.Diagnostic(
        range_of(lines, *problem.range),
        "\n".join(map(printable, (problem.message, *notes))),
        types.DiagnosticSeverity.Information if is_notice else _SEVERITIES[problem.severity],
        problem.code,
        source="ptxkit",
        related_information=related if related and editor.has_related_places else None,
    )


def workspace_edit(
    edits: Iterable[tuple[int, int, str]], uri: str, revision: Revision, editor: Abilities
) -> types.WorkspaceEdit:
    """With the version that it is for, if the editor can then refuse it for a later one."""
    changes = edits_of(revision.lines, edits)
    if not editor.has_versioned_edits:
        return types.WorkspaceEdit({uri: changes})
    document = types.OptionalVersionedTextDocumentIdentifier(uri, revision.version)
    return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(document, changes)])
