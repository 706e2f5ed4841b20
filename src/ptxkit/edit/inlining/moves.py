"""Writes the instructions that carry bits between registers, as `ld` and `st` would."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ptxkit.analysis.scopes import Scope, Symbol
from ptxkit.edit.moved_types import type_to_move
from ptxkit.isa.types import bits, count, kind_of_type
from ptxkit.nodes import Guard, Name, Operand, Selector, Sink, Variable, Vector

_COMPONENTS = "xyzw"
_WIDEST_CONVERSION = 64  # bits


class Scalar(NamedTuple):
    """A register or a vector's component, with its type; or a constant, which has none."""

    text: str
    type: str | None = None

    def __str__(self) -> str:
        return self.text

    @property
    def is_integer(self) -> bool:
        return kind_of_type(self.type or "") in ("bits", "integer")


def components(name: str, register: Variable) -> list[Scalar]:
    if not register.vec:
        return [Scalar(name, register.type)]
    return [Scalar(f"{name}.{each}", register.type) for each in _COMPONENTS[: count(register.vec)]]


def scalars_of(
    operand: Operand, scope: Scope, new_name: Callable[[Symbol], str | None]
) -> list[Scalar | None]:
    """What an operand holds, in the order of memory. None stands for a `_`."""
    if isinstance(operand, Vector):
        return [each for part in operand.elements for each in scalars_of(part, scope, new_name)]
    if isinstance(operand, Sink):
        return [None]
    named = operand.base if isinstance(operand, Selector) else operand
    symbol = scope[named.name] if isinstance(named, Name) else None
    if not (symbol and isinstance(symbol.declaration, Variable)):
        return [Scalar(str(operand))]
    name = new_name(symbol) or symbol.name
    if isinstance(operand, Selector):
        return [Scalar(f"{name}.{operand.selector}", symbol.declaration.type)]
    return [*components(name, symbol.declaration)] if symbol.is_register else [Scalar(name)]


class Moves:
    """Gathers lines of PTX, all under one guard. `spare` gives the names of new registers."""

    def __init__(self, spare: Iterator[str], guard: Guard | None = None) -> None:
        self.lines: list[str] = []
        self._spare = spare
        self._guard = f"{guard} " if guard else ""

    @property
    def code(self) -> list[str]:
        """As one text, which is quicker to parse."""
        return ["\n".join(self.lines)] if self.lines else []

    def emit(self, instruction: str) -> None:
        self.lines.append(f"{self._guard}{instruction};")

    def register(self, width: int) -> Scalar:
        name = next(self._spare)
        self.lines.append(f".reg .b{width} {name};")
        return Scalar(name, f"b{width}")

    def narrow(self, target: Scalar, source: Scalar, type: str) -> None:
        """As a store of `type` does: the target, of that width, gets the source's low bits."""
        width = bits(type)
        if source.type is None:
            move = "cvt.u8.u64" if width == 8 else f"mov.{type_to_move(type)}"
        elif bits(source.type) == width:
            move = "cvt.u8.u8" if width == 8 else "mov.pred" if width == 1 else f"mov.b{width}"
        elif bits(source.type) > _WIDEST_CONVERSION:
            return self.narrow(target, self.halves(source)[0], type)
        else:
            source = self._as_integer(source)
            move = f"cvt.u{width}.u{bits(source.type)}"
        return self.emit(f"{move} {target}, {source}")

    def widen(self, target: Scalar, source: Scalar, type: str) -> None:
        """As a load of `type` does: it extends that many of the source's low bits."""
        width, sign = bits(target.type), "s" if type.startswith("s") else "u"
        if bits(source.type) == bits(type) == width:
            self.narrow(target, source, type)
        elif width > _WIDEST_CONVERSION:
            low, high = self.register(width // 2), self.register(width // 2)
            self.widen(low, source, type)
            self.emit(f"shr.s64 {high}, {low}, 63" if sign == "s" else f"mov.b64 {high}, 0")
            self.emit(f"mov.b{width} {target}, {{{low}, {high}}}")
        else:
            whole = target if target.is_integer else self.register(width)
            have = bits(source.type) if bits(type) == width else bits(type)
            self.emit(f"cvt.{sign}{width}.{sign}{have} {whole}, {source}")
            if whole is not target:
                self.emit(f"mov.b{width} {target}, {whole}")

    def exactly(self, source: Scalar, type: str) -> Scalar:
        """A register that has the width of `type`, with the source's low bits."""
        if bits(source.type) == bits(type):
            return source
        target = self.register(bits(type))
        self.narrow(target, source, type)
        return target

    def halves(self, whole: Scalar) -> tuple[Scalar, Scalar]:
        low, high = self.register(bits(whole.type) // 2), self.register(bits(whole.type) // 2)
        self.emit(f"mov.b{bits(whole.type)} {{{low}, {high}}}, {whole}")
        return low, high

    def _as_integer(self, source: Scalar) -> Scalar:
        if source.is_integer:
            return source
        copy = self.register(bits(source.type))
        self.narrow(copy, source, f"b{bits(source.type)}")
        return copy
