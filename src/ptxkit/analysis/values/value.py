"""A value: a number for each thread, plus unknowns, each with a coefficient for each thread.

`4 * (ctaid.x * 256 + tid.x)` is the numbers 0, 4, 8 and so on, plus 1024 times the unknown
`ctaid.x`. Arithmetic on known numbers wraps as the hardware's does. A sum with unknowns in it is
taken not to overflow.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count, repeat
from typing import Final, NamedTuple

from ptxkit.analysis.values import lanes
from ptxkit.analysis.values.decisions import Condition
from ptxkit.analysis.values.lanes import Numbers, Spread, mapped, plus, times
from ptxkit.nodes import Instruction, Variable

# What an unknown is worked out from, as bits.
INPUT: Final = 1  # a parameter, or a value in memory that all threads load
GRID: Final = 2  # the block's place in the grid
DATA: Final = 4  # global memory, where threads load from different addresses
ROUND: Final = 8  # the round of a loop that was not stepped through
SIGNAL: Final = 16  # memory that another thread may be changing just then
HIDDEN: Final = 32  # anything else: what other lanes or unseen code hand over

_serials = count()


@dataclass(frozen=True, eq=False, slots=True)
class Operation:
    """One integer function of the instruction table, at given widths.

    With no `compute`, all that is known is that equal operands give equal results.
    """

    name: str
    compute: Callable[..., int] | None
    source_bits: tuple[int, ...]
    bits: int
    signed: bool = False  # how it reads its sources
    variant: str = ""  # `wide` of a product, `lt` of a comparison

    def of_numbers(self, *arguments: Numbers) -> Numbers:
        assert self.compute
        # The table's functions take bits, and `<` takes the numbers that they stand for.
        signs = repeat(self.signed and self.name == "<")
        numbers = map(lanes.wrapped, arguments, self.source_bits, signs)
        return lanes.wrapped(mapped(self.compute, *numbers), self.bits, self.keeps_sign)

    @property
    def keeps_sign(self) -> bool:
        """Wide results are kept as signed numbers, so that adding -4 needs no wrapping."""
        if self.name == "cvt" and self.variant and self.bits < 32:
            return self.variant == "to signed"
        return self.bits >= 32 or (self.signed and self.bits > 1)


@dataclass(eq=False, slots=True)
class Unknown:
    """A number that is not known: an input, or `operation` or `choice` applied to `arguments`."""

    name: str
    low: int
    high: int
    spread: Spread
    sources: int
    zeros: int = 0  # low bits that are 0
    operation: Operation | None = None
    choice: Condition | None = None  # the first argument where this holds, else the second
    arguments: tuple[Value, ...] = ()
    usual: int | None = None  # what an input most often is, where it is no size
    rank: int = 0  # how many unknowns its block had before it
    depth: int = 0  # of the expression
    is_lost: bool = False  # it may be anything in each thread, and no scenario can say what
    is_settled: bool = False  # the path taken and the block's place decide it, and no size does
    serial: int = field(default_factory=_serials.__next__)


class Provenance(NamedTuple):
    """What an address points into."""

    space: str
    is_generic: bool
    variable: Variable | None = None
    made_by: Instruction | None = None  # the conversion that gave it this form
    mistake: Instruction | None = None  # the first conversion that did not suit it


Terms = tuple[tuple[Unknown, Numbers], ...]


class Value(NamedTuple):
    """`offset + varying + terms`. Thread 0's part is in `offset`, so that vectors are shared."""

    offset: int
    varying: Numbers = 0
    terms: Terms = ()
    origin: Provenance | None = None

    @property
    def known(self) -> Numbers:
        """All but the terms."""
        return plus(self.varying, self.offset)

    @property
    def constant(self) -> int | None:
        return None if self.terms or self.varying else self.offset

    @property
    def bounds(self) -> tuple[int, int]:
        offset, varying, terms, _ = self
        low, high = (0, 0) if isinstance(varying, int) else varying.bounds
        least, most = bounds_of_terms(terms) if terms else (0, 0)
        return offset + low + least, offset + high + most

    @property
    def zeros(self) -> int:
        known = min(lanes.trailing_zeros(self.offset), lanes.trailing_zeros(self.varying))
        return min(known, zeros_of_terms(self.terms))

    @property
    def spread(self) -> Spread:
        spread = spread_of_terms(self.terms)
        return spread if isinstance(self.varying, int) else max(spread, self.varying.spread)

    @property
    def sources(self) -> int:
        sources = 0
        for unknown, _ in self.terms:
            sources |= unknown.sources
        return sources

    @property
    def is_lost(self) -> bool:
        return bool(self.terms) and self.terms[-1][0].is_lost

    @property
    def lone_unknown(self) -> Unknown | None:
        """The unknown that it is, and nothing more."""
        is_lone = len(self.terms) == 1 and self.terms[0][1] == 1
        return self.terms[0][0] if is_lone and not (self.offset or self.varying) else None

    def with_origin(self, origin: Provenance | None) -> Value:
        return Value(self.offset, self.varying, self.terms, origin)


ZERO: Final = Value(0)
ONE: Final = Value(1)


def known(numbers: Numbers, terms: Terms = (), origin: Provenance | None = None) -> Value:
    if isinstance(numbers, int):
        return Value(numbers, 0, terms, origin)
    first = numbers.numbers[0]
    return Value(first, plus(numbers, -first), terms, origin)


def just(unknown: Unknown) -> Value:
    return Value(0, 0, ((unknown, 1),))


def add(a: Value, b: Value) -> Value:
    terms = _merged(a.terms, b.terms) if a.terms and b.terms else a.terms or b.terms
    origin = None if a.origin and b.origin else a.origin or b.origin
    varying = plus(a.varying, b.varying) if b.varying else a.varying
    return Value(a.offset + b.offset, varying, terms, origin)


def subtract(a: Value, b: Value) -> Value:
    if not (b.terms or b.varying or b.origin):
        return Value(a.offset - b.offset, a.varying, a.terms, a.origin)
    difference = add(a, scale(b, -1))
    return difference.with_origin(None) if b.origin else difference


def scale(value: Value, factor: Numbers) -> Value:
    if factor == 1:
        return value
    if isinstance(factor, int) and not value.terms:
        return Value(value.offset * factor, times(value.varying, factor))
    products = ((unknown, times(coefficient, factor)) for unknown, coefficient in value.terms)
    terms = tuple([term for term in products if term[1] != 0])
    if isinstance(factor, int):
        return Value(value.offset * factor, times(value.varying, factor), terms)
    return known(times(value.known, factor), terms)


def divided(value: Value, divisor: int) -> Value | None:
    """The quotient, rounded down; None unless the divisor goes into every coefficient."""
    if any(mapped(operator.mod, coefficient, divisor) for _, coefficient in value.terms):
        return None
    terms = tuple(
        (each, mapped(operator.floordiv, factor, divisor)) for each, factor in value.terms
    )
    return known(mapped(operator.floordiv, value.known, divisor), terms)


def split(value: Value, bits: int) -> tuple[Value, Numbers]:
    """A multiple of `2 ** bits`, and the low bits. The terms must have that many zeros."""
    numbers = value.known
    low = lanes.wrapped(numbers, bits, False)
    return known(mapped(operator.sub, numbers, low), value.terms), low


def fits(value: Value, bits: int, signed: bool) -> bool:
    (low, high), (least, most) = value.bounds, lanes.limits(bits, signed)
    return least <= low and high <= most


def bounds_of_terms(terms: Terms) -> tuple[int, int]:
    least = most = 0
    for unknown, coefficient in terms:
        if isinstance(coefficient, int) and coefficient > 0:
            least, most = least + coefficient * unknown.low, most + coefficient * unknown.high
            continue
        low, high = lanes.bounds(coefficient)
        ends = low * unknown.low, low * unknown.high, high * unknown.low, high * unknown.high
        least, most = least + min(ends), most + max(ends)
    return least, most


def zeros_of_terms(terms: Terms) -> int:
    return min((each.zeros + lanes.trailing_zeros(factor) for each, factor in terms), default=64)


def spread_of_terms(terms: Terms) -> Spread:
    result = Spread.BLOCK
    for unknown, coefficient in terms:
        own = (
            unknown.spread
            if isinstance(coefficient, int)
            else max(unknown.spread, coefficient.spread)
        )
        result = own if own > result else result
    return result


def _merged(a: Terms, b: Terms) -> Terms:
    sums = dict(a)
    for unknown, coefficient in b:
        sums[unknown] = plus(sums.get(unknown, 0), coefficient)
    return tuple(sorted((term for term in sums.items() if term[1] != 0), key=_serial))


def _serial(term: tuple[Unknown, Numbers]) -> int:
    return term[0].serial
