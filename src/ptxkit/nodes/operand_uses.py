"""What an instruction does with its operands: the memory that it touches, the types it expects."""

from collections.abc import Iterator
from typing import NamedTuple

from ptxkit.core_enums import Type
from ptxkit.isa.matching import FormMatch
from ptxkit.isa.meaning import meaning_of
from ptxkit.isa.types import bits
from ptxkit.nodes.evaluation import CONSTANTS, evaluate
from ptxkit.nodes.operands import Operand, part_of


class MemoryAccess(NamedTuple):
    """One thing that an instruction does to memory."""

    space: str  # as in `Effects`
    address: Operand | None  # or a matrix descriptor; None where no operand shows the place
    bytes: int | None  # at a thread's address; None where the instruction does not tell
    reads: bool
    writes: bool


class OperandType(NamedTuple):
    """What an instruction expects of an operand that holds values."""

    types: tuple[Type, ...]  # usually one; none if any will do
    length: int | None  # of a vector
    may_be_wider: bool  # the register may be, as in `ld`, `st` and `cvt`
    may_be_constant: bool


def memory_accesses(
    match: FormMatch | None, operands: tuple[Operand, ...]
) -> Iterator[MemoryAccess]:
    if match is None:
        yield MemoryAccess("generic", None, None, reads=True, writes=True)
        return
    named = {name: part_of(operands[at.operand], at.part) for name, at in match.places.items()}
    for access in meaning_of(match).accesses:
        address = named[access.operand] if access.operand else None
        size = _constant(named[access.size_operand]) if access.size_operand else access.bytes
        yield MemoryAccess(access.space, address, size, access.reads, access.writes)


def _constant(operand: Operand) -> int | None:
    try:
        value = evaluate(operand) if isinstance(operand, CONSTANTS) else None
    except ValueError:
        return None
    return value if isinstance(value, int) else None


def operand_types(match: FormMatch) -> Iterator[tuple[str, OperandType]]:
    constants = meaning_of(match).constant_operands
    for name, (spec, *_) in match.places.items():
        if spec.kind == "value" and (types := match.types(spec)) != ("name",):
            known = tuple(_as_type(each) for each in types if each != "any" and match.is_listed)
            yield name, OperandType(known, match.length(spec), spec.wider, name in constants)


def _as_type(name: str) -> Type:
    """A packing that no modifier spells, such as eight `e2m1` in a word, is plain bits."""
    return Type.__members__.get(name.upper()) or Type(f"b{bits(name)}")
