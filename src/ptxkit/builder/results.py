"""The type of the register that an instruction's result needs."""

from __future__ import annotations

from collections.abc import Iterable

from ptxkit.builder.checking import BuildError
from ptxkit.core_enums import Type
from ptxkit.diagnostics import ParseError
from ptxkit.isa.types import REGISTER_TYPES
from ptxkit.nodes.access import match_of
from ptxkit.syntax import parse_instruction
from ptxkit.syntax.written import spell_each

RESULT_TYPES: dict[str, Type] = {}  # by mnemonic, which alone decides it
_WIDENED = {Type.B8: Type.B16, Type.U8: Type.U16, Type.S8: Type.S16}  # no arithmetic has 8 bits


def learn_result_type(mnemonic: str, sources: Iterable[object]) -> Type:
    try:
        inst = parse_instruction(f"{mnemonic} {', '.join(['result', *spell_each(sources)])};")
    except ParseError as problem:
        raise BuildError(problem.diagnostics) from None
    match = match_of(inst)
    assert match
    name, first = next(iter(match.places.items()))
    expected = inst.operand_types.get(name)
    if first.spec.direction != "out" or not (expected and expected.types):
        raise ValueError(f"`{mnemonic}` gives no result of a known type: use emit()")
    if expected.length:
        raise ValueError(f"`{mnemonic}` gives a vector: use emit(), with a list of registers")
    type = RESULT_TYPES[mnemonic] = register_type(
        expected.types[0], may_be_wider=expected.may_be_wider
    )
    return type


def register_type(type: Type, *, may_be_wider: bool) -> Type:
    """Types such as `.bf16` have no registers of their own."""
    own = type if type in REGISTER_TYPES else Type(f"b{type.bits}")
    return _WIDENED.get(own, own) if may_be_wider else own
