"""What a page cannot vouch for, and which source it holds, in words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ptxkit.diagnostics import counted
from ptxkit.report.modules import ModuleReport
from ptxkit.report.source_access import SourceUse
from ptxkit.review.linting import not_examined

_MOST_PATHS = 3


def not_shown(reports: Sequence[ModuleReport]) -> Iterator[str]:
    """`register-spill` is not missed: a page has ptxas's spills, or a notice that it has none."""
    linted = (each.linted for each in reports)
    results = [each._replace(coverage=each.coverage._replace(without_ptxas=())) for each in linted]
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
        yield f"source not shown, as {reason}: {listed(paths)}"
    if embedded:
        lines = counted(sum(map(len, embedded.values())), "line")
        yield f"the page holds {lines} of {listed([*embedded])}: --no-source leaves them out"


def listed(paths: Sequence[str]) -> str:
    more = len(paths) - _MOST_PATHS
    return ", ".join(paths[:_MOST_PATHS]) + f" and {more:,} more" * (more > 0)
