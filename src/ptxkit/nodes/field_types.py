"""Checks the values that a user gives a node against the annotations of its fields."""

from __future__ import annotations

from collections.abc import Iterable
from enum import EnumType
from functools import cache
from types import NoneType, UnionType
from typing import Any, NamedTuple, get_args, get_origin

from ptxkit.diagnostics import did_you_mean
from ptxkit.nodes.literals import WORD

_SIGNED = ("offset", "value")  # all other integers of PTX are counts, sizes and indexes


class _Allowed(NamedTuple):
    classes: tuple[type, ...]
    enum: Any  # a string names one of its members
    item: Any  # the annotation of each item, if the value may be a tuple


def conformed(value: Any, annotation: Any, owner: str, field: str) -> Any:
    """The value as the field holds it: a tuple of any iterable, and an enum's member by name."""
    classes, enum, item = _allowed(annotation)
    if isinstance(value, classes) and (type(value) is not bool or bool in classes):
        if isinstance(value, int) and not (-WORD if field in _SIGNED else -1) < value < WORD:
            sign = "" if field in _SIGNED else ", and not be negative"
            raise ValueError(f"{owner}.{field} must fit in 64 bits{sign}")
        return value
    if enum and isinstance(value, str):
        if value not in enum._value2member_map_:
            near = did_you_mean(value, enum._value2member_map_)
            raise ValueError("; ".join([f"{owner}.{field} cannot be {value!r}", *near]))
        return enum(value)
    if item and isinstance(value, Iterable) and not isinstance(value, str | bytes):
        items, classes = tuple(value), _allowed(item).classes
        if int not in classes and all(issubclass(each, classes) for each in set(map(type, items))):
            return items  # without a call for each statement of a long block
        return tuple(conformed(each, item, owner, field) for each in items)
    raise TypeError(f"{owner}.{field} takes {_described(annotation)}, not {value!r:.60}")


@cache
def _allowed(annotation: Any) -> _Allowed:
    options = get_args(annotation) if type(annotation) is UnionType else (annotation,)
    return _Allowed(
        tuple(each for each in options if not get_origin(each)),
        next((each for each in options if isinstance(each, EnumType)), None),
        next((get_args(each)[0] for each in options if get_origin(each) is tuple), None),
    )


def _described(annotation: Any) -> str:
    classes, _, item = _allowed(annotation)
    names = ["None" if each is NoneType else each.__name__ for each in classes]
    return " or ".join([f"a sequence of {_described(item)}", *names] if item else names)
