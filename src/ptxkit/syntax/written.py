"""Instructions that a program writes as text, for the builder: like the fast path's, they make
their operands only when asked, but they stand in no file.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from ptxkit.isa.matching import FormMatch
from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.nodes.blocks import Label
from ptxkit.nodes.declarations import Variable
from ptxkit.nodes.instruction import Instruction
from ptxkit.nodes.literals import is_name, literal_text
from ptxkit.nodes.operands import Guard, Name, Operand
from ptxkit.nodes.substituting import as_operand
from ptxkit.syntax.parser import parse_operand

V = TypeVar("V", bound=Variable)
_new = object.__new__
split_at_commas = re.compile(r"(?:\[[^\]]*+\]|\{[^}]*+\}|\([^)]*+\)|[^,])++").findall
"""Cuts a list of operands at the commas between them."""


class SoundForm(NamedTuple):
    """What instructions that differ only in their names and numbers have in common."""

    cls: type[Instruction]
    match: FormMatch


def sound_form_of(parsed: Instruction) -> SoundForm | None:
    """None unless `written` would make an equal instruction of its text."""
    if not (parsed._match and parsed._text):
        return None
    form = SoundForm(type(parsed), parsed._match)
    try:
        return form if written(form, parsed._text).same_as(parsed) else None
    except ValueError:
        return None


def written(form: SoundForm, text: str) -> Instruction:
    """Nothing is checked: the text must be of this form, with single spaces and no comment."""
    cls, match = form
    inst: Any = _new(cls)
    inst._match = match
    inst._decoded = _DECODER
    inst._written = text
    inst._source = None
    inst._start = inst._length = 0
    inst._leading = ()
    inst._trailing = ""
    return inst  # type: ignore[no-any-return]


def plain_name(text: str) -> Name:
    """Nothing is checked: the text must be a name, and no special register."""
    name = _new(Name)
    name._values = (text,)
    name._source = None
    name._start = name._length = 0
    return name


def plain_label(name: str) -> Label:
    return Label._parsed((name,), None, 0, 0)


def with_name(variable: V, name: str) -> V:
    """Nothing is checked: the text must be a name."""
    return variable._parsed((name, *variable._values[1:]), None, 0, 0)


def spell_each(values: Iterable[Any]) -> list[str]:
    """The text of some operands, numbers, texts, and lists that stand for vectors."""
    return [each._values[0] if type(each) is Name else _spell(each) for each in values]


def unguarded_parts(inst: object) -> tuple[str, list[str]] | None:
    """The mnemonic and each operand's text; None if there is more to it, or it fits no form."""
    if not isinstance(inst, Instruction):
        return None
    match, fields = inst._match, inst._decoded
    if match is None or type(fields) is not tuple or fields[0] or inst._source:
        return None
    return match.mnemonic, [e._values[0] if type(e) is Name else e.__str__() for e in fields[3]]


def _spell(value: object) -> str:
    if type(value) is int or type(value) is str:
        return str(value)
    if isinstance(value, Operand):
        return value.__str__()
    if type(value) is float:
        return literal_text(value)
    if isinstance(value, list | tuple):
        return f"{{{', '.join(spell_each(value))}}}"
    return str(as_operand(value))


class _WrittenDecoder:
    def decode(self, text: str, match: FormMatch) -> tuple[Any, ...]:
        guard, _, rest = text.partition(" ") if text[0] == "@" else ("", "", text)
        listed = rest[len(match.mnemonic) : -1]
        operands = tuple([_operand(each.strip()) for each in split_at_commas(listed)])
        return _guard(guard) if guard else None, match.opcode.name, match.modifiers, operands

    def placed(self, instruction: Instruction) -> tuple[Operand, ...]:
        return instruction._values[3]  # type: ignore[no-any-return]

    def spell(self, text: str) -> str | None:
        return None


_DECODER = _WrittenDecoder()


@lru_cache(maxsize=4096)
def _operand(text: str) -> Operand:
    nowhere: Any = None
    if is_name(text) and text not in SPECIAL_REGISTERS:
        return plain_name(text)
    return parse_operand(text)._moved(nowhere, 0)


def _guard(text: str) -> Guard:
    return Guard(Name(text.lstrip("@!")), negated=text[1] == "!")
