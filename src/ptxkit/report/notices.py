"""What a page cannot vouch for, and which source it holds, in words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ptxkit.diagnostics import counted
from ptxkit.report.modules import ModuleReport
from ptxkit.report.source_access import SourceUse
from ptxkit.review.linting import not_examined

_MOST_PATHS = 5


def not_shown(reports: Sequence[ModuleReport]) -> Iterator[str]:
    """Where ptxas has given a module's spills, the lint that looks for them is not missed."""
    results = [
        each.linted._replace(coverage=each.linted.coverage._replace(without_ptxas=()))
        if any(unit.get("resources") for unit in each.summary["units"])
        else each.linted
        for each in reports
    ]
    yield from not_examined(results)
    if known := sum(each.in_baseline for each in results):
        yield f"{counted(known, 'finding')} in the baseline, not shown"
    yield from dict.fromkeys(notice for each in reports for notice in each.notices)


def source_use(reports: Sequence[ModuleReport]) -> SourceUse:
    use = SourceUse({}, {})
    for embedded, withheld in (each.sources for each in reports):
        use.withheld.update(withheld)
        for path, numbers in embedded.items():
            use.embedded.setdefault(path, set()).update(numbers)
    return use


def sources_in_words(reports: Sequence[ModuleReport]) -> Iterator[str]:
    embedded, withheld = source_use(reports)
    for reason in dict.fromkeys(withheld.values()):
        paths = [path for path, own in withheld.items() if own == reason]
        yield f"source not shown, as {reason}: {_listed(paths)}"
    if embedded:
        lines = counted(sum(map(len, embedded.values())), "line")
        yield f"the page holds {lines} of {_listed([*embedded])}: --no-source leaves them out"


def _listed(paths: list[str]) -> str:
    more = len(paths) - _MOST_PATHS
    return ", ".join(paths[:_MOST_PATHS]) + f" and {more:,} more" * (more > 0)
