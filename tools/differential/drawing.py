"""Draws statements from the instruction table."""

from random import Random

from ptxkit.isa.matching import FormMatch, Place
from ptxkit.isa.model import Form, Opcode, Table
from ptxkit.isa.targets import ARCHS, VERSIONS, Arch
from tools.differential.cases import Case, Header
from tools.differential.operands import OperandWriter

_TRIES = 40
# Few headers make few runs of ptxas. Mutations reach all the others.
_USUAL_HEADERS = [
    Header(VERSIONS[-1], Arch(number, suffix))
    for number, suffix in [(90, "a"), (100, "a"), (103, "a"), (107, "a"), (120, "a"), (75, "")]
]
ALL_HEADERS = [
    Header(version, arch)
    for arch, first in ARCHS.items()
    for version in VERSIONS
    if version >= first
]


def draw(random: Random, opcode: Opcode, *, legal: bool) -> tuple[Case, FormMatch]:
    """A statement that fits a syntax line. If `legal`, the table's rules allow it too."""
    for _ in range(_TRIES):
        match = fill(random, opcode, random.choice(opcode.forms), by_rows=legal)
        header = _header_for(random, match)
        if header or not legal:
            break
    return case_of(random, match, header or random.choice(_USUAL_HEADERS)), match


def case_of(random: Random, match: FormMatch, header: Header) -> Case:
    operands = OperandWriter(random, match).write(match.form.operands)
    return Case(header, match.opcode.name, match.modifiers, operands)


def is_legal(match: FormMatch, header: Header) -> bool:
    return match.is_listed and all(
        header.allows(clause.needs)
        if clause.needs and clause.action == "needs"
        else clause.action != "refuse"
        for clause, _ in match.applicable_clauses(*header)
    )


def fill(random: Random, opcode: Opcode, form: Form, *, by_rows: bool) -> FormMatch:
    """Chooses a form's modifiers, and which of its optional operands stand."""
    written = _modifiers(random, form, by_rows)
    modifiers = tuple(written.values())
    bare = FormMatch(opcode, form, modifiers, written, ())
    places = []
    for at, spec in enumerate(form.operands):
        for part in (spec, *spec.parts):
            if part.condition and bare.is_listed:
                stands = bool(part.condition(bare.names))
            else:
                stands = not part.optional or random.random() < 0.5
            if part is spec and not stands:
                break
            if stands and part.name:
                places.append(Place(part, at, None, "v"))
    return FormMatch(opcode, form, modifiers, written, tuple(places))


def _modifiers(random: Random, form: Form, by_rows: bool) -> dict[str, str]:
    choices: dict[str, list[str | None]] = {}
    for field, spellings, optional in form.slots:
        choices[field.name] = [*spellings, *[None] * (len(spellings) if optional else 0)]
    for table in form.definitions if by_rows else ():
        if isinstance(table, Table):
            _narrow(choices, table, random)
    chosen = {name: random.choice(each) for name, each in choices.items()}
    for first, *others in form.together:
        for name in others:
            spellings = [each for each in choices[name] if each]
            chosen[name] = random.choice(spellings) if chosen[first] and spellings else None
    return {name: modifier for name, modifier in chosen.items() if modifier}


def _narrow(choices: dict[str, list[str | None]], table: Table, random: Random) -> None:
    """Keeps the choices that fit one row, as blind draws seldom hit a sparse table."""
    for row in random.sample(table.rows, len(table.rows)):
        narrowed = {
            name: [each for each in choices[name] if _fits(each, key)]
            for name, key in zip(table.inputs, row.keys, strict=True)
            if key and name in choices
        }
        if all(narrowed.values()):
            choices.update(narrowed)
            return


def _fits(modifier: str | None, key: frozenset[object]) -> bool:
    if modifier is None:
        return None in key
    value = modifier.lstrip(".:")
    return not key.isdisjoint([True, value, value.partition("::")[0]])


def _header_for(random: Random, match: FormMatch) -> Header | None:
    if not match.is_listed:
        return None
    candidates = [*random.sample(_USUAL_HEADERS, 6), *random.sample(ALL_HEADERS, 6)]
    return next((header for header in candidates if is_legal(match, header)), None)
