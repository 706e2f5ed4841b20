"""Builds an instruction from keywords: finds the form that has those fields and operands."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping
from operator import itemgetter
from typing import Any

from ptxkit.diagnostics import one_of
from ptxkit.isa.matching import FormMatch, find_match
from ptxkit.isa.model import Form, Opcode, OperandSpec
from ptxkit.nodes.operands import (
    Coordinates,
    Immediate,
    Operand,
    Pair,
    Vector,
    part_of,
    shapes_of,
)

Assembled = tuple[tuple[str, ...], tuple[Operand, ...]]
_Attributes = Mapping[str, Any]
_NUMBERS = (int, float)


class Recipe:
    """What `assemble` found for calls with some keywords, whose values have the same classes.

    A code generator makes one call over and over, and finding its form takes fifty times as long
    as making the instruction. `choice` gives all else that the form depends on.
    """

    __slots__ = ("choice", "forms")

    def __init__(self, opcode: Opcode, attributes: _Attributes) -> None:
        self.forms: dict[Hashable, tuple[FormMatch, Callable[[Any], tuple[Operand, ...]]]] = {}
        fields = _getter([name for name in attributes if name not in opcode.operands])
        shaped = _getter(
            [n for n, value in attributes.items() if isinstance(value, Vector | Pair | Coordinates)]
        )
        self.choice: Callable[[Any], Hashable] = (
            (lambda given: (fields(given), shapes_of(shaped(given))))
            if shaped(attributes)
            else fields
        )

    def learn(self, attributes: _Attributes, match: FormMatch) -> None:
        given = {name for name in match.opcode.operands if attributes.get(name) is not None}
        if given != match.places.keys() or any(e.part is not None for e in match.places.values()):
            return  # operands that `assemble` puts together, as in `p|q`
        plain = _getter([*match.places])

        def with_numbers(given: _Attributes) -> tuple[Operand, ...]:
            return tuple([Immediate(v) if type(v) in _NUMBERS else v for v in plain(given)])

        has_numbers = any(type(each) in _NUMBERS for each in plain(attributes))
        self.forms[self.choice(attributes)] = match, with_numbers if has_numbers else plain


def _getter(names: list[str]) -> Callable[[Any], tuple[Any, ...]]:
    if len(names) > 1:
        return itemgetter(*names)
    return (lambda given: (given[names[0]],)) if names else (lambda given: ())


def reassemble(
    match: FormMatch, operands: tuple[Operand, ...], changes: Mapping[str, Any]
) -> Assembled:
    """An instruction with some attributes changed, and its modifiers left in their order."""
    attributes: dict[str, Any] = dict(vars(match.fields))
    for name, place in match.places.items():
        attributes[name] = part_of(operands[place.operand], place.part)
    for name, field in match.opcode.fields.items():
        if field.qualifier and name in changes and changes[name] != attributes[name]:
            attributes[field.qualifier] = None
    modifiers, operands = assemble(match.opcode, attributes | dict(changes))
    new = find_match(match.opcode.name + "".join(modifiers), shapes_of(operands))
    if new and new.written.keys() == match.written.keys():
        modifiers = tuple(new.written[name] for name in match.written)
    return modifiers, operands


def assemble(opcode: Opcode, attributes: Mapping[str, Any]) -> Assembled:
    """Raises ValueError if the attributes fit no form."""
    fields = opcode.attributes()
    for name in attributes.keys() - {*fields, *opcode.operands}:
        raise TypeError(f"`{opcode.name}` has no field or operand {name!r}")
    for name, field in opcode.fields.items():
        value = attributes.get(name)
        if value is not None and not isinstance(value, str if field.enum else bool):
            wanted = "a member of its enum" if field.enum else "True or False"
            raise TypeError(f"{name} takes {wanted}, not {value!r}")
    values = {name: attributes[name] for name in fields if attributes.get(name)}
    named = {name: attributes[name] for name in opcode.operands if attributes.get(name) is not None}
    for name, operand in named.items():
        if type(operand) in _NUMBERS:
            named[name] = Immediate(operand)
        elif not isinstance(operand, Operand):
            raise TypeError(f"{name}={operand!r} is not an operand: parse_operand() makes one")
    for form in opcode.forms:
        modifiers = _modifiers(form, values, fields)
        if modifiers is None:
            continue
        operands = tuple(_operands(form.operands, named))
        match = find_match(opcode.name + "".join(modifiers), shapes_of(operands))
        if match and _reads_as(match, named):
            return modifiers, operands
    given = ", ".join(f"{name}={value}" for name, value in (values | named).items())
    message = f"no form of `{opcode.name}` has {given or 'no attributes'}"
    raise ValueError("; ".join([message, *_unknown_values(opcode, values)]))


def _reads_as(match: FormMatch, named: Mapping[str, Operand]) -> bool:
    """Whether the text gives each operand its role: `cache_policy` must not become `src_size`."""
    readings = (match, *(each for each in match.alternatives if not each.unmet_conditions()))
    return any(reading.places.keys() == named.keys() for reading in readings)


def _unknown_values(opcode: Opcode, values: Mapping[str, Any]) -> Iterator[str]:
    for name, value in values.items():
        slots = (slot for form in opcode.forms for slot in form.slots if slot.field.name == name)
        choices = dict.fromkeys(each for slot in slots for each in slot.choices.values())
        if choices and isinstance(value, str) and value not in choices:
            yield f"{name} is {one_of(choices)}"


def _modifiers(form: Form, values: Mapping[str, Any], fields: list[str]) -> tuple[str, ...] | None:
    left, modifiers = dict(values), []
    for field, choices, optional in form.slots:
        value = left.pop(field.name, field.name not in fields)
        if value and field.qualifier in left:
            value = f"{value}::{left.pop(field.qualifier)}"
        fitting = [text for text, each in choices.items() if each == value or not field.enum]
        if value and fitting:
            modifiers.append(fitting[0])
        elif value or not optional:
            return None
    return None if left else tuple(modifiers)


def _operands(specs: tuple[OperandSpec, ...], named: Mapping[str, Operand]) -> Iterator[Operand]:
    for spec in specs:
        parts = tuple(named[leaf.name] for leaf in spec.leaves() if leaf.name in named)
        if len(parts) > 1 and spec.kind == "pair":
            yield Pair(*parts)
        elif parts and spec.kind in ("bundle", "compound"):
            yield Vector(parts) if spec.kind == "bundle" else Coordinates(parts)
        else:
            yield from parts
