"""Operands that pass ptxas's front end, and then break its own expansion of the instruction.

The table says where each of these named rules applies.
"""

from __future__ import annotations

from collections.abc import Iterator

from ptxkit.diagnostics import Diagnostic
from ptxkit.isa.types import bits
from ptxkit.nodes import Address, Instruction, Negated, Offset, Selector
from ptxkit.nodes.evaluation import CONSTANTS
from ptxkit.rules.instructions.constants import type_of_constant
from ptxkit.rules.instructions.named import named_rule
from ptxkit.rules.instructions.reading import Reading
from ptxkit.rules.instructions.registers import register_of
from ptxkit.rules.rule import explains

_COPY_FIRST = "copy it to a register first"


@explains("unsupported-operand")
def _unsupported(
    reading: Reading, name: str, problem: str, advice: str = _COPY_FIRST
) -> Diagnostic:
    """PTX allows this operand, but ptxas 13.5 fails on it when it generates code: it crashes, or
    gives a message about an instruction that the module does not have.

    Wrong:
        cvt.rna.tf32.f32 %r1, 1.0;
    Right:
        cvt.rna.tf32.f32 %r1, 0f3F800000;
    """
    spec, operand = reading.match.places[name].spec, reading.operand(name)
    predicate = f"cannot be {problem}: ptxas fails on that"
    return reading.fault("unsupported-operand", spec, operand, predicate, advice).diagnostic


@named_rule
def takes_no_sum(inst: Instruction, reading: Reading) -> Iterator[Diagnostic]:
    """For the operands that the variable `without_sum` lists."""
    for name in reading.match.names["without_sum"].split():
        if isinstance(reading.operand(name), Offset):
            yield _unsupported(reading, name, "a sum", "compute it with `add` first")


@named_rule
def takes_no_component(inst: Instruction, reading: Reading) -> Iterator[Diagnostic]:
    for name in reading.match.places:
        operand = reading.operand(name)
        operand = operand.operand if isinstance(operand, Negated) else operand
        whole = register_of(reading, operand.base) if isinstance(operand, Selector) else None
        if whole and whole.length > 1:
            yield _unsupported(reading, name, "a vector's component", "use a scalar register")


@named_rule
def takes_no_double(inst: Instruction, reading: Reading) -> Iterator[Diagnostic]:
    if isinstance(source := reading.operand("a"), CONSTANTS) and type_of_constant(source) == "f64":
        yield _unsupported(
            reading, "a", "a 64-bit constant", "write its 32 bits, as in `0f3F800000`"
        )


@named_rule
def swaps_in_no_constant(inst: Instruction, reading: Reading) -> Iterator[Diagnostic]:
    if isinstance(reading.operand("c"), CONSTANTS):
        yield _unsupported(reading, "c", "a constant")


@named_rule
def has_wide_base(inst: Instruction, reading: Reading) -> Iterator[Diagnostic]:
    """The last address is in a register of at least the bits that `least_base` gives."""
    *_, name = (name for name, at in reading.match.places.items() if at.spec.kind == "address")
    address = reading.operand(name)
    base = address.base if isinstance(address, Address) else None
    register = register_of(reading, base) if base else None
    if register and bits(register.type) < reading.match.names["least_base"]:
        problem = f"an address of {bits(register.type)} bits"
        yield _unsupported(reading, name, problem, "widen it with `cvt` first")


@named_rule
def has_no_variable_base(inst: Instruction, reading: Reading) -> Iterator[Diagnostic]:
    address = reading.operand("a")
    if isinstance(address, Address) and address.base and not register_of(reading, address.base):
        yield _unsupported(reading, "a", "a variable", "take its address with `mov` first")
