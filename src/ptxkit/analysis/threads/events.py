"""What the threads of a block do that others can notice. A run is a list of these."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

from ptxkit.analysis.values.decisions import Condition
from ptxkit.analysis.values.value import Value
from ptxkit.isa.meaning import AccessSpec, Sync
from ptxkit.nodes import Instruction, Variable


@dataclass(eq=False, slots=True)
class Event:
    """One execution of an instruction, by the threads in which `condition` holds."""

    inst: Instruction
    condition: Condition


@dataclass(eq=False, slots=True)
class MemoryEvent(Event):
    access: AccessSpec
    address: Value
    space: str | None  # where a generic address leads; None if unknown, or if it is the wrong one
    size: int | None  # bytes at each address
    is_volatile: bool
    data: tuple[Value, ...] = ()  # what is stored, in a run that follows all values
    signals: Value | None = None  # the address of the mbarrier that is told when it is done

    @property
    def variable(self) -> Variable | None:
        return self.address.origin.variable if self.address.origin and self.space else None


@dataclass(eq=False, slots=True)
class SyncEvent(Event):
    """A barrier, a fence, a commit, a wait, or any instruction that a warp runs together."""

    sync: Sync
    subject: Value | None = None  # a barrier's number, an mbarrier's address, or a mask of lanes
    count: Value | None = None  # threads, arrivals, groups left pending, or a phase's parity


class Unseen(Enum):
    CALL = auto()  # into code that was not followed
    ROUNDS = auto()  # of a loop that orders threads, between its first few and its last
    HANDSHAKE = auto()  # a branch on memory that another thread writes: a lock or a flag


@dataclass(eq=False, slots=True)
class Gap(Event):
    """Something happened here that may have ordered threads."""

    unseen: Unseen
