"""Immutable sets of numbers that share their structure.

A kernel can have 50,000 blocks with 100,000 registers live through them all. With one bit mask
a block, that is quadratic. Here a set is a shallow tree of masks, and a change copies one path.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

from ptxkit.analysis.flow.solver import Lattice

_BRANCH_BITS = 4
_BRANCH_MASK = (1 << _BRANCH_BITS) - 1
_NO_CHILDREN: list[Bits] = [0] * (1 << _BRANCH_BITS)
_UNIONS_KEPT = 4096


class _Branch:
    __slots__ = ("children", "size")

    def __init__(self, children: list[Bits], size: int) -> None:
        self.children = children
        self.size = size

    def bit_count(self) -> int:
        return self.size


Bits = int | _Branch
"""A set. The empty one is 0, and `bit_count()` is a set's size."""


class Universe:
    """The operations on sets of the numbers below `size`."""

    def __init__(self, size: int, *, leaf_bits: int = 10) -> None:
        self._leaf_mask = (1 << leaf_bits) - 1
        self._shifts = [*range(leaf_bits, max(size - 1, 0).bit_length(), _BRANCH_BITS)][::-1]
        self._depth = len(self._shifts)  # most functions fit in one leaf
        self._unions: dict[tuple[Bits, Bits], Bits] = {}

    @property
    def lattice(self) -> Lattice[Bits]:
        """For problems whose sets only grow, so that a set of the same size is the same set."""
        return Lattice(0, self.union, lambda old, new: old.bit_count() == new.bit_count())

    def has(self, bits: Bits, number: int) -> bool:
        node: Any = bits  # its depth says which kind it is
        for shift in self._shifts:
            node = node and node.children[number >> shift & _BRANCH_MASK]
        return bool(node >> (number & self._leaf_mask) & 1)

    def put(self, bits: Bits, number: int, present: bool, depth: int = 0) -> Bits:
        """The set with a number, or without it."""
        node: Any = bits
        if depth == self._depth:
            low = number & self._leaf_mask
            return bits if (node >> low & 1) == present else node ^ (1 << low)
        children, size = (node.children, node.size) if node else (_NO_CHILDREN, 0)
        at = number >> self._shifts[depth] & _BRANCH_MASK
        child = self.put(children[at], number, present, depth + 1)
        if child is children[at]:
            return bits
        children, size = [*children], size + (1 if present else -1)
        children[at] = child
        return size and _Branch(children, size)

    def with_all(self, bits: Bits, numbers: Iterable[int]) -> Bits:
        for number in numbers:
            bits = self.put(bits, number, True)
        return bits

    def without(self, bits: Bits, start: int, stop: int, depth: int = 0) -> Bits:
        """The set less the numbers from `start` up to `stop`, however many those are."""
        if isinstance(bits, int):
            gone = bits and bits & self._leaf_range(start, stop)
            return bits ^ gone if gone else bits
        children, size, width = [*bits.children], bits.size, 1 << self._shifts[depth]
        for at, first in self._children_in(start, stop, depth):
            child, is_covered = children[at], start <= first and first + width <= stop
            kept = 0 if is_covered else self.without(child, start - first, stop - first, depth + 1)
            children[at], size = kept, size + kept.bit_count() - child.bit_count()
        return bits if size == bits.size else size and _Branch(children, size)

    def union(self, left: Bits, right: Bits) -> Bits:
        if left is right or not right:
            return left
        if not left:
            return right
        if isinstance(left, int) and isinstance(right, int):
            both = left | right
            return left if both == left else right if both == right else both
        assert isinstance(left, _Branch) and isinstance(right, _Branch)
        if (left, right) not in self._unions:
            if len(self._unions) > _UNIONS_KEPT:
                self._unions.clear()
            self._unions[left, right] = self._merged(left, right)
        return self._unions[left, right]

    def _merged(self, left: _Branch, right: _Branch) -> _Branch:
        children, size = [*left.children], left.size
        for at, other in enumerate(right.children):
            if other and other is not (own := children[at]):
                children[at] = self.union(own, other)
                size += children[at].bit_count() - own.bit_count()
        if size == left.size:
            return left
        return right if size == right.size else _Branch(children, size)

    def members(self, bits: Bits, depth: int = 0, start: int = 0) -> Iterator[int]:
        if isinstance(bits, _Branch):
            for at, child in enumerate(bits.children):
                yield from self.members(child, depth + 1, start + (at << self._shifts[depth]))
            return
        while bits:
            lowest = bits & -bits
            yield start + lowest.bit_length() - 1
            bits ^= lowest

    def members_in(
        self, bits: Bits, start: int, stop: int, depth: int = 0, base: int = 0
    ) -> Iterator[int]:
        """Those from `start` up to `stop`, in order."""
        if isinstance(bits, int):
            yield from self.members(bits & self._leaf_range(start - base, stop - base), depth, base)
            return
        for at, first in self._children_in(start - base, stop - base, depth):
            yield from self.members_in(bits.children[at], start, stop, depth + 1, base + first)

    def _leaf_range(self, start: int, stop: int) -> int:
        return (1 << min(stop, self._leaf_mask + 1)) - (1 << max(start, 0))

    def _children_in(self, start: int, stop: int, depth: int) -> list[tuple[int, int]]:
        """The children of a branch that overlap a range, each with the first number it holds."""
        shift = self._shifts[depth]
        last = min((stop - 1) >> shift, _BRANCH_MASK)
        return [(at, at << shift) for at in range(max(start, 0) >> shift, last + 1)]

    def adder(self, cost: Callable[[int, int], int], period: int) -> Callable[[Bits], int]:
        """Gives the sum of `cost(member, sum so far % period)`. A shared part is added up once."""

        @cache
        def total(bits: Bits, depth: int = 0, start: int = 0, phase: int = 0) -> int:
            so_far = phase
            if isinstance(bits, _Branch):
                for at, child in enumerate(bits.children):
                    first = start + (at << self._shifts[depth])
                    so_far += total(child, depth + 1, first, so_far % period) if child else 0
            else:
                for number in self.members(bits, depth, start):
                    so_far += cost(number, so_far % period)
            return so_far - phase

        return total
