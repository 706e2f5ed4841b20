"""Operands that are one value: registers, constants, and the addresses of symbols."""

from __future__ import annotations

from ptxkit.core_enums import Space
from ptxkit.diagnostics import one_of, quoted
from ptxkit.isa.model import OperandSpec
from ptxkit.isa.sizes import bits
from ptxkit.isa.types import REGISTER_TYPES, kind_of_type, kinds_agree
from ptxkit.nodes import Element, Name, Negated, Offset, Operand, Selector, Sink, Variable
from ptxkit.nodes.declarations import Parameter
from ptxkit.nodes.evaluation import CONSTANTS
from ptxkit.rules.instructions.addresses import check_index, check_space
from ptxkit.rules.instructions.constants import check_constant_type, check_constant_value
from ptxkit.rules.instructions.labels import is_metadata_label
from ptxkit.rules.instructions.registers import (
    OPAQUE_TYPES,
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
from ptxkit.rules.instructions.site import Refusal, Site


def check_scalar(site: Site, spec: OperandSpec, operand: Operand) -> None:
    if isinstance(operand, CONSTANTS):
        if not _may_be_constant(site, spec):
            raise _misfit(site, spec, operand)
        check_constant_type(site, spec, operand)
        check_constant_value(site, spec, operand)
    elif _stands_for_itself(site, spec, operand):
        return
    elif "imm" in spec.options:
        raise _misfit(site, spec, operand)
    elif isinstance(operand, Negated):
        _check_negated(site, spec, operand)
    elif "selected" in spec.options or (spec.selectors and _selects_bytes(site, operand)):
        _check_selected(site, spec, operand)
    elif isinstance(operand, Offset):
        _check_sum(site, spec, operand)
    elif isinstance(operand, Element) and "symbol" in spec.options:
        _check_symbol(site, spec, operand.base)
        check_index(site, spec, operand)
    elif register := register_of(site, operand):
        _check_register(site, spec, operand, register)
    elif isinstance(operand, Name):
        _check_symbol(site, spec, operand)
    else:
        raise _misfit(site, spec, operand)


def check_special(site: Site, spec: OperandSpec, operand: Operand, register: Register) -> None:
    """The rules for a special register in a place that may have one."""
    if spec.direction != "in":
        predicate = f"is written, but {quoted(operand)} is read-only"
        raise site.fault("special-register", spec, operand, predicate)
    directive, function = register.special and register.special.directive, site.function
    if directive and function.is_kernel and all(d.name != directive for d in function.directives):
        predicate = f"reads {quoted(operand)}, which needs `.{directive}` on the kernel"
        raise site.fault("special-register", spec, operand, predicate)


def _stands_for_itself(site: Site, spec: OperandSpec, operand: Operand) -> bool:
    """The sink and a metadata label have no declaration and no type."""
    if isinstance(operand, Sink):
        return site.match.has_option(spec, "sink")
    return "metadata" in spec.options.get("names", ()) and is_metadata_label(site, operand)


def _check_register(site: Site, spec: OperandSpec, operand: Operand, register: Register) -> None:
    wants = site.match.types(spec)
    if register.length > 1 or wants == ("name",):
        raise _misfit(site, spec, operand)
    if register.special:
        check_special(site, spec, operand, register)
        is_float = all(kind_of_type(want) == "float" for want in wants)
        if is_float or not site.match.has_option(spec, "special"):
            predicate = f"cannot be the special register {quoted(operand)}"
            note = "copy it to an ordinary register with `mov` first"
            raise site.fault("special-register", spec, operand, predicate, note)
    if not any(fits(site, spec, read_as(register, want), want) for want in wants):
        raise type_fault(site, spec, operand, register.type)


def read_as(register: Register, want: str) -> str:
    """A register's type. Some special ones may be read at the width that they once had."""
    narrowest = register.special and register.special.narrowest
    is_legacy = narrowest and narrowest <= bits(want) < bits(register.type)
    return f"u{bits(want)}" if is_legacy else register.type


def _check_negated(site: Site, spec: OperandSpec, operand: Negated) -> None:
    takes_not = "pred" in site.match.types(spec) and spec.direction == "in"
    if not (takes_not if operand.operator == "!" else "neg" in spec.options):
        predicate = f"cannot be negated with `{operand.operator}`"
        raise site.fault("operand-kind", spec, operand, predicate)
    register = register_of(site, operand.operand) if operand.operator == "!" else None
    if register and register.type != "pred":
        raise kind_fault(site, spec, operand.operand, "a predicate, to be negated with `!`")
    check_scalar(site, spec, operand.operand)


def _selects_bytes(site: Site, operand: Operand) -> bool:
    whole = register_of(site, operand.base) if isinstance(operand, Selector) else None
    return bool(whole and whole.length == 1)


def _check_selected(site: Site, spec: OperandSpec, operand: Operand) -> None:
    if not (isinstance(operand, Selector) and spec.takes_selector(operand.selector)):
        patterns = one_of(f".{each}" for each in spec.selectors)
        problem = "has a wrong selector" if isinstance(operand, Selector) else "needs a selector"
        raise site.fault("bad-selector", spec, operand, problem, f"it must match {patterns}")
    register = register_of(site, operand.base)
    if register is None or bits(register.type) != 32:
        raise kind_fault(site, spec, operand.base, "a 32-bit register, to have a selector")
    _check_register(site, spec, operand.base, register)


def _check_sum(site: Site, spec: OperandSpec, operand: Offset) -> None:
    """ptxas takes `%r+4` wherever it takes a constant, and `var+4` as if it were `.u32`."""
    base, wants = operand.base, site.match.types(spec)
    if not _may_be_constant(site, spec) or not isinstance(base, Name):
        raise _misfit(site, spec, operand)
    if register := register_of(site, base):
        if not any(_fits_in_sum(site, spec, register.type, want) for want in wants):
            raise type_fault(site, spec, base, register.type)
    elif not isinstance(variable := site.declaration(base), Variable):
        _check_symbol(site, spec, base)
    elif "symbol" in spec.options:
        _check_address_of(site, spec, base, variable)
    elif not any(_fits_in_sum(site, spec, "u32", want) for want in wants):
        raise _misfit(site, spec, operand)


def _fits_in_sum(site: Site, spec: OperandSpec, have: str, want: str) -> bool:
    """Where a modifier sets an ordinary type, ptxas does not look at the register's width."""
    is_ordinary = want in REGISTER_TYPES or kind_of_type(want) == "integers"
    if is_ordinary and want not in spec.types and not site.match.has_option(spec, "strict"):
        return kinds_agree(have, want)
    return fits(site, spec, have, want)


def _check_symbol(site: Site, spec: OperandSpec, name: Name) -> None:
    declaration = site.declaration(name)
    kind = kind_named(declaration)
    if kind in spec.options.get("names", ()):
        if kind in OPAQUE_TYPES and spec.types == ("type",):
            _check_handle_type(site, spec, name)
    elif isinstance(declaration, Variable) and "symbol" in spec.options:
        if declaration.space is Space.PARAM and not isinstance(declaration, Parameter):
            predicate = f"cannot be the address of {quoted(name)}, a call's argument or result"
            raise site.fault("parameter-access", spec, name, predicate, *declared_at(site, name))
        _check_address_of(site, spec, name, declaration)
    elif kind in ("function", "kernel") and _may_be_address(site, spec):
        return
    else:
        is_data = kind in ("variable", "parameter") and spec.direction == "in"
        hint = "read its value with `ld`, or take its address with `mov`"
        raise _misfit(site, spec, name, *[hint] * is_data)


def _check_address_of(site: Site, spec: OperandSpec, name: Name, variable: Variable) -> None:
    if not any(map(_holds_addresses, site.match.types(spec))):
        predicate = f"cannot be the address of {quoted(name)}, which is an integer"
        raise site.fault("operand-type", spec, name, predicate, "read its value with `ld`")
    if spaces := site.match.symbol_spaces(spec):
        check_space(site, spec, name, variable, spaces)
    elif variable.type in OPAQUE_TYPES:
        _check_handle_type(site, spec, name)


def _check_handle_type(site: Site, spec: OperandSpec, name: Name) -> None:
    if {"u64", "any"}.isdisjoint(site.match.types(spec)):
        predicate = f"is the handle of {quoted(name)}, so the instruction's type must be `.u64`"
        raise site.fault("operand-type", spec, name, predicate, *declared_at(site, name))


def _holds_addresses(type: str) -> bool:
    return type == "any" or kind_of_type(type) in ("bits", "integer")


def _may_be_address(site: Site, spec: OperandSpec) -> bool:
    """A function's name is a constant, but one whose value no rule can check."""
    is_free = spec.options.keys().isdisjoint(("range", "symbol", "names"))
    is_integer = any(map(_holds_addresses, site.match.types(spec)))
    return is_free and is_integer and _may_be_constant(site, spec)


def _may_be_constant(site: Site, spec: OperandSpec) -> bool:
    is_name = site.match.types(spec) == ("name",)
    return spec.direction == "in" and not is_name and not site.match.has_option(spec, "reg")


def _misfit(site: Site, spec: OperandSpec, operand: Operand, *notes: str) -> Refusal:
    """A refusal that lists what the operand may be."""
    choices = []
    if site.match.types(spec) != ("name",) and "imm" not in spec.options:
        choices.append("a scalar register" if register_of(site, operand) else "a register")
    choices += ["a constant"] * _may_be_constant(site, spec)
    choices += ["a variable"] * ("symbol" in spec.options)
    choices += [a_named((kind,)) for kind in spec.options.get("names", ())]
    choices += ["`_`"] * site.match.has_option(spec, "sink")
    return kind_fault(site, spec, operand, either(choices or ["a constant"]), *notes)
