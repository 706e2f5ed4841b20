"""Makes one finding of the copies that unrolling and inlining leave."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable

from ptxkit.diagnostics import Diagnostic
from ptxkit.nodes import Instruction

_NUMBERED = re.compile(r"(?<![\w$])(?:%[a-zA-Z]+\d+|0x[\da-fA-F]+|\d[\d,]*)\b")
_MOST_LINES_LISTED = 5


def merged(findings: Iterable[Diagnostic]) -> list[list[Diagnostic]]:
    """The findings in groups of copies, each group in the order given."""
    groups: dict[Hashable, list[Diagnostic]] = {}
    for each in findings:
        groups.setdefault((each.code, each.function, _identity(each)), []).append(each)
    return list(groups.values())


def as_one(copies: list[Diagnostic]) -> Diagnostic:
    """The worst of some copies, with their number in `details` and in a note."""
    worst = max(copies, key=figures)
    others = {each.node: each.span for each in copies if each.node is not worst.node}
    if not others:
        return worst
    lines = [*map(str, sorted(span.line for span in others.values() if span))]
    listed = ", ".join(lines[:_MOST_LINES_LISTED]) + ", ..." * (len(lines) > _MOST_LINES_LISTED)
    where = f" (also on PTX line{'s' * (len(lines) > 1)} {listed})" if lines else ""
    count = len(others) + 1
    what = "of this source line have it" if worst.source_line else "have it alike"
    note = f"{count:,} instructions {what}{where}"
    return worst._replace(notes=(*worst.notes, note), details={**worst.details, "count": count})


def _without_numbers(text: str) -> str:
    """With `#` for each number and numbered register, which differ between copies and builds."""
    return _NUMBERED.sub("#", text)


def _identity(finding: Diagnostic) -> Hashable:
    if not isinstance(finding.node, Instruction):
        return finding.node, finding.message
    if line := finding.source_line:
        names = (each for each in finding.details.values() if isinstance(each, str))
        return line.path, line.line, *map(_without_numbers, names)
    return finding.node.opcode, finding.node.modifiers, _without_numbers(finding.message)


def figures(finding: Diagnostic) -> list[float]:
    """The numbers that say how bad it is, the weightiest first. An unknown one counts as 0."""
    values = (value for name, value in finding.details.items() if name != "count")
    return [each or 0 for each in values if isinstance(each, int | float | None)]
