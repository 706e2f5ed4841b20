"""Guesses which lines correspond by following names, where their order cannot tell.

Unrolled code has long runs of lines that differ only in their registers, so one line more shifts a
whole run. But a line that is alone of its kind says which names correspond, and those names say
which of their other lines do.
"""

from __future__ import annotations

from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterable, Sequence

from ptxkit.explore.compare.alignment import Pairs
from ptxkit.explore.compare.listings import Line


class NameUses:
    """The lines that have each name, by their pattern and the name's place in it."""

    def __init__(self, lines: list[Line], patterns: Sequence[int | None]) -> None:
        self.lines, self.patterns = lines, patterns
        self.of: dict[int, dict[Hashable, list[int]]] = defaultdict(dict)
        for at, (pattern, line) in enumerate(zip(patterns, lines, strict=True)):
            for place in range(1, len(line)):
                self.of[line[place]].setdefault((pattern or 0, place), []).append(at)

    def with_roles(self) -> list[Hashable]:
        """Each line, with each name replaced by the set of places in which that name occurs."""
        roles = {name: hash(frozenset(places)) for name, places in self.of.items()}
        pairs = zip(self.patterns, self.lines, strict=True)
        return [(pattern, *map(roles.get, line[1:])) for pattern, line in pairs]


def spread(old: NameUses, new: NameUses, guess: Pairs) -> Pairs:
    """Pairs of lines with one pattern, in no order. `guess` fills in what cannot be reached."""
    spreader = _Spreader(old, new)
    spreader.spread(_alone_of_their_kind(old.patterns, new.patterns))
    for pair in guess:
        if pair[0] not in spreader.pairs:
            spreader.spread([pair])
    return [*spreader.pairs.items()]


class _Spreader:
    def __init__(self, old: NameUses, new: NameUses) -> None:
        self._old, self._new = old, new
        self.pairs: dict[int, int] = {}
        self._partners: dict[int, int] = {}  # of the old names
        self._taken: set[int] = set()

    def spread(self, seeds: Iterable[tuple[int, int]]) -> None:
        old, new, partners, taken = self._old, self._new, self._partners, self._taken
        pending = deque(seeds)
        while pending:
            i, j = pending.popleft()
            if i in self.pairs:
                continue
            names = [*zip(old.lines[i][1:], new.lines[j][1:], strict=True)]
            if any(partners[a] != b if a in partners else b in taken for a, b in names):
                continue
            self.pairs[i] = j
            for a, b in names:
                if a not in partners:
                    partners[a] = b
                    taken.add(b)
                    for place, lines in old.of[a].items():
                        if len(lines) == len(alike := new.of[b].get(place, ())):
                            pending += zip(lines, alike, strict=True)


def _alone_of_their_kind(old: Sequence[Hashable], new: Sequence[Hashable]) -> Pairs:
    old_counts, new_counts = Counter(old), Counter(new)
    places = {kind: j for j, kind in enumerate(new)}
    return [(i, places[e]) for i, e in enumerate(old) if old_counts[e] == new_counts[e] == 1]
