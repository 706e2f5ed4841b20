"""Diagnostics as SARIF 2.1.0, which code scanning services and editors read."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

import ptxkit
from ptxkit.diagnostics import Diagnostic, Fix, Related, printable
from ptxkit.explore.demangling import demangle
from ptxkit.lints.codes import explain_code, rules_by_code
from ptxkit.review.formats import Record, plain_details
from ptxkit.source import Span, encode, source_of

if TYPE_CHECKING:
    from ptxkit.explore.source_files import SourceFiles

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)


def sarif_log(
    results: Sequence[Record], *, is_complete: bool = True, notices: Iterable[str] = ()
) -> Record:
    """`is_complete` is false if an input could not be read. `notices` say what was not examined."""
    rules = [_rule(code) for code in sorted({str(each["ruleId"]) for each in results})]
    invocation = {
        "executionSuccessful": is_complete,
        "toolExecutionNotifications": [{"level": "note", "message": _text(n)} for n in notices],
    }
    run = {
        "tool": {"driver": {"name": "ptxkit", "version": ptxkit.__version__, "rules": rules}},
        "invocations": [invocation],
        "columnKind": "unicodeCodePoints",
        "results": list(results),
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def as_result(diagnostic: Diagnostic, file: str, sources: SourceFiles) -> Record:
    """It stands at the user's source line if that is known, and then its PTX is a related place."""
    own = Related(diagnostic.span, "", None, diagnostic.source_line)
    location, *related = _locations(own, file, sources)
    related += (each for place in diagnostic.related for each in _locations(place, file, sources))
    if name := diagnostic.function:
        function = {"name": demangle(name), "decoratedName": name, "kind": "function"}
        location["logicalLocations"] = [function]
    return {
        "ruleId": diagnostic.code,
        "level": diagnostic.severity,
        "message": _text(diagnostic.message, *diagnostic.notes),
        "locations": [location],
        "relatedLocations": [{"id": id, **each} for id, each in enumerate(related, 1)],
        "fixes": [_fix(each) for each in diagnostic.fixes],
        "properties": plain_details(diagnostic),
    }


def _rule(code: str) -> Record:
    rule = rules_by_code()[code][0]
    return {
        "id": code,
        "shortDescription": _text(rule.summary),
        "fullDescription": _text(" ".join(rule.explanation.split())),
        "help": _text(*(explain_code(code) or "").split("\n")),
        "defaultConfiguration": {"level": rule.severity},
        "properties": {"tags": [rule.group]},
    }


def _locations(place: Related, file: str, sources: SourceFiles) -> list[Record]:
    span, label, _, origin = place
    found: list[Record] = []
    if origin and origin.path:
        region = {"startLine": origin.line} | (
            {"startColumn": origin.column} if origin.column else {}
        )
        found.append(_location(sources.find(origin) or origin.path, region, label))
        label = f"{label}, in the PTX" if label else "in the PTX"
    found.append(_location(span.file if span else file, _region(span) if span else None, label))
    return found


def _location(path: str, region: dict[str, int] | None, label: str) -> Record:
    physical = {"artifactLocation": _artifact(path), **({"region": region} if region else {})}
    return {"physicalLocation": physical, **({"message": _text(label)} if label else {})}


def _region(span: Span) -> dict[str, int]:
    line, column = source_of(span).position(span.end)
    return {
        "startLine": span.line,
        "startColumn": span.column,
        "endLine": line,
        "endColumn": column,
    }


def _fix(fix: Fix) -> Record:
    replacements = [
        {"deletedRegion": _region(span), "insertedContent": {"text": text}}
        for span, text in fix.edits
    ]
    change = {"artifactLocation": _artifact(fix.edits[0].span.file), "replacements": replacements}
    return {"description": _text(fix.message), "artifactChanges": [change]}


def _artifact(path: str) -> Record:
    """Services match results to a repository's files by their relative paths."""
    whole = Path(os.path.abspath(path))
    if whole.is_relative_to(Path.cwd()):
        return {"uri": quote(encode(whole.relative_to(Path.cwd()).as_posix()))}
    return {"uri": whole.as_uri()}


def _text(*lines: str) -> Record:
    """In SARIF's messages, a single brace starts a placeholder."""
    return {"text": "\n".join(map(printable, lines)).replace("{", "{{").replace("}", "}}")}
