"""A module's findings, each with the text of the places that it speaks of."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from ptxkit.report.packing import Record
from ptxkit.report.source_access import QuotableSources
from ptxkit.report.units import Spot, Units

_WIDEST_QUOTE = 200


def finding_records(
    entries: Iterable[Any], units: Units, sources: QuotableSources
) -> Iterator[dict[str, Any]]:
    """From the records of `lint --format json`, for the functions that the page shows.

    A finding's `owner` is the kernel that it is about, and its place may be in a callee.
    """
    owners = {each.name: at for at, each in enumerate(units.functions)}
    for entry in entries:
        owner = owners.get(entry["function"])
        place = _place(entry, units, sources)
        if owner is None and (entry["function"] or place is None) and not _is_unowned(place, units):
            continue
        related = (_place(each, units, sources) for each in entry["related"])
        race = entry["details"].get("race")
        details = entry["details"].items()
        figures = (each for key, each in details if key != "count" and type(each) is int)
        yield {
            **{key: entry[key] for key in ("code", "severity", "message", "notes")},
            "owner": units.rest if owner is None else owner,
            "place": place,
            "related": [*filter(None, related)],
            "race": race,
            "figure": next(figures, None),
        }


def _is_unowned(place: Record | None, units: Units) -> bool:
    """A fault in a prototype names a function that has no unit."""
    return place is not None and place["unit"] == units.rest


def _place(entry: dict[str, Any], units: Units, sources: QuotableSources) -> Record | None:
    """An error of the whole module has no line, and goes on the first.

    Source that was saved after the module is not quoted, since the line may be another by now.
    """
    spot = units.spot(entry["start"], entry["line"]) if entry["line"] else Spot(units.rest, 1)
    if spot is None:
        return None
    source = entry["source_line"]
    if source:
        path, line = source["path"], source["line"]
        text = sources.text(path, line) if path and not sources.is_newer(path) else None
        source = {"path": path or "?", "line": line, "text": _quoted(text)}
    text = _quoted(units.line(spot.line))
    return {**spot._asdict(), "text": text, "source": source, "label": entry.get("label")}


def _quoted(line: str | None) -> str | None:
    return line and " ".join(line.split())[:_WIDEST_QUOTE]
