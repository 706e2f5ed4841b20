"""Makes the unknowns of one block, so that one expression is always one unknown."""

from __future__ import annotations

import operator
from collections.abc import Hashable

from ptxkit.analysis.values import lanes
from ptxkit.analysis.values.decisions import Condition, Decision, Logic
from ptxkit.analysis.values.lanes import Spread, mapped, mask_where, ones_where
from ptxkit.analysis.values.value import (
    HIDDEN,
    ONE,
    SIGNAL,
    ZERO,
    Operation,
    Provenance,
    Unknown,
    Value,
    add,
    bounds_of_terms,
    fits,
    just,
    known,
    scale,
    subtract,
)

_DEEPEST = 60  # an expression that is nested deeper is forgotten, but for its bounds
_MOST_TERMS = 10
_ONE_OR_ZERO = (ONE, ZERO)
_SUM = Operation("sum", int, (64,), 64)
_COMPARISONS = {
    (name, bits, signed): Operation(name, compute, (bits, bits), 1, signed)
    for bits in (8, 16, 32, 64)
    for name, signed, compute in (
        ("==", False, operator.eq),
        ("<", False, operator.lt),
        ("<", True, operator.lt),
    )
}


class Algebra:
    """A predicate is a value too: 1 where its condition holds, and 0 elsewhere."""

    def __init__(self, threads: int) -> None:
        self.threads = threads
        self.everyone = (1 << threads) - 1
        self.logic = Logic(self.everyone)
        self.results: dict[Hashable, Value] = {}  # of the operations applied so far
        self._unknowns: dict[Hashable, Unknown] = {}
        self._truths: dict[Decision, Value] = {}

    def input(self, key: Hashable, unknown: Unknown) -> Value:
        """The unknown that was first given for a key."""
        unknown.rank = len(self._unknowns)
        unknown = self._unknowns.setdefault(key, unknown)
        is_predicate = (unknown.low, unknown.high) == (0, 1)
        return self.truth(self._test(unknown)) if is_predicate else just(unknown)

    def hidden(self, name: str, bits: int, spread: Spread, sources: int = HIDDEN) -> Value:
        """A new unknown, of which nothing more can be said."""
        unknown = Unknown(name, *lanes.limits(bits, bits > 1), spread, sources)
        unknown.is_lost = spread is Spread.THREAD and sources == HIDDEN and bits > 1
        return self.truth(self._test(unknown)) if bits == 1 else just(unknown)

    def lost(self, bits: int = 64, origin: Provenance | None = None) -> Value:
        if bits == 1:
            return self.hidden("?", 1, Spread.THREAD)
        unknown = Unknown("?", *lanes.limits(bits, True), Spread.THREAD, HIDDEN, is_lost=True)
        return Value(0, 0, ((unknown, 1),), origin)

    def derived(
        self,
        operation: Operation,
        arguments: tuple[Value, ...],
        bounds: tuple[int, int] | None = None,
        zeros: int = 0,
        sources: int = 0,
    ) -> Value:
        """The result of an operation that no sum can express. `sources` adds to its arguments'."""
        low, high = bounds or lanes.limits(operation.bits, operation.keeps_sign)
        if low == high:
            return Value(low)
        unknown = self._expression(operation, None, arguments, low, high, zeros)
        unknown.sources |= sources
        return self.truth(self._test(unknown)) if operation.bits == 1 else just(unknown)

    def shortened(self, value: Value) -> Value:
        if len(value.terms) <= _MOST_TERMS:
            return value
        terms = Value(0, 0, value.terms)
        sum = self.derived(_SUM, (terms,), terms.bounds, terms.zeros)
        return value._replace(terms=sum.terms)

    def truth(self, condition: Condition) -> Value:
        if isinstance(condition, int):
            return known(ones_where(condition, self.everyone))
        if condition not in self._truths:
            unknown = Unknown("?", 0, 1, condition.spread, condition.sources, choice=condition)
            unknown.arguments, unknown.depth = _ONE_OR_ZERO, condition.depth + condition.height // 4
            unknown.is_settled = True
            self._truths[condition] = just(unknown)
        return self._truths[condition]

    def as_condition(self, value: Value) -> Condition | None:
        """Where a value is 1; None if it is no predicate."""
        if not value.terms:
            return mask_where(value.known, self.everyone) if fits(value, 1, False) else None
        unknown = value.terms[0][0]
        return unknown.choice if unknown.arguments is _ONE_OR_ZERO and value.lone_unknown else None

    def where_nonzero(self, value: Value) -> Condition:
        condition = self.as_condition(value)
        return self.logic.negated(self.equal(value, ZERO, 64)) if condition is None else condition

    def select(self, condition: Condition, yes: Value, no: Value) -> Value:
        if yes == no or condition == self.everyone:
            return yes
        if not condition:
            return no
        first, second = self.as_condition(yes), self.as_condition(no)
        if first is not None and second is not None:
            return self.truth(self.logic.choice(condition, first, second))
        origin = (
            yes.origin if yes.origin and no.origin and yes.origin[:3] == no.origin[:3] else None
        )
        is_blind = isinstance(condition, Decision) and is_lost(condition.test)
        if is_blind or (yes.is_lost and no.is_lost):
            return self.lost(origin=origin)
        gap = subtract(yes, no)
        if isinstance(condition, int):
            chosen = scale(gap, ones_where(condition, self.everyone))
        elif not gap.terms:
            chosen = scale(self.truth(condition), gap.known)
        else:
            shared = tuple(term for term in yes.terms if term in no.terms)
            common = Value(0, yes.varying if yes.varying == no.varying else 0, shared)
            sides = subtract(yes, common).with_origin(None), subtract(no, common).with_origin(None)
            lows, highs = zip(*(each.bounds for each in sides), strict=True)
            zeros = min(each.zeros for each in sides)
            unknown = self._expression(None, condition, sides, min(lows), max(highs), zeros)
            return add(common, just(unknown)).with_origin(origin)
        return self.shortened(add(no, chosen)).with_origin(origin)

    def equal(self, a: Value, b: Value, bits: int) -> Condition:
        gap = subtract(a, b)
        if not gap.terms:
            differ = mask_where(lanes.wrapped(gap.known, bits, True), self.everyone)
            return self.everyone ^ differ
        if len(gap.terms) == 1 and (test := self.as_condition(just(gap.terms[0][0]))) is not None:
            if_one = known(lanes.plus(gap.known, gap.terms[0][1]))
            yes, no = self.equal(if_one, ZERO, bits), self.equal(known(gap.known), ZERO, bits)
            return self.logic.choice(test, yes, no)
        possible = self.everyone
        if fits(gap, bits, True):
            least, most = bounds_of_terms(gap.terms)
            possible = self._below(gap, 1 - least) & ~self._below(gap, -most)
        return self._comparison(_COMPARISONS["==", bits, False], a, b, gap, possible, 0)

    def less(self, a: Value, b: Value, bits: int, signed: bool) -> Condition:
        gap, operation = subtract(a, b), _COMPARISONS["<", bits, signed]
        if not (a.terms or b.terms):
            if not (fits(a, bits, signed) and fits(b, bits, signed)):
                return mask_where(operation.of_numbers(a.known, b.known), self.everyone)
        elif not ((signed and not gap.terms) or (fits(a, bits, signed) and fits(b, bits, signed))):
            return self._comparison(operation, a, b, gap, self.everyone, 0)
        least, most = bounds_of_terms(gap.terms)
        possible, certain = self._below(gap, -least), self._below(gap, -most)
        return self._comparison(operation, a, b, gap, possible, certain)

    def _below(self, value: Value, limit: int) -> int:
        """The threads in which the known part of a value is under a limit."""
        limit -= value.offset
        low, high = lanes.bounds(value.varying)
        if high < limit or low >= limit:
            return self.everyone if high < limit else 0
        return mask_where(mapped(operator.lt, value.varying, limit), self.everyone)

    def _comparison(
        self, operation: Operation, a: Value, b: Value, gap: Value, possible: int, certain: int
    ) -> Condition:
        if possible == certain:
            return certain
        test = self._expression(operation, None, (a, b), 0, 1, 0)
        if operation.signed or operation.name == "==":  # what both sides add does not count
            test.spread = gap.spread
        return self.logic.decision(test, possible, certain)

    def _test(self, unknown: Unknown) -> Condition:
        return self.logic.decision(unknown, self.everyone, 0)

    def _expression(
        self,
        operation: Operation | None,
        choice: Decision | None,
        arguments: tuple[Value, ...],
        low: int,
        high: int,
        zeros: int,
    ) -> Unknown:
        key = operation or choice, arguments
        if found := self._unknowns.get(key):
            return found
        spread, sources, depth = Spread.BLOCK, 0, 0
        if choice:
            spread, sources = choice.spread, choice.sources
            depth = choice.depth + choice.height // 4
        is_settled = not operation or operation.compute is not None
        for argument in arguments:
            spread = max(spread, argument.spread)
            for part, _ in argument.terms:
                sources, depth = sources | part.sources, max(depth, part.depth)
                is_settled &= part.is_settled
        unknown = Unknown(operation.name if operation else "?", low, high, spread, sources, zeros)
        if depth < _DEEPEST:
            unknown.operation, unknown.choice, unknown.arguments = operation, choice, arguments
            unknown.depth, unknown.is_settled = depth + 1, is_settled
        else:
            unknown.sources |= HIDDEN
        unknown.rank = len(self._unknowns)
        self._unknowns[key] = unknown
        return unknown


def is_lost(test: Unknown) -> bool:
    return test.spread is Spread.THREAD and bool(test.sources & (HIDDEN | SIGNAL))
