"""What the table says of an instruction's modifiers, and of which operands go with them."""

from __future__ import annotations

from itertools import pairwise

from ptxkit.diagnostics import Diagnostic, Severity, error, one_of, quoted, warning
from ptxkit.isa.expressions import Expression
from ptxkit.isa.matching import FormMatch, Names, without_repeats
from ptxkit.isa.model import Row, Table
from ptxkit.rules.instructions.reading import Reading, Refusal
from ptxkit.rules.rule import explains

_LAST_WITH_BANKS = (2, 1)


@explains("illegal-combination")
def check_modifiers(reading: Reading) -> None:
    """Each modifier exists, but the instruction does not have them together. `ptxkit explain
    OPCODE` lists the rules of an instruction.

    Wrong:
        ld.shared.L1::evict_last.u32 %r1, [%r2];
    Right:
        ld.global.L1::evict_last.u32 %r1, [%rd1];
    """
    _check_joined(reading)
    _check_together(reading)
    for table, row in reading.match.rows:
        if row is None:
            raise Refusal(_unlisted(reading, table))
    for clause, culprit in reading.match.applicable_clauses(None, None):
        if clause.action == "refuse":
            message = f"{reading.title} is not allowed: {clause.argument}"
            raise Refusal(error("illegal-combination", message, reading.span_of(culprit)))
    _check_optional_operands(reading)


def check_removed(reading: Reading) -> list[Diagnostic]:
    """Refuses what this version or target no longer has; returns the table's warnings."""
    version, arch = reading.context.version, reading.context.arch
    banked = next((each for each in reading.match.modifiers if "[" in each), None)
    if banked and version and version > _LAST_WITH_BANKS:
        message = f"constant banks such as {quoted(banked)} ended with PTX 2.1"
        raise Refusal(error("removed-feature", message, reading.span_of(banked), "write `.const`"))
    warnings = []
    for clause, culprit in reading.match.applicable_clauses(version, arch):
        if clause.action == "refuse":
            message = (
                f"{reading.title} is not allowed under this version and target: {clause.argument}"
            )
            raise Refusal(error("removed-feature", message, reading.span_of(culprit)))
        if clause.action == "warn":
            warnings.append(_undefined(reading, clause.argument, culprit))
    return warnings


@explains("undefined-combination", severity=Severity.WARNING)
def _undefined(reading: Reading, reason: str, culprit: str | None) -> Diagnostic:
    """ptxas accepts these modifiers, but the manual gives them no meaning together.

    Wrong:
        testp.f32 %p1, %f1;
    Right:
        testp.finite.f32 %p1, %f1;
    """
    return warning("undefined-combination", f"{reading.title}: {reason}", reading.span_of(culprit))


@explains("detached-modifier")
def _check_joined(reading: Reading) -> None:
    """Most modifiers may come in any order, but some are part of the instruction's name. Those come
    first, with no space before them.

    Wrong:
        mul.s32.lo %r1, %r2, %r3;
    Right:
        mul.lo.s32 %r1, %r2, %r3;
    """
    match = reading.match
    in_order = (match.written.get(slot.field.name) for slot in match.form.slots)
    joined = [each for each in in_order if each and each in match.opcode.joined]
    if not joined:
        return
    name = match.opcode.name + "".join(joined)
    pairs = zip(joined, without_repeats(match.modifiers), strict=False)
    misplaced = [each for each, written in pairs if each != written]
    words = reading.words()[: name.count(".") + 1]
    misplaced += [word[0] for before, word in pairwise(words) if before.end() < word.start()]
    if misplaced:
        message = f"`{misplaced[0]}` is part of the name `{name}`, and cannot stand apart from it"
        rest = "".join(each for each in match.modifiers if each not in joined)
        span = reading.span_of(misplaced[0])
        raise Refusal(error("detached-modifier", message, span, f"write `{name}{rest}`"))


def _check_together(reading: Reading) -> None:
    match = reading.match
    for fields in match.form.together:
        given = [match.written[name] for name in fields if name in match.written]
        for slot in match.form.slots if given else ():
            if slot.field.name in fields and slot.field.name not in match.written:
                message = f"`{given[0]}` on `{match.opcode.name}` needs {one_of(slot.choices)} too"
                raise Refusal(error("illegal-combination", message, reading.span_of(given[0])))


@explains("optional-operand")
def _check_optional_operands(reading: Reading) -> None:
    """Some operands stand exactly when a certain modifier does.

    Wrong:
        ld.global.u32 %r1, [%rd1], %rd2;
    Right:
        ld.global.L2::cache_hint.u32 %r1, [%rd1], %rd2;
    """
    match = reading.match
    for spec in match.unmet_conditions():
        assert spec.condition
        name, names = spec.leaves()[0].name, spec.condition.names
        form = f"the form is `{match.form.text}`"
        if name not in match.places:
            culprit = match.culprit_among(names)
            reason = f", because of `{culprit}`" if culprit else ""
            message = f"{reading.title} lacks the operand `{name}`, which it needs{reason}"
            raise Refusal(error("optional-operand", message, reading.span_of(culprit), form))
        enabling = one_of(each) if (each := _enabling(match, spec.condition)) else "other modifiers"
        message = f"{reading.title} takes the operand `{name}` only with {enabling}"
        raise Refusal(error("optional-operand", message, reading.span_of(name), form))


def _enabling(match: FormMatch, condition: Expression) -> list[str]:
    """The modifiers of which any one would make a condition true."""
    return [
        modifier
        for slot in match.form.slots
        if slot.field.name in condition.names
        for modifier, value in slot.choices.items()
        if condition(Names(match.names, **{slot.field.name: value}))
    ]


def _unlisted(reading: Reading, table: Table) -> Diagnostic:
    """The error for modifiers that are in no row of a form's table.

    It blames the last modifier for which another value would find a row.
    """
    match = reading.match
    given = {name: match.names[name] or None for name in table.inputs}
    for name in reversed(table.inputs):
        if choices := _choices(match, table, name, given):
            others = [match.written.get(other) for other in table.inputs if other != name]
            context = " ".join(filter(None, others))
            spelled = [f".{each}" for each in choices if each]
            note = f"it takes {one_of(spelled)}" if spelled else "leave it out"
            wrong = match.written.get(name)
            problem = f"cannot have `{wrong}`" if wrong else f"lacks a `.{name}`"
            subject = f"`{match.opcode.name}`" + (f" with `{context}`" if context else "")
            span = reading.span_of(wrong)
            return error("illegal-combination", f"{subject} {problem}", span, note)
    written = " ".join(filter(None, (match.written.get(name) for name in table.inputs)))
    message = f"`{match.opcode.name}` has no variant with `{written or match.mnemonic}`"
    note = f"`ptxkit explain {match.opcode.name}` lists those that exist"
    return error("illegal-combination", message, reading.span_of(None), note)


def _choices(match: FormMatch, table: Table, name: str, given: dict[str, object]) -> list[object]:
    """The values of one field that have a row, with the other inputs as they are."""
    slot = next((slot for slot in match.form.slots if slot.field.name == name), None)
    if slot is None:
        return []

    def fits(row: Row, value: object) -> bool:
        cells = {**given, name: value if slot.field.enum else value and True}.values()
        return all(key is None or each in key for key, each in zip(row.keys, cells, strict=True))

    values = [*slot.choices.values(), *[None] * slot.optional]
    return [value for value in values if any(fits(row, value) for row in table.rows)]
