"""A number for each thread of a block, and sets of threads.

A set of threads is a *mask*: an `int` whose bit 5 stands for thread 5. Vectors are interned, and
operations on them remembered, since unrolled code repeats the same few over and over.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from enum import IntEnum
from functools import cache, cached_property, lru_cache, reduce
from itertools import repeat
from weakref import WeakValueDictionary

from ptxkit.isa.gpus import WARP_SIZE

WHOLE_WARP = (1 << WARP_SIZE) - 1
_ALL_ZEROS = 64
_AS_DIGITS = bytes.maketrans(b"\0\1", b"01")


class Spread(IntEnum):
    """Among which threads a value is surely the same. A later member promises less."""

    BLOCK = 0
    WARP = 1
    THREAD = 2


class PerThread:
    """Numbers that are not all equal. Make one with `per_thread`."""

    def __init__(self, numbers: tuple[int, ...]) -> None:
        self.numbers = numbers

    @cached_property
    def bounds(self) -> tuple[int, int]:
        return min(self.numbers), max(self.numbers)

    @cached_property
    def any_bits(self) -> int:
        return reduce(operator.or_, self.numbers)

    @cached_property
    def spread(self) -> Spread:
        warps = (self.numbers[at : at + WARP_SIZE] for at in range(0, len(self.numbers), WARP_SIZE))
        is_even = all(warp.count(warp[0]) == len(warp) for warp in warps)
        return Spread.WARP if is_even else Spread.THREAD

    @cached_property
    def nonzero(self) -> int:
        """The mask of the threads whose number is not 0."""
        return int(bytes(map(bool, reversed(self.numbers))).translate(_AS_DIGITS), 2)


Numbers = int | PerThread
"""An `int` stands for the same number in every thread."""

_INTERNED: WeakValueDictionary[tuple[int, ...], PerThread] = WeakValueDictionary()


def per_thread(numbers: tuple[int, ...]) -> Numbers:
    if numbers[0] == numbers[-1] and numbers.count(numbers[0]) == len(numbers):
        return numbers[0]
    return _INTERNED.setdefault(numbers, PerThread(numbers))


def mapped(function: Callable[..., int], *arguments: Numbers) -> Numbers:
    """`function`, applied in each thread."""
    if PerThread in map(type, arguments):
        return _mapped(function, *arguments)
    return function(*arguments)


@lru_cache(maxsize=4096)
def _mapped(function: Callable[..., int], *arguments: Numbers) -> Numbers:
    columns = (repeat(each) if isinstance(each, int) else each.numbers for each in arguments)
    return per_thread(tuple(map(function, *columns)))


def plus(a: Numbers, b: Numbers) -> Numbers:
    return b if a == 0 else a if b == 0 else mapped(operator.add, a, b)


def times(a: Numbers, b: Numbers) -> Numbers:
    return 0 if a == 0 or b == 0 else a if b == 1 else b if a == 1 else mapped(operator.mul, a, b)


def number_at(numbers: Numbers, thread: int) -> int:
    return numbers if isinstance(numbers, int) else numbers.numbers[thread]


def bounds(numbers: Numbers) -> tuple[int, int]:
    return (numbers, numbers) if isinstance(numbers, int) else numbers.bounds


def trailing_zeros(numbers: Numbers) -> int:
    """How many low bits are 0 in every thread."""
    bits = numbers if isinstance(numbers, int) else numbers.any_bits
    return (bits & -bits).bit_length() - 1 if bits else _ALL_ZEROS


def spread_of(numbers: Numbers) -> Spread:
    return Spread.BLOCK if isinstance(numbers, int) else numbers.spread


@cache
def limits(bits: int, signed: bool) -> tuple[int, int]:
    """The least and the greatest number of an integer type."""
    least = -(1 << bits - 1) if signed else 0
    return least, least + (1 << bits) - 1


def wrapped(numbers: Numbers, bits: int, signed: bool) -> Numbers:
    """The numbers as a register of so many bits holds them."""
    (low, high), (least, most) = bounds(numbers), limits(bits, signed)
    return numbers if least <= low and high <= most else mapped(_wrap, numbers, least, 1 << bits)


def _wrap(number: int, least: int, modulus: int) -> int:
    return (number - least) % modulus + least


def mask_where(numbers: Numbers, everyone: int) -> int:
    """The threads whose number is not 0."""
    return (everyone if numbers else 0) if isinstance(numbers, int) else numbers.nonzero


@lru_cache(maxsize=1024)
def ones_where(mask: int, everyone: int) -> Numbers:
    """1 in the threads of a mask, and 0 in the others."""
    return per_thread(tuple(mask >> thread & 1 for thread in range(everyone.bit_length())))


def threads_in(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def first_thread(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


def warp_of(thread: int) -> int:
    """The mask of all the lanes of a thread's warp."""
    return WHOLE_WARP << thread - thread % WARP_SIZE


@lru_cache(maxsize=1024)
def by_warp(mask: int) -> tuple[int, ...]:
    """A mask's parts, one for each warp that it touches."""
    parts = (mask & WHOLE_WARP << first for first in range(0, mask.bit_length(), WARP_SIZE))
    return tuple(filter(None, parts))
