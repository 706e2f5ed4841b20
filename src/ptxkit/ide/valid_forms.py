"""Whether some modifiers are the start of a form that a version and a target have.

`ld` alone has two million ways to fill its slots, so they cannot be listed. The search fills what
must be filled, and then changes only the fields that a refusal depends on.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from ptxkit.isa.matching import FormMatch
from ptxkit.isa.model import Form, Let, Opcode, Slot
from ptxkit.isa.targets import Arch, IsaVersion
from ptxkit.reference.support import plain_match

_OPERANDS = "operands"  # chosen like a field: whether the optional ones stand
_Choices = dict[str, str | None]


class Dialect(NamedTuple):
    """What code is judged under. What is None does not stand in the way."""

    version: IsaVersion | None = None
    arch: Arch | None = None
    allows_warnings: bool = True


@lru_cache(maxsize=4096)
def finished(opcode: Opcode, modifiers: tuple[str, ...], dialect: Dialect) -> FormMatch | None:
    """A valid form whose modifiers start with these, if there is one."""
    return next(finished_forms(opcode, modifiers, dialect), None)


def finished_forms(
    opcode: Opcode, modifiers: tuple[str, ...], dialect: Dialect
) -> Iterator[FormMatch]:
    """One way to finish each form that can be finished."""
    for form in opcode.forms:
        for written, free in _assignments(form.slots, modifiers, opcode.joined):
            if match := _Search(opcode, form, written, free, dialect).run():
                yield match
                break


def is_valid(match: FormMatch, dialect: Dialect) -> bool:
    return next(_faults(match, dialect), None) is None


def _assignments(
    slots: tuple[Slot, ...], modifiers: tuple[str, ...], joined: frozenset[str]
) -> Iterator[tuple[dict[str, str], tuple[Slot, ...]]]:
    """Each way to give the modifiers slots, with the slots that later ones may still fill."""
    if not modifiers:
        yield {}, slots
        return
    for at, slot in enumerate(slots):
        if modifiers[0] in slot.choices:
            left = _left_after(slots, at, modifiers[0], joined)
            for written, free in () if left is None else _assignments(left, modifiers[1:], joined):
                yield {slot.field.name: modifiers[0], **written}, free


def _left_after(
    slots: tuple[Slot, ...], filled: int, modifier: str, joined: frozenset[str]
) -> tuple[Slot, ...] | None:
    """Slots of one enum are filled from left to right, and joined modifiers first and in order."""
    left, enum = [], slots[filled].field.enum
    for at, slot in enumerate(slots):
        if at < filled and enum and slot.field.enum == enum:
            slot = slot._replace(choices={})
        elif joined and (at < filled or modifier not in joined):
            late = {text: value for text, value in slot.choices.items() if text not in joined}
            slot = slot._replace(choices=late)
        if at != filled and slot.choices:
            left.append(slot)
        elif at != filled and not slot.optional:
            return None
    return tuple(left)


class _Search:
    def __init__(
        self,
        opcode: Opcode,
        form: Form,
        written: dict[str, str],
        free: tuple[Slot, ...],
        dialect: Dialect,
    ) -> None:
        self._opcode, self._form, self._written, self._dialect = opcode, form, written, dialect
        self._options: dict[str, list[str | None]] = {
            slot.field.name: [*[None] * slot.optional, *slot.choices] for slot in free
        }
        self._options[_OPERANDS] = [None, "all"]

    def run(self) -> FormMatch | None:
        first = {name: options[0] for name, options in self._options.items()}
        return self._mended(first, frozenset(first))

    def _mended(self, choices: _Choices, unsettled: frozenset[str]) -> FormMatch | None:
        added = {name: each for name, each in choices.items() if each and name != _OPERANDS}
        is_full = bool(choices[_OPERANDS])
        match = plain_match(self._opcode, self._form, self._written | added, full=is_full)
        sources = _sources(self._form)
        faults = [
            unsettled.intersection(field for name in names for field in sources.get(name, (name,)))
            for names in _faults(match, self._dialect)
        ]
        if not faults:
            return match
        # One of these must change. Each in turn is the first that does.
        culprits = min(faults, key=len)
        for name in sorted(culprits, key=lambda name: (len(self._options[name]), name)):
            unsettled -= {name}
            for option in self._options[name][1:]:
                if found := self._mended(choices | {name: option}, unsettled):
                    return found
        return None


def _faults(match: FormMatch, dialect: Dialect) -> Iterator[Iterable[str]]:
    """For each reason that `check` has to refuse some modifiers, the names that it depends on."""
    version, arch, allows_warnings = dialect
    for fields in match.form.together:
        if 0 < len(match.written.keys() & fields) < len(fields):
            yield fields
    for table, row in match.rows:
        if row is None or (row.needs and not row.needs.allows(version, arch)):
            yield table.inputs
    for clause, _ in match.applicable_clauses(version, arch) if match.is_listed else ():
        if clause.action in ("warn", "since") and allows_warnings:
            continue
        is_unmet = clause.needs and not clause.needs.allows(version, arch)
        if clause.action in ("refuse", "warn") or (is_unmet and clause in match.form.clauses):
            named = (name for name, each in match.written.items() if each in clause.modifiers)
            yield clause.condition.names if clause.condition else list(named)


@lru_cache(maxsize=1024)
def _sources(form: Form) -> dict[str, frozenset[str]]:
    """The choices that each variable, qualifier and operand of a form depends on."""
    fields = [slot.field for slot in form.slots]
    sources = {each.qualifier: frozenset({each.name}) for each in fields if each.qualifier}

    def behind(names: Iterable[str]) -> frozenset[str]:
        return frozenset(field for name in names for field in sources.get(name, (name,)))

    conditions = {}
    for spec in form.operands:
        for leaf in spec.leaves():
            if leaf.optional or spec.optional:
                sources[leaf.name] = frozenset({_OPERANDS})
            if condition := leaf.condition or spec.condition:
                conditions[leaf.name] = condition.names
    for _ in range(2):  # an operand's condition may name a variable, and a variable an operand
        sources |= {name: behind(names) for name, names in conditions.items()}
        for each in form.definitions:
            used = behind(each.value.names if isinstance(each, Let) else each.inputs)
            sources |= dict.fromkeys(each.defines, used)
    return sources
