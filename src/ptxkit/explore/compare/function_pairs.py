"""Pairs each function of one module with its counterpart in another."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache
from typing import Protocol, TypeVar

from ptxkit.explore.compare.listings import Listing, NumberedCode
from ptxkit.explore.selection import stems_of

Partners = list[tuple[int | None, int | None]]
"""Indices of the old and the new; None stands for a missing partner."""

_RIVALS = 32  # each old function is held against this many new ones on each side of its place


class _Named(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def is_kernel(self) -> bool: ...


_F = TypeVar("_F", bound=_Named)


def pair_functions(old: Sequence[Listing], new: Sequence[Listing]) -> Partners:
    return pair_by_name(old, new, lambda listing: listing.code)


def pair_by_name(
    old: Sequence[_F], new: Sequence[_F], code_of: Callable[[_F], NumberedCode]
) -> Partners:
    """In the old order, and then the new ones that have no partner.

    C++ puts a function's signature in its name. So those that are left are paired by their names
    without parameters, and then without template arguments. Among several, the most alike win.
    """
    named = {each.name: j for j, each in enumerate(new)}
    partners = {i: named[each.name] for i, each in enumerate(old) if each.name in named}
    old_mix = cache(lambda i: _mix(code_of(old[i])))
    new_mix = cache(lambda j: _mix(code_of(new[j])))
    for level in (0, 1):
        taken = set(partners.values())
        if len(taken) in (len(old), len(new)):
            break
        groups: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, (functions, paired) in enumerate(((old, set(partners)), (new, taken))):
            for at, each in enumerate(functions):
                if at not in paired:
                    groups[each.is_kernel, stems_of(each.name)[level]][side].append(at)
        for olds, news in groups.values():
            rivals = [*_rivals(olds, news)]
            if len(rivals) > 1:
                rivals.sort(key=lambda pair: -_likeness(old_mix(pair[0]), new_mix(pair[1])))
            for i, j in rivals:
                if i not in partners and j not in taken:
                    partners[i] = j
                    taken.add(j)
    return with_unpaired(partners, len(old), len(new))


def with_unpaired(partners: dict[int, int], old_count: int, new_count: int) -> Partners:
    taken = set(partners.values())
    added = [(None, j) for j in range(new_count) if j not in taken]
    return [*((i, partners.get(i)) for i in range(old_count)), *added]


def _rivals(olds: list[int], news: list[int]) -> Iterator[tuple[int, int]]:
    """The nearest in place come first, so they win among equals."""
    for distance in sorted(range(-_RIVALS, _RIVALS + 1), key=abs):
        places = enumerate(olds, distance)
        yield from ((i, news[place]) for place, i in places if 0 <= place < len(news))


def _mix(code: NumberedCode) -> Counter[int]:
    counts = Counter(line[0] for line in code.lines)
    return Counter({hash(pattern): counts[at] for pattern, at in code.patterns.items()})


def _likeness(old: Counter[int], new: Counter[int]) -> float:
    return (old & new).total() / (old.total() + new.total())
