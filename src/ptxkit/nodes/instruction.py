"""The base of the classes in `ptxkit.instructions`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, Self, TypedDict, TypeVar

from ptxkit.isa import table
from ptxkit.isa.matching import FormMatch, find_match
from ptxkit.isa.model import class_name
from ptxkit.nodes.effects import Effects, effects_of_match, is_volatile_register
from ptxkit.nodes.initializers import Aggregate, ByteMask, GenericAddress, Property
from ptxkit.nodes.literals import check_word
from ptxkit.nodes.operands import (
    Guard,
    Name,
    Operand,
    SectionName,
    String,
    part_of,
    placed,
    shapes_of,
)
from ptxkit.nodes.statement import Statement

if TYPE_CHECKING:
    from ptxkit.nodes.assembly import Recipe
    from ptxkit.nodes.operand_uses import MemoryAccess, OperandType

    class Decoder(Protocol):
        def decode(self, text: str, match: FormMatch) -> tuple[Any, ...]: ...
        def placed(self, instruction: Instruction) -> tuple[Operand, ...]: ...
        def spell(self, text: str) -> str | None: ...

    class InstructionChanges(TypedDict, total=False):
        """What `replace` takes on every instruction."""

        guard: Guard | None
        modifiers: Sequence[str]
        operands: Sequence[Operand]


_Key = TypeVar("_Key", bound=str | Operand)
_FIELD_TYPES = {
    "guard": Guard | None,
    "opcode": str,
    "modifiers": tuple[str, ...],
    "operands": tuple[Operand, ...],
}
_RECIPES: dict[tuple[object, ...], Recipe] = {}  # by class, and the keywords with their types
_NOT_IN_INSTRUCTIONS = (Aggregate, ByteMask, GenericAddress, Guard, Property, SectionName, String)

IN_SOURCE: Any = object()
"""Stands for an instruction's text, which would take a third of its memory: the span has it."""


class Instruction(Statement):
    """One instruction. Its class has an attribute for each modifier field and each operand.

    A class builds an instruction from those attributes: `Add(type="s32", d=..., a=..., b=...)`.
    """

    if TYPE_CHECKING:
        __slots__ = ("_decoded", "_match", "_written")
    else:  # two take over the slots that the properties below hide
        __slots__ = ("_match",)
        _decoded, _written = Statement._values, Statement._text
    _fields: ClassVar[tuple[str, ...]] = tuple(_FIELD_TYPES)

    _match: FormMatch | None  # None in an UnknownInstruction
    _decoded: tuple[Any, ...] | Decoder  # the fast path leaves the fields until they are needed
    _written: str | None  # or IN_SOURCE

    def __init_subclass__(cls) -> None:
        for name, annotation in cls.__annotations__.items():
            is_modifier = annotation == "bool" or annotation.startswith("enums.")
            setattr(cls, name, _modifier(name) if is_modifier else _operand(name))

    def __init__(self, *, guard: Guard | None = None, **attributes: Any) -> None:
        key = (type(self), type(guard), *attributes, *map(type, attributes.values()))
        recipe = _RECIPES.get(key)
        if recipe and (known := recipe.forms.get(recipe.choice(attributes))):
            match, operands_of = known
            self._match = match
            self._decoded = guard, match.opcode.name, match.modifiers, operands_of(attributes)
            self._source = self._written = None
            self._start = self._length = 0
            self._leading = self._inside = ()
            self._trailing = ""
            return
        from ptxkit.nodes.assembly import Recipe, assemble

        names = (name for name in table.index().headings if class_name(name) == type(self).__name__)
        if (name := next(names, None)) is None:
            raise TypeError("build an instruction with its class in ptxkit.instructions")
        modifiers, operands = assemble(table.opcode(name), attributes)
        super().__init__(guard, name, modifiers, operands)
        assert self._match
        recipe = _RECIPES[key] = recipe or Recipe(self._match.opcode, attributes)
        recipe.learn(attributes, self._match)

    @property
    def _values(self) -> tuple[Any, ...]:
        values: Any = self._decoded
        if type(values) is not tuple:
            values = self._decoded = values.decode(self._text, self._match)
        return values  # type: ignore[no-any-return]

    @_values.setter
    def _values(self, values: tuple[Any, ...]) -> None:
        self._decoded = values

    @property
    def _text(self) -> str | None:
        if self._written is not IN_SOURCE:
            return self._written
        start = self._start
        return self._source.text[start : start + self._length]  # type: ignore[union-attr]

    @_text.setter
    def _text(self, text: str | None) -> None:
        self._written = text

    @property
    def opcode(self) -> str:
        """The instruction's name, such as `ld` or `cp.async.bulk`."""
        return self._match.opcode.name if self._match else self._values[1]

    @property
    def modifiers(self) -> tuple[str, ...]:
        """What follows the opcode, as written: `(".global", ".f32")`."""
        return self._match.modifiers if self._match else self._values[2]

    @property
    def operands(self) -> tuple[Operand, ...]:
        decoded = self._decoded
        return placed(decoded[3], self) if isinstance(decoded, tuple) else decoded.placed(self)

    @property
    def guard(self) -> Guard | None:
        if self._written is IN_SOURCE and self._source.text[self._start] != "@":  # type: ignore[union-attr]
            return None  # without making the operands
        guard: Guard | None = self._values[0]
        if guard and type(guard._source) is str and self._source:
            return guard._moved(self._source, self._start)
        return guard

    @property
    def form(self) -> str | None:
        """The syntax line that it fits; None in an `UnknownInstruction`."""
        return self._match.form.text if self._match else None

    @property
    def reads(self) -> tuple[Name, ...]:
        """The names that it reads, each once: its guard, sources, addresses and accumulators."""
        from ptxkit.nodes.dataflow import names_read

        return tuple(dict.fromkeys(names_read(self._match, self.guard, self.operands)))

    @property
    def writes(self) -> tuple[Name, ...]:
        """The names that it writes, each once."""
        from ptxkit.nodes.dataflow import names_written

        return tuple(dict.fromkeys(names_written(self._match, self.operands)))

    @property
    def effects(self) -> Effects:
        """What it does beside writing its destinations."""
        effects = effects_of_match(self._match)
        is_volatile = any(map(is_volatile_register, self.reads))
        return effects._replace(volatile=True) if is_volatile else effects

    @property
    def accesses(self) -> tuple[MemoryAccess, ...]:
        """What it does to memory: through its operands from left to right, then elsewhere."""
        from ptxkit.nodes.operand_uses import memory_accesses

        return tuple(memory_accesses(self._match, self.operands))

    @property
    def operand_types(self) -> dict[str, OperandType]:
        """What it expects of each operand that holds values, by the operand's attribute name."""
        from ptxkit.nodes.operand_uses import operand_types

        return dict(operand_types(self._match)) if self._match else {}

    def replace(self, *_: Any, **changes: Any) -> Self:
        """A copy with other modifier fields, operands or guard. ValueError if it fits no form."""
        from ptxkit.nodes.assembly import reassemble

        common = {name: changes.pop(name) for name in self._fields if name in changes}
        if self._match and common.get("opcode", self.opcode) != self.opcode:
            raise TypeError("an instruction keeps its opcode: build one of the other class")
        copy = super().replace(*_, **common)
        if changes and copy._match:
            modifiers, operands = reassemble(copy._match, copy.operands, changes)
            changes = {"modifiers": modifiers, "operands": operands}
        return Statement.replace(copy, **changes) if changes else copy

    def substitute(self, mapping: Mapping[_Key, str | Operand | int | float]) -> Self:
        """A copy with names or operands replaced, all at once and wherever they stand.

        Keys and values are operands or their text. ValueError if a value cannot stand there.
        """
        from ptxkit.nodes.substituting import OperandSubstitution

        substitution, old = OperandSubstitution(mapping), (self.guard, self.operands)
        guard, operands = new = substitution.applied(old)
        if new is old:
            return self
        copy = self.replace(guard=guard, operands=operands)
        if substitution.only_renames and self._text:
            from ptxkit.nodes.words import with_words_of

            copy._text = with_words_of(copy._spell(), self._text)
        return copy

    @classmethod
    def _field_types(cls) -> Mapping[str, Any]:
        return _FIELD_TYPES

    def _normalize(self, fields: dict[str, Any]) -> None:
        for operand in fields["operands"]:
            if isinstance(operand, _NOT_IN_INSTRUCTIONS):
                raise TypeError(f"a {type(operand).__name__} cannot be an instruction's operand")
        self._match = self._find_match(fields["opcode"], fields["modifiers"], fields["operands"])

    def _find_match(
        self, opcode: str, modifiers: tuple[str, ...], operands: tuple[Operand, ...]
    ) -> FormMatch | None:
        mnemonic, shapes = opcode + "".join(modifiers), shapes_of(operands)
        match = find_match(mnemonic, shapes)
        if match is None:
            from ptxkit.isa.mismatch import explain_mismatch

            mismatch = explain_mismatch(mnemonic, shapes)
            raise ValueError("; ".join([mismatch.message, *mismatch.notes]))
        if match.opcode.name != opcode:
            raise ValueError(f"`{mnemonic}` is a form of `{match.opcode.name}`, not of `{opcode}`")
        return match

    def _evened_text(self) -> str | None:
        """What the fields would print as, where that can be told without making them."""
        decoder: Any = self._decoded
        return None if type(decoder) is tuple else decoder.spell(self._text)

    def _evened_line(self) -> str | None:
        return None if self._trailing or not str(self._leading).isspace() else self._evened_text()

    def _spell_with_comments(self, line_break: str) -> str:
        return self._evened_text() or super()._spell_with_comments(line_break)

    def _spell(self) -> str:
        if evened := self._evened_text():
            return evened
        guard, opcode, modifiers, operands = self._values
        text = f"{guard} {opcode}" if guard else opcode
        listed = " " + ", ".join([each.__str__() for each in operands]) if operands else ""
        return f"{text}{''.join(modifiers)}{listed};"

    def _placed_values(self) -> tuple[Any, ...]:
        return self.guard, self.opcode, self.modifiers, self.operands

    def _key(self) -> tuple[Any, ...]:
        guard, _, _, operands = self._values
        return (guard, self._match.written, operands) if self._match else self._values

    def _restore(self, state: tuple[Any, ...]) -> None:
        super()._restore(state)
        self._match = self._find_match(*self._values[1:])


class UnknownInstruction(Instruction):
    """An instruction that fits no form, kept by tolerant parsing. It may be from a later PTX."""

    __slots__ = ()

    def __init__(
        self,
        opcode: str,
        modifiers: Sequence[str] = (),
        operands: Sequence[Operand] = (),
        *,
        guard: Guard | None = None,
    ) -> None:
        Statement.__init__(self, guard, opcode, modifiers, operands)

    def _normalize(self, fields: dict[str, Any]) -> None:
        if not all(each.startswith((".", "::")) for each in fields["modifiers"]):  # `wait::st`
            raise ValueError("a modifier starts with a dot")
        for word in "".join([fields["opcode"], *fields["modifiers"]]).split("."):
            check_word(word.partition("[")[0].lstrip("%"))  # `.const[2]` is a modifier too
        super()._normalize(fields)

    def _find_match(
        self, opcode: str, modifiers: tuple[str, ...], operands: tuple[Operand, ...]
    ) -> None:
        return None


def make_instruction(
    guard: Guard | None, opcode: str, modifiers: tuple[str, ...], operands: tuple[Operand, ...]
) -> Instruction:
    """An instruction of whichever class its text would be parsed as."""
    match = find_match(opcode + "".join(modifiers), shapes_of(operands))
    if match is None:
        return UnknownInstruction(opcode, modifiers, operands, guard=guard)
    instruction = object.__new__(class_of(match))
    Statement.__init__(instruction, guard, match.opcode.name, match.modifiers, operands)
    return instruction


def class_of(match: FormMatch) -> type[Instruction]:
    return _class_named(match.opcode.family, match.opcode.name)


@cache
def _class_named(family: str, opcode: str) -> type[Instruction]:
    return getattr(import_module(f"ptxkit.families.{family}"), class_name(opcode))  # type: ignore[no-any-return]


@cache
def _modifier(name: str) -> property:
    return property(attrgetter(f"_match.fields.{name}"))


@cache
def _operand(name: str) -> property:
    def get(instruction: Any) -> Operand | None:
        place = instruction._match.places.get(name)
        if place is None:
            return None
        decoder = instruction._decoded
        operands = instruction.operands if type(decoder) is tuple else decoder.placed(instruction)
        operand: Operand = operands[place.operand]
        return operand if place.part is None else part_of(operand, place.part)

    return property(get)
