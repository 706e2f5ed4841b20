"""What the instruction table says, once read. docs/instruction-table.md has the notation."""

import re
from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Protocol

from ptxkit.isa.expressions import Expression
from ptxkit.isa.targets import Needs


class NotationError(Exception):
    """A mistake in the table itself."""


class Origin(NamedTuple):
    """Where something stands in the table. A line and its continuations count as one."""

    path: str
    line: int

    def error(self, message: str) -> NotationError:
        with open(self.path, encoding="utf-8") as file:
            ends = (n for n, text in enumerate(file, 1) if not re.fullmatch(r"[^#]*\\\n", text))
            first_lines = [1, *(end + 1 for end in ends)]
        return NotationError(f"{self.path}:{first_lines[self.line - 1]}: {message}")


class Field(NamedTuple):
    """A kind of modifier, such as `rounding`. It has the same name in every instruction."""

    name: str
    enum: str | None  # None for a flag
    values: tuple[str, ...]  # a flag's spelling; an enum's choices where a form names none
    qualifier: str | None = None  # the field that takes what follows `::`
    implied: bool = False  # gets no attribute in a class whose every form has it


class Slot(NamedTuple):
    """A place for one modifier in a syntax line."""

    field: Field
    choices: Mapping[str, str]  # as written -> value
    optional: bool

    def __str__(self) -> str:
        return next(iter(self.choices)) if len(self.choices) == 1 else f".{self.field.name}"


class OperandSpec(NamedTuple):
    """A place for an operand. A `pair`, `bundle` or `compound` has `parts` and no name."""

    kind: str  # value, address, list, pair `d|p`, bundle `{a, b}` or compound `[a, b]`
    name: str = ""
    direction: str = "in"  # in, out or inout; for an address also load, store or update
    types: tuple[str, ...] = ()  # types, fields or variables; for an address, its state space
    wider: bool = False
    length: str | None = None  # of a vector: a number, field or variable
    options: Mapping[str, tuple[str, ...]] = {}
    parts: tuple["OperandSpec", ...] = ()
    optional: bool = False
    condition: Expression | None = None  # an optional operand stands exactly when this holds

    def leaves(self) -> tuple["OperandSpec", ...]:
        """The named operands in it: its parts, or else itself."""
        return self.parts or (self,)

    @property
    def selectors(self) -> tuple[str, ...]:
        return self.options.get("select") or self.options.get("selected", ())

    def takes_selector(self, selector: str) -> bool:
        return any(re.fullmatch(pattern, selector) for pattern in self.selectors)

    def __str__(self) -> str:
        if self.kind == "pair":
            first, second = self.parts
            return f"{first}{{|{second}}}" if second.optional else f"{first}|{second}"
        opening, closing = _BRACKETS[self.kind]
        return opening + (self.name or spell_operands(self.parts)) + closing


_BRACKETS = {
    "value": ("", ""),
    "address": ("[", "]"),
    "list": ("(", ")"),
    "bundle": ("{", "}"),
    "compound": ("[", "]"),
}


def spell_operands(specs: tuple[OperandSpec, ...]) -> str:
    text = "".join(f"{{, {spec}}}" if spec.optional else f", {spec}" for spec in specs)
    return text.removeprefix(", ")


class Let(NamedTuple):
    """A variable, worked out from the fields."""

    name: str
    value: Expression
    origin: Origin

    @property
    def defines(self) -> tuple[str, ...]:
        return (self.name,)


class Row(NamedTuple):
    keys: tuple[frozenset[object] | None, ...]  # None matches anything
    values: tuple[object, ...]
    needs: Needs | None
    origin: Origin


class Table(NamedTuple):
    """The combinations of some fields that exist, and what follows from each."""

    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    rows: tuple[Row, ...]
    origin: Origin

    @property
    def defines(self) -> tuple[str, ...]:
        return self.outputs


class Clause(NamedTuple):
    """A line such as `.ftz needs ptx 1.4`. With no modifiers and no condition, it always holds."""

    action: str  # needs, since, refuse, warn or rule, for `check`; or effect or access
    argument: str
    origin: Origin
    needs: Needs | None = None
    modifiers: frozenset[str] = frozenset()
    condition: Expression | None = None


if TYPE_CHECKING:

    class FormText(Protocol):
        """The parts of a syntax line that are read only once a statement fits it."""

        origin: Origin

        def operands(self) -> tuple[OperandSpec, ...]: ...
        def has_own_definitions(self) -> bool: ...
        def definitions(self) -> tuple[Let | Table, ...]: ...
        def clauses(self) -> tuple[Clause, ...]: ...
        def effects(self) -> tuple[Clause, ...]: ...


class Form:
    """One syntax line, with the definitions and clauses that apply to it."""

    def __init__(self, opcode: str, groups: list[list[Slot]], rest: "FormText") -> None:
        self.slots = tuple([slot for group in groups for slot in group])
        self.origin = rest.origin
        self._opcode = opcode
        self._groups = groups  # the slots, by the braces that hold them
        self._rest = rest

    @cached_property
    def text(self) -> str:
        spelled = (("".join(map(str, group)), group[0].optional) for group in self._groups)
        modifiers = "".join(f"{{{text}}}" if optional else text for text, optional in spelled)
        return f"{self._opcode}{modifiers} {spell_operands(self.operands)}".rstrip() + ";"

    @property
    def together(self) -> tuple[tuple[str, ...], ...]:
        """Optional fields that come all or not at all."""
        return tuple(tuple(s.field.name for s in group) for group in self._groups if group[1:])

    @cached_property
    def operands(self) -> tuple[OperandSpec, ...]:
        return self._rest.operands()

    @cached_property
    def definitions(self) -> tuple[Let | Table, ...]:
        return self._rest.definitions()

    @cached_property
    def clauses(self) -> tuple[Clause, ...]:
        return self._rest.clauses()

    @cached_property
    def effects(self) -> tuple[Clause, ...]:
        """The heading's phrases, then the `effect` and `access` lines."""
        return self._rest.effects()

    def reads_like(self, other: "Form") -> bool:
        """Whether two forms of an instruction give their operands the same types and lengths."""
        has_own = self._rest.has_own_definitions() or other._rest.has_own_definitions()
        return self.operands is other.operands and not has_own

    def leaves(self) -> Iterator[OperandSpec]:
        return (leaf for spec in self.operands for leaf in spec.leaves())


class Control(StrEnum):
    JUMPS = "jumps"
    CALLS = "calls"
    RETURNS = "returns"
    EXITS = "exits"


class Opcode:
    """An instruction with all its forms."""

    def __init__(
        self,
        name: str,
        summary: str,
        family: str,
        effects: tuple[str, ...],
        joined: frozenset[str],
        forms: tuple[Form, ...],
    ) -> None:
        self.name = name
        self.summary = summary
        self.family = family  # the table's file that states it
        self.effects = effects  # the phrases of its heading, which hold for every form
        self.joined = joined  # modifiers that ptxas reads as part of the name
        self.forms = forms

    @cached_property
    def control(self) -> Control | None:
        """As in `Meaning`, for those who need no more of it: only a heading can state this."""
        return next((each for each in Control if each in self.effects), None)

    @cached_property
    def fields(self) -> dict[str, Field]:
        return {slot.field.name: slot.field for form in self.forms for slot in form.slots}

    @cached_property
    def operands(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(leaf.name for form in self.forms for leaf in form.leaves()))

    @cached_property
    def takes_lists(self) -> bool:
        return any(spec.kind == "list" for form in self.forms for spec in form.operands)

    def modifiers(self) -> set[str]:
        return {text for form in self.forms for slot in form.slots for text in slot.choices}

    def attributes(self) -> list[str]:
        """The modifier fields of its class."""
        names = []
        for field in self.fields.values():
            if not (field.implied and self.always_has(field.name)):
                names += [field.name, field.qualifier] if field.qualifier else [field.name]
        return names

    def always_has(self, field: str) -> bool:
        return all(
            any(slot.field.name == field and not slot.optional for slot in form.slots)
            for form in self.forms
        )


def class_name(opcode: str) -> str:
    return "".join(part.capitalize() for part in opcode.replace("_", ".").split("."))
