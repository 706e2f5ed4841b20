"""What a modifier means on an instruction."""

import re

from ptxkit.isa.model import Field, Opcode
from ptxkit.reference.entry import Topic
from ptxkit.reference.prose import Prose, prose_of

_NAMED_VALUES = {"Type": Topic.TYPE, "Space": Topic.SPACE}  # these have entries of their own


def instruction_prose(opcode: Opcode) -> Prose:
    return prose_of(Topic.INSTRUCTION).get(opcode.name, Prose())


def field_prose(field: Field) -> Prose:
    return prose_of(Topic.MODIFIER).get(field.name, Prose())


def field_words(opcode: Opcode, field: Field) -> str:
    """What the field decides, whichever modifier fills it."""
    return instruction_prose(opcode).modifiers.get(field.name) or field_prose(field).summary


def modifier_words(opcode: Opcode, field: Field, modifier: str) -> str:
    """The instruction's own words for a modifier, or else the common ones. Empty if none."""
    if own := _fitting(instruction_prose(opcode), modifier):
        return own
    if kind := _NAMED_VALUES.get(field.enum or ""):
        value = prose_of(kind).get(modifier)
        return f"{field_words(opcode, field)}: {value.summary}" if value else ""
    return _fitting(field_prose(field), modifier) if field.enum else field_words(opcode, field)


def is_documented(field: Field, modifier: str) -> bool:
    prose = field_prose(field)
    return not prose.undocumented and modifier not in prose.undocumented_values


def fits(key: str, modifier: str) -> re.Match[str] | None:
    """In a key, `*` stands for a number."""
    return re.fullmatch(re.escape(key).replace(r"\*", r"(\d+)"), modifier)


def _fitting(prose: Prose, modifier: str) -> str:
    if modifier in prose.modifiers:
        return prose.modifiers[modifier]
    for key, text in prose.modifiers.items():
        if "*" in key and (found := fits(key, modifier)):
            return text.format(*found.groups())
    return ""
