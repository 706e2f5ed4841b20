"""Values and conditions in a reader's terms, such as `tile + 4 * tid.x`.

The analysis keeps a number for each thread, so a formula is fitted to those numbers, and is given
only if it gives every one of them. It need not be the one that the source had.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from itertools import groupby
from math import prod
from operator import xor

from ptxkit.analysis.values.decisions import Condition, Decision
from ptxkit.analysis.values.lanes import Numbers, threads_in
from ptxkit.analysis.values.value import HIDDEN, ROUND, SIGNAL, Unknown, Value
from ptxkit.isa.gpus import Shape

_Summand = tuple[int, str]  # a factor, and what it multiplies; nothing for a constant

_LONGEST = 120  # characters
_DEEPEST = 5
_MOST_FIELDS = 4
_MOST_RUNS = 3
_SIGNS = {"*": "*", "div": "/", "rem": "%", "shl": "<<", "shr": ">>"}
_SIGNS |= {"and": "&", "or": "|", "xor": "^"}
_OPPOSITES = {"<": ">=", "==": "!="}


class _NoFormula(Exception):
    pass


def formula(value: Value, shape: Shape, base: str = "") -> str | None:
    """None if there is no short one. `base` names what the value is counted from."""
    try:
        text = _sum([*[(1, base)] * bool(base), *_summands(value, shape)])
    except _NoFormula:
        return None
    return text if len(text) <= _LONGEST else None


def condition_formula(condition: Condition, shape: Shape) -> str | None:
    """For a condition that is one comparison with unknowns in it."""
    if not isinstance(condition, Decision) or not (operation := condition.test.operation):
        return None
    yes, no, test = condition.yes, condition.no, condition.test
    if operation.name not in _OPPOSITES or not (isinstance(yes, int) and isinstance(no, int)):
        return None
    if {yes, no} != {0, (1 << prod(shape)) - 1}:
        return None
    left, right = (formula(each, shape) for each in test.arguments)
    sign = operation.name if yes else _OPPOSITES[operation.name]
    caveat = " (unsigned)" if operation.name == "<" and not operation.signed else ""
    return left and right and f"{left} {sign} {right}{caveat}"


def threads_named(mask: int) -> str:
    """`threads 0 to 31 and 64`."""
    threads = list(threads_in(mask))
    runs = [[t for _, t in run] for _, run in groupby(enumerate(threads), lambda e: e[1] - e[0])]
    named = [f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs]
    if len(named) > _MOST_RUNS:
        return f"{len(threads)} threads: {', '.join(named[:_MOST_RUNS])} and so on"
    listed = f"{', '.join(named[:-1])} and {named[-1]}" if named[1:] else named[0]
    return f"thread{'s' * (len(threads) > 1)} {listed}"


def _summands(value: Value, shape: Shape) -> Iterator[_Summand]:
    for unknown, coefficient in sorted(value.terms, key=lambda term: term[1] != 1):
        name, (first, *others) = _unknown(unknown, shape), _fitted(coefficient, shape) or [(0, "")]
        if others:
            yield 1, f"({_sum([first, *others])}) * {_factor(name)}"
        else:
            yield first[0], f"{_factor(first[1])} * {_factor(name)}" if first[1] else name
    yield from _fitted(value.known, shape)


def _unknown(unknown: Unknown, shape: Shape) -> str:
    operation = unknown.operation
    if unknown.sources & (HIDDEN | SIGNAL | ROUND) or unknown.choice or unknown.depth > _DEEPEST:
        raise _NoFormula
    if operation is None:
        if not re.fullmatch(r"[\w$%.\[\]]+", unknown.name) or not unknown.sources:
            raise _NoFormula
        return unknown.name
    if any(each.origin and each.origin.variable for each in unknown.arguments):
        raise _NoFormula  # its number is made up
    arguments = [_sum(list(_summands(each, shape))) for each in unknown.arguments]
    if operation.name in _SIGNS and len(arguments) == 2:
        return f" {_SIGNS[operation.name]} ".join(map(_operand, arguments))
    if operation.name == "load":
        return f"load({arguments[0]})"
    if operation.name in ("min", "max", "abs"):
        return f"{operation.name}({', '.join(arguments)})"
    raise _NoFormula


def _fitted(numbers: Numbers, shape: Shape) -> list[_Summand]:
    """A constant, and for each axis a multiple of the thread's index, or of parts of it."""
    if isinstance(numbers, int):
        return [(numbers, "")] * bool(numbers)
    first, (x, y, _) = numbers.numbers[0], shape
    along = [
        [numbers.numbers[at * step] - first for at in range(length)]
        for length, step in zip(shape, (1, x, x * y), strict=True)
    ]
    sums = (first + a + b + c for c in along[2] for b in along[1] for a in along[0])
    if tuple(sums) != numbers.numbers:
        raise _NoFormula
    summands: list[_Summand] = []
    for index, row in zip(("tid.z", "tid.y", "tid.x"), reversed(along), strict=True):
        try:
            summands += _digits(row, index)
        except _NoFormula:
            summands.append((1, _swizzle([each - min(row) for each in row], index)))
            first += min(row)
    return [*summands, *[(first, "")] * bool(first)]


def _swizzle(row: list[int], index: str) -> str:
    """Bits of the index, moved and combined by exclusive or, as against bank conflicts."""
    masks: dict[int, int] = defaultdict(int)  # the bits that are moved left by each distance
    width = (len(row) - 1).bit_length()
    for bit in range(width):
        for target in threads_in(row[1 << bit] ^ row[0]):
            masks[target - bit] |= 1 << bit
    moved = (
        [(at & mask) << width + by >> width for by, mask in masks.items()] for at in range(len(row))
    )
    if len(masks) > _MOST_FIELDS or row != [reduce(xor, each, row[0]) for each in moved]:
        raise _NoFormula
    parts = []
    for by, mask in sorted(masks.items(), reverse=True):
        is_whole = (mask | (1 << max(-by, 0)) - 1).bit_count() == width
        bits = index if is_whole else f"{index} & {mask}"
        parts.append(f"{_operand(bits)} {'<<' if by > 0 else '>>'} {abs(by)}" if by else bits)
    return " ^ ".join([*map(_operand, parts), *[str(row[0])] * bool(row[0])])


def _digits(row: list[int], index: str) -> list[_Summand]:
    """Reads the index as digits of mixed bases. A digit ends where the row leaves its line."""
    summands: list[_Summand] = []
    place = 1
    while any(row):
        step = row[1]
        base = next((at for at, each in enumerate(row) if each != at * step), len(row))
        is_periodic = all(e == row[at - at % base] + at % base * step for at, e in enumerate(row))
        if not is_periodic or len(summands) == _MOST_FIELDS:
            raise _NoFormula
        digit = index + f" / {place}" * (place > 1) + f" % {base}" * (base < len(row))
        summands += [(step, digit)] * bool(step)
        row, place = row[::base], place * base
    return summands[::-1]


def _sum(summands: list[_Summand]) -> str:
    text = ""
    for factor, name in summands:
        size = abs(factor)
        if not name:
            term = str(size)
        elif size == 1:
            binds = factor > 0 and set(_outer_words(name)[1::2]) <= set("*/%")
            term = name if binds or summands == [(1, name)] else _factor(name)
        else:
            term = f"{size} * {_factor(name)}"
        text += f" {'-' if factor < 0 else '+'} {term}" if text else "-" * (factor < 0) + term
    return text or "0"


def _factor(text: str) -> str:
    return _operand(text) if set(_outer_words(text)[1::2]) - {"*"} else text


def _operand(text: str) -> str:
    return f"({text})" if _outer_words(text)[1:] else text


def _outer_words(text: str) -> list[str]:
    while (flatter := re.sub(r"\([^()]*\)", "_", text)) != text:
        text = flatter
    return text.split()
