"""The names that an instruction reads and writes, by the directions in the table.

These functions take bare operands (see access.py) as well as those with spans.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ptxkit.isa.matching import FormMatch, Place
from ptxkit.nodes.addresses import Element
from ptxkit.nodes.operands import Guard, Immediate, Name, Operand, Selector, Vector, part_of

_LABELS = frozenset({"label", "branchtargets", "calltargets", "callprototype"})


class NameRoles(NamedTuple):
    read: list[Name]
    written: list[Name]
    replaced: list[Name]  # those written in full and for certain, so that the old value is gone


def name_roles(
    match: FormMatch | None, guard: Guard | None, operands: tuple[Operand, ...]
) -> NameRoles:
    """An unknown instruction is taken to read all that it names."""
    read: list[Name] = [guard._values[0]] if guard else []
    if match is None:
        return NameRoles(read + names_in(operands), [], [])
    written: list[Name] = []
    replaced: list[Name] = []
    for (spec, index, part, _), is_read, is_written in _directions(match):
        operand = operands[index] if part is None else part_of(operands[index], part)
        if is_read:
            read += (operand,) if type(operand) is Name else names_in((operand,))
        if not is_written:
            continue
        for each in operand._values[0] if type(operand) is Vector else (operand,):
            if type(each) is Element:
                written.append(each.base)
                read += names_in((each.index,))
                continue
            names = (each,) if type(each) is Name else names_in((each,))
            written += names
            # A video instruction's selector merges into a source, not into the destination.
            if not guard and (type(each) is not Selector or spec.takes_selector(each.selector)):
                replaced += names
    return NameRoles(read, written, replaced)


def names_read(
    match: FormMatch | None, guard: Guard | None, operands: tuple[Operand, ...]
) -> list[Name]:
    return name_roles(match, guard, operands).read


def names_written(match: FormMatch | None, operands: tuple[Operand, ...]) -> list[Name]:
    return name_roles(match, None, operands).written


def names_in(values: Sequence[object]) -> list[Name]:
    """The names in some operands, from left to right."""
    names = []
    pending = [*reversed(values)]
    while pending:
        value = pending.pop()
        if type(value) is Immediate:
            continue
        if isinstance(value, Name):
            names.append(value)
        elif isinstance(value, Operand):
            pending += value._values[::-1]
        elif type(value) is tuple:
            pending += value[::-1]
    return names


@lru_cache(maxsize=8192)
def _directions(match: FormMatch) -> list[tuple[Place, bool, bool]]:
    """Each operand but the labels, whether it is read, and whether it is written."""
    return [
        (place, place.spec.direction != "out", place.spec.direction in ("out", "inout"))
        for place in match.places.values()
        if _LABELS.isdisjoint(place.spec.options.get("names", ()))
    ]
