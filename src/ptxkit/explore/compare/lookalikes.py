"""Explains a removed and an added line that have the same text: what differs between them?"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from ptxkit.analysis import Symbol
from ptxkit.explore.compare.alignment import Pairs, gaps_between
from ptxkit.explore.compare.correspondence import numbers_in_place
from ptxkit.explore.compare.lines import spelled
from ptxkit.explore.compare.listings import ComparedCode
from ptxkit.nodes import Instruction, Node, Variable
from ptxkit.nodes.access import spell_specifiers, text_as_parsed


class _Line(NamedTuple):
    node: Node
    pattern: Hashable
    locals: list[Symbol]


def notes_on_lookalikes(old: ComparedCode, new: ComparedCode, pairs: Pairs) -> dict[Node, str]:
    """A note for both lines of each such pair."""
    if not (old.nodes and new.nodes):
        return {}
    gaps = list(gaps_between(pairs, len(old.nodes), len(new.nodes)))
    removed: dict[str, deque[int]] = defaultdict(deque)
    for i in (at for olds, _ in gaps for at in olds):
        removed[_reading(old.nodes[i])].append(i)
    added = (at for _, news in gaps for at in news)
    twins = [(alike.popleft(), j) for j in added if (alike := removed.get(_reading(new.nodes[j])))]
    if not twins:
        return {}
    partners, notes = _partners(old, new, pairs), {}
    befores, afters = _lines(old, (i for i, _ in twins)), _lines(new, (j for _, j in twins))
    for before, after in zip(befores, afters, strict=True):
        notes[before.node], notes[after.node] = _why(before, after, partners)
    return notes


def _reading(node: Node) -> str:
    """Its text without white space or comments. That of a plain instruction need not be printed."""
    text = text_as_parsed(node) if isinstance(node, Instruction) else None
    return "".join((text if text and "/" not in text else spelled(node)).split())


def _partners(old: ComparedCode, new: ComparedCode, pairs: Pairs) -> dict[Symbol, Symbol]:
    renaming = dict(numbers_in_place(old.code, new.code, pairs))
    partners = {old.symbols[i]: new.symbols[j] for j, i in renaming.items() if j >= 0}
    return partners | dict(zip(partners.values(), partners, strict=True))


def _lines(whole: ComparedCode, places: Iterable[int]) -> Iterator[_Line]:
    patterns = {number: pattern for pattern, number in whole.code.patterns.items()}
    for at in places:
        pattern, *names = whole.code.lines[at]
        yield _Line(whole.nodes[at], patterns[pattern], [whole.symbols[each] for each in names])


def _why(before: _Line, after: _Line, partners: dict[Symbol, Symbol]) -> tuple[str, str]:
    if before.pattern != after.pattern:
        olds, news = ({symbol.name: symbol for symbol in line.locals} for line in (before, after))
        for name in olds | news:
            if (old_kind := _kind(olds.get(name))) != (new_kind := _kind(news.get(name))):
                return f"{name} is {old_kind}", f"{name} is {new_kind}"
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
    return f"line {span.line}" if (span := node.span) else "a new line"
