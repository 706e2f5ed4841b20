"""Addresses: what may be a base, and which state space a variable must be in."""

from __future__ import annotations

from ptxkit.core_enums import Space
from ptxkit.diagnostics import one_of, quoted
from ptxkit.isa.model import OperandSpec
from ptxkit.isa.types import OPAQUE_TYPES, bits, kind_of_type, register_fits
from ptxkit.nodes import Address, Element, Name, Offset, Parameter, Variable
from ptxkit.nodes.evaluation import CONSTANTS
from ptxkit.rules.instructions.constants import value_of
from ptxkit.rules.instructions.reading import Reading
from ptxkit.rules.instructions.registers import (
    Register,
    a_named,
    declared_at,
    kind_fault,
    kind_named,
    register_of,
)
from ptxkit.rules.rule import explains

GENERIC_SPACES = ("global", "shared", "local")
_UNCHECKED = {"any", "tensor"}


def check_address(reading: Reading, spec: OperandSpec, operand: Address | Element) -> None:
    base, spaces = operand.base, reading.match.types(spec)
    if "names" in spec.options:
        _check_handle(reading, spec, operand)
    elif reading.match.has_option(spec, "reg") and not (base and register_of(reading, base)):
        raise kind_fault(reading, spec, base or operand, "an address in a register")
    elif base is None:
        if "local" not in spaces and (_UNCHECKED.isdisjoint(spaces) or "base" in spec.options):
            predicate = "cannot be a constant address: only `.local` memory has those"
            raise reading.fault("address-base", spec, operand, predicate)
    elif register := register_of(reading, base):
        if isinstance(operand, Element):
            raise kind_fault(reading, spec, base, "an array, to have an index")
        _check_base_register(reading, spec, base, register)
    elif _UNCHECKED.isdisjoint(spaces):
        variable = reading.declaration(base)
        if not isinstance(variable, Variable) or variable.type in OPAQUE_TYPES:
            raise kind_fault(reading, spec, base, "an address in a register or a variable")
        check_space(reading, spec, base, variable, spaces)
        if variable.space is Space.PARAM:
            _check_parameter(reading, spec, base, variable)
    if isinstance(operand, Element):
        check_index(reading, spec, operand)
    elif operand.unified:
        _check_unified(reading, spec, operand)


@explains("address-space")
def check_space(
    reading: Reading, spec: OperandSpec, name: Name, variable: Variable, spaces: tuple[str, ...]
) -> None:
    """A variable in an address must be in the instruction's state space. An instruction with none
    takes `.global`, `.shared` and `.local` variables.

    Wrong:
        ld.global.u64 %rd1, [input];
    Right:
        ld.param.u64 %rd1, [input];
    """
    allowed = {space.partition("::")[0] for space in spaces}
    is_in_kernel, is_own = reading.function.is_kernel, isinstance(variable, Parameter)
    if variable.space is not Space.PARAM or "param" not in allowed:
        if variable.space in allowed or ("generic" in allowed and variable.space in GENERIC_SPACES):
            return
        what = f"in `.{variable.space}`"
    elif _subspace(reading) == "entry" and not is_own:
        what = "a call's argument or result"
    elif _subspace(reading) == "func" and is_own and is_in_kernel:
        what = "a kernel's parameter"
    else:
        return
    named = [f".{space}" for space in spaces if space != "generic"]
    wanted = f"an address in {one_of(named)}" if named else "a generic address"
    predicate = f"must be {wanted}, but {quoted(name)} is {what}"
    raise reading.fault("address-space", spec, name, predicate, *declared_at(reading, name))


def check_index(reading: Reading, spec: OperandSpec, element: Element) -> None:
    array, index = reading.declaration(element.base), element.index
    if not (isinstance(array, Variable) and array.dims):
        raise kind_fault(reading, spec, element.base, "an array, to have an index")
    if isinstance(index, CONSTANTS):
        if not isinstance(value_of(index), int):
            raise reading.fault("operand-type", spec, index, "must have an integer for an index")
        return
    base = index.base if isinstance(index, Offset) else index
    register = register_of(reading, base)
    if not isinstance(base, Name) or (register and not _is_integer(register)):
        raise kind_fault(reading, spec, base, "indexed by an integer")


def _subspace(reading: Reading) -> object:
    return reading.match.values.get("subspace")


def _is_integer(register: Register) -> bool:
    is_scalar = register.length == 1 and bits(register.type) <= 64
    return is_scalar and kind_of_type(register.type) in ("bits", "integer")


@explains("address-base")
def _check_base_register(
    reading: Reading, spec: OperandSpec, base: Name, register: Register
) -> None:
    """An address is an integer register or a variable, with an optional offset. A number alone is
    an address only in `.local` memory.

    Wrong:
        ld.global.f32 %f1, [%fd1];
    Right:
        ld.global.f32 %f1, [%rd1];
    """
    if types := spec.options.get("base"):
        wanted = one_of(f".{each}" for each in types)
        is_fine = register.length == 1 and any(_is(register.type, each) for each in types)
    else:
        wanted = "an integer"
        is_loose = register.type not in ("pred", "b128") and not _UNCHECKED.isdisjoint(
            reading.match.types(spec)
        )
        is_fine = is_loose or _is_integer(register)
    if not is_fine:
        predicate = f"is an address, which must be {wanted}, but {quoted(base)} is {register}"
        raise reading.fault("address-base", spec, base, predicate, *declared_at(reading, base))
    if _subspace(reading) == "func" and reading.function.is_kernel:
        predicate = "must name a call's argument or result: a kernel has no other `.param::func`"
        raise reading.fault("address-space", spec, base, predicate)


def _is(have: str, want: str) -> bool:
    """Whether a register's type will do for an address: the same, or any that fits an integer."""
    is_integer = kind_of_type(want) == "integer" and have != "f16x2"
    return have == want or (is_integer and register_fits(have, want))


def _check_handle(reading: Reading, spec: OperandSpec, operand: Address | Element) -> None:
    kinds, base = spec.options["names"], operand.base
    wanted = f"{a_named(kinds)} or a 64-bit register"
    if isinstance(operand, Element) or not base or operand.written_offset or operand.offset:
        raise reading.fault("address-base", spec, operand, f"must be {wanted}, with no offset")
    if register := register_of(reading, base):
        is_fine = _is_integer(register) and bits(register.type) == 64 and not register.special
    else:
        is_fine = kind_named(reading.declaration(base)) in kinds
    if not is_fine:
        raise kind_fault(reading, spec, base, wanted)


@explains("parameter-access")
def _check_parameter(reading: Reading, spec: OperandSpec, name: Name, variable: Variable) -> None:
    """A function only reads its `.param` inputs, and only writes its `.param` results. A `.param`
    variable for a call has no address, and is loaded and stored without a guard.

    Wrong:
        st.param.u64 [input], %rd1;
    Right:
        ld.param.u64 %rd1, [input];
    """
    is_result = any(variable is each for each in reading.function.returns)
    if not isinstance(variable, Parameter):
        problem = "is a call's argument or result, so the access can have no guard"
        is_wrong = reading.inst.guard is not None
    elif is_result:
        problem = "is the function's result, which it can only write"
        is_wrong = spec.direction in ("load", "update")
    else:
        problem = "is an input parameter, which is read-only"
        is_wrong = spec.direction in ("store", "update")
    if is_wrong:
        predicate = f"names {quoted(name)}, which {problem}"
        raise reading.fault("parameter-access", spec, name, predicate, *declared_at(reading, name))


def _check_unified(reading: Reading, spec: OperandSpec, address: Address) -> None:
    if "unified" not in spec.options or {"global", "generic"}.isdisjoint(reading.match.types(spec)):
        raise reading.fault("address-space", spec, address, "cannot be a `.unified` address")
    base = address.base
    variable = reading.declaration(base) if base and not register_of(reading, base) else None
    if isinstance(variable, Variable) and all(a.name != "unified" for a in variable.attributes):
        predicate = f"is `.unified`, but {quoted(base)} is not declared with that attribute"
        raise reading.fault("address-space", spec, address, predicate)
