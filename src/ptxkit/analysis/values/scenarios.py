"""Numbers for the unknowns, under which conditions and addresses can be worked out.

A finding holds in some scenario, and that is its witness. No scenario gives numbers to what the
analysis could not follow, so nothing that depends on it is ever reported.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping

from ptxkit.analysis.values.decisions import Condition, Decision, decisions_in, maybe
from ptxkit.analysis.values.lanes import (
    Numbers,
    Spread,
    first_thread,
    mapped,
    mask_where,
    number_at,
    ones_where,
    plus,
    times,
    wrapped,
)
from ptxkit.analysis.values.value import HIDDEN, ROUND, SIGNAL, Unknown, Value, known, scale

_BEYOND_REACH = HIDDEN | ROUND | SIGNAL
_LARGE = 4096
_MOST_CHANGES = 8
_MOST_INPUTS_TRIED = 4


class Scenario:
    """Every size is `size`, but for the inputs in `chosen`; the block is the grid's first.

    With no `size`, sizes are large, round and distinct. `contents` gives a number to what
    threads load from global memory, and to what floating point makes of it, from their operands.
    """

    def __init__(
        self,
        everyone: int,
        size: int | None = None,
        chosen: Mapping[Unknown, int] | None = None,
        *,
        contents: Callable[..., int] | None = None,
    ) -> None:
        self.everyone = everyone
        self.size = size
        self.chosen = chosen or {}
        self.contents = contents
        self._numbers: dict[Unknown, Numbers | None] = {}
        self._threads: dict[Decision, tuple[int, int]] = {}

    def with_input(self, unknown: Unknown, number: int) -> Scenario:
        return Scenario(self.everyone, self.size, {**self.chosen, unknown: number})

    def threads(self, condition: Condition) -> tuple[int, int]:
        """Those in which a condition surely holds, and those in which it may."""
        if isinstance(condition, int):
            return condition, condition
        found = self._threads.get(condition)
        if found is None:
            found = self._threads[condition] = self._decide(condition)
        return found

    def evaluate(self, value: Value) -> Numbers | None:
        offset, varying, terms, _ = value
        for unknown, coefficient in terms:
            numbers = self.numbers_of(unknown)
            if numbers is None:
                return None
            part = numbers if coefficient == 1 else times(coefficient, numbers)
            if isinstance(part, int):
                offset += part
            else:
                varying = plus(varying, part)
        return plus(varying, offset)

    def settle(self, value: Value, *, everything: bool = False) -> Value:
        """Puts in the numbers of the unknowns that only say which path or block this is."""
        offset, varying, terms, origin = value
        left = []
        for term in terms:
            unknown, coefficient = term
            numbers = self.numbers_of(unknown) if everything or unknown.is_settled else None
            if numbers is None:
                left.append(term)
            elif isinstance(numbers, int) and isinstance(coefficient, int):
                offset += coefficient * numbers
            else:
                part = scale(known(coefficient), numbers)
                offset, varying = offset + part.offset, plus(varying, part.varying)
        return value if len(left) == len(terms) else Value(offset, varying, tuple(left), origin)

    def numbers_of(self, unknown: Unknown) -> Numbers | None:
        if unknown not in self._numbers:
            self._numbers[unknown] = self._work_out(unknown)
        return self._numbers[unknown]

    def _decide(self, decision: Decision) -> tuple[int, int]:
        numbers = self.numbers_of(decision.test)
        if numbers is None:
            yes, no = self.threads(decision.yes), self.threads(decision.no)
            return yes[0] & no[0], yes[1] | no[1]
        holds = mask_where(numbers, self.everyone)
        yes = self.threads(decision.yes) if holds else (0, 0)
        no = self.threads(decision.no) if holds != self.everyone else (0, 0)
        return yes[0] & holds | no[0] & ~holds, yes[1] & holds | no[1] & ~holds

    def _work_out(self, unknown: Unknown) -> Numbers | None:
        if unknown.is_lost:
            return None
        if is_input(unknown):
            return self.chosen.get(unknown, self._usual(unknown))
        if unknown.choice is not None:
            return self._chosen_argument(unknown.choice, *unknown.arguments)
        operation = unknown.operation
        if operation is None or unknown.sources & _BEYOND_REACH:
            return None
        if not (operation.compute or self.contents):
            return None
        numbers = []
        for argument in unknown.arguments:
            if (found := self.evaluate(argument)) is None:
                return None
            numbers.append(found)
        if operation.compute or not self.contents:
            return operation.of_numbers(*numbers)
        return wrapped(mapped(self.contents, *numbers), operation.bits, unknown.low < 0)

    def _chosen_argument(self, choice: Condition, yes: Value, no: Value) -> Numbers | None:
        holds, may_hold = self.threads(choice)
        if holds != may_hold:
            return None
        first = self.evaluate(yes) if holds else 0
        second = self.evaluate(no) if holds != self.everyone else 0
        if first is None or second is None:
            return None
        first = times(first, ones_where(holds, self.everyone))
        return plus(first, times(second, ones_where(self.everyone ^ holds, self.everyone)))

    def _usual(self, unknown: Unknown) -> int:
        if unknown.usual is not None:
            return unknown.usual
        size = _LARGE + 512 * (unknown.rank % 16) if self.size is None else self.size
        return max(min(size, unknown.high), unknown.low)


def is_input(unknown: Unknown) -> bool:
    """Whether a scenario is free to choose its number."""
    if unknown.choice is not None or (unknown.operation and unknown.operation.compute):
        return False
    is_shared = unknown.spread is Spread.BLOCK and not unknown.sources & _BEYOND_REACH
    return is_shared or unknown.usual is not None


def inputs_of(unknown: Unknown) -> list[Unknown]:
    """Those that it is worked out from, the nearest first."""
    found, seen = [unknown], {unknown}
    for each in found:
        if not is_input(each):
            parts = [part for argument in each.arguments for part, _ in argument.terms]
            parts += [decision.test for decision in decisions_in(each.choice or 0)]
            found += [part for part in dict.fromkeys(parts) if part not in seen]
            seen.update(parts)
    return list(filter(is_input, found))


def scenario_where(condition: Condition, start: Scenario) -> Scenario | None:
    """Changes one input at a time until a condition holds in some thread. It may give up."""
    thread, scenario = first_thread(maybe(condition)), start
    wrong = _wrong_tests(condition, scenario, thread, {})
    for _ in range(_MOST_CHANGES):
        if not wrong or len(wrong) > _MOST_CHANGES:
            break
        for changed in _flipping(wrong[-1], scenario, thread):
            left = _wrong_tests(condition, changed, thread, {})
            if left is not None and len(left) < len(wrong):
                scenario, wrong = changed, left
                break
        else:
            break
    return scenario if scenario.threads(condition)[0] else None


_Tests = tuple[Unknown, ...] | None


def _wrong_tests(
    condition: Condition, scenario: Scenario, thread: int, seen: dict[Decision, _Tests]
) -> _Tests:
    """The fewest tests that must turn out otherwise, the oldest last; None if none would do."""
    if not maybe(condition) >> thread & 1:
        return None
    if isinstance(condition, int) or condition.sure >> thread & 1:
        return ()
    if condition not in seen:
        ways: list[tuple[Unknown, ...]] = []
        numbers = scenario.numbers_of(condition.test)
        for outcome, side in enumerate(
            (condition.no, condition.yes) if numbers is not None else ()
        ):
            if (rest := _wrong_tests(side, scenario, thread, seen)) is not None:
                is_right = number_at(numbers or 0, thread) == outcome
                ways.append(rest if is_right else (condition.test, *rest))
        seen[condition] = min(ways, key=len, default=None)
    return seen[condition]


def _flipping(test: Unknown, scenario: Scenario, thread: int) -> Iterator[Scenario]:
    """Scenarios with one input changed, in which a test turns out the other way."""
    now = number_at(scenario.numbers_of(test) or 0, thread)
    for unknown in inputs_of(test)[:_MOST_INPUTS_TRIED]:
        for number in dict.fromkeys(_candidates(test, unknown, scenario, thread)):
            if max(unknown.low, 0) <= number <= unknown.high:
                changed = scenario.with_input(unknown, number)
                numbers = changed.numbers_of(test)
                if numbers is not None and number_at(numbers, thread) != now:
                    yield changed


def _candidates(test: Unknown, unknown: Unknown, scenario: Scenario, thread: int) -> Iterator[int]:
    """First where the two sides of a comparison would meet, were they straight lines."""
    now = number_at(scenario.numbers_of(unknown) or 0, thread)
    if len(test.arguments) == 2 and test is not unknown:
        here = _gap(test, scenario, thread)
        slope = _gap(test, scenario.with_input(unknown, now + _LARGE), thread) - here
        if slope:
            meeting = now - here * _LARGE // slope
            yield from (meeting, meeting + 1, meeting - 1)
    yield from (1, now + 1, now - 1, 2, 0)


def _gap(test: Unknown, scenario: Scenario, thread: int) -> int:
    a, b = (number_at(scenario.evaluate(each) or 0, thread) for each in test.arguments)
    return a - b
