"""Brings each argument of one call to its parameter, and each result back."""

from __future__ import annotations

import struct
from collections.abc import Callable
from typing import NamedTuple

from ptxkit.analysis.layout import alignment_of, size_of
from ptxkit.analysis.scopes import Scope, Symbol
from ptxkit.core_enums import Space
from ptxkit.diagnostics import counted, quoted
from ptxkit.edit.inlining.accesses import is_in_param
from ptxkit.edit.inlining.callee import Callee
from ptxkit.edit.inlining.fresh_names import tagged
from ptxkit.edit.inlining.moves import Moves, Scalar, components, scalars_of
from ptxkit.edit.inlining.parcels import Parcel, extents_of, whole_of
from ptxkit.edit.inlining.refusal import InliningObstacle
from ptxkit.families.control import Call
from ptxkit.isa.types import bits, count
from ptxkit.nodes import CallList, Name, Operand, Parameter, Sink, Variable
from ptxkit.nodes.evaluation import CONSTANTS, evaluate
from ptxkit.nodes.literals import is_single_precision


def operands_of(listed: Operand | None) -> tuple[Operand, ...]:
    return listed.elements if isinstance(listed, CallList) else ()


def variable_in(operand: Operand | None, scope: Scope) -> Symbol | None:
    """The `.param` variable that is an argument or a result, if it is one."""
    symbol = scope[operand.name] if isinstance(operand, Name) else None
    return symbol if symbol and is_in_param(symbol) else None


class _Actual(NamedTuple):
    """Registers or a constant, with the type that each is passed as."""

    values: list[Scalar]
    type: str


class Handover:
    """One parameter or result in one call.

    The value travels in a parcel: that of the caller's `.param` variable, or else one of its own.
    The copy of the body loads and stores that directly, unless it has the parameter in a register
    or needs its address.
    """

    def __init__(
        self, formal: Parameter, actual: Operand | None, site: Passing, *, is_result: bool
    ) -> None:
        self.formal = formal
        self._name = tagged(site.tag, formal.name)
        self._is_result = is_result
        self._accesses = site.callee.accesses_of[formal]
        self.is_in_memory = formal in site.callee.addressed
        variable = variable_in(actual, site.scope)
        if actual and variable and formal.type == "pred":
            raise _misfit(actual, formal)
        self._actual = None if variable else _actual(actual, formal, site.scope, is_result)
        self._size = size_of(formal) or 0
        self._original: Parcel | None = None
        self._is_own = not variable
        self.parcel = site.parcel_of(variable) if variable else Parcel(site.spare())
        if variable and isinstance(variable.declaration, Variable):
            self._size = self._size or size_of(variable.declaration) or 0
        if variable and not is_result and variable in site.results:  # the body would overwrite it
            self._original, self._is_own = self.parcel, True
            self.parcel = self.parcel.twin(site.spare())
        self._is_direct = bool(
            formal.space is Space.REG
            and self._actual
            and len(self._actual.values) == count(formal.vec)
        )
        if not self._is_direct:
            self.parcel.stores.update(self._stores())

    def _stores(self) -> list[tuple[int, int]]:
        formal = self.formal
        if not self._is_result:
            return extents_of(self._actual.type, len(self._actual.values)) if self._actual else []
        if formal.space is Space.REG:
            return extents_of(formal.type, count(formal.vec)) if formal.type != "pred" else []
        if self.is_in_memory:
            return whole_of(formal)
        return [extent for each in self._accesses for extent in each.stores]

    def declarations(self) -> list[str]:
        formal, own = self.formal, self.parcel.declarations if self._is_own else []
        if formal.space is Space.REG:
            return [f"{Variable(self._name, Space.REG, formal.type, formal.vec)};", *own]
        if not self.is_in_memory:
            return own
        # Registers took any access. Memory needs the alignment and the room.
        pieces = self.parcel.pieces
        widths = [bits(e.instruction.type) // 8 * count(e.instruction.vec) for e in self._accesses]
        align = max([alignment_of(formal), *widths, *(size for _, size in pieces)])
        size = max([1, self._size, *map(sum, pieces)])
        length = -(-size * 8 // bits(formal.type))
        return [f".local .align {align} .{formal.type} {self._name}[{length}];", *own]

    def carry(self, moves: Moves) -> None:
        """An argument's moves go before the body, and a result's after it."""
        actual, parcel, formal = self._actual, self.parcel, self.formal
        registers = components(self._name, formal) if formal.space is Space.REG else []
        if self._is_direct and actual:
            for own, other in zip(registers, actual.values, strict=True):
                target, source = (other, own) if self._is_result else (own, other)
                moves.narrow(target, source, actual.type)
        elif self._is_result:
            parcel.store(moves, 0, formal.type, registers if parcel.stores else [])
            if self.is_in_memory:
                parcel.read_from(moves, Space.LOCAL, self._name)
            if actual:
                parcel.load(moves, 0, actual.type, actual.values)
        else:
            if self._original:
                parcel.copy_from(moves, self._original)
            if actual:
                parcel.store(moves, 0, actual.type, actual.values)
            if self.is_in_memory:
                parcel.write_to(moves, Space.LOCAL, self._name)
            parcel.load(moves, 0, formal.type, registers)


def _actual(
    operand: Operand | None, formal: Parameter, scope: Scope, is_result: bool
) -> _Actual | None:
    if operand is None or isinstance(operand, Sink):
        return None
    width = bits(formal.type) * count(formal.vec)
    if isinstance(operand, CONSTANTS) and not (formal.dims or is_result):
        return _constant(operand, formal, width)
    values = [each for each in scalars_of(operand, scope, lambda _: None) if each]
    if formal.dims or not values[0].type or sum(bits(each.type) for each in values) != width:
        raise _misfit(operand, formal)
    return _Actual(values, values[0].type)


def _misfit(operand: Operand, formal: Parameter) -> InliningObstacle:
    return InliningObstacle(operand, f"{quoted(operand)} does not fit {quoted(formal)}")


def _constant(operand: Operand, formal: Parameter, width: int) -> _Actual:
    """ptxas rounds a float only for an `.f32`. Any other type takes the bits that it has."""
    value, text = evaluate(operand), str(operand)
    type = "pred" if formal.type == "pred" else f"b{width}"
    if isinstance(value, float):
        if formal.type.startswith("f16"):  # ptxas passes 0, whatever the number
            raise _misfit(operand, formal)
        is_single = is_single_precision(text)
        if width == (32 if is_single else 64) or (formal.type == "f32" and not formal.vec):
            type = f"f{width}"
        else:
            pattern = int.from_bytes(struct.pack("<f" if is_single else "<d", value), "little")
            text = hex(pattern % (1 << width))
    return _Actual([Scalar(text)], type)


class Passing:
    """The handovers of one call. Make those of all calls in a function before any writes code."""

    def __init__(
        self,
        call: Call,
        scope: Scope,
        callee: Callee,
        tag: str,
        parcel_of: Callable[[Symbol], Parcel],
        spare: Callable[[], str],
    ) -> None:
        self.call, self.scope, self.callee, self.tag = call, scope, callee, tag
        self.parcel_of, self.spare = parcel_of, spare
        function, results = callee.function, operands_of(call.returns)
        arguments: list[Operand | None] = [*operands_of(call.arguments)]
        if len(arguments) == len(function.params) - 1 and not all(function.params[-1].dims):
            arguments.append(None)  # an array of no size may be left out
        for noun, given, wanted in (
            ("argument", len(arguments), len(function.params)),
            ("result", len(results), len(function.returns)),
        ):
            if given != wanted:
                raise InliningObstacle(call, f"the call has {counted(given, noun)}, not {wanted}")
        self.results = {variable_in(each, scope) for each in results}
        self.inward = [
            Handover(formal, actual, self, is_result=False)
            for formal, actual in zip(function.params, arguments, strict=True)
        ]
        self.outward = [
            Handover(formal, actual, self, is_result=True)
            for formal, actual in zip(function.returns, results, strict=True)
        ]
