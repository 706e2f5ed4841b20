"""Puts other operands into an instruction, at any depth."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from itertools import filterfalse
from operator import is_
from typing import Any

from ptxkit.isa.types import COMPONENTS
from ptxkit.nodes.addresses import Address, Offset
from ptxkit.nodes.evaluation import CONSTANTS, evaluate
from ptxkit.nodes.literals import is_name
from ptxkit.nodes.operands import (
    Guard,
    Immediate,
    Name,
    Negated,
    Operand,
    Selector,
    SpecialRegister,
    Vector,
)


def as_operand(value: object) -> Operand:
    """An operand from its node, its text or its number."""
    if isinstance(value, Operand):
        return value
    if isinstance(value, str):
        return _parsed(value)
    if isinstance(value, int | float) and not isinstance(value, bool):
        return Immediate(value)
    raise TypeError(f"an operand is a node, its text or a number, not {value!r:.60}")


@lru_cache(maxsize=4096)
def _parsed(text: str) -> Operand:
    from ptxkit.syntax.parser import parse_operand

    return Name(text) if is_name(text) else parse_operand(text)


@lru_cache(maxsize=1 << 16)
def _is_found_as_it_is(key: object) -> bool:
    """A mapping may have all of a function's registers, too many to read at each instruction."""
    return isinstance(key, Operand) or (isinstance(key, str) and is_name(key))


class OperandSubstitution:
    """Replaces the outermost operands that a mapping has, and leaves what it puts in alone."""

    def __init__(self, mapping: Mapping[Any, object]) -> None:
        self._mapping = mapping
        self._respelled = {as_operand(key): key for key in filterfalse(_is_found_as_it_is, mapping)}
        self.only_renames = True

    def applied(self, value: Any) -> Any:
        """The very object if nothing in it changes. It takes any field of an operand."""
        if isinstance(value, Operand):
            return self._whole(value) or self._by_parts(value)
        if type(value) is not tuple:
            return value
        items = tuple(map(self.applied, value))
        return value if all(map(is_, items, value)) else items

    def _whole(self, old: Operand) -> Operand | None:
        for key in (str(old), old, self._respelled.get(old)):
            if key in self._mapping:
                new = as_operand(self._mapping[key])
                self.only_renames &= type(old) is type(new) is Name
                return old if new.same_as(old) else new
        return None

    def _by_parts(self, old: Operand) -> Operand:
        match old:
            case SpecialRegister(name, str(component)):
                base = self._whole(Name(name))
                return old if base is None else _part_of(base, component)
            case Name() | Immediate() | Address(None):
                return old
            case Address(inner) | Offset(inner) | Selector(inner) | Guard(inner) | Negated(inner):
                new = self.applied(inner)
                return old if new is None or new is inner else _around(old, new)
        if isinstance(old, CONSTANTS):
            return old
        fields = zip(old._fields, old._values, self.applied(old._values), strict=True)
        changes = {name: new for name, value, new in fields if new is not value}
        if "base" in changes and not isinstance(changes["base"], Name):
            raise ValueError(f"`{changes['base']}` cannot be the array in `{old}`")
        return old.replace(**changes) if changes else old


def _around(old: Operand, inner: Operand) -> Operand:
    """An operand of one part, with another part. PTX nests no sums or signs, so those merge."""
    match old, inner:
        case Address() | Offset(), Name():
            return old.replace(base=inner)
        case Address() | Offset(), Offset(Name() as base, more):
            return old.replace(base=base, offset=old.offset + more)
        case Address() | Offset(), _ if (number := _integer(inner)) is not None:
            total = old.offset + number
            return Address(None, total) if isinstance(old, Address) else Immediate(total)
        case Guard(), Name():
            return old.replace(predicate=inner)
        case Guard(), Negated(Name() as predicate, "!"):
            return old.replace(predicate=predicate, negated=not old.negated)
        case Negated(_, outer_sign), Negated(operand, sign) if sign == outer_sign:
            return operand
        case Negated(_, "!"), _ if (number := _integer(inner)) is not None:
            return Immediate(int(not number))
        case Negated(), Name() | Selector():
            return old.replace(operand=inner)
        case Selector(_, selector), _:
            return _part_of(inner, selector)
    raise ValueError(f"`{inner}` cannot stand inside `{old}`")


def _part_of(whole: Operand, selector: str) -> Operand:
    match whole:
        case Vector(elements) if COMPONENTS.get(selector, len(elements)) < len(elements):
            return elements[COMPONENTS[selector]]
        case SpecialRegister(name, None):
            return SpecialRegister(name, selector)
        case Name() if type(whole) is Name:
            return Selector(whole, selector)
    raise ValueError(f"`{whole}` has no part `.{selector}`")


def _integer(operand: Operand) -> int | None:
    value = evaluate(operand) if isinstance(operand, CONSTANTS) else None
    return value if isinstance(value, int) else None
