"""Matches the lines of two functions whose registers and labels may be numbered differently.

Two lines match only under one renaming for the whole function, so no change of meaning can hide.
Finding the best renaming is hard; a few guesses are tried, and the one that matches most wins.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import accumulate, chain, pairwise, starmap
from operator import itemgetter

from ptxkit.explore.compare.alignment import Pairs, align, gaps_between
from ptxkit.explore.compare.listings import Line, NumberedCode
from ptxkit.explore.compare.spreading import NameUses, spread

_Renaming = dict[int, int]  # from the new function's numbers to the old one's
_TOLERANCE = 1.15  # times the fewest lines that can differ
_FEW_LINES = 400
_pattern = itemgetter(0)


def corresponding_lines(old: NumberedCode, new: NumberedCode) -> Pairs:
    if not (old.lines and new.lines):
        return []
    matcher = _Matcher(old, new)
    by_patterns = align(matcher.old_patterns, matcher.new_patterns)
    best = matcher.settle(by_patterns)

    def differing(pairs: Pairs) -> int:
        return len(old.lines) + len(new.lines) - 2 * len(pairs)

    if differing(by_patterns) == 0 and differing(best) > _FEW_LINES:
        return best  # no line came or went, so none was shifted
    # No renaming can match more than the patterns do, so a result near that is kept.
    guesses, enough = matcher.other_guesses(by_patterns), _TOLERANCE * differing(by_patterns)
    while (before := differing(best)) > enough and (guess := next(guesses, None)) is not None:
        # Once much has changed, only a large gain is worth the time.
        least_gain = before - before / _TOLERANCE if before > _FEW_LINES else 0
        if 2 * len({*guess}.difference(by_patterns, best)) > least_gain:
            best = max(best, matcher.settle(guess), key=len)
        if before - differing(best) < least_gain:
            break
    return best


def patterns_in_common(old: NumberedCode, new: NumberedCode) -> _Renaming:
    """The old number of each new pattern that has one."""
    return {at: old.patterns[each] for each, at in new.patterns.items() if each in old.patterns}


def numbers_in_place(
    old: NumberedCode, new: NumberedCode, pairs: Pairs
) -> Iterator[tuple[int, int]]:
    """Each new number, with the old one in its place. Paired lines must have one pattern."""
    olds = map(old.lines.__getitem__, map(itemgetter(0), pairs))
    news = map(new.lines.__getitem__, map(itemgetter(1), pairs))
    return zip(chain.from_iterable(news), chain.from_iterable(olds), strict=True)


class _Matcher:
    def __init__(self, old: NumberedCode, new: NumberedCode) -> None:
        self._old, self._new = old, new
        self._common = patterns_in_common(old, new)
        self._numbers = tuple(chain.from_iterable(new.lines))
        self._slices = [*starmap(slice, pairwise(accumulate(map(len, new.lines), initial=0)))]
        self.old_patterns = [*map(_pattern, old.lines)]
        self.new_patterns = [*map(self._common.get, map(_pattern, new.lines))]

    def settle(self, guess: Pairs) -> Pairs:
        """Derives a renaming from the guess, and extends it over the lines that it leaves."""
        old = self._old.lines
        renaming = self._vote(guess, dict(self._common))
        pairs = align(old, self._renamed(renaming))
        gaps = [gap for gap in gaps_between(pairs, len(old), len(self._slices)) if all(gap)]
        leftovers = _align_within(gaps, self.old_patterns, self.new_patterns)
        if not leftovers:
            return pairs
        renaming = self._vote(
            leftovers, dict(numbers_in_place(self._old, self._new, pairs)) | self._common
        )
        return sorted(pairs + _align_within(gaps, old, self._renamed(renaming)))

    def other_guesses(self, first: Pairs) -> Iterator[Pairs]:
        old, new = self._old, self._new
        uses = NameUses(old.lines, self.old_patterns), NameUses(new.lines, self.new_patterns)
        yield spread(*uses, first)
        yield align(*(each.with_roles() for each in uses))
        by_names = align(_with_names(old, self.old_patterns), _with_names(new, self.new_patterns))
        shorter = min(len(old.lines), len(new.lines))
        if len(by_names) >= shorter // 4:  # or the names were renumbered, and match by chance
            yield by_names
        # One insertion or deletion among like lines: cut where the start or the end stops matching.
        start = self._fitting(old.lines, new.lines)
        end = self._fitting(old.lines[::-1], new.lines[::-1])
        for cut in (start, shorter - end) if start + end >= shorter // 2 else ():
            ends = [(len(old.lines) - n, len(new.lines) - n) for n in range(shorter - cut, 0, -1)]
            pairs = [(n, n) for n in range(cut)] + ends
            yield [(i, j) for i, j in pairs if self.old_patterns[i] == self.new_patterns[j]]

    def _vote(self, pairs: Pairs, renaming: _Renaming) -> _Renaming:
        """Extends a renaming with the names that most often stand in each other's places."""
        votes, taken = (
            Counter(numbers_in_place(self._old, self._new, pairs)),
            set(renaming.values()),
        )
        for new, old in sorted(votes, key=votes.__getitem__, reverse=True):
            if old not in taken and new not in renaming:
                renaming[new] = old
                taken.add(old)
        return renaming

    def _renamed(self, renaming: _Renaming) -> list[tuple[int | None, ...]]:
        """The new lines in the old numbers. A line with a None in it matches no old one."""
        numbers = tuple(map(renaming.get, self._numbers))
        return [*map(numbers.__getitem__, self._slices)]

    def _fitting(self, old: list[Line], new: list[Line]) -> int:
        """How many lines from the start are the same under some renaming."""
        olds, news = dict(self._common), dict[int, int]()
        for at, (before, after) in enumerate(zip(old, new, strict=False)):
            if before[0] != olds.get(after[0]) or any(
                olds.setdefault(b, a) != a or news.setdefault(a, b) != b
                for a, b in zip(before, after, strict=True)
            ):
                return at
        return min(len(old), len(new))


def _align_within(
    gaps: list[tuple[range, range]], old: Sequence[Hashable], new: Sequence[Hashable]
) -> Pairs:
    return [
        (olds[i], news[j])
        for olds, news in gaps
        for i, j in align(old[olds.start : olds.stop], new[news.start : news.stop])
    ]


def _with_names(code: NumberedCode, patterns: Sequence[int | None]) -> list[Hashable]:
    pairs = zip(patterns, code.lines, strict=True)
    return [(pattern, *map(code.names.__getitem__, line[1:])) for pattern, line in pairs]
