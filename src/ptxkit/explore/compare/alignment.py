"""Matches the items of two long sequences, in time that grows with their length.

PTX repeats the same few lines without end, on which difflib takes cubic time. Here, short ranges
get an exact longest common subsequence. Long ones are first cut at anchors, which are items or runs
that occur once in each, as in a patience diff. Where there is no anchor, a window slides along.
"""

from __future__ import annotations

import itertools
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence

Pairs = list[tuple[int, int]]
Items = Sequence[Hashable]

_WINDOW = 16384  # items of both sequences together
_ANCHOR_LENGTHS = (1, 32)


def align(old: Items, new: Items) -> Pairs:
    """The positions of equal items, increasing in both."""
    if len(old) == 1:  # as most gaps between matches are
        return [(0, new.index(old[0]))] if old[0] in new else []
    pairs: Pairs = []
    gaps = [(0, len(old), 0, len(new))]
    while gaps:
        i, old_end, j, new_end = gaps.pop()
        while i < old_end and j < new_end and old[i] == new[j]:
            pairs.append((i, j))
            i, j = i + 1, j + 1
        while i < old_end and j < new_end and old[old_end - 1] == new[new_end - 1]:
            old_end, new_end = old_end - 1, new_end - 1
            pairs.append((old_end, new_end))
        left, right = old[i:old_end], new[j:new_end]
        if set(left).isdisjoint(right):
            continue
        if len(left) + len(right) > _WINDOW and (anchors := _anchors(left, right)):
            cuts = [(i, j), *((i + a, j + b) for a, b in anchors), (old_end, new_end)]
            gaps += [(a, c, b, d) for (a, b), (c, d) in itertools.pairwise(cuts)]
        else:
            pairs += [(i + a, j + b) for a, b in _by_windows(left, right)]
    return sorted(pairs)


def gaps_between(pairs: Pairs, old_length: int, new_length: int) -> Iterator[tuple[range, range]]:
    """The unmatched ranges of both sequences, between one matched pair and the next."""
    i = j = 0
    for next_i, next_j in [*pairs, (old_length, new_length)]:
        if (i, j) != (next_i, next_j):
            yield range(i, next_i), range(j, next_j)
        i, j = next_i + 1, next_j + 1


def _by_windows(old: Items, new: Items) -> Iterator[tuple[int, int]]:
    """Keeps the first half of each window's matches: the rest may be bent by where it ends."""
    i = j = 0
    while i < len(old) and j < len(new):
        share = _WINDOW / (len(old) - i + len(new) - j)
        if share >= 1:
            yield from ((i + a, j + b) for a, b in _common_subsequence(old[i:], new[j:]))
            return
        height, width = int((len(old) - i) * share) + 1, int((len(new) - j) * share) + 1
        found = _common_subsequence(old[i : i + height], new[j : j + width])
        kept = [(i + a, j + b) for a, b in found if a + b < _WINDOW // 2]
        yield from kept
        if kept:
            i, j = kept[-1][0] + 1, kept[-1][1] + 1
        else:
            i, j = i + height // 2, j + width // 2


def _common_subsequence(old: Items, new: Items) -> Iterator[tuple[int, int]]:
    """A longest one, by the bit-parallel method: an integer holds a whole row of the usual table.

    Bit `k` stands for the item of `new` that is `k` from the end. It is set in a row if that item
    can be left out at no loss.
    """
    places: dict[Hashable, int] = defaultdict(int)
    for bit, item in enumerate(reversed(new)):
        places[item] |= 1 << bit
    row = everything = (1 << len(new)) - 1
    rows = []
    for item in reversed(old):
        if matched := row & places.get(item, 0):
            row = ((row + matched) | (row ^ matched)) & everything
        rows.append(row)
    j, count = 0, len(new)
    for i, item in enumerate(old):
        row = rows.pop()
        while j < count and item != new[j] and row >> (count - 1 - j) & 1:
            j += 1
        if j < count and item == new[j]:
            yield i, j
            j += 1


def _anchors(old: Items, new: Items) -> Pairs:
    for length in _ANCHOR_LENGTHS:
        old_runs, new_runs = _unique_runs(old, length), _unique_runs(new, length)
        shared = [(at, new_runs[run]) for run, at in old_runs.items() if run in new_runs]
        if shared:
            return _longest_increasing(shared)
    return []


def _unique_runs(items: Items, length: int) -> dict[Hashable, int]:
    runs = list(zip(*(items[shift:] for shift in range(length)), strict=False))
    counts = Counter(runs)
    return {run: at for at, run in enumerate(runs) if counts[run] == 1}


def _longest_increasing(pairs: Pairs) -> Pairs:
    """The longest subsequence whose second members increase, as the first ones already do."""
    ends: list[int] = []  # the least second member that ends a chain of each length
    lengths = []
    for _, second in pairs:
        lengths.append(length := bisect_left(ends, second))
        ends[length : length + 1] = [second]
    chain: Pairs = []
    for pair, length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == len(ends) - len(chain) - 1:
            chain.append(pair)
    return chain[::-1]
