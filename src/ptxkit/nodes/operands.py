"""The operands of instructions."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Self

from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.nodes.base import Node, node
from ptxkit.nodes.literals import (
    check_choice,
    check_name,
    check_section_name,
    check_some,
    check_string,
    check_word,
    literal_text,
    literal_value,
)
from ptxkit.source import Source

_new = object.__new__


class Operand(Node):
    """An operand, or an initialiser. These compare by value, wherever they stand."""

    __slots__ = ()

    @property
    def _shape(self) -> str:
        """What forms are told apart by: see isa/matching.py."""
        return "v"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _moved(self, source: Source | str, shift: int) -> Self:
        """A copy of a shared operand, with all its parts, at a place in a text."""
        values = [*self._values]
        for at, value in enumerate(values):
            if isinstance(value, Operand):
                values[at] = value._moved(source, shift)
            elif type(value) is tuple:
                values[at] = tuple([each._moved(source, shift) for each in value])
        return self._parsed(tuple(values), source, self._start + shift, self._end + shift)


class _Atom(Operand):
    """An operand with no parts. Most are, so this is worth making quick."""

    __slots__ = ()
    _shape = "v"

    def _moved(self, source: Source | str, shift: int) -> Self:
        moved = _new(type(self))
        moved._values = self._values
        moved._source = source
        moved._start = self._start + shift
        moved._end = self._end + shift
        return moved


def check_parts(owner: Node, parts: tuple[Operand, ...], *, vectors: bool = False) -> None:
    """Brackets, braces and pairs do not nest, but for a vector among coordinates."""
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

    def __str__(self) -> str:
        return self._values[1]  # type: ignore[no-any-return]

    def _key(self) -> tuple[Any, ...]:
        value, text = self._values
        if isinstance(value, int):
            return (value,)
        return (text.lower() if math.isnan(value) else value.hex(),)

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


def _check_offset(offset: int, written: Operand | None) -> None:
    from ptxkit.nodes.evaluation import evaluate

    if written and evaluate(written) != offset:
        raise ValueError(f"the written offset `{written}` is not {offset}")


def _plus(offset: int, written: Operand | None) -> str:
    return f"+{written}" if written else f"+{offset}" if offset else ""


@node
class Address(Operand):
    """`[base+offset]`. `offset` is in bytes, 0 if none is written; `[240]` has no base."""

    __slots__ = ()
    _shape = "["
    _spellings: ClassVar = {"written_offset": ("offset",)}
    base: Name | None
    offset: int = 0
    unified: bool = False
    written_offset: Operand | None = None

    def __str__(self) -> str:
        base, offset, unified, written = self._values
        inside = f"{base}{_plus(offset, written)}" if base else str(written or offset)
        return f"[{inside}].unified" if unified else f"[{inside}]"

    def _normalize(self, fields: dict[str, Any]) -> None:
        _check_offset(fields["offset"], fields["written_offset"])

    if TYPE_CHECKING:

        def replace(
            self,
            *,
            base: Name | None = ...,
            offset: int = ...,
            unified: bool = ...,
            written_offset: Operand | None = ...,
        ) -> Self: ...


@node
class Offset(Operand):
    """`table+8` or `generic(table)+8`: a name with a constant added, outside brackets."""

    __slots__ = ()
    _spellings: ClassVar = {"written_offset": ("offset",)}
    base: Operand
    offset: int
    written_offset: Operand | None = None

    def __str__(self) -> str:
        return f"{self.base}+{self.written_offset or self.offset}"

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_parts(self, (fields["base"],))
        _check_offset(fields["offset"], fields["written_offset"])

    if TYPE_CHECKING:

        def replace(
            self, *, base: Operand = ..., offset: int = ..., written_offset: Operand | None = ...
        ) -> Self: ...


@node
class Element(Operand):
    """`table[2]` or `table[%r1+2]`: an array's element. The index counts elements."""

    __slots__ = ()
    _shape = "e"
    base: Name
    index: Operand

    def __str__(self) -> str:
        return f"{self.base}[{self.index}]"

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_parts(self, (fields["index"],))

    if TYPE_CHECKING:

        def replace(self, *, base: Name = ..., index: Operand = ...) -> Self: ...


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
