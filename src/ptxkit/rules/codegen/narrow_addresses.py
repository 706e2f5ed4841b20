"""Addresses of 32 bits, for which ptxas 13 generates no code."""

from __future__ import annotations

from collections.abc import Iterator

from ptxkit.core_enums import Space
from ptxkit.diagnostics import Severity, quoted
from ptxkit.isa.targets import IsaVersion
from ptxkit.isa.types import bits
from ptxkit.nodes import Address, AddressSize, Element, Instruction, Name, Operand, Variable
from ptxkit.rules.context import Context
from ptxkit.rules.instructions.reading import Reading
from ptxkit.rules.instructions.registers import register_of
from ptxkit.rules.rule import MODULE, SHAPES, Finding, rule

_FIRST_WITH_ADDRESS_SIZE = IsaVersion(2, 3)
_ONLY_CHECKS = "it accepts the module only with `-arch=compute_XX`, which makes no machine code"
_ADVICE = {
    "global": "keep the address in a 64-bit register",
    "generic": "write `.shared` if it is in shared memory, or else keep it in a 64-bit register",
}


def _narrow_operand(reading: Reading) -> tuple[Operand, str] | None:
    """An operand that has a global or generic address in 32 bits, and how to mend it."""
    match = reading.match
    if not match.names["full_address"]:
        return None
    addresses = [each.spec for each in match.places.values() if each.spec.kind == "address"]
    for spec in addresses:
        operand, space = reading.operand(spec.name), match.names["space"] or "generic"
        if isinstance(operand, Address) and operand.base and space in _ADVICE:
            register = register_of(reading, operand.base)
            if register and bits(register.type) == 32:
                return operand.base, _ADVICE[space]
    if not addresses and bits(match.names["type"]) == 32:
        # It makes an address: a generic one from another, or that of a global variable.
        result, source = reading.operands
        if match.names["space"] or _is_global(reading, source):
            return result, "write `.u64`, with 64-bit registers"
    return None


def _is_global(reading: Reading, operand: Operand) -> bool:
    name = operand.base if isinstance(operand, Element) else operand
    symbol = reading.scope[name.name] if isinstance(name, Name) else None
    variable = symbol.declaration if symbol else None
    return isinstance(variable, Variable) and variable.space is Space.GLOBAL


def _declared_size(context: Context) -> int | None:
    return next((each.bits for each in context.every(AddressSize)), None)


@rule("narrow-address", runs_on=SHAPES)
def narrow_address(reading: Reading) -> Iterator[Finding]:
    """A global or generic address has 64 bits. Only addresses within shared, local, constant and
    parameter memory fit in 32, and the instruction must then name that space.

    Wrong:
        mbarrier.arrive.b64 %rd1, [%r1];
    Right:
        mbarrier.arrive.shared.b64 %rd1, [%r1];
    """
    if (found := _narrow_operand(reading)) and reading.context.once(_declared_size) == 64:
        operand, note = found
        message = f"{reading.title} needs a 64-bit address, and {quoted(operand)} has 32 bits"
        yield Finding(operand, message, [note])


@rule("depends-on-options", runs_on=SHAPES, severity=Severity.WARNING)
def narrow_by_default(reading: Reading) -> Iterator[Finding]:
    """Without `.address_size`, ptxas takes the size of addresses from its `-m` option. ptxas 13 has
    only 64 bits, and refuses a global or generic address in 32.

    Wrong:
        .version 8.0
        .target sm_80
        st.global.u32 [%r1], 0;
    Right:
        .version 8.0
        .target sm_80
        st.global.u32 [%rd1], 0;
    """
    context = reading.context
    could_say = context.version is not None and context.version >= _FIRST_WITH_ADDRESS_SIZE
    if could_say and context.once(_declared_size) is None and (found := _narrow_operand(reading)):
        reported = context.once(_reported)
        if not reported:
            reported.append(reading.inst)
            message = "ptxas 13 generates no code for 32-bit addresses, as here"
            yield Finding(found[0], message, [_ONLY_CHECKS, found[1]])


def _reported(_: Context) -> list[Instruction]:
    """The instruction that was warned of: such a module has thousands, and one is enough."""
    return []


@rule("depends-on-options", runs_on=MODULE, severity=Severity.WARNING)
def narrow_module(context: Context) -> Iterator[Finding]:
    """ptxas 13 reads a module with 32-bit addresses, but generates no code for it. Only an older
    one does, with `-m32`.

    Wrong:
        .version 8.0
        .target sm_80
        .address_size 32
    Right:
        .version 8.0
        .target sm_80
        .address_size 64
    """
    for size in context.every(AddressSize)[:1]:
        if size.bits == 32:
            yield Finding(size, "ptxas 13 generates no code for 32-bit addresses", [_ONLY_CHECKS])
