"""Constants as operands."""

from __future__ import annotations

from ptxkit.diagnostics import Suggestion, error, one_of, quoted
from ptxkit.isa.matching import UNBOUNDED
from ptxkit.isa.model import OperandSpec
from ptxkit.isa.types import INTEGER_CONSTANT, constant_fits, kind_of_type
from ptxkit.nodes import Immediate, Operand, Parenthesized
from ptxkit.nodes.evaluation import ConstantError, evaluate
from ptxkit.rules.instructions.reading import Reading, Refusal
from ptxkit.rules.rule import explains


def value_of(constant: Operand) -> int | float:
    try:
        return evaluate(constant)
    except ConstantError as fault:
        raise Refusal(error("bad-constant", str(fault), fault.culprit.span)) from None


def type_of_constant(constant: Operand) -> str:
    while isinstance(constant, Parenthesized):
        constant = constant.operand
    if isinstance(value_of(constant), int):
        return INTEGER_CONSTANT
    return "f32" if isinstance(constant, Immediate) and constant.text[1] in "fF" else "f64"


def check_constant_type(reading: Reading, spec: OperandSpec, constant: Operand) -> None:
    have, wants = type_of_constant(constant), reading.match.types(spec)
    is_integer = have == INTEGER_CONSTANT
    if is_integer and reading.match.has_option(spec, "strict"):
        wants = tuple(want for want in wants if kind_of_type(want) != "bits")
    if any(constant_fits(have, want) for want in wants):
        return
    if is_integer and {"f32", "f64"}.intersection(wants):
        text, value = str(constant), f"{float(value_of(constant))}"
        if text[:2] in ("0x", "0X") and len(text) in (10, 18):
            value = ("0f" if len(text) == 10 else "0d") + text[2:]  # it has a float's bits
        note: str = Suggestion.of(text, value, note=f"write it as a float: `{value}`")
    elif any(constant_fits(INTEGER_CONSTANT, want) for want in wants):
        note = "write an integer"
    else:
        note = "move its bits into a register first"
    wanted = one_of(f".{each}" for each in reading.match.types(spec))
    predicate = f"is {wanted}, and cannot be the {'integer' if is_integer else 'float'}"
    raise reading.fault("operand-type", spec, constant, f"{predicate} {quoted(constant)}", note)


@explains("operand-range")
def check_constant_value(reading: Reading, spec: OperandSpec, constant: Operand) -> None:
    """The instruction takes only certain constants in this place.

    Wrong:
        cp.async.ca.shared.global [%r1], [%rd1], 12;
    Right:
        cp.async.ca.shared.global [%r1], [%rd1], 16;
    """
    allowed, value = reading.match.allowed_values(spec), value_of(constant)
    if allowed and not (isinstance(value, int) and any(value in each for each in allowed)):
        wanted = " or ".join(dict.fromkeys(map(_describe, allowed)))
        raise reading.fault("operand-range", spec, constant, f"must be {wanted}, not {value}")


def _describe(values: range) -> str:
    first, last = values[0], values[-1]
    if first == last:
        return str(first)
    multiple = f"a multiple of {values.step} " if values.step > 1 else ""
    if values.stop > UNBOUNDED:
        return f"{multiple}from {first} up"
    return f"{multiple}from {first} to {last}" if first > -UNBOUNDED else f"at most {last}"
