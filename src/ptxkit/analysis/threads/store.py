"""What each thread keeps to itself: its registers, and its local and parameter memory.

All threads share one store, and the two sides of a branch run one after the other. So a write
goes on top of the old value, with the condition under which it happened, and a read looks down
through those that can apply to it.
"""

from __future__ import annotations

from collections.abc import Hashable
from typing import NamedTuple

from ptxkit.analysis.values.algebra import Algebra
from ptxkit.analysis.values.conditions import Condition
from ptxkit.analysis.values.value import Value
from ptxkit.nodes import Variable

_MOST_CHOICES = 12


class Slot(NamedTuple):
    """Some bytes of a variable in private memory."""

    variable: Variable
    offset: int
    size: int


class _Write:
    __slots__ = ("condition", "older", "read_at", "value")

    def __init__(self, condition: Condition, value: Value | None, older: _Write | None) -> None:
        self.condition, self.value, self.older = condition, value, older
        self.read_at = -1


class Store:
    """A key is a register's symbol or a `Slot`. A value of None is one that was lost."""

    def __init__(self, algebra: Algebra) -> None:
        self._algebra = algebra
        self._given = algebra.logic.given
        self._writes: dict[Hashable, _Write] = {}
        self._slots: dict[Variable, dict[Slot, None]] = {}
        self._log: list[tuple[Hashable, _Write | None]] = []

    def read(self, key: Hashable, reach: Condition) -> Value | None:
        write = self._writes.get(key)
        if write is None:
            return None
        write.read_at = len(self._log)
        if write.older is None or write.condition == reach:
            return write.value
        return self._merged(write, reach)

    def latest(self, key: Hashable) -> Value | None:
        """What was written last, by whichever threads."""
        return self._writes[key].value

    def write(self, key: Hashable, reach: Condition, value: Value | None) -> None:
        older = top = self._writes.get(key)
        everyone = self._algebra.everyone
        while older and (
            older.condition == reach or self._given(reach, older.condition) == everyone
        ):
            older = older.older
        self._log.append((key, top))
        self._writes[key] = _Write(reach, value, older)

    def store(self, slot: Slot, reach: Condition, value: Value | None) -> None:
        slots = self._slots.setdefault(slot.variable, {})
        start, end = slot.offset, slot.offset + slot.size
        for size in (1, 2, 4, 8):
            for offset in range(start - start % size, end, size) if size != slot.size else ():
                if (other := Slot(slot.variable, offset, size)) in slots:
                    self.write(other, reach, None)
        if slot not in self._writes:  # unlike a register, it may hold something already
            self.write(slot, self._algebra.everyone, None)
        slots[slot] = None
        self.write(slot, reach, value)

    def around(self, slot: Slot) -> Slot | None:
        """A wider slot that has been stored, and holds this one."""
        wider = (Slot(slot.variable, slot.offset - slot.offset % size, size) for size in (8, 4, 2))
        return next(
            (each for each in wider if each.size > slot.size and each in self._writes), None
        )

    def slots_of(self, variable: Variable) -> list[Slot]:
        return list(self._slots.get(variable, ()))

    def forget(self, variable: Variable) -> None:
        for slot in self._slots.get(variable, ()):
            if (write := self._writes.get(slot)) and (write.value or write.older):
                self.write(slot, self._algebra.everyone, None)

    def forget_local_memory(self) -> None:
        for variable in self._slots:
            if variable.space == "local":
                self.forget(variable)

    @property
    def time(self) -> int:
        """A moment, to be given to the methods below."""
        self._log.append((None, None))  # so that a read before it differs from one after it
        return len(self._log)

    def written_since(self, time: int) -> list[Hashable]:
        return [key for key in dict(self._log[time:]) if key is not None]

    def carried_since(self, time: int, reach: Condition) -> dict[Hashable, Value | None]:
        """What was read with the value that it had then, and later written; and that value."""
        before = dict(reversed(self._log[time:]))
        return {
            key: self._merged(write, reach)
            for key, write in reversed(before.items())
            if write and write.read_at >= time
        }

    def go_back(self, time: int) -> None:
        for key, write in reversed(self._log[time:]):
            if write:
                self._writes[key] = write
            else:
                self._writes.pop(key, None)
        del self._log[time:]

    def _merged(self, top: _Write, reach: Condition) -> Value | None:
        """The oldest write that can apply is taken to cover all the threads that are left."""
        choices: list[tuple[Condition, Value]] = []
        logic, now = self._algebra.logic, len(self._log)
        write: _Write | None = top
        while write and reach:
            write.read_at = now
            if applies := self._given(write.condition, reach):
                if len(choices) == _MOST_CHOICES or (
                    write.value is None and applies == logic.everyone and not choices
                ):
                    return None
                choices.append((applies, write.value or self._algebra.lost()))
                if applies == logic.everyone:
                    break
                reach = logic.both(reach, logic.negated(applies))
            write = write.older
        value = choices.pop()[1] if choices else None
        while value and choices:
            value = self._algebra.select(*choices.pop(), value)
        return value
