"""Which threads something holds for, where that depends on unknowns.

A condition is a mask, or a decision on an unknown predicate (`n > 0`, say) between two conditions:
a reduced, ordered decision diagram with masks for leaves. Equal conditions are one object. So the
two sides of a branch join to exactly the condition that held before it.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from ptxkit.analysis.values.lanes import Spread, ones_where, spread_of

if TYPE_CHECKING:
    from ptxkit.analysis.values.value import Unknown

_DEEPEST = 160  # decisions on one path, well within Python's limit on recursion
_MOST_RESULTS = 200_000


class TooComplex(Exception):
    """The analysis cannot go on. The message says why, as the end of a sentence."""


class Decision:
    """`yes` in the threads where `test` is 1, and `no` in the others."""

    __slots__ = ("depth", "height", "maybe", "no", "sources", "spread", "sure", "test", "yes")

    def __init__(self, test: Unknown, yes: Condition, no: Condition, everyone: int) -> None:
        self.test, self.yes, self.no = test, yes, no
        a = yes if isinstance(yes, Decision) else _leaf(yes, everyone)
        b = no if isinstance(no, Decision) else _leaf(no, everyone)
        self.sure: int = a.sure & b.sure
        self.maybe: int = a.maybe | b.maybe
        self.sources: int = test.sources | a.sources | b.sources  # these sum up all of its tests
        self.spread: Spread = max(test.spread, a.spread, b.spread)
        self.depth: int = max(test.depth, a.depth, b.depth)
        self.height: int = 1 + max(a.height, b.height)


Condition = int | Decision


class _Leaf(NamedTuple):
    """A mask, with the fields of a decision."""

    sure: int
    maybe: int
    spread: Spread
    sources: int = 0
    depth: int = 0
    height: int = 0


@lru_cache(maxsize=1024)
def _leaf(mask: int, everyone: int) -> _Leaf:
    return _Leaf(mask, mask, spread_of(ones_where(mask, everyone)))


def sure(condition: Condition) -> int:
    """The threads in which it holds whatever the unknowns are."""
    return condition if isinstance(condition, int) else condition.sure


def maybe(condition: Condition) -> int:
    """The threads in which it may hold."""
    return condition if isinstance(condition, int) else condition.maybe


def spread_of_condition(condition: Condition, everyone: int) -> Spread:
    return (condition if isinstance(condition, Decision) else _leaf(condition, everyone)).spread


def decisions_in(condition: Condition) -> list[Decision]:
    """Each once, the topmost first."""
    found = [condition] if isinstance(condition, Decision) else []
    seen = set(found)
    for decision in found:
        for side in (decision.yes, decision.no):
            if isinstance(side, Decision) and side not in seen:
                seen.add(side)
                found.append(side)
    return found


class Logic:
    """The operations on the conditions of one block. The newest test stands on top."""

    def __init__(self, everyone: int) -> None:
        self.everyone = everyone
        self._decisions: dict[tuple[Unknown, Condition, Condition], Decision] = {}
        self._results: dict[tuple[object, Condition, Condition], Condition] = {}

    @property
    def work(self) -> int:
        return len(self._results)

    def decision(self, test: Unknown, yes: Condition, no: Condition) -> Condition:
        """`test` must be newer than every test of the two sides."""
        if yes == no:
            return yes
        found = self._decisions.get((test, yes, no))
        if found is None:
            found = self._decisions[test, yes, no] = Decision(test, yes, no, self.everyone)
            if found.height > _DEEPEST:
                raise TooComplex(f"a path depends on more than {_DEEPEST} undecided branches")
        return found

    def both(self, a: Condition, b: Condition) -> Condition:
        if a == b:
            return a
        sure_a, maybe_a = (a, a) if isinstance(a, int) else (a.sure, a.maybe)
        sure_b, maybe_b = (b, b) if isinstance(b, int) else (b.sure, b.maybe)
        if not maybe_a & ~sure_b:
            return a
        if not maybe_b & ~sure_a:
            return b
        return self._combined(operator.and_, self.both, a, b) if maybe_a & maybe_b else 0

    def either(self, a: Condition, b: Condition) -> Condition:
        if a == b or not maybe(b) & ~sure(a):
            return a
        return b if not maybe(a) & ~sure(b) else self._combined(operator.or_, self.either, a, b)

    def differing(self, a: Condition, b: Condition) -> Condition:
        if a == b:
            return 0
        return self._combined(operator.xor, self.differing, a, b) if a and b else a or b

    def negated(self, a: Condition) -> Condition:
        return self.differing(a, self.everyone)

    def choice(self, test: Condition, yes: Condition, no: Condition) -> Condition:
        return self.either(self.both(test, yes), self.both(self.negated(test), no))

    def given(self, condition: Condition, premise: Condition) -> Condition:
        """A simpler condition that agrees with this one wherever the premise holds.

        It is `everyone` if the premise implies it, and 0 if the two exclude each other.
        """
        possible = maybe(premise)
        if isinstance(condition, int):
            return (
                (condition if possible & condition else 0)
                if possible & ~condition
                else self.everyone
            )
        if condition is premise or not possible & ~condition.sure:
            return self.everyone
        if not possible & condition.maybe:
            return 0
        key = None, condition, premise
        if (result := self._results.get(key)) is None:
            result = self._results[key] = self._given(condition, premise)
        return result

    def _given(self, condition: Decision, premise: Condition) -> Condition:
        test = condition.test
        if isinstance(premise, Decision) and premise.test.serial > test.serial:
            return self.given(condition, self.either(premise.yes, premise.no))
        if_yes, if_no = _sides(premise, test)
        if not if_no:
            return self.given(condition.yes, if_yes)
        if not if_yes:
            return self.given(condition.no, if_no)
        yes, no = self.given(condition.yes, if_yes), self.given(condition.no, if_no)
        return self.decision(test, yes, no)

    def _combined(
        self,
        of_masks: Callable[[int, int], int],
        recurse: Callable[[Condition, Condition], Condition],
        a: Condition,
        b: Condition,
    ) -> Condition:
        if isinstance(a, int) and isinstance(b, int):
            return of_masks(a, b)
        result = self._results.get((of_masks, a, b))
        if result is None:
            if len(self._results) > _MOST_RESULTS:
                raise TooComplex("its conditions combine in too many ways")
            is_a_newer = isinstance(a, Decision) and (
                isinstance(b, int) or a.test.serial > b.test.serial
            )
            top, other = (a, b) if is_a_newer else (b, a)
            assert isinstance(top, Decision)
            if_yes, if_no = _sides(other, top.test)
            result = self.decision(top.test, recurse(top.yes, if_yes), recurse(top.no, if_no))
            self._results[of_masks, a, b] = result
        return result


def _sides(condition: Condition, test: Unknown) -> tuple[Condition, Condition]:
    if isinstance(condition, Decision) and condition.test is test:
        return condition.yes, condition.no
    return condition, condition
