"""The entry for an instruction as a whole: all its forms, modifiers and operands."""

from collections.abc import Iterable, Iterator
from functools import cache

from ptxkit.isa.model import Form, Opcode, OperandSpec
from ptxkit.reference.entry import Entry, Item, Topic
from ptxkit.reference.modifier_words import (
    field_prose,
    field_words,
    instruction_prose,
    is_documented,
    modifier_words,
)
from ptxkit.reference.support import support_of_opcode

_MOST_CHOICES = 24


@cache
def opcode_entry(opcode: Opcode) -> Entry:
    prose = instruction_prose(opcode)
    return Entry(
        Topic.INSTRUCTION,
        opcode.name,
        opcode.summary,
        prose.text,
        syntax=syntax_lines(opcode.forms),
        modifiers=tuple(_modifiers(opcode)),
        operands=operand_items(opcode, opcode.forms),
        example=prose.example,
        support=support_of_opcode(opcode),
        is_general=True,
        manual=prose.link(),
        notes=prose.notes,
    )


def syntax_lines(forms: Iterable[Form]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(form.text for form in forms))


def operand_items(opcode: Opcode, forms: Iterable[Form]) -> tuple[Item, ...]:
    leaves = {leaf.name: leaf for form in forms for leaf in form.leaves()}
    return tuple(operand_item(opcode, leaf) for leaf in leaves.values())


def operand_item(opcode: Opcode, spec: OperandSpec, detail: str = "") -> Item:
    return Item(str(spec), instruction_prose(opcode).operands.get(spec.name, ""), detail)


def _modifiers(opcode: Opcode) -> Iterator[Item]:
    """A line for each field, and one for each choice that means something special here."""
    choices: dict[str, dict[str, str]] = {}
    for form in opcode.forms:
        for slot in form.slots:
            choices.setdefault(slot.field.name, {}).update(slot.choices)
    own = instruction_prose(opcode).modifiers
    for name, spellings in choices.items():
        field, listed = opcode.fields[name], list(spellings)
        if len(listed) > 1:
            shown = listed if len(listed) <= _MOST_CHOICES else [*listed[:3], "...", listed[-1]]
            is_optional = name not in own and not opcode.always_has(name)
            words = [field_words(opcode, field), field_prose(field).text * is_optional]
            yield Item(f".{name}", "; ".join(filter(None, words)), " ".join(shown))
            listed = [each for each in listed if each in own]
        for each in listed:
            mark = "" if is_documented(field, each) else "undocumented"
            yield Item(each, modifier_words(opcode, field, each), mark)
