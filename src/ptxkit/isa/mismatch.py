"""Says why an instruction fits no form, and what would."""

from __future__ import annotations

from collections.abc import Collection
from functools import cache, lru_cache
from os.path import commonprefix
from typing import NamedTuple

from ptxkit.core_enums import Space, Type
from ptxkit.diagnostics import Suggestion, did_you_mean, one_of, quoted
from ptxkit.diagnostics.wording import without_numbers
from ptxkit.isa import table
from ptxkit.isa.matching import fitting_forms, kind_of, place_operands, without_repeats
from ptxkit.isa.model import Form, Opcode, OperandSpec, Slot

_MOST_CHOICES = 16
_MOST_FORMS = 3
_TYPES, _SPACES = frozenset(Type), frozenset(Space)
_KINDS = {
    "value": "a register or a constant",
    "address": "an address in brackets",
    "list": "a list in parentheses",
    "pair": "a pair joined by `|`",
    "bundle": "a vector in braces",
    "compound": "several parts in brackets",
}


class Mismatch(NamedTuple):
    code: str
    message: str
    notes: tuple[str, ...] = ()
    modifier: int | None = None  # which one is at fault
    operand: int | None = None


@lru_cache(maxsize=1024)
def explain_mismatch(mnemonic: str, shapes: tuple[str, ...]) -> Mismatch:
    opcode = table.opcode_of(mnemonic)
    if opcode is None:
        return _unknown_opcode(mnemonic)
    modifiers = table.split_modifiers(mnemonic[len(opcode.name) :])
    if forms := [form for form, _ in fitting_forms(opcode, modifiers)]:
        return _wrong_operands(mnemonic, forms, shapes)
    for at, modifier in enumerate(modifiers):
        if modifier not in _modifiers_of(opcode):
            return _unknown_modifier(opcode, modifiers, at)
    return _wrong_combination(opcode, modifiers, shapes)


def _unknown_opcode(mnemonic: str) -> Mismatch:
    start = ""  # the leading parts that some instruction's name starts with
    for part in mnemonic.split("."):
        written = start + part
        if not _next_parts(f"{written}."):
            notes = _other_names(start, written)
            break
        start = f"{written}."
    else:
        notes = (Suggestion.of(written, *(start + each for each in _next_parts(start))),)
    return Mismatch("unknown-instruction", f"unknown instruction {quoted(written)}", notes)


def _other_names(start: str, written: str) -> tuple[str, ...]:
    if written in _SPACES:  # a declaration without its dot
        return (Suggestion.of(written, f".{written}"),)
    for guess in did_you_mean(written.removeprefix(start), _next_parts(start)):
        return (Suggestion.of(written, start + guess.choices[0]),)
    if not start:
        return ()
    parts = [f".{each}" for each in _next_parts(start)]
    return (f"`{start[:-1]}` goes on with {_choices(parts)}",)


def _next_parts(start: str) -> Collection[str]:
    """What can follow `cp.async.`, say, in an instruction's name."""
    return _name_tree().get(start, ())


@cache
def _name_tree() -> dict[str, dict[str, None]]:
    tree: dict[str, dict[str, None]] = {}
    for name in table.index().headings:
        start = ""
        for part in name.split("."):
            tree.setdefault(start, {})[part] = None
            start += f"{part}."
    return tree


def _unknown_modifier(opcode: Opcode, modifiers: tuple[str, ...], at: int) -> Mismatch:
    modifier = modifiers[at]
    if _is_type(modifier) and (types := _types_of(opcode)):
        message = f"`{opcode.name}` does not take the type {quoted(modifier)}"
        return Mismatch("unknown-modifier", message, (f"it takes {_choices(types)}",), at)
    longer = () if at else _next_parts(f"{opcode.name}.")  # it may be part of a longer name
    candidates = [*_modifiers_of(opcode), *(f".{part}" for part in longer)]
    notes = did_you_mean(modifier, candidates) or (_what_exists(opcode, modifier),)
    message = f"`{opcode.name}` has no modifier {quoted(modifier)}"
    return Mismatch("unknown-modifier", message, notes, at)


@cache
def _modifiers_of(opcode: Opcode) -> frozenset[str]:
    return frozenset(opcode.modifiers())


def _types_of(opcode: Opcode) -> list[str]:
    slots = (slot for form in opcode.forms for slot in form.slots)
    return [text for slot in slots if slot.field.enum == "Type" for text in slot.choices]


def _is_type(modifier: str) -> bool:
    return modifier[1:] in _TYPES


def _wrong_combination(
    opcode: Opcode, modifiers: tuple[str, ...], shapes: tuple[str, ...]
) -> Mismatch:
    def distance(form: Form) -> tuple[int, ...]:
        """Among equals, a form that takes all that is written, or else more from the left."""
        extra, missing = _difference(form, modifiers)
        takes_operands = next(place_operands(form.operands, shapes), None) is not None
        changes = max(len(extra), len(missing))
        return changes, not takes_operands, len(extra), len(missing), -min(extra, default=0)

    nearest = min(opcode.forms, key=distance)
    extra, missing = _difference(nearest, modifiers)
    notes = (f"the nearest form is `{nearest.text}`",)
    rivalling = (form for form in opcode.forms if distance(form) == distance(nearest))
    gaps = (slot for form in rivalling for slot in _difference(form, modifiers)[1][:1])
    expected = [text for slot in gaps if slot.field == missing[0].field for text in slot.choices]
    if extra:
        modifier = modifiers[extra[0]]
        rivals = [
            other
            for other in modifiers[: extra[0]]
            if any(modifier in slot.choices and other in slot.choices for slot in nearest.slots)
        ]
        if missing and len(set(expected)) > _MOST_CHOICES:
            like = max(expected, key=lambda text: len(commonprefix([text, modifier])))  # noqa: RUF071
            types = "".join(filter(_is_type, modifiers[:_MOST_CHOICES]))
            others = quoted(types) if types and not _is_type(modifier) else "the other modifiers"
            problem = f"does not go with {others}: expected one such as `{like}`"
        elif missing:
            problem = f"does not fit here: expected {_choices(expected)}"
        elif rivals:
            problem = "is repeated" if modifier in rivals else f"cannot go with `{rivals[0]}`"
        else:
            problem = f"does not go with the other modifiers of this `{opcode.name}`"
        return Mismatch("modifier-combination", f"`{modifier}` {problem}", notes, extra[0])
    if missing:
        message = f"`{opcode.name}` lacks a modifier: expected {_choices(expected)}"
        return Mismatch("missing-modifier", message, notes)
    message = f"the types or state spaces of this `{opcode.name}` are in the wrong order"
    return Mismatch("modifier-combination", message, notes)


def _difference(form: Form, modifiers: tuple[str, ...]) -> tuple[list[int], list[Slot]]:
    """The modifiers that a form has no slot for, and its slots that stay empty and must not."""
    free, extra = list(form.slots), []
    for at, modifier in enumerate(modifiers[: len(form.slots) + _MOST_CHOICES]):
        slot = next((slot for slot in free if modifier in slot.choices), None)
        if slot:
            free.remove(slot)
        elif not (modifier in modifiers[:at] and len(without_repeats((modifier,) * 2)) == 1):
            extra.append(at)
    return extra, [slot for slot in free if not slot.optional]


def _wrong_operands(mnemonic: str, forms: list[Form], shapes: tuple[str, ...]) -> Mismatch:
    texts = list(dict.fromkeys(form.text for form in forms))
    notes = tuple(f"expected `{text}`" for text in texts[:_MOST_FORMS])
    counts = sorted({count for form in forms for count in _operand_counts(form)})
    if len(shapes) not in counts:
        *others, most = map(str, counts)
        wanted = f"{', '.join(others)} or {most}" if others else most
        noun = "operand" if counts == [1] else "operands"
        message = f"{quoted(mnemonic)} takes {wanted} {noun}, not {len(shapes)}"
        extra = counts[-1] if len(shapes) > counts[-1] else None
        return Mismatch("operand-count", message, notes, operand=extra)
    fitting = (form for form in forms if len(shapes) in _operand_counts(form))
    at, spec = max((_first_misfit(form, shapes) for form in fitting), key=lambda each: each[0])
    found = _KINDS["bundle" if shapes[at].startswith("{") else kind_of(shapes[at])]
    wanted = f"`{spec}`" if spec.parts else _KINDS[spec.kind]
    if spec.kind == "pair" and spec.parts[1].optional:
        wanted = f"a register or `{spec.parts[0]}|{spec.parts[1]}`"
    named = f" (`{spec.name}`)" if spec.name else ""
    message = f"operand {at + 1}{named} of {quoted(mnemonic)} must be {wanted}"
    if not spec.parts:
        message += f", not {found}"
    return Mismatch("operand-shape", message, notes, operand=at)


def _operand_counts(form: Form) -> range:
    return range(sum(not spec.optional for spec in form.operands), len(form.operands) + 1)


def _first_misfit(form: Form, shapes: tuple[str, ...]) -> tuple[int, OperandSpec]:
    """The first operand whose shape does not fit, and what the form wants there."""
    spare = len(shapes) - _operand_counts(form).start
    optional = [spec for spec in form.operands if spec.optional][:spare]
    specs = [spec for spec in form.operands if not spec.optional or spec in optional]
    for at, (spec, shape) in enumerate(zip(specs, shapes, strict=False)):
        if next(place_operands((spec,), (shape,)), None) is None:
            return at, spec
    return len(shapes) - 1, specs[-1]


def _choices(modifiers: list[str]) -> str:
    distinct = list(dict.fromkeys(modifiers))
    if len(distinct) > _MOST_CHOICES:
        return f"{', '.join(map(quoted, distinct[:_MOST_CHOICES]))} and others"
    return one_of(distinct)


def _what_exists(opcode: Opcode, modifier: str) -> str:
    """The modifiers that differ from this one only in a number; or else all, if they are few."""
    slots = (slot for form in opcode.forms for slot in form.slots)
    known = list(dict.fromkeys(text for slot in slots for text in slot.choices))
    if alike := [each for each in known if without_numbers(each) == without_numbers(modifier)]:
        return f"it takes {_choices(alike)}"
    if len(known) > _MOST_CHOICES:
        return f"`ptxkit explain {opcode.name}` lists its forms"
    return f"it takes {_choices(known)}" if known else "it takes none"
