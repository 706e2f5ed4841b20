"""Operands that are one value: registers, constants, and the addresses of symbols."""

from __future__ import annotations

from ptxkit.core_enums import Space
from ptxkit.diagnostics import one_of, quoted
from ptxkit.isa.model import OperandSpec
from ptxkit.isa.types import OPAQUE_TYPES, REGISTER_TYPES, bits, kind_of_type, kinds_agree
from ptxkit.nodes import (
    Element,
    MetadataItem,
    MetadataSection,
    Name,
    Negated,
    Offset,
    Operand,
    Selector,
    Sink,
    String,
    Variable,
    walk,
)
from ptxkit.nodes.declarations import Parameter
from ptxkit.nodes.evaluation import CONSTANTS
from ptxkit.rules.context import Context
from ptxkit.rules.instructions.address_operands import check_index, check_space
from ptxkit.rules.instructions.constants import check_constant_type, check_constant_value
from ptxkit.rules.instructions.reading import Reading, Refusal
from ptxkit.rules.instructions.registers import (
    Register,
    a_named,
    declared_at,
    either,
    fits,
    kind_fault,
    kind_named,
    register_of,
    type_fault,
)
from ptxkit.rules.rule import explains


def check_scalar(reading: Reading, spec: OperandSpec, operand: Operand) -> None:
    if isinstance(operand, CONSTANTS):
        if not _may_be_constant(reading, spec):
            raise _misfit(reading, spec, operand)
        check_constant_type(reading, spec, operand)
        check_constant_value(reading, spec, operand)
    elif _stands_for_itself(reading, spec, operand):
        return
    elif "imm" in spec.options:
        raise _misfit(reading, spec, operand)
    elif isinstance(operand, Negated):
        _check_negated(reading, spec, operand)
    elif "selected" in spec.options or (spec.selectors and _selects_bytes(reading, operand)):
        _check_selected(reading, spec, operand)
    elif isinstance(operand, Offset):
        _check_sum(reading, spec, operand)
    elif isinstance(operand, Element) and "symbol" in spec.options:
        _check_symbol(reading, spec, operand.base)
        check_index(reading, spec, operand)
    elif register := register_of(reading, operand):
        _check_register(reading, spec, operand, register)
    elif isinstance(operand, Name):
        _check_symbol(reading, spec, operand)
    else:
        raise _misfit(reading, spec, operand)


@explains("special-register")
def check_special(
    reading: Reading, spec: OperandSpec, operand: Operand, register: Register
) -> None:
    """Special registers are read-only, and only `mov` and an integer `cvt` can read them. A few
    also need a directive on the kernel.

    Wrong:
        add.u32 %r1, %tid.x, 1;
    Right:
        mov.u32 %r2, %tid.x;
        add.u32 %r1, %r2, 1;
    """
    if spec.direction != "in":
        predicate = f"is written, but {quoted(operand)} is read-only"
        raise reading.fault("special-register", spec, operand, predicate)
    directive, function = register.special and register.special.directive, reading.function
    if directive and function.is_kernel and all(d.name != directive for d in function.directives):
        predicate = f"reads {quoted(operand)}, which needs `.{directive}` on the kernel"
        raise reading.fault("special-register", spec, operand, predicate)


def _stands_for_itself(reading: Reading, spec: OperandSpec, operand: Operand) -> bool:
    """Whether it is an allowed `_` or metadata label. These have no declaration to check."""
    if isinstance(operand, Sink):
        return reading.match.has_option(spec, "sink")
    may_be_label = "metadata" in spec.options.get("names", ()) and isinstance(operand, Name)
    return may_be_label and str(operand) in reading.context.once(_metadata_labels)


def _metadata_labels(context: Context) -> set[str]:
    """They are strings in a `.metadata_section`, and names in code."""
    nodes = (node for section in context.every(MetadataSection) for node in walk(section))
    items = (node for node in nodes if isinstance(node, MetadataItem))
    labels = (item.value for item in items if item.kind == "metadata_label")
    return {label.value for label in labels if isinstance(label, String)}


def _check_register(
    reading: Reading, spec: OperandSpec, operand: Operand, register: Register
) -> None:
    wants = reading.match.types(spec)
    if register.length > 1 or wants == ("name",):
        raise _misfit(reading, spec, operand)
    if register.special:
        check_special(reading, spec, operand, register)
        is_float = all(kind_of_type(want) == "float" for want in wants)
        if is_float or not reading.match.has_option(spec, "special"):
            predicate = f"cannot be the special register {quoted(operand)}"
            note = "copy it to an ordinary register with `mov` first"
            raise reading.fault("special-register", spec, operand, predicate, note)
    if not any(fits(reading, spec, read_as(register, want), want) for want in wants):
        raise type_fault(reading, spec, operand, register.type)


def read_as(register: Register, want: str) -> str:
    """A register's type. Some special ones may be read at the width that they once had."""
    narrowest = register.special and register.special.narrowest
    is_legacy = narrowest and narrowest <= bits(want) < bits(register.type)
    return f"u{bits(want)}" if is_legacy else register.type


def _check_negated(reading: Reading, spec: OperandSpec, operand: Negated) -> None:
    takes_not = "pred" in reading.match.types(spec) and spec.direction == "in"
    if not (takes_not if operand.operator == "!" else "neg" in spec.options):
        predicate = f"cannot be negated with `{operand.operator}`"
        raise reading.fault("operand-kind", spec, operand, predicate)
    register = register_of(reading, operand.operand) if operand.operator == "!" else None
    if register and register.type != "pred":
        raise kind_fault(reading, spec, operand.operand, "a predicate, to be negated with `!`")
    check_scalar(reading, spec, operand.operand)


def _selects_bytes(reading: Reading, operand: Operand) -> bool:
    whole = register_of(reading, operand.base) if isinstance(operand, Selector) else None
    return bool(whole and whole.length == 1)


def _check_selected(reading: Reading, spec: OperandSpec, operand: Operand) -> None:
    if not (isinstance(operand, Selector) and spec.takes_selector(operand.selector)):
        patterns = one_of(f".{each}" for each in spec.selectors)
        problem = "has a wrong selector" if isinstance(operand, Selector) else "needs a selector"
        raise reading.fault("bad-selector", spec, operand, problem, f"it must match {patterns}")
    register = register_of(reading, operand.base)
    if register is None or bits(register.type) != 32:
        raise kind_fault(reading, spec, operand.base, "a 32-bit register, to have a selector")
    _check_register(reading, spec, operand.base, register)


def _check_sum(reading: Reading, spec: OperandSpec, operand: Offset) -> None:
    """ptxas takes `%r+4` wherever it takes a constant, and `var+4` as if it were `.u32`."""
    base, wants = operand.base, reading.match.types(spec)
    if not _may_be_constant(reading, spec) or not isinstance(base, Name):
        raise _misfit(reading, spec, operand)
    if register := register_of(reading, base):
        if not any(_fits_in_sum(reading, spec, register.type, want) for want in wants):
            raise type_fault(reading, spec, base, register.type)
    elif not isinstance(variable := reading.declaration(base), Variable):
        _check_symbol(reading, spec, base)
    elif "symbol" in spec.options:
        _check_address_of(reading, spec, base, variable)
    elif not any(_fits_in_sum(reading, spec, "u32", want) for want in wants):
        raise _misfit(reading, spec, operand)


def _fits_in_sum(reading: Reading, spec: OperandSpec, have: str, want: str) -> bool:
    """Whether a register of type `have` may stand in `%r+4`.

    Where a modifier sets an ordinary type, ptxas does not look at the register's width.
    """
    is_ordinary = want in REGISTER_TYPES or kind_of_type(want) == "integers"
    if is_ordinary and want not in spec.types and not reading.match.has_option(spec, "strict"):
        return kinds_agree(have, want)
    return fits(reading, spec, have, want)


def _check_symbol(reading: Reading, spec: OperandSpec, name: Name) -> None:
    declaration = reading.declaration(name)
    kind = kind_named(declaration)
    if kind in spec.options.get("names", ()):
        if kind in OPAQUE_TYPES and spec.types == ("type",):
            _check_handle_type(reading, spec, name)
    elif isinstance(declaration, Variable) and "symbol" in spec.options:
        if declaration.space is Space.PARAM and not isinstance(declaration, Parameter):
            predicate = f"cannot be the address of {quoted(name)}, a call's argument or result"
            raise reading.fault(
                "parameter-access", spec, name, predicate, *declared_at(reading, name)
            )
        _check_address_of(reading, spec, name, declaration)
    elif kind in ("function", "kernel") and _may_be_address(reading, spec):
        return
    else:
        is_data = kind in ("variable", "parameter") and spec.direction == "in"
        hint = "read its value with `ld`, or take its address with `mov`"
        raise _misfit(reading, spec, name, *[hint] * is_data)


def _check_address_of(reading: Reading, spec: OperandSpec, name: Name, variable: Variable) -> None:
    if not any(map(_holds_addresses, reading.match.types(spec))):
        predicate = f"cannot be the address of {quoted(name)}, which is an integer"
        raise reading.fault("operand-type", spec, name, predicate, "read its value with `ld`")
    if spaces := reading.match.symbol_spaces(spec):
        check_space(reading, spec, name, variable, spaces)
    elif variable.type in OPAQUE_TYPES:
        _check_handle_type(reading, spec, name)


def _check_handle_type(reading: Reading, spec: OperandSpec, name: Name) -> None:
    if {"u64", "any"}.isdisjoint(reading.match.types(spec)):
        predicate = f"is the handle of {quoted(name)}, so the instruction's type must be `.u64`"
        raise reading.fault("operand-type", spec, name, predicate, *declared_at(reading, name))


def _holds_addresses(type: str) -> bool:
    return type == "any" or kind_of_type(type) in ("bits", "integer")


def _may_be_address(reading: Reading, spec: OperandSpec) -> bool:
    """Whether a function's name may stand here, for its address.

    A function's name is a constant, but one whose value no rule can check.
    """
    is_free = spec.options.keys().isdisjoint(("range", "symbol", "names"))
    is_integer = any(map(_holds_addresses, reading.match.types(spec)))
    return is_free and is_integer and _may_be_constant(reading, spec)


def _may_be_constant(reading: Reading, spec: OperandSpec) -> bool:
    is_name = reading.match.types(spec) == ("name",)
    return spec.direction == "in" and not is_name and not reading.match.has_option(spec, "reg")


def _misfit(reading: Reading, spec: OperandSpec, operand: Operand, *notes: str) -> Refusal:
    """A refusal that lists what the operand may be."""
    choices = []
    if reading.match.types(spec) != ("name",) and "imm" not in spec.options:
        choices.append("a scalar register" if register_of(reading, operand) else "a register")
    choices += ["a constant"] * _may_be_constant(reading, spec)
    choices += ["a variable"] * ("symbol" in spec.options)
    choices += [a_named((kind,)) for kind in spec.options.get("names", ())]
    choices += ["`_`"] * reading.match.has_option(spec, "sink")
    return kind_fault(reading, spec, operand, either(choices or ["a constant"]), *notes)
