"""What may come next in a mnemonic: all that can still lead to a valid form, and nothing else."""

from __future__ import annotations

from collections.abc import Iterator
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from ptxkit.ide.valid_forms import Dialect, finished
from ptxkit.isa import table
from ptxkit.isa.matching import FormMatch, without_repeats
from ptxkit.isa.model import Form, Opcode
from ptxkit.reference.modifier_words import is_documented, modifier_words
from ptxkit.reference.support import slots_filled


class _Need(IntEnum):
    """How likely a modifier is to come next, likeliest first."""

    SPACE = auto()  # optional, but seldom left out
    WANTED = auto()  # for the first slot that must be filled
    OPTIONAL = auto()
    RARE = auto()  # it has a qualifier, as `.L2::128B` does
    LATE = auto()  # the syntax line has it before one that is already there


class NextWord(NamedTuple):
    text: str  # with its dot
    meaning: str
    is_discouraged: bool  # the manual lacks it, or `check` would warn
    example: FormMatch  # a valid form that it leads to


@lru_cache(maxsize=8)
def opcodes_in(dialect: Dialect) -> tuple[Opcode, ...]:
    having = (each for each in table.opcodes() if finished(each, (), dialect))
    return tuple(sorted(having, key=lambda each: each.name))


def split(mnemonic: str) -> tuple[Opcode | None, tuple[str, ...]]:
    """The opcode, and the modifiers that count: ptxas lets a few be written twice."""
    opcode = table.opcode_of(mnemonic)
    modifiers = table.split_modifiers(mnemonic[len(opcode.name) :]) if opcode else ()
    return opcode, without_repeats(modifiers)


@lru_cache(maxsize=256)
def next_words(before: str, dialect: Dialect, after: str = "") -> list[NextWord]:
    """Those that may stand between two parts of a mnemonic. The discouraged ones come last."""
    needs = _candidates(before)
    judged = (
        _judged(before, each, after, dialect) for each in sorted(needs, key=needs.__getitem__)
    )
    offered = sorted(filter(None, judged), key=lambda each: each.is_discouraged)
    # With nothing to offer, what follows is wrong whatever stands here.
    return next_words(before, dialect) if after and not offered else offered


def is_offered(before: str, text: str, dialect: Dialect) -> bool:
    """Whether `next_words` has one word, without judging the others."""
    return text in _candidates(before) and _judged(before, text, "", dialect) is not None


def _candidates(before: str) -> dict[str, _Need]:
    opcode, modifiers = split(before)
    found = [
        each for form in (opcode.forms if opcode else ()) for each in _in_form(form, modifiers)
    ]
    for name in table.index().headings:
        if name.startswith(f"{before}."):
            word = table.split_modifiers(name[len(before) :])[0]
            spelled = table.opcode(name).modifiers() if name == before + word else ()
            endings = sorted(each for each in spelled if each.startswith("::"))
            found += ((word + each, _Need.WANTED) for each in endings or [""])
    needs: dict[str, _Need] = {}
    for text, need in found:
        needs[text] = min(need, needs.get(text, need))
    return needs


def _in_form(form: Form, modifiers: tuple[str, ...]) -> Iterator[tuple[str, _Need]]:
    filled = slots_filled(form, modifiers)
    if len(filled) < len(modifiers):
        return
    last = max((at for at, slot in enumerate(form.slots) if slot.field.name in filled), default=0)
    wanted = next((e for e in form.slots if not (e.optional or e.field.name in filled)), None)
    for at, slot in enumerate(form.slots):
        for text in slot.choices:
            if at < last:
                yield text, _Need.LATE
            elif slot.field.enum == "Space":
                yield text, _Need.SPACE
            elif slot is wanted:
                yield text, _Need.WANTED
            else:
                yield text, _Need.RARE if "::" in text else _Need.OPTIONAL


def _judged(before: str, text: str, after: str, dialect: Dialect) -> NextWord | None:
    if text in table.index().repeatable and text in split(before + after)[1]:
        return None
    if not text.startswith(".") or not (match := _finished(before + text + after, dialect)):
        return None
    clean = _finished(before + text + after, dialect._replace(allows_warnings=False))
    match = clean or match
    opcode, index = match.opcode, len(split(before)[1])
    if len(before) < len(opcode.name):
        is_whole = len(before + text) >= len(opcode.name)
        return NextWord(text, opcode.summary if is_whole else "", not clean, match)
    field = opcode.fields[list(match.written)[index]]
    is_discouraged = not (clean and is_documented(field, text))
    return NextWord(text, modifier_words(opcode, field, text), is_discouraged, match)


def _finished(mnemonic: str, dialect: Dialect) -> FormMatch | None:
    """As one instruction with more modifiers, or as one with a longer name."""
    opcode, modifiers = split(mnemonic)
    if opcode and (match := finished(opcode, modifiers, dialect)):
        return match
    longer = (name for name in table.index().headings if name.startswith(f"{mnemonic}."))
    return next(filter(None, (finished(table.opcode(name), (), dialect) for name in longer)), None)
