"""Vector operands: in braces, or a vector register."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

from ptxkit.diagnostics import quoted
from ptxkit.isa.model import OperandSpec
from ptxkit.isa.types import INTEGER_CONSTANT, bits, constant_fits, kind_of_type
from ptxkit.nodes import Operand, Sink, Vector
from ptxkit.nodes.evaluation import CONSTANTS
from ptxkit.rules.instructions.constants import (
    check_constant_type,
    check_constant_value,
    type_of_constant,
)
from ptxkit.rules.instructions.reading import Reading, Refusal
from ptxkit.rules.instructions.registers import (
    declared_at,
    fits,
    kind_fault,
    register_of,
    type_fault,
)
from ptxkit.rules.instructions.scalars import check_scalar, check_special, read_as
from ptxkit.rules.rule import explains

_PADDED_LENGTHS = (1, 2, 4)


class _Element(NamedTuple):
    operand: Operand
    type: str
    is_constant: bool = False


def check_value(reading: Reading, spec: OperandSpec, operand: Operand) -> None:
    """Checks an operand that is no address, as a vector or as a scalar."""
    if isinstance(operand, Vector):
        _check_length(reading, spec, operand, len(operand.elements))
        check_elements(reading, spec, operand, operand.elements)
        return
    register = register_of(reading, operand) if spec.length else None
    is_dropped = isinstance(operand, Sink) and spec.direction == "out"
    if register and register.length > 1:
        _check_length(reading, spec, operand, register.length)
        if register.special:
            check_special(reading, spec, operand, register)
            if not reading.match.has_option(spec, "special"):
                raise kind_fault(reading, spec, operand, "a vector of ordinary registers")
        type = read_as(register, reading.match.types(spec)[0])
        _check_common_type(reading, spec, _Element(operand, type))
    elif reading.match.length(spec) is None or "padded" in spec.options or is_dropped:
        check_scalar(reading, spec, operand)
    else:
        raise _length_fault(reading, spec, operand, "a scalar")


def check_elements(
    reading: Reading, spec: OperandSpec, vector: Operand, operands: tuple[Operand, ...]
) -> None:
    """ptxas gives a vector one type, and then judges it as it would a register of that type."""
    elements = [each for operand in operands if (each := _element(reading, spec, operand))]
    if not elements:
        raise reading.fault("operand-kind", spec, vector, "needs an element that is not `_`")
    registers = [each for each in elements if not each.is_constant]
    for before, element in pairwise(registers):
        if bits(before.type) != bits(element.type):
            raise _mixed(reading, spec, before, element)
    for before, element in pairwise(elements) if reading.match.types(spec) != ("any",) else ():
        kinds = {kind_of_type(before.type), kind_of_type(element.type)}
        if len(kinds) > 1 and "bits" not in kinds:
            raise _mixed(reading, spec, before, element)
    if not registers:
        if reading.match.types(spec) != ("f64",):  # for which 64-bit integers pass too
            check_constant_type(reading, spec, elements[0].operand)
    elif elements[0].is_constant:  # ptxas takes the width from the first element alone
        if not reading.match.has_option(spec, "strict") and not _may_lead(
            reading, spec, elements[0]
        ):
            check_constant_type(reading, spec, elements[0].operand)
    else:
        first = registers[0]
        is_uniform = all(each.type == first.type for each in elements)
        common = first if is_uniform else first._replace(type=f"b{bits(first.type)}")
        _check_common_type(reading, spec, common)


def _may_lead(reading: Reading, spec: OperandSpec, constant: _Element) -> bool:
    """Whether a constant may be a vector's first element.

    Any may, where the type has constants. An integer passes for `.f16` too.
    """
    wants = reading.match.types(spec)
    if constant.type == INTEGER_CONSTANT and "f16" in wants:
        return True
    return any(constant_fits(have, want) for have in (INTEGER_CONSTANT, "f64") for want in wants)


def _element(reading: Reading, spec: OperandSpec, operand: Operand) -> _Element | None:
    is_free = not reading.match.has_option(spec, "reg")
    may_be_sink = (is_free and spec.direction == "out") or reading.match.has_option(spec, "sink")
    if may_be_sink and isinstance(operand, Sink):
        return None
    may_be_constant = is_free and spec.direction == "in"
    if isinstance(operand, CONSTANTS) and may_be_constant:
        check_constant_value(reading, spec, operand)
        return _Element(operand, type_of_constant(operand), is_constant=True)
    register = register_of(reading, operand)
    if register is None or register.length > 1 or "imm" in spec.options:
        allowed = "constants" if "imm" in spec.options else "scalar registers"
        allowed += " or constants" * (may_be_constant and "imm" not in spec.options)
        raise kind_fault(reading, spec, operand, f"a vector of {allowed}")
    if register.special:
        check_special(reading, spec, operand, register)
        return _Element(operand, f"b{bits(register.type)}")
    return _Element(operand, register.type)


def _check_common_type(reading: Reading, spec: OperandSpec, element: _Element) -> None:
    have = element.type
    for want in reading.match.types(spec):
        is_integer_for_float = (kind_of_type(have), kind_of_type(want)) == ("integer", "float")
        if is_integer_for_float and bits(have) == bits(want):
            if not reading.match.has_option(spec, "strict"):
                return
        elif fits(reading, spec, have, want):
            return
    register = register_of(reading, element.operand)
    raise type_fault(reading, spec, element.operand, register.type if register else have)


def _check_length(reading: Reading, spec: OperandSpec, operand: Operand, length: int) -> None:
    wanted = reading.match.length(spec) or 1
    is_padded = "padded" in spec.options and length >= wanted and length in _PADDED_LENGTHS
    if not is_padded and not (spec.length and length == wanted):
        raise _length_fault(reading, spec, operand, f"a vector of {length}")


@explains("vector-length")
def _length_fault(reading: Reading, spec: OperandSpec, operand: Operand, found: str) -> Refusal:
    """A vector has as many elements as `.v2`, `.v4` or `.v8` says. In a matrix instruction, the
    shape and the types decide.

    Wrong:
        ld.global.v4.f32 {%f1, %f2}, [%rd1];
    Right:
        ld.global.v2.f32 {%f1, %f2}, [%rd1];
    """
    length = reading.match.length(spec)
    wanted = f"a vector of {length}" if length else "a scalar"
    modifier = reading.match.written.get(spec.length or "")
    notes = [f"`{modifier}` sets its length"] if modifier else []
    if length == 1 and found == "a scalar":
        notes.append(f"write it in braces: `{{{operand}}}`")
    return reading.fault("vector-length", spec, operand, f"must be {wanted}, not {found}", *notes)


@explains("mixed-vector")
def _mixed(reading: Reading, spec: OperandSpec, first: _Element, second: _Element) -> Refusal:
    """The registers of a vector have one width, and no integer stands next to a float.

    Wrong:
        st.global.v2.f32 [%rd1], {%f1, 0};
    Right:
        st.global.v2.f32 [%rd1], {%f1, 0.0};
    """
    # Points at the one of two elements that does not suit the operand.
    if any(fits(reading, spec, second.type, want) for want in reading.match.types(spec)):
        first, second = second, first

    def described(element: _Element) -> str:
        if element.is_constant:
            return f"the {kind_of_type(element.type)} {quoted(element.operand)}"
        return f"the `.{element.type}` register {quoted(element.operand)}"

    predicate = f"mixes {described(second)} with {described(first)}"
    notes = (*declared_at(reading, second.operand), "a vector's elements have one width and kind")
    return reading.fault("mixed-vector", spec, second.operand, predicate, *notes)
