"""The entry for one form: a mnemonic, or an instruction that was parsed."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import filterfalse, groupby

from ptxkit.isa.matching import UNBOUNDED, FormMatch, fitting_forms
from ptxkit.isa.meaning import meaning_of
from ptxkit.isa.mismatch import explain_mismatch
from ptxkit.isa.model import Opcode, OperandSpec
from ptxkit.isa.table import opcode_of, split_modifiers
from ptxkit.nodes import Instruction
from ptxkit.nodes.access import match_of
from ptxkit.reference.entry import Entry, Item, Topic
from ptxkit.reference.modifier_words import instruction_prose, is_documented, modifier_words
from ptxkit.reference.opcode_entries import opcode_entry, operand_item, operand_items, syntax_lines
from ptxkit.reference.prose import MANUAL_VERSION, undocumented
from ptxkit.reference.specimens import enclosed, example_of
from ptxkit.reference.support import (
    plain_match,
    refusal,
    slots_filled,
    support_of_matches,
    support_of_opcode,
)


def instruction_entry(instruction: Instruction, *, with_example: bool = True) -> Entry | None:
    """Explains the modifiers and the operands that it has. None if its opcode is unknown.

    Finding an example takes most of the time.
    """
    if match := match_of(instruction):
        return _entry_of_match(match, with_example)
    mnemonic = instruction.opcode + "".join(instruction.modifiers)
    opcode = opcode_of(mnemonic)
    return mnemonic_entry(opcode, mnemonic) if opcode else None


def mnemonic_entry(opcode: Opcode, mnemonic: str) -> Entry:
    """For a mnemonic that is unfinished or wrong, a note says so."""
    modifiers = split_modifiers(mnemonic[len(opcode.name) :])
    if not modifiers:
        return opcode_entry(opcode)
    matches = [plain_match(opcode, *each) for each in fitting_forms(opcode, modifiers)]
    if not matches:
        return _unfinished(opcode, mnemonic, modifiers)
    fuller = (plain_match(opcode, each.form, dict(each.written), full=True) for each in matches)
    passing = [*filterfalse(refusal, matches)] or [*filterfalse(refusal, fuller)]
    return _entry(passing or matches[:1], with_optional=True)._replace(name=mnemonic)


@lru_cache(maxsize=256)
def _entry_of_match(match: FormMatch, with_example: bool) -> Entry:
    passing = (each for each in (match, *match.alternatives) if not refusal(each))
    return _entry([next(passing, match)], with_optional=False, with_example=with_example)


def _entry(
    matches: Sequence[FormMatch], *, with_optional: bool, with_example: bool = True
) -> Entry:
    """The matches have the same modifiers, and differ in their operands."""
    first, opcode = matches[0], matches[0].opcode
    prose, support = instruction_prose(opcode), support_of_matches(matches)
    shown = [(match, _leaves(match, with_optional)) for match in matches]
    operands: dict[str, Item] = {}
    for match, leaves in shown:
        for leaf in leaves:
            operands.setdefault(leaf.name, operand_item(opcode, leaf, requirement(match, leaf)))
    notes = prose.notes or tuple(_undocumented(opcode, first.written))
    if support and support.first > MANUAL_VERSION and not notes:
        notes = (undocumented("this form"),)
    if not support:
        notes += (f"ptxas refuses this: {refusal(first) or 'no version and target has it'}.",)
    return Entry(
        Topic.INSTRUCTION,
        first.mnemonic,
        opcode.summary,
        prose.text,
        syntax=tuple(dict.fromkeys(_syntax(match, leaves) for match, leaves in shown)),
        modifiers=_modifiers(opcode, first.written),
        operands=tuple(operands.values()),
        example=example_of(matches, prose.example) if support and with_example else "",
        support=support,
        manual=prose.link(first.modifiers),
        notes=notes,
    )


def _unfinished(opcode: Opcode, mnemonic: str, modifiers: tuple[str, ...]) -> Entry:
    """The forms that have these modifiers and want more; failing that, the whole instruction."""
    whole = opcode_entry(opcode)
    forms = [each for each in opcode.forms if len(slots_filled(each, modifiers)) == len(modifiers)]
    if not forms:
        problem = explain_mismatch(mnemonic, ()).message
        return whole._replace(notes=(f"No form is spelled so: {problem}.", *whole.notes))
    return whole._replace(
        name=mnemonic,
        syntax=syntax_lines(forms),
        modifiers=_modifiers(opcode, slots_filled(forms[0], modifiers)),
        operands=operand_items(opcode, forms),
        support=support_of_opcode(opcode, forms, modifiers),
        manual=instruction_prose(opcode).link(modifiers),
        notes=("This is not a whole mnemonic. These are the forms that it is part of.",),
    )


def _modifiers(opcode: Opcode, written: Mapping[str, str]) -> tuple[Item, ...]:
    fields = opcode.fields
    return tuple(Item(each, modifier_words(opcode, fields[n], each)) for n, each in written.items())


def _undocumented(opcode: Opcode, written: Mapping[str, str]) -> Iterator[str]:
    for name, modifier in written.items():
        if not is_documented(opcode.fields[name], modifier):
            yield undocumented(f"`{modifier}`")


def _leaves(match: FormMatch, with_optional: bool) -> list[OperandSpec]:
    """The operands that stand, and perhaps those that these modifiers leave to the writer."""
    return [
        leaf
        for spec in match.form.operands
        for leaf in spec.leaves()
        if leaf.name in match.places or (with_optional and not (spec.condition or leaf.condition))
    ]


def _syntax(match: FormMatch, leaves: list[OperandSpec]) -> str:
    def holder(leaf: OperandSpec) -> OperandSpec:
        return next(spec for spec in match.form.operands if leaf in spec.leaves())

    text = ""
    for whole, group in groupby(leaves, key=holder):
        parts = list(group)
        is_complete = len(parts) == len(whole.leaves())
        left_open = any(each.name not in match.places for each in parts)
        spelled = str(whole) if is_complete and left_open else enclosed(whole, [*map(str, parts)])
        text += f", {spelled}" if parts[0].name in match.places else f"{{, {spelled}}}"
    return f"{match.mnemonic} {text.removeprefix(', ')}".rstrip() + ";"


def requirement(match: FormMatch, spec: OperandSpec) -> str:
    """What may stand there, such as `4 x .f32` or `global address, 16 bytes, aligned to 16`."""
    if not match.is_listed or spec.kind == "list":
        return ""
    types = [each for each in match.types(spec) if each not in ("any", "name")]
    if spec.kind == "address":
        return ", ".join(_address(match, spec, types))
    type = " or ".join(f".{each}" for each in types)
    length = match.length(spec)
    facts = [f"{length} x {type or 'any type'}" if length else type]
    if "imm" in spec.options:
        values = " or ".join(map(_values, dict.fromkeys(match.allowed_values(spec))))
        facts = [f"a constant: {values}" if values else "a constant"]
    if spec.name not in match.places:
        facts.append("optional")
    return ", ".join(filter(None, facts))


def _address(match: FormMatch, spec: OperandSpec, spaces: list[str]) -> Iterator[str]:
    access = next((each for each in meaning_of(match).accesses if each.operand == spec.name), None)
    if "names" not in spec.options:
        yield " ".join([*([access.space] if access else spaces), "address"])
    if access and access.bytes:
        yield "1 byte" if access.bytes == 1 else f"{access.bytes} bytes"
    if access and access.align > 1:
        yield f"aligned to {access.align}"


def _values(allowed: range) -> str:
    if allowed.stop > UNBOUNDED:
        return f"{allowed.start} or more"
    if allowed.start == allowed[-1]:
        return str(allowed.start)
    steps = f" in steps of {allowed.step}" if allowed.step > 1 else ""
    return f"{allowed.start} to {allowed[-1]}{steps}"
