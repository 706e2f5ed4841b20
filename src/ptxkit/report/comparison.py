"""What changed between two builds: in each function's code, and in its findings."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ptxkit.explore.compare.function_pairs import Partners, pair_functions
from ptxkit.explore.compare.module_pairs import pair_modules
from ptxkit.explore.compare.sides import side_by_side
from ptxkit.report.modules import ModuleReport
from ptxkit.report.packing import Record, packed


class Comparison(NamedTuple):
    old_title: str
    old: Sequence[ModuleReport]
    pairs: list[dict[str, Any]]
    parts: dict[str, str]  # packed: the rows of each pair


class _Side(NamedTuple):
    report: ModuleReport
    number: int  # in the page, where the old modules follow the new


def compare(old_title: str, old: Sequence[ModuleReport], new: Sequence[ModuleReport]) -> Comparison:
    """Two single modules are each other's partners, however unlike they are."""
    prints = ([e.fingerprint for e in build if e.fingerprint] for build in (old, new))
    partners: Partners = [(0, 0)] if len(old) == len(new) == 1 else pair_modules(*prints)
    result = Comparison(old_title, old, [], {})
    for i, j in partners:
        before = None if i is None else _Side(old[i], len(new) + i)
        after = None if j is None else _Side(new[j], j)
        for pair, rows in _pairs(before, after):
            part = f"diff-{len(result.pairs)}"
            result.pairs.append(pair | {"part": part})
            result.parts[part] = packed(rows)
    return result


def _pairs(before: _Side | None, after: _Side | None) -> Iterator[tuple[Record, object]]:
    olds, news = (side.report.listings if side else [] for side in (before, after))
    rests = (len(olds) - 1 if olds else None), (len(news) - 1 if news else None)
    for i, j in (*pair_functions(olds[:-1], news[:-1]), rests):
        rows = side_by_side(None if i is None else olds[i], None if j is None else news[j])
        counts = Counter(row.status for row in rows)
        gone, fresh = _unmatched(_findings(before, i), _findings(after, j))
        is_same = counts["same"] == len(rows) and not (gone or fresh)
        status = "same" if is_same and _real(before, i) == _real(after, j) else "changed"
        pair: Record = {
            "old": None if i is None else before and (before.number, i),
            "new": None if j is None else after and (after.number, j),
            "status": "added" if i is None else "removed" if j is None else status,
            "added": counts["added"] + counts["changed"],
            "removed": counts["removed"] + counts["changed"],
            "new_findings": fresh,
            "gone_findings": gone,
        }
        yield pair, rows


def _real(side: _Side | None, unit: int | None) -> object:
    """The figures that can change while a function's own code does not: with a callee, say."""
    own = side.report.summary["units"][unit] if side and unit is not None else {}
    memory = [own.get("figures", {}).get(space) for space in ("shared", "local")]
    return own.get("resources"), own.get("dynamic_shared"), memory


def _findings(side: _Side | None, unit: int | None) -> dict[int, Any]:
    every = side.report.summary["findings"] if side else []
    return {at: each for at, each in enumerate(every) if each["owner"] == unit}


def _unmatched(old: dict[int, Any], new: dict[int, Any]) -> tuple[list[int], list[int]]:
    """As in a baseline, lines move: the source's text only decides among findings that are alike.

    One whose figure has changed, as from 2 ways to 32, is both gone and new.
    """
    for key in (_with_source, _likeness):
        waiting: dict[object, list[int]] = {}
        for at, finding in old.items():
            waiting.setdefault(key(finding), []).append(at)
        for at, finding in [*new.items()]:
            if twins := waiting.get(key(finding)):
                del old[twins.pop(0)], new[at]
    return [*old], [*new]


def _likeness(finding: dict[str, Any]) -> object:
    return finding["code"], finding["figure"]


def _with_source(finding: dict[str, Any]) -> object:
    source = finding["place"] and finding["place"]["source"]
    return _likeness(finding), source and (source["text"] or source["line"])
