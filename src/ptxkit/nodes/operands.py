"""The operands of instructions.

To save time and memory, the parser makes one *shared* operand for each distinct piece of text, such
as `%r1`. Its `_source` is that piece, and its offsets count from the piece's start. Users never see
one: a node that holds shared operands hands out copies with real spans (see `placed`).
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Self

from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.nodes.base import Node, node
from ptxkit.nodes.literals import (
    WORD,
    check_choice,
    check_name,
    check_section_name,
    check_some,
    check_string,
    check_word,
    is_single_precision,
    literal_text,
    literal_value,
    single_precision_text,
)
from ptxkit.source import Source

_new = object.__new__


class Operand(Node):
    """An operand, or an initialiser. These compare by value, wherever they stand."""

    __slots__ = ()

    @property
    def _shape(self) -> str:
        """Its kind of brackets, by which an instruction's form is chosen: see isa/matching.py."""
        return "v"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        return self  # it cannot change, and has no identity

    def _moved(self, source: Source | str, shift: int) -> Self:
        """A copy of a shared operand, with all its parts, at a place in a text."""
        values = [*self._values]
        for at, value in enumerate(values):
            if isinstance(value, Operand):
                values[at] = value._moved(source, shift)
            elif type(value) is tuple:
                values[at] = tuple([each._moved(source, shift) for each in value])
        start = self._start + shift
        return self._parsed(tuple(values), source, start, start + self._length)


class _Atom(Operand):
    """An operand with no parts. Most are, so this is worth making quick."""

    __slots__ = ()
    _shape = "v"

    def _moved(self, source: Source | str, shift: int) -> Self:
        moved = _new(type(self))
        moved._values = self._values
        moved._source = source
        moved._start = self._start + shift
        moved._length = self._length
        return moved


def check_parts(owner: Node, parts: tuple[Operand, ...], *, vectors: bool = False) -> None:
    """Refuses brackets, braces and pairs inside one another. `vectors` allows braces."""
    for part in parts:
        if part._shape != "v" and not (vectors and isinstance(part, Vector)):
            raise ValueError(f"`{part}` cannot be part of this {type(owner).__name__}")


def spell_all(operands: tuple[Node, ...]) -> str:
    return ", ".join(map(str, operands))


@node
class Name(_Atom):
    """A register, variable, function or label. The symbol table says which."""

    __slots__ = ()
    name: str

    def __str__(self) -> str:
        return self._values[0]  # type: ignore[no-any-return]

    def _set_fields(self, fields: dict[str, Any]) -> None:
        # The name decides the class, as in the parser, so that `Name("%laneid")` means that.
        self.__class__ = SpecialRegister if fields.get("name") in SPECIAL_REGISTERS else Name
        super()._set_fields({"component": None} | fields)

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_name(fields["name"])
        if fields["component"] is not None:
            check_word(fields["component"])
            if type(self) is Name:
                raise ValueError(f"{fields['name']!r} is no special register: use a Selector")

    if TYPE_CHECKING:

        def replace(self, *, name: str = ...) -> Self: ...


@node
class SpecialRegister(Name):
    """`%laneid`, or `%tid.x` with the name `%tid` and the component `x`."""

    __slots__ = ()
    component: str | None = None

    def __str__(self) -> str:
        return f"{self.name}.{self.component}" if self.component else self.name

    if TYPE_CHECKING:

        def replace(self, *, name: str = ..., component: str | None = ...) -> Self: ...


@node
class Immediate(_Atom):
    """A number: `0f3F800000` has the value 1.0. A minus sign before it is part of it."""

    __slots__ = ()
    _spellings: ClassVar = {"text": ("value",)}
    value: int | float
    text: str = ""

    def __init__(self, value: int | float, text: str = "") -> None:
        if type(value) is int and -WORD < value < WORD and text == "":  # a generator makes many
            self._values, self._source, self._start, self._length = (value, str(value)), None, 0, 0
        else:
            super().__init__(value, text)

    def __str__(self) -> str:
        return self._values[1]  # type: ignore[no-any-return]

    def __eq__(self, other: object) -> bool:
        return type(other) is Immediate and self._number() == other._number()

    def __hash__(self) -> int:
        return hash(self._number())

    def _number(self) -> int | str:
        """The value, in a form that tells 1 from 1.0, 0.0 from -0.0, and one NaN from another."""
        value, text = self.value, self.text
        if isinstance(value, int):
            return value
        return text.lower() if math.isnan(value) else value.hex()

    def _key(self) -> tuple[Any, ...]:
        return self._number(), is_single_precision(self.text)

    def _set_fields(self, fields: dict[str, Any]) -> None:
        old = getattr(self, "text", "")  # a constructor has none yet
        if is_single_precision(old) and not fields["text"]:
            fields["text"] = single_precision_text(fields["value"]) or ""
        super()._set_fields(fields)

    def _normalize(self, fields: dict[str, Any]) -> None:
        value = fields["value"]
        text = fields["text"] = fields["text"] or literal_text(value)
        try:
            fields["value"] = spelled = literal_value(text)
        except ValueError as fault:
            raise ValueError(f"{text!r} {fault}") from None
        if spelled != value and not math.isnan(spelled):
            raise ValueError(f"{text!r} is {spelled}, not {value}")

    if TYPE_CHECKING:

        def replace(self, *, value: int | float = ..., text: str = ...) -> Self: ...


@node
class Sink(_Atom):
    """`_`: a result that is thrown away."""

    __slots__ = ()

    def __str__(self) -> str:
        return "_"


@node
class Coordinates(Operand):
    """`[texture, sampler, {x, y}]`: a texture, surface, tensor or endpoint, and a place in it."""

    __slots__ = ()
    elements: tuple[Operand, ...]

    @property
    def _shape(self) -> str:
        return "[" + ",".join(each._shape for each in self.elements)

    def __str__(self) -> str:
        return f"[{spell_all(self.elements)}]"

    def _normalize(self, fields: dict[str, Any]) -> None:
        if len(fields["elements"]) < 2:
            raise ValueError("Coordinates have two elements or more: one makes an Address")
        check_parts(self, fields["elements"], vectors=True)

    if TYPE_CHECKING:

        def __init__(self, elements: Iterable[Operand]) -> None: ...
        def replace(self, *, elements: Iterable[Operand] = ...) -> Self: ...


@node
class Vector(Operand):
    """`{%r1, %r2}`."""

    __slots__ = ()
    elements: tuple[Operand, ...]

    @property
    def _shape(self) -> str:
        return f"{{{len(self._values[0])}"

    def __str__(self) -> str:
        return f"{{{spell_all(self.elements)}}}"

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_some("a vector", fields["elements"])
        check_parts(self, fields["elements"])

    if TYPE_CHECKING:

        def __init__(self, elements: Iterable[Operand]) -> None: ...
        def replace(self, *, elements: Iterable[Operand] = ...) -> Self: ...


@node
class CallList(Operand):
    """`(a, b)`: the arguments or results of a call."""

    __slots__ = ()
    _shape = "("
    elements: tuple[Operand, ...]

    def __str__(self) -> str:
        return f"({spell_all(self.elements)})"

    if TYPE_CHECKING:

        def __init__(self, elements: Iterable[Operand]) -> None: ...
        def replace(self, *, elements: Iterable[Operand] = ...) -> Self: ...


@node
class Pair(Operand):
    """`d|p`: two destinations."""

    __slots__ = ()
    first: Operand
    second: Operand

    @property
    def _shape(self) -> str:
        return f"{self.first._shape}|{self.second._shape}"

    def __str__(self) -> str:
        return f"{self.first}|{self.second}"

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_parts(self, (fields["first"],), vectors=True)
        check_parts(self, (fields["second"],))

    if TYPE_CHECKING:

        def replace(self, *, first: Operand = ..., second: Operand = ...) -> Self: ...


@node
class Negated(Operand):
    """`!p`, or with the operator `-`, the `-a` of `vmad`."""

    __slots__ = ()
    operand: Operand
    operator: str = "!"

    def __str__(self) -> str:
        return f"{self.operator}{self.operand}"

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_choice("operator", fields["operator"], ("!", "-"))
        check_parts(self, (fields["operand"],))

    if TYPE_CHECKING:

        def replace(self, *, operand: Operand = ..., operator: str = ...) -> Self: ...


@node
class Selector(Operand):
    """`%v.x` or `%r1.b0`: a vector's component, or the bytes that a video instruction takes."""

    __slots__ = ()
    base: Name
    selector: str

    def __str__(self) -> str:
        return f"{self.base}.{self.selector}"

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_word(fields["selector"])
        if isinstance(fields["base"], SpecialRegister):
            raise ValueError(f"`{fields['base']}` is a SpecialRegister: give it a component")

    if TYPE_CHECKING:

        def replace(self, *, base: Name = ..., selector: str = ...) -> Self: ...


@node
class Guard(Operand):
    """`@p` or `@!p` before an instruction."""

    __slots__ = ()
    predicate: Name
    negated: bool = False

    def __str__(self) -> str:
        return f"@{'!' if self.negated else ''}{self.predicate}"

    if TYPE_CHECKING:

        def replace(self, *, predicate: Name = ..., negated: bool = ...) -> Self: ...


@node
class SectionName(_Atom):
    """`.debug_abbrev`, or a section's type such as `@progbits`, in debug data."""

    __slots__ = ()
    name: str

    def __str__(self) -> str:
        return self.name

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_section_name(fields["name"])

    if TYPE_CHECKING:

        def replace(self, *, name: str = ...) -> Self: ...


@node
class String(_Atom):
    """A string. PTX has no escapes: `value` is all that stands between the quotes."""

    __slots__ = ()
    value: str

    def __str__(self) -> str:
        return f'"{self.value}"'

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_string(fields["value"])

    if TYPE_CHECKING:

        def replace(self, *, value: str = ...) -> Self: ...


def shapes_of(operands: tuple[Operand, ...]) -> tuple[str, ...]:
    return tuple([each._shape for each in operands])


def part_of(operand: Node, part: int | None) -> Operand:
    """The half of a pair, or the element between brackets, that a form gives a name."""
    if part is None:
        return operand  # type: ignore[return-value]
    parts = operand._values if type(operand) is Pair else operand._values[0]
    return parts[part]  # type: ignore[no-any-return]


def placed(operands: tuple[Any, ...], owner: Node) -> tuple[Operand, ...]:
    """Copies of shared operands, with the spans that they have in `owner`'s text."""
    if not operands or type(operands[0]._source) is not str:
        return operands
    source: Any = owner._source
    text, end, copies = source.text, owner._end, [*operands]
    for at in range(len(operands) - 1, -1, -1):
        operand = operands[at]
        end = text.rindex(operand._source, 0, end)
        copies[at] = operand._moved(source, end)
    return tuple(copies)
