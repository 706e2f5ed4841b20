"""What an instruction does beside writing its destinations."""

from functools import lru_cache
from typing import NamedTuple

from ptxkit.isa.conditions import effects_of
from ptxkit.isa.matching import FormMatch

_CONTROL_FLOW = frozenset({"jumps", "calls", "returns", "exits"})


class Effects(NamedTuple):
    """Memory goes by its state space, or is `generic`, `tensor`, `texture` or `surface`."""

    reads_memory: frozenset[str]
    writes_memory: frozenset[str]
    synchronizes: bool
    convergent: bool  # the threads of a warp take part together
    changes_control_flow: bool
    reads_carry: bool
    sets_carry: bool
    volatile: bool  # observable in some other way, as a sleep or a volatile load is

    @property
    def has_side_effects(self) -> bool:
        """False if the instruction can be removed where its destinations are dead."""
        observable = self.synchronizes or self.convergent or self.volatile or self.sets_carry
        return bool(self.writes_memory) or self.changes_control_flow or observable


@lru_cache(maxsize=8192)
def effects_of_match(match: FormMatch | None) -> Effects:
    """An unknown instruction is taken to do anything but branch."""
    if match is None:
        anywhere = frozenset({"generic"})
        return Effects(anywhere, anywhere, True, True, False, True, True, True)
    words = effects_of(match)

    def memory(verb: str) -> frozenset[str]:
        return frozenset(w.removeprefix(verb) for w in words if w.startswith(verb)) - {"carry"}

    return Effects(
        reads_memory=memory("reads "),
        writes_memory=memory("writes "),
        synchronizes="synchronizes" in words,
        convergent="convergent" in words,
        changes_control_flow=not words.isdisjoint(_CONTROL_FLOW),
        reads_carry="reads carry" in words,
        sets_carry="writes carry" in words,
        volatile="volatile" in words,
    )
