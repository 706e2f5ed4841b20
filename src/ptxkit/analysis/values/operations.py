"""Integer instructions on values.

Where all operands are known, the table's own function gives the result. The rules here keep what
can be kept where they are not: a sum stays a sum, and low bits that are known stay known.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import lru_cache

from ptxkit.analysis.values import lanes
from ptxkit.analysis.values.algebra import Algebra
from ptxkit.analysis.values.decisions import Condition
from ptxkit.analysis.values.lanes import mapped
from ptxkit.analysis.values.value import (
    DATA,
    ONE,
    ZERO,
    Operation,
    Value,
    add,
    divided,
    fits,
    just,
    known,
    scale,
    split,
    subtract,
    zeros_of_terms,
)

_Rule = Callable[..., Value | None]

_WIDEST_FACTOR = 256  # bits
_MOST_PRODUCTS = 6
_LARGEST_STRIDE = 1 << 24
_PRODUCT = Operation("*", operator.mul, (64, 64), 64, signed=True)
_KEEP_ADDRESSES = ("add", "sub", "mad", "selp")  # what these point into outlives the offset
_BITWISE = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}
_UNSIGNED_RELATIONS = {"lo": "lt", "ls": "le", "hi": "gt", "hs": "ge"}


def apply(algebra: Algebra, operation: Operation, arguments: tuple[Value, ...]) -> Value:
    if operation.name not in _KEEP_ADDRESSES:
        for each in arguments:
            if each.terms and each.terms[-1][0].is_lost:
                return algebra.lost(operation.bits)
    result = algebra.results.get((operation, arguments))
    if result is None:
        result = algebra.results[operation, arguments] = _work_out(algebra, operation, arguments)
    return result


def _work_out(algebra: Algebra, operation: Operation, arguments: tuple[Value, ...]) -> Value:
    if not operation.compute:
        return algebra.derived(operation, arguments)
    rule = _RULES.get(operation.name)
    result = rule(algebra, operation, *arguments) if rule else None
    if result is not None:
        return as_type(algebra.shortened(result), operation.bits, operation.keeps_sign)
    if any(each.terms for each in arguments):
        return _by_cases(algebra, operation, arguments) or algebra.derived(operation, arguments)
    return known(operation.of_numbers(*[each.known for each in arguments]))


def as_type(value: Value, bits: int, signed: bool) -> Value:
    """Wraps a known value. A sum with unknowns in it is taken not to overflow."""
    if value.terms or fits(value, bits, signed):
        return value
    return known(lanes.wrapped(value.known, bits, signed), (), value.origin)


def multiply(algebra: Algebra, a: Value, b: Value) -> Value | None:
    """None where the product would have too many terms."""
    if not (a.terms and b.terms):
        return scale(a, b.known) if a.terms or b.constant is not None else scale(b, a.known)
    if len(a.terms) * len(b.terms) > _MOST_PRODUCTS:
        return None
    result = add(scale(a, b.known), scale(Value(0, 0, b.terms), a.known)).with_origin(None)
    for x, x_factor in a.terms:
        for y, y_factor in b.terms:
            ends = [p * q for p in (x.low, x.high) for q in (y.low, y.high)]
            pair = (just(x), just(y)) if x.serial < y.serial else (just(y), just(x))
            product = algebra.derived(_PRODUCT, pair, (min(ends), max(ends)), x.zeros + y.zeros)
            result = add(result, scale(product, lanes.times(x_factor, y_factor)))
    return result


def low_bits(algebra: Algebra, value: Value, bits: int, signed: bool) -> Value:
    """A value cut to a narrow type, and extended again."""
    if not value.terms or fits(value, bits, signed):
        return as_type(value, bits, signed)
    return algebra.derived(_cut(bits, signed), (value,))


@lru_cache
def _cut(bits: int, signed: bool) -> Operation:
    return Operation("cvt", operator.pos, (bits,), bits, signed)


def _by_cases(algebra: Algebra, operation: Operation, arguments: tuple[Value, ...]) -> Value | None:
    """Where one predicate is all that is unknown, the result is one of two known values."""
    unknown, *others = {unknown for each in arguments for unknown, _ in each.terms}
    if others or (condition := algebra.as_condition(just(unknown))) is None:
        return None
    if_false = [each.known for each in arguments]
    if_true = [lanes.plus(e.known, e.terms[0][1] if e.terms else 0) for e in arguments]
    yes, no = (known(operation.of_numbers(*numbers)) for numbers in (if_true, if_false))
    return algebra.select(condition, yes, no)


def _source(algebra: Algebra, operation: Operation, value: Value) -> Value:
    """A first operand as the number that the operation takes it for."""
    bits = operation.source_bits[0]
    if bits < 32:
        return low_bits(algebra, value, bits, operation.signed)
    return as_type(value, bits, operation.signed)


def _signed(operation: Operation, value: Value) -> Value:
    return value if value.terms else as_type(value, operation.bits, True)


def _is_natural(operation: Operation, value: Value) -> bool:
    """Whether signed and unsigned operations agree on it."""
    return fits(value, operation.source_bits[0] - 1, False)


def _add(_: Algebra, operation: Operation, a: Value, b: Value) -> Value:
    return add(_signed(operation, a), _signed(operation, b))


def _sub(_: Algebra, operation: Operation, a: Value, b: Value) -> Value:
    return subtract(_signed(operation, a), _signed(operation, b))


def _neg(_: Algebra, operation: Operation, a: Value) -> Value:
    return scale(_signed(operation, a), -1)


def _mul(algebra: Algebra, operation: Operation, a: Value, b: Value) -> Value | None:
    if operation.variant == "hi":
        return _monotonic(algebra, operation, a, b) if operation.name == "mul" else None
    if not (fits(a, _WIDEST_FACTOR, True) and fits(b, _WIDEST_FACTOR, True)):
        return None  # it overflows, and its bounds would grow without limit
    if operation.variant == "wide":
        # Compilers divide by multiplying with a huge constant, and there the top bit counts.
        if abs(b.constant or 0) > _LARGEST_STRIDE and not (
            operation.signed or _is_natural(operation, a)
        ):
            return None
        return multiply(algebra, _source(algebra, operation, a), _source(algebra, operation, b))
    return multiply(algebra, _signed(operation, a), _signed(operation, b))


def _mad(algebra: Algebra, operation: Operation, a: Value, b: Value, c: Value) -> Value | None:
    product = _mul(algebra, operation, a, b)
    return product and add(product, _signed(operation, c))


def _mul24(
    algebra: Algebra, operation: Operation, a: Value, b: Value, c: Value = ZERO
) -> Value | None:
    """Whoever asks for a 24-bit product knows that the unknowns fit."""
    is_small = all(each.terms or fits(each, 23, False) for each in (a, b))
    return _mad(algebra, operation, a, b, c) if is_small and operation.variant == "lo" else None


def _shl(_: Algebra, operation: Operation, a: Value, b: Value) -> Value | None:
    if b.terms or b.bounds[0] < 0 or b.bounds[1] >= operation.bits:
        return None
    return scale(_signed(operation, a), mapped(operator.lshift, 1, b.known))


def _shr(algebra: Algebra, operation: Operation, a: Value, b: Value) -> Value | None:
    if not a.terms or b.constant is None or not 0 <= b.constant < operation.bits:
        return None
    return _quotient(algebra, operation, a, b, 1 << b.constant)


def _div(algebra: Algebra, operation: Operation, a: Value, b: Value) -> Value | None:
    if not (a.terms and _is_natural(operation, a) and b.constant and b.constant > 0):
        return None
    return _quotient(algebra, operation, a, b, b.constant)


def _quotient(
    algebra: Algebra, operation: Operation, a: Value, b: Value, divisor: int
) -> Value | None:
    if not fits(a, operation.bits, operation.signed):
        low, high = lanes.limits(operation.bits, operation.signed)
        bounds = (low // divisor, high // divisor) if divisor > 1 else None
        return _by_cases(algebra, operation, (a, b)) or algebra.derived(operation, (a, b), bounds)
    low, high = a.bounds
    return divided(a, divisor) or algebra.derived(
        operation, (a, b), (low // divisor, high // divisor)
    )


def _rem(algebra: Algebra, operation: Operation, a: Value, b: Value) -> Value | None:
    if not (a.terms and b.constant and b.constant > 0):
        return None
    if _is_natural(operation, a) and divided(a, b.constant):
        return known(mapped(operator.mod, a.known, b.constant))
    is_natural = _is_natural(operation, a) or not operation.signed
    return algebra.derived(operation, (a, b), (0 if is_natural else 1 - b.constant, b.constant - 1))


def _monotonic(algebra: Algebra, operation: Operation, a: Value, b: Value) -> Value | None:
    """For a function that rises or falls with its first operand, the ends give the bounds."""
    if not (a.terms and _is_natural(operation, a)) or b.constant is None:
        return None
    low, high = sorted(lanes.bounds(operation.of_numbers(end, b.constant))[0] for end in a.bounds)
    return algebra.derived(operation, (a, b), (low, high))


def _extreme(algebra: Algebra, operation: Operation, a: Value, b: Value) -> Value | None:
    if not (a.terms or b.terms):
        return None
    is_less = algebra.less(a, b, operation.bits, operation.signed)
    if isinstance(is_less, int):
        return algebra.select(is_less, *((a, b) if operation.name == "min" else (b, a)))
    if not all(fits(each, operation.bits, operation.signed) for each in (a, b)):
        return None
    low, high = map(min if operation.name == "min" else max, a.bounds, b.bounds)
    return algebra.derived(operation, (a, b), (low, high), min(a.zeros, b.zeros))


def _bitwise(algebra: Algebra, operation: Operation, a: Value, b: Value) -> Value:
    if operation.bits == 1:
        conditions = algebra.where_nonzero(a), algebra.where_nonzero(b)
        return algebra.truth(_joined(algebra, operation.name, *conditions))
    a, b = _signed(operation, a), _signed(operation, b)
    if (a.sources | b.sources) & DATA:  # the bits of loaded data are not worth the work
        return algebra.derived(operation, (a, b))
    if b.origin or not a.terms:
        a, b = (a, b) if a.origin else (b, a)
    compute = _BITWISE[operation.name]
    # A mask that clears high bits leaves no address.
    keeps_address = not b.origin and (operation.name != "and" or b.bounds[1] < 0)
    origin = a.origin if keeps_address else None
    if not (a.terms or b.terms):
        return known(mapped(compute, a.known, b.known), (), origin)
    bits = min(zeros_of_terms(a.terms), zeros_of_terms(b.terms))
    (high_a, low_a), (high_b, low_b) = split(a, bits), split(b, bits)
    high = _high_bits(algebra, operation, bits, *sorted((high_a, high_b), key=_is_known))
    return add(high, known(mapped(compute, low_a, low_b))).with_origin(origin)


def _is_known(value: Value) -> bool:
    return not value.terms


def _high_bits(algebra: Algebra, operation: Operation, zeros: int, a: Value, b: Value) -> Value:
    """`and`, `or` or `xor` of two multiples of `2 ** zeros`, of which `a` has unknowns."""
    if b == ZERO or _are_apart(a, b) or _are_apart(b, a):
        return ZERO if operation.name == "and" else add(a, b)
    if operation.name == "and" and b.constant is not None:
        low, high = a.bounds
        needed = (1 << high.bit_length()) - 1 if low >= 0 else -1
        if not needed >> zeros << zeros & ~b.constant:
            return a
    if by_cases := _by_cases(algebra, operation, (a, b)):
        return by_cases
    tops = [each.bounds[1] for each in (a, b) if _is_natural(operation, each)]
    bounds = None
    if operation.name == "and" and tops:
        bounds = 0, min(tops)
    elif len(tops) == 2:
        bounds = 0, (1 << max(tops).bit_length()) - 1
    pick = max if operation.name == "and" else min
    return algebra.derived(operation, (a, b), bounds, pick(a.zeros, b.zeros))


def _are_apart(small: Value, large: Value) -> bool:
    """Whether all the bits of one value lie below those of the other."""
    return fits(small, min(large.zeros, 63), False)


def _joined(algebra: Algebra, how: str, a: Condition, b: Condition) -> Condition:
    logic = algebra.logic
    return {"and": logic.both, "or": logic.either, "xor": logic.differing}[how](a, b)


def _not(algebra: Algebra, operation: Operation, a: Value) -> Value:
    if operation.bits == 1:
        return algebra.truth(algebra.logic.negated(algebra.where_nonzero(a)))
    return subtract(Value(-1), _signed(operation, a))


def _bfe(
    algebra: Algebra, operation: Operation, a: Value, start: Value, length: Value
) -> Value | None:
    at, bits = start.constant, length.constant
    if (
        not a.terms
        or operation.signed
        or at is None
        or bits is None
        or bits <= 0
        or not 0 <= at < operation.bits - bits
    ):
        return None
    if zeros_of_terms(a.terms) >= at + bits:
        return known(operation.of_numbers(a.known, at, bits))
    return algebra.derived(operation, (a, start, length), (0, (1 << bits) - 1))


def _cvt(algebra: Algebra, operation: Operation, a: Value) -> Value:
    value = _source(algebra, operation, a)
    if operation.bits >= 32:
        return value
    return low_bits(algebra, value, operation.bits, operation.variant == "to signed")


def _setp(algebra: Algebra, operation: Operation, a: Value, b: Value, c: Value = ONE) -> Value:
    relation, _, how = operation.variant.partition(" ")
    signed = operation.signed and relation not in _UNSIGNED_RELATIONS
    relation, bits = _UNSIGNED_RELATIONS.get(relation, relation), operation.source_bits[0]
    if relation in ("eq", "ne"):
        condition = algebra.equal(a, b, bits)
    else:
        condition = algebra.less(*((a, b) if relation in ("lt", "ge") else (b, a)), bits, signed)
    if relation in ("ne", "ge", "le"):
        condition = algebra.logic.negated(condition)
    if how:
        condition = _joined(algebra, how, condition, algebra.where_nonzero(c))
    return algebra.truth(condition)


def _selp(algebra: Algebra, _: Operation, a: Value, b: Value, c: Value) -> Value:
    return algebra.select(algebra.where_nonzero(c), a, b)


_RULES: dict[str, _Rule] = {
    "add": _add,
    "sub": _sub,
    "neg": _neg,
    "mul": _mul,
    "mad": _mad,
    "mul24": _mul24,
    "mad24": _mul24,
    "shl": _shl,
    "shr": _shr,
    "div": _div,
    "rem": _rem,
    "min": _extreme,
    "max": _extreme,
    **dict.fromkeys(_BITWISE, _bitwise),
    "not": _not,
    "bfe": _bfe,
    "cvt": _cvt,
    "setp": _setp,
    "selp": _selp,
}
"""By the name of the table's function. A rule gives None where it has nothing to add."""
