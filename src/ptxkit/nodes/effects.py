"""What an instruction does and what it takes, as users see the instruction table's answers.

The table's own records are imported on first use, since parsing needs none of them.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ptxkit.core_enums import Type
from ptxkit.isa.matching import FormMatch
from ptxkit.isa.sizes import bits
from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.nodes.evaluation import CONSTANTS, evaluate
from ptxkit.nodes.operands import Operand, SpecialRegister, part_of


class Effects(NamedTuple):
    """Memory goes by its state space, or is `generic`, `tensor`, `texture` or `surface`."""

    reads_memory: frozenset[str]
    writes_memory: frozenset[str]
    synchronizes: bool
    convergent: bool  # the threads of a warp take part together
    changes_control_flow: bool
    reads_carry: bool
    sets_carry: bool
    volatile: bool  # observable in some other way, as a sleep or a read of a clock is

    @property
    def has_side_effects(self) -> bool:
        """False if the instruction can be removed where its destinations are dead."""
        observable = self.synchronizes or self.convergent or self.volatile or self.sets_carry
        return bool(self.writes_memory) or self.changes_control_flow or observable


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


_ANYWHERE = MemoryAccess("generic", None, None, reads=True, writes=True)


@lru_cache(maxsize=8192)
def effects_of_match(match: FormMatch | None) -> Effects:
    """Whatever the operands are. An unknown instruction is taken to do anything but branch."""
    from ptxkit.isa.meaning import meaning_of

    if match is None:
        anywhere = frozenset({_ANYWHERE.space})
        return Effects(anywhere, anywhere, True, True, False, True, True, True)
    meaning = meaning_of(match)
    return Effects(
        reads_memory=frozenset(each.space for each in meaning.accesses if each.reads),
        writes_memory=frozenset(each.space for each in meaning.accesses if each.writes),
        synchronizes=meaning.synchronizes,
        convergent=meaning.convergent,
        changes_control_flow=meaning.control is not None,
        reads_carry=meaning.reads_carry,
        sets_carry=meaning.writes_carry,
        volatile=meaning.volatile,
    )


def is_volatile_register(name: Operand) -> bool:
    """Whether two reads of it may differ, as those of `%clock64` do."""
    return type(name) is SpecialRegister and SPECIAL_REGISTERS[name.name].volatile


def memory_accesses(
    match: FormMatch | None, operands: tuple[Operand, ...]
) -> Iterator[MemoryAccess]:
    from ptxkit.isa.meaning import meaning_of

    if match is None:
        yield _ANYWHERE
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
    from ptxkit.isa.meaning import meaning_of

    constants = meaning_of(match).constant_operands
    for name, (spec, *_) in match.places.items():
        if spec.kind == "value" and (types := match.types(spec)) != ("name",):
            known = tuple(_as_type(each) for each in types if each != "any" and match.is_listed)
            yield name, OperandType(known, match.length(spec), spec.wider, name in constants)


def _as_type(name: str) -> Type:
    """A packing that no modifier spells, such as eight `e2m1` in a word, is plain bits."""
    return Type.__members__.get(name.upper()) or Type(f"b{bits(name)}")
