"""Two functions side by side."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest
from typing import Literal, NamedTuple

from ptxkit.explore.compare.alignment import align, gaps_between
from ptxkit.explore.compare.correspondence import corresponding_lines, patterns_in_common
from ptxkit.explore.compare.listings import NO_CODE, Listing

_Pair = tuple[int | None, int | None]
_ABSENT = Listing("", False, NO_CODE.code, [])


class DiffRow(NamedTuple):
    """The line of PTX where a statement starts, on each side that has one."""

    old: int | None
    new: int | None
    status: Literal["same", "changed", "removed", "added"]


def side_by_side(old: Listing | None, new: Listing | None) -> list[DiffRow]:
    """A row for all that is compared, in order. A changed line stands beside what replaced it."""
    old, new = old or _ABSENT, new or _ABSENT
    same, common = corresponding_lines(old.code, new.code), patterns_in_common(old.code, new.code)
    alike = [
        (olds[i], news[j])
        for olds, news in gaps_between(same, len(old.code.lines), len(new.code.lines))
        for i, j in align(
            [old.code.lines[at][0] for at in olds],
            [common.get(new.code.lines[at][0]) for at in news],
        )
    ]
    rows, unchanged = [], set(same)
    for i, j in _filled(sorted(same + alike), len(old.code.lines), len(new.code.lines)):
        before = None if i is None else old.line_numbers[i]
        after = None if j is None else new.line_numbers[j]
        if i is None or j is None:
            rows.append(DiffRow(before, after, "added" if i is None else "removed"))
        else:
            rows.append(DiffRow(before, after, "same" if (i, j) in unchanged else "changed"))
    return rows


def _filled(pairs: list[tuple[int, int]], old_length: int, new_length: int) -> Iterator[_Pair]:
    """The pairs, with the lines between them side by side as they come."""
    i = j = 0
    for next_i, next_j in pairs:
        yield from zip_longest(range(i, next_i), range(j, next_j))
        yield next_i, next_j
        i, j = next_i + 1, next_j + 1
    yield from zip_longest(range(i, old_length), range(j, new_length))
