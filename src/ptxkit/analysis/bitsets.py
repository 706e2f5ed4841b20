"""Immutable sets of numbers that share their structure.

A kernel can have 50,000 blocks with 100,000 registers live through them all. With one bit mask
a block, that is quadratic. Here a set is a shallow tree of masks, and a change copies one path.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache

_BRANCH_BITS = 3
_BRANCH_MASK = (1 << _BRANCH_BITS) - 1
_NO_CHILDREN = (0,) * (1 << _BRANCH_BITS)
_UNIONS_KEPT = 4096


class _Branch:
    __slots__ = ("children", "size")

    def __init__(self, children: tuple[Bits, ...], size: int) -> None:
        self.children = children
        self.size = size

    def bit_count(self) -> int:
        return self.size


Bits = int | _Branch
"""A set. The empty one is 0, and `bit_count()` is a set's size."""


class Universe:
    """The operations on sets of the numbers below `size`."""

    def __init__(self, size: int, *, leaf_bits: int = 12) -> None:
        self._leaf_mask = (1 << leaf_bits) - 1
        self._shifts = range(leaf_bits, max(size - 1, 0).bit_length(), _BRANCH_BITS)[::-1]
        self._unions: dict[tuple[Bits, Bits], Bits] = {}

    def has(self, bits: Bits, number: int) -> bool:
        for shift in self._shifts:
            if isinstance(bits, _Branch):
                bits = bits.children[number >> shift & _BRANCH_MASK]
        assert isinstance(bits, int)
        return bool(bits >> (number & self._leaf_mask) & 1)

    def put(self, bits: Bits, number: int, present: bool) -> Bits:
        """The set with a number, or without it."""
        if isinstance(bits, int) and not self._shifts:  # most functions fit in one leaf
            return bits if (bits >> number & 1) == present else bits ^ (1 << number)
        path, leaf = [], bits
        for shift in self._shifts:
            children = leaf.children if isinstance(leaf, _Branch) else _NO_CHILDREN
            at = number >> shift & _BRANCH_MASK
            path.append((children, at, leaf.bit_count()))
            leaf = children[at]
        assert isinstance(leaf, int)
        bit = 1 << (number & self._leaf_mask)
        if bool(leaf & bit) == present:
            return bits
        bits = leaf ^ bit
        for children, at, size in reversed(path):
            size += 1 if present else -1
            bits = size and _Branch((*children[:at], bits, *children[at + 1 :]), size)
        return bits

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
            children = tuple(map(self.union, left.children, right.children))
            size = sum([child.bit_count() for child in children])
            self._unions[left, right] = (
                left
                if size == left.size
                else right
                if size == right.size
                else _Branch(children, size)
            )
        return self._unions[left, right]

    def members(self, bits: Bits, depth: int = 0, start: int = 0) -> Iterator[int]:
        if isinstance(bits, _Branch):
            for at, child in enumerate(bits.children):
                yield from self.members(child, depth + 1, start + (at << self._shifts[depth]))
            return
        while bits:
            lowest = bits & -bits
            yield start + lowest.bit_length() - 1
            bits ^= lowest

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
