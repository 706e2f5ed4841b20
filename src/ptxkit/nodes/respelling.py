"""Puts other names into a statement, and keeps the spacing and comments of its text."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, TypeVar, cast

from ptxkit.isa.matching import FormMatch
from ptxkit.nodes.dataflow import names_in
from ptxkit.nodes.instruction import Instruction
from ptxkit.nodes.operands import Immediate, Name, Operand, Selector
from ptxkit.nodes.statement import S
from ptxkit.nodes.words import Words, with_words_of

T = TypeVar("T")


def names_in_text(instruction_text: str) -> list[str]:
    """An instruction's names, from left to right, without the cost of making its operands."""
    words = Words(instruction_text).words
    del words[_opcode_position(instruction_text)]
    return words


def _opcode_position(text: str) -> int:
    return 1 if text[0] == "@" else 0


def respelled(old: S, changes: Mapping[str, object]) -> S:
    """As `old.replace(**changes)`, for changes of names alone. It keeps the text's layout."""
    new = old._copy()
    new._values = tuple(map(changes.get, old._fields, old._placed_values()))
    if old._text is not None:
        if text := with_words_of(new._spell(), old._text):
            new._text = text
        else:
            new._drop_text()
    return new


def renamed_in_text(old: Instruction, text: str, new_name: Callable[[str], str]) -> Instruction:
    """Renames in a parsed instruction's text, several times quicker than through its operands."""
    cut, at = Words(text), _opcode_position(text)
    opcode = cut.words.pop(at)
    words = [*map(new_name, cut.words)]
    if words == cut.words:
        return old
    words.insert(at, opcode)
    new = old._parsed((), None, old._start, old._end)
    new._source, new._leading, new._trailing = old._source, old._leading, old._trailing
    new._text, new._match, new._decoded = cut.replaced(words), old._match, _Renamed(old)
    if old._match is None or isinstance(old._decoded, _Renamed):  # so that no chain grows
        new._values = new._values
    return new


class _Renamed:
    """Makes a renamed instruction's fields when they are first needed, as the parser does."""

    __slots__ = ("_old",)

    def __init__(self, old: Instruction) -> None:
        self._old = old

    def decode(self, text: str, match: FormMatch) -> tuple[Any, ...]:
        new = dict(zip(names_in_text(str(self._old)), names_in_text(text), strict=True))
        return renamed_operands(self._old._placed_values(), new)

    def placed(self, instruction: Instruction) -> tuple[Operand, ...]:
        operands: tuple[Operand, ...] = instruction._values[3]
        return operands

    def spell(self, text: str) -> str | None:
        decoder = self._old._decoded
        return None if isinstance(decoder, tuple) else decoder.spell(text)


def renamed_operands(values: tuple[T, ...], new_names: Mapping[str, str]) -> tuple[T, ...]:
    """Copies the operands among some fields, with new names and their old spans."""
    copies: list[object] = [*values]
    for at, value in enumerate(values):
        if isinstance(value, Name):
            if (name := new_names.get(value.name, value.name)) != value.name:
                copies[at] = _with_name(value, name)
        elif type(value) is tuple:
            copies[at] = renamed_operands(cast(tuple[object, ...], value), new_names)
        elif isinstance(value, Operand) and _may_name(value):
            parts = renamed_operands(value._placed_values(), new_names)
            copies[at] = value._parsed(parts, value._source, value._start, value._end)
    return cast(tuple[T, ...], tuple(copies))


def _may_name(operand: Operand) -> bool:
    """Constant expressions have no names, and can be far deeper than the stack."""
    return not isinstance(operand, Immediate) and bool(names_in((operand,)))


def _with_name(old: Name, name: str) -> Operand:
    new = Name._parsed((name,), old._source, old._start, old._end)
    component = getattr(old, "component", None)  # a declared vector may be called `%tid`
    return (
        Selector._parsed((new, component), old._source, old._start, old._end) if component else new
    )
