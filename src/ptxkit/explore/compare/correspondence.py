"""Matches the lines of two functions whose registers and labels may be numbered differently.

Two lines match only under one renaming for the whole function, so no change of meaning can hide.
Finding the best renaming is hard; a few guesses are tried, and the one that matches most wins.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import count

from ptxkit.explore.compare.alignment import Pairs, align, gaps_between
from ptxkit.explore.compare.lines import CodeLine

_Numbered = list[tuple[int, tuple[int, ...]]]  # each line's pattern and locals, as numbers
_Renaming = dict[int, int]  # from the new function's locals to the old one's


def corresponding_lines(old_lines: list[CodeLine], new_lines: list[CodeLine]) -> Pairs:
    numbers: dict[Hashable, int] = defaultdict(count().__next__)
    old, new = (
        [(numbers[each.pattern,], tuple(numbers[side, s] for s in each.locals)) for each in lines]
        for side, lines in enumerate((old_lines, new_lines))
    )
    best: Pairs = []
    for guess in _guesses(old, new, old_lines, new_lines):
        best = max(best, _settle(old, new, guess), key=len)
        if len(best) == min(len(old), len(new)):
            break
    return best


def _guesses(
    old: _Numbered, new: _Numbered, old_lines: list[CodeLine], new_lines: list[CodeLine]
) -> Iterator[Pairs]:
    yield align([pattern for pattern, _ in old], [pattern for pattern, _ in new])
    yield align(_with_roles(old), _with_roles(new))
    yield align(_with_names(old, old_lines), _with_names(new, new_lines))
    # One insertion or deletion among similar lines: cut where the start or the end stops matching.
    shorter = min(len(old), len(new))
    for cut in (_fitting(old, new), shorter - _fitting(old[::-1], new[::-1])):
        ends = [(len(old) - n, len(new) - n) for n in range(shorter - cut, 0, -1)]
        yield [(n, n) for n in range(cut)] + ends


def _with_roles(lines: _Numbered) -> list[Hashable]:
    """Each line, with each local name replaced by the set of patterns in which that name occurs."""
    places = defaultdict(set)
    for pattern, names in lines:
        for position, name in enumerate(names):
            places[name].add((pattern, position))
    roles = {name: hash(frozenset(each)) for name, each in places.items()}
    return [(pattern, *map(roles.get, names)) for pattern, names in lines]


def _with_names(numbered: _Numbered, lines: list[CodeLine]) -> list[Hashable]:
    pairs = zip(numbered, lines, strict=True)
    return [(pattern, *(each.name for each in line.locals)) for (pattern, _), line in pairs]


def _fitting(old: _Numbered, new: _Numbered) -> int:
    """How many lines from the start are the same under some renaming."""
    partners: dict[int, int] = {}
    for at, ((pattern, olds), (other, news)) in enumerate(zip(old, new, strict=False)):
        if pattern != other or any(
            partners.setdefault(a, b) != b or partners.setdefault(b, a) != a
            for a, b in zip(olds, news, strict=True)
        ):
            return at
    return min(len(old), len(new))


def _settle(old: _Numbered, new: _Numbered, guess: Pairs) -> Pairs:
    """Derives a renaming from the guess, extends it over the unmatched lines, and matches again."""
    pairs = _match(old, new, _vote(old, new, guess, {}))
    leftovers = [
        (olds[i], news[j])
        for olds, news in gaps_between(pairs, len(old), len(new))
        for i, j in align([old[at][0] for at in olds], [new[at][0] for at in news])
    ]
    if not leftovers:
        return pairs
    return _match(old, new, _vote(old, new, leftovers, _vote(old, new, pairs, {})))


def _vote(
    old: _Numbered, new: _Numbered, pairs: Iterable[tuple[int, int]], renaming: _Renaming
) -> _Renaming:
    """Extends a renaming with the locals that most often stand in each other's places."""
    votes = Counter(
        names
        for i, j in pairs
        if old[i][0] == new[j][0]
        for names in zip(old[i][1], new[j][1], strict=True)
    )
    taken = set(renaming.values())
    for (old_name, new_name), _ in votes.most_common():
        if old_name not in taken and new_name not in renaming:
            renaming[new_name] = old_name
            taken.add(old_name)
    return renaming


def _match(old: _Numbered, new: _Numbered, renaming: _Renaming) -> Pairs:
    return align(old, [(pattern, tuple(map(renaming.get, names, names))) for pattern, names in new])
