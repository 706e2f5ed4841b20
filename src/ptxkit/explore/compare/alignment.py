"""Matches the items of two long sequences.

difflib takes quadratic time on PTX, where the same few lines recur without end. So it gets only the
short gaps between anchors: runs of items that occur once in each sequence, as in a patience diff.
"""

from __future__ import annotations

import itertools
from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher

Pairs = list[tuple[int, int]]
Items = Sequence[Hashable]

_SHORT_GAP = 10_000  # pairs of items
_ANCHOR_LENGTHS = (1, 4, 16)


def align(old: Items, new: Items) -> Pairs:
    """The positions of equal items, increasing in both."""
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
        if len(left) * len(right) <= _SHORT_GAP:
            blocks = SequenceMatcher(None, left, right, autojunk=False).get_matching_blocks()
            pairs += [(i + a + n, j + b + n) for a, b, size in blocks for n in range(size)]
            continue
        cuts = [(i, j), *((i + a, j + b) for a, b in _cuts(left, right)), (old_end, new_end)]
        gaps += [(a, c, b, d) for (a, b), (c, d) in itertools.pairwise(cuts)]
    return sorted(pairs)


def gaps_between(pairs: Pairs, old_length: int, new_length: int) -> Iterator[tuple[range, range]]:
    """The unmatched ranges of both sequences, between one matched pair and the next."""
    i = j = 0
    for next_i, next_j in [*pairs, (old_length, new_length)]:
        if (i, j) != (next_i, next_j):
            yield range(i, next_i), range(j, next_j)
        i, j = next_i + 1, next_j + 1


def _cuts(old: Items, new: Items) -> Pairs:
    """Places to divide both at: the anchors, or else the middle."""
    for length in _ANCHOR_LENGTHS:
        old_runs, new_runs = _unique_runs(old, length), _unique_runs(new, length)
        shared = [(at, new_runs[run]) for run, at in old_runs.items() if run in new_runs]
        if shared:
            return _longest_increasing(shared)
    return [(len(old) // 2, len(new) // 2)]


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
