"""Finds the form that a mnemonic and its operands fit.

The parser has no symbol table, so it describes each operand by its punctuation alone, as a *shape*:
`v` a scalar, `{4` a vector of four, `[` an address, `e` an array element, `(` a call list,
`v|v` a pair, and `[v,{2` brackets around several parts.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from types import SimpleNamespace
from typing import Any, NamedTuple

from ptxkit.isa import table
from ptxkit.isa.expressions import FUNCTIONS
from ptxkit.isa.model import Clause, Form, Let, Opcode, OperandSpec, Row, Slot, Table
from ptxkit.isa.targets import Arch, IsaVersion
from ptxkit.isa.types import count

UNBOUNDED = 1 << 64  # the open end of a range


class Place(NamedTuple):
    """Where a named operand stands: which operand, and which part of it."""

    spec: OperandSpec
    operand: int
    part: int | None
    shape: str


class Names(dict[str, Any]):
    """What the table's expressions see. A field or an operand that is not written is None."""

    def __missing__(self, name: str) -> None:
        if name in FUNCTIONS:
            raise KeyError(name)


class FormMatch:
    """A form, with the modifier that fills each field and the position of each operand.

    All the instructions with one mnemonic and the same shapes of operands share one.
    """

    def __init__(
        self,
        opcode: Opcode,
        form: Form,
        modifiers: tuple[str, ...],
        written: Mapping[str, str],
        places: tuple[Place, ...],
    ) -> None:
        self.opcode = opcode
        self.form = form
        self.modifiers = modifiers
        self.mnemonic = opcode.name + "".join(modifiers)
        self.written = written  # field -> its modifier
        self.places = {place.spec.name: place for place in places}
        self.operand_count = places[-1].operand + 1 if places else 0
        self.alternatives: tuple[FormMatch, ...] = ()  # other forms that fit, but no better
        self._applicable: dict[object, Sequence[tuple[Clause, str | None]]] = {}  # by header

    @cached_property
    def values(self) -> dict[str, str | bool]:
        """The fields that are written: a string for a choice, True for a flag."""
        values: dict[str, str | bool] = {}
        for field, choices, _ in self.form.slots:
            if modifier := self.written.get(field.name):
                value = choices[modifier]
                if field.qualifier and "::" in value:
                    value, values[field.qualifier] = value.split("::", 1)
                values[field.name] = value if field.enum else True
        return values

    @cached_property
    def fields(self) -> SimpleNamespace:
        """Every attribute of the instruction's class, as its user sees it."""
        from ptxkit import enums

        fields: dict[str, Any] = {}
        for name in self.opcode.attributes():
            enum, value = table.index().fields[name].enum, self.values.get(name)
            fields[name] = value and getattr(enums, enum)(value) if enum else bool(value)
        return SimpleNamespace(**fields)

    @property
    def names(self) -> Names:
        """The value of each field and variable, and whether each operand is written."""
        return self._definitions[0]

    @property
    def rows(self) -> list[tuple[Table, Row | None]]:
        """The row that each table chose. If one has no row, it is the last."""
        return self._definitions[1]

    @property
    def is_listed(self) -> bool:
        """Whether each of the form's tables has a row for these modifiers."""
        return all(row for _, row in self.rows)

    @cached_property
    def limits_constants(self) -> bool:
        """Whether a rule may look at the value of a constant."""
        forms = [each.form for each in (self, *self.alternatives)]
        return any(clause.action == "rule" for form in forms for clause in form.clauses) or any(
            leaf.options.get("imm") or "range" in leaf.options
            for form in forms
            for leaf in form.leaves()
        )

    def applicable_clauses(
        self, version: IsaVersion | None, arch: Arch | None
    ) -> Sequence[tuple[Clause, str | None]]:
        """Each clause that applies, with the modifier or operand that makes it, if one does.

        Tables must all have a row (`is_listed`), as conditions may use what the rows define.
        A clause does not apply if its condition asks about a version or target that is None.
        """
        if (version, arch) not in self._applicable:
            self._applicable[version, arch] = (*self._find_applicable(version, arch),)
        return self._applicable[version, arch]

    def _find_applicable(
        self, version: IsaVersion | None, arch: Arch | None
    ) -> Iterator[tuple[Clause, str | None]]:
        names = Names(self.names, ptx=version, sm=arch and arch.chip, target=str(arch))
        unknown = {*(() if version else ("ptx",)), *(() if arch else ("sm", "target"))}
        for chooser, row in self.rows:
            if row and row.needs:
                culprit = None if chooser.inputs[1:] else self.culprit_among(chooser.inputs)
                yield Clause("needs", str(row.needs), row.origin, row.needs), culprit
        for clause in self.form.clauses:
            is_decidable = not clause.condition or unknown.isdisjoint(clause.condition.names)
            if is_decidable and self.brings_into_play(clause, names):
                written = next((each for each in self.modifiers if each in clause.modifiers), None)
                yield (
                    clause,
                    self.culprit_among(clause.condition.names) if clause.condition else written,
                )

    def culprit_among(self, names: tuple[str, ...]) -> str | None:
        """The first of some names that the instruction has: as a modifier, or an operand's name."""
        qualified = {field.qualifier: name for name, field in self.opcode.fields.items()}
        for name in names:
            if name in self.places:
                return name
            if name in self.values:
                return self.written[qualified.get(name, name)]
        return None

    def brings_into_play(self, clause: Clause, names: Names | None = None) -> bool:
        """Whether a clause applies. `names` may add the version and the target to `self.names`."""
        if clause.condition:
            return bool(clause.condition(names or self.names))
        return not clause.modifiers or not clause.modifiers.isdisjoint(self.modifiers)

    def length(self, spec: OperandSpec) -> int | None:
        """The length of a vector operand; None where it is a scalar."""
        value = spec.length and (spec.length if spec.length.isdigit() else self.names[spec.length])
        return count(value) if value else None

    def types(self, spec: OperandSpec) -> tuple[str, ...]:
        """The types that an operand may have, or the state spaces of an address."""
        fields = table.index().fields
        types = (self.names[t] if t in self.names or t in fields else t for t in spec.types)
        absent = "generic" if spec.kind == "address" else "any"
        return tuple(each or absent for each in types)

    def has_option(self, spec: OperandSpec, option: str) -> bool:
        """Whether an operand has an option such as `sink`, which may name a condition."""
        return option in spec.options and all(self.names[name] for name in spec.options[option])

    def symbol_spaces(self, spec: OperandSpec) -> tuple[str, ...]:
        """The state spaces of the variables that an operand may name; none if any will do."""
        return self.types(OperandSpec("address", types=spec.options.get("symbol", ())))

    def allowed_values(self, spec: OperandSpec) -> list[range]:
        """The values that an operand may have as a constant; none if any will do."""
        texts = spec.options.get("imm") or spec.options.get("range", ())
        ranges = map(self._range, texts)
        return [each for each in ranges if each != range(-UNBOUNDED, UNBOUNDED + 1)]

    def unmet_conditions(self) -> list[OperandSpec]:
        """Optional operands that stand where their `if` fails, or are missing where it holds."""
        specs = (each for spec in self.form.operands for each in (spec, *spec.parts))
        return [
            spec
            for spec in specs
            if spec.condition
            and bool(spec.condition(self.names)) != (spec.leaves()[0].name in self.places)
        ]

    def misfit(self) -> int:
        """How far the operands are from what the form asks for, judged by shape alone."""
        if not self.is_listed:
            return 100
        values = [place for place in self.places.values() if place.spec.kind == "value"]
        shapes = sum(_distance(self.length(place.spec), place.shape) for place in values)
        return shapes + 2 * len(self.unmet_conditions())

    @cached_property
    def _definitions(self) -> tuple[Names, list[tuple[Table, Row | None]]]:
        operands = {name: name in self.places or None for name in self.opcode.operands}
        names = Names(operands | self.values, opcode=self.opcode.name)
        rows: list[tuple[Table, Row | None]] = []
        for definition in self.form.definitions:
            if isinstance(definition, Let):
                names[definition.name] = definition.value(names)
                continue
            row = _row(definition, names)
            rows.append((definition, row))
            if row is None:
                break
            names.update(zip(definition.outputs, row.values, strict=True))
        return names, rows

    def _is_twin(self, other: "FormMatch") -> bool:
        """Whether two forms ask the same of the operands, so that there is no need to rank them."""
        is_alike = self.written == other.written and self.places == other.places
        return is_alike and self.form.reads_like(other.form)

    def _range(self, text: str) -> range:
        def number(word: str, default: int) -> int:
            value = self.names[word] if word.isidentifier() else word or None
            return default if value is None else int(str(value), 0)

        bounds, _, step = text.partition(" by ")
        first, dots, last = bounds.partition("..")
        start, end = number(first, -UNBOUNDED), number(last if dots else first, UNBOUNDED)
        return range(start, end + 1, number(step, 1))


def _distance(length: int | None, shape: str) -> int:
    """0 if a shape has the length wanted; 1 if it may, as a name may be a vector register; or 2."""
    written = count(shape) if shape.startswith("{") else None
    return 0 if written == length else 1 if written is None or (written, length) == (1, None) else 2


@lru_cache(maxsize=8192)
def find_match(mnemonic: str, shapes: tuple[str, ...]) -> FormMatch | None:
    """The form that fits best, with the others that fit as its `alternatives`."""
    opcode = table.opcode_of(mnemonic)
    if opcode is None:
        return None
    modifiers = table.split_modifiers(mnemonic[len(opcode.name) :])
    matches = [
        FormMatch(opcode, form, modifiers, written, places)
        for form, written in fitting_forms(opcode, modifiers)
        for places in place_operands(form.operands, shapes)
    ]
    if len(matches) > 1:
        if not all(map(matches[0]._is_twin, matches[1:])):
            matches.sort(key=FormMatch.misfit)
        matches[0].alternatives = tuple(matches[1:])
    return matches[0] if matches else None


def fitting_forms(
    opcode: Opcode, modifiers: tuple[str, ...]
) -> Iterator[tuple[Form, dict[str, str]]]:
    """The forms that have a slot for each modifier, and the field that each then fills."""
    modifiers = tuple(each.partition("[")[0] for each in without_repeats(modifiers))  # .const[2]
    for form in opcode.forms:
        if len(modifiers) <= len(form.slots):
            written = _assign(form.slots, modifiers, {})
            if written is not None:
                yield form, written


def without_repeats(modifiers: tuple[str, ...]) -> tuple[str, ...]:
    repeatable = table.index().repeatable
    once = {each if each in repeatable else at: each for at, each in enumerate(modifiers)}
    return tuple(once.values())


def _assign(
    slots: tuple[Slot, ...], modifiers: tuple[str, ...], written: dict[str, str]
) -> dict[str, str] | None:
    """Gives each modifier a slot, or None if that cannot be done.

    Modifiers come in any order, but those of one enum fill their slots from left to right.
    """
    if not modifiers:
        return written if all(slot.optional for slot in slots) else None
    for at, slot in enumerate(slots):
        if modifiers[0] not in slot.choices:
            continue
        enum = slot.field.enum
        passed = [each for each in slots[:at] if enum and each.field.enum == enum]
        if all(each.optional for each in passed):
            rest = (*(each for each in slots[:at] if each not in passed), *slots[at + 1 :])
            done = _assign(rest, modifiers[1:], {**written, slot.field.name: modifiers[0]})
            if done is not None:
                return done
    return None


def place_operands(
    specs: tuple[OperandSpec, ...], shapes: tuple[str, ...], at: int = 0, within: int | None = None
) -> Iterator[tuple[Place, ...]]:
    """Every way in which the operands from `at` on can stand in `specs`."""
    if not specs:
        if at == len(shapes):
            yield ()
        return
    if at < len(shapes):
        for first in _place(specs[0], shapes[at], at, within):
            for rest in place_operands(specs[1:], shapes, at + 1, within):
                yield first + rest
    if specs[0].optional:
        yield from place_operands(specs[1:], shapes, at, within)


def _place(
    spec: OperandSpec, shape: str, at: int, within: int | None
) -> Iterator[tuple[Place, ...]]:
    kind = kind_of(shape)
    if spec.kind == "pair" and kind != "pair" and spec.parts[1].optional:
        yield from _place(spec.parts[0], shape, at, within)
    elif spec.kind == "bundle" and shape == f"{{{len(spec.parts)}":
        yield from place_operands(spec.parts, ("v",) * len(spec.parts), within=at)
    elif spec.parts and spec.kind == kind:
        parts = shape.split("|") if kind == "pair" else shape[1:].split(",")
        yield from place_operands(spec.parts, tuple(parts), within=at)
    elif spec.kind == kind or (shape == "e" and spec.kind == "address"):
        yield (Place(spec, at, None, shape) if within is None else Place(spec, within, at, shape),)


def kind_of(shape: str) -> str:
    if shape.startswith("["):
        return "address" if shape == "[" else "compound"
    return "list" if shape == "(" else "pair" if "|" in shape else "value"


def _row(table: Table, names: Names) -> Row | None:
    given = [names[name] or None for name in table.inputs]
    for row in table.rows:
        if all(key is None or each in key for key, each in zip(row.keys, given, strict=True)):
            return row
    return None
