"""What an instruction does beside writing its destinations, summed up from the table."""

from functools import lru_cache
from typing import NamedTuple

from ptxkit.isa.matching import FormMatch
from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.nodes.operands import Operand, SpecialRegister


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


@lru_cache(maxsize=8192)
def effects_of_match(match: FormMatch | None) -> Effects:
    """Whatever the operands are. An unknown instruction is taken to do anything but branch."""
    from ptxkit.isa.meaning import meaning_of  # which parsing does without

    if match is None:
        anywhere = frozenset({"generic"})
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
