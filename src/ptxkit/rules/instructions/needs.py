"""The version and the targets that an instruction needs, and which part of it is to blame."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ptxkit.diagnostics import Diagnostic, error, one_of, quoted, warning
from ptxkit.isa.matching import FormMatch
from ptxkit.isa.model import Clause, Row, Table
from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.isa.targets import ARCHS, VERSIONS, Arch, IsaVersion, Needs
from ptxkit.nodes import Address, Operand, SpecialRegister, walk
from ptxkit.rules.availability import suffix_notes
from ptxkit.rules.instructions.reading import Reading, Refusal
from ptxkit.source import Span

_BANKS = Needs(IsaVersion(1, 5))
_UNIFIED = Needs(IsaVersion(8, 0))


class Need(NamedTuple):
    needs: Needs
    culprit: Operand | str | None  # a string is a modifier, or an operand's name
    clause: Clause | None = None
    is_enforced: bool = True  # if not, ptxas lets an earlier version pass


class _Blame(NamedTuple):
    subject: str
    span: Span | None
    notes: tuple[str, ...] = ()


def _needs_of(reading: Reading) -> Iterator[Need]:
    context = reading.context
    yield from (Need(_BANKS, each) for each in reading.match.modifiers if "[" in each)
    for clause, culprit in reading.match.applicable_clauses(context.version, context.arch):
        if clause.needs:
            yield Need(clause.needs, culprit, clause, is_enforced=clause.action == "needs")
    guard = reading.inst.guard
    for operand in (guard, *reading.operands) if guard else reading.operands:
        for node in walk(operand):
            if isinstance(node, SpecialRegister) and reading.scope[node.name] is None:
                register = SPECIAL_REGISTERS[node.name]
                yield Need(register.needs, node)
                if register.since:
                    yield Need(Needs(register.since), node, is_enforced=False)
            elif isinstance(node, Address) and node.unified:
                yield Need(_UNIFIED, node, is_enforced=False)


def check_needs(reading: Reading) -> list[Diagnostic]:
    """Refuses what ptxas does; returns a warning where only an older ptxas would."""
    version, arch = reading.context.version, reading.context.arch
    all_needs = list(_needs_of(reading))
    too_new = [need for need in all_needs if version and not need.needs.allows_version(version)]
    latest = max(too_new, key=lambda need: need.needs.version or VERSIONS[0], default=None)
    if arch and (unmet := [need for need in all_needs if not need.needs.allows_arch(arch)]):
        rarest = min(unmet, key=lambda need: sum(map(need.needs.allows_arch, ARCHS)))
        notes = [f"it also needs PTX {latest.needs.version}"] if latest else []
        raise Refusal(_wrong_target(reading, arch, rarest, all_needs, notes))
    if not latest:
        return []
    subject, span, hints = _blame(reading, latest)
    message = f"{subject} needs PTX {latest.needs.version} or later, and the version is {version}"
    if any(need.is_enforced for need in too_new):
        raise Refusal(error("needs-version", message, span, *hints))
    return [warning("needs-version", message, span, "ptxas 13.5 lets it pass; older ones may not")]


def _wrong_target(
    reading: Reading, arch: Arch, need: Need, all_needs: list[Need], last_notes: list[str]
) -> Diagnostic:
    archs = need.needs.archs
    subject, span, notes = _blame(reading, need)
    wanted = one_of(archs) + ("" if archs[-1].suffix else " or later")
    fitting = [each for each in ARCHS if all(n.needs.allows_arch(each) for n in all_needs)]
    notes += suffix_notes(arch, fitting)
    if fitting and all(each.suffix for each in fitting):
        notes += (f"the targets that have this instruction: {', '.join(map(str, fitting))}",)
    message = f"{subject} needs {wanted}, and the target is `{arch}`"
    return error("needs-target", message, span, *notes, *last_notes)


def _blame(reading: Reading, need: Need) -> _Blame:
    match, culprit = reading.match, need.culprit
    opcode = quoted(match.opcode.name)
    if isinstance(culprit, Operand):
        name = culprit.name if isinstance(culprit, SpecialRegister) else ".unified"
        return _Blame(quoted(name), culprit.span)
    if culprit in match.places:
        return _Blame(f"operand `{culprit}` of {opcode}", reading.span_of(culprit))
    notes: tuple[str, ...] = ()
    modifiers = [culprit] if culprit else []
    if not culprit and need.clause:
        table = next((t for t, row in match.rows if row and row.origin == need.clause.origin), None)
        if table:
            modifiers, notes = _new_in_row(reading, table)
        elif reading.title == opcode:  # otherwise the title shows all the modifiers
            modifiers = _new_in_form(match, need.clause)
    if not modifiers:
        return _Blame(reading.title, reading.span_of(None))
    if len(modifiers) == 1:
        return _Blame(f"`{modifiers[0]}` on {opcode}", reading.span_of(modifiers[0]), notes)
    return _Blame(f"{opcode} with `{' '.join(modifiers)}`", reading.span_of(modifiers[-1]), notes)


def _new_in_row(reading: Reading, table: Table) -> tuple[list[str], tuple[str, ...]]:
    """The modifiers that this header has in no row, or else all that chose the row.

    With them comes a note on what could stand instead, if changing one modifier would do.
    """
    match, version, arch = reading.match, reading.context.version, reading.context.arch
    given = [match.names[name] or None for name in table.inputs]

    def has(row: Row, column: int) -> bool:
        key = row.keys[column]
        return key is None or given[column] in key

    columns = [at for at, name in enumerate(table.inputs) if name in match.written]
    derived = [at for at in range(len(given)) if at not in columns]
    comparable = (row for row in table.rows if all(has(row, at) for at in derived))
    allowed = [row for row in comparable if not row.needs or row.needs.allows(version, arch)]
    new = [at for at in columns if not any(has(row, at) for row in allowed)] or columns
    for column in reversed(new):
        rows = (row for row in allowed if all(has(row, at) for at in columns if at != column))
        slot = next(each for each in match.form.slots if each.field.name == table.inputs[column])
        values = {value for row in rows for value in row.keys[column] or ()}
        if instead := [text for text, value in slot.choices.items() if value in values]:
            note = f"this version and target have {one_of(instead)}"
            return [match.written[table.inputs[column]]], (note,)
    return [match.written[table.inputs[at]] for at in new], ()


def _new_in_form(match: FormMatch, clause: Clause) -> list[str]:
    """The modifiers that set a form apart from the instruction's forms that lack a requirement."""
    others = [
        form
        for form in match.opcode.forms
        if all(clause.origin != each.origin for each in form.clauses)
    ]
    spellings = [{text for slot in form.slots for text in slot.choices} for form in others]
    differences = ([each for each in match.modifiers if each not in known] for known in spellings)
    return min(differences, key=len) if others else []
