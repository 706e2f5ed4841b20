"""Explains a removed and an added line that have the same text: what differs between them?"""

from __future__ import annotations

from collections import defaultdict, deque

from ptxkit.analysis import Symbol
from ptxkit.explore.compare.alignment import Pairs, gaps_between
from ptxkit.explore.compare.lines import CodeLine, spelled
from ptxkit.nodes import Node, Variable
from ptxkit.nodes.access import spell_specifiers


def notes_on_lookalikes(old: list[CodeLine], new: list[CodeLine], pairs: Pairs) -> dict[Node, str]:
    """A note for both lines of each such pair."""
    gaps = list(gaps_between(pairs, len(old), len(new)))
    if not (old and new and gaps):
        return {}
    partners: dict[Symbol, Symbol] = {}
    for i, j in pairs:
        partners.update(zip(old[i].locals, new[j].locals, strict=True))
        partners.update(zip(new[j].locals, old[i].locals, strict=True))
    removed: dict[str, deque[CodeLine]] = defaultdict(deque)
    for line in (old[at] for olds, _ in gaps for at in olds):
        removed[spelled(line.node)].append(line)
    notes = {}
    for after in (new[at] for _, news in gaps for at in news):
        if alike := removed.get(spelled(after.node)):
            before = alike.popleft()
            notes[before.node], notes[after.node] = _why(before, after, partners)
    return notes


def _why(before: CodeLine, after: CodeLine, partners: dict[Symbol, Symbol]) -> tuple[str, str]:
    olds, news = ({symbol.name: symbol for symbol in line.locals} for line in (before, after))
    for name in olds | news:
        old, new = olds.get(name), news.get(name)
        if old and new and _kind(old) == _kind(new):
            continue
        if before.pattern != after.pattern:
            return f"{name} is {_kind(old)}", f"{name} is {_kind(new)}"
    for old, new in zip(before.locals, after.locals, strict=False):
        if partners.get(old, new) != new or partners.get(new, old) != old:
            return _role(old, partners, "new"), _role(new, partners, "old")
    return f"moved to {_line(after.node)}", f"moved from {_line(before.node)}"


def _kind(symbol: Symbol | None) -> str:
    if symbol is None:
        return "not local"
    declaration = symbol.declaration
    return (
        spell_specifiers(declaration) if isinstance(declaration, Variable) else f"a {symbol.kind}"
    )


def _role(symbol: Symbol, partners: dict[Symbol, Symbol], other_side: str) -> str:
    partner = partners.get(symbol)
    if partner is None:
        return f"this {symbol}, of {_line(symbol.declaration)}, has no {other_side} counterpart"
    place = f" of {_line(partner.declaration)}" * (partner.name == symbol.name)
    return f"{symbol} is the {other_side} {partner}{place}"


def _line(node: Node) -> str:
    return f"line {node.span.line}" if node.span else "a new line"
