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
BYTE_RESULTS: dict[str, Type] = {}  # the own types of those that get a wider register
WIDENED = {Type.B8: Type.B16, Type.U8: Type.U16, Type.S8: Type.S16}  # no arithmetic has 8 bits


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
    type = expected.types[0]
    if type not in REGISTER_TYPES:  # such as `.bf16`
        type = Type(f"b{type.bits}")
    if expected.may_be_wider and type in WIDENED:
        BYTE_RESULTS[mnemonic], type = type, WIDENED[type]
    RESULT_TYPES[mnemonic] = type
    return type
