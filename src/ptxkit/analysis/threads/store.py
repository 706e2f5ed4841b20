"""What each thread keeps to itself: its registers, and its local and parameter memory.

All threads share one store, and the two sides of a branch run one after the other. So a write
goes on top of the old value, with the condition under which it happened, and a read looks down
through those that can apply to it.
"""

from __future__ import annotations

from collections.abc import Hashable
from typing import NamedTuple

from ptxkit.analysis.values.algebra import Algebra, is_lost
from ptxkit.analysis.values.decisions import Condition, Decision
from ptxkit.analysis.values.value import Value
from ptxkit.nodes import Variable

_MOST_CHOICES = 12
_MOST_WORK = 48  # on conditions, for one read: a sum of guarded terms would take thousands


class Cell(NamedTuple):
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
    """A key is a register's symbol or a `Cell`. A value of None is one that was lost."""

    def __init__(self, algebra: Algebra) -> None:
        self._algebra = algebra
        self._given = algebra.logic.given
        self._writes: dict[Hashable, _Write] = {}
        self._cells: dict[Variable, dict[Cell, None]] = {}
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
        while older and self._given(reach, older.condition) == self._algebra.everyone:
            older = older.older
        self._log.append((key, top))
        self._writes[key] = _Write(reach, value, older)

    def store(self, cell: Cell, reach: Condition, value: Value | None) -> None:
        cells = self._cells.setdefault(cell.variable, {})
        start, end = cell.offset, cell.offset + cell.size
        for size in (1, 2, 4, 8):
            for offset in range(start - start % size, end, size) if size != cell.size else ():
                if (other := Cell(cell.variable, offset, size)) in cells:
                    self.write(other, reach, None)
        if cell not in self._writes:  # unlike a register, it may hold something already
            self.write(cell, self._algebra.everyone, None)
        cells[cell] = None
        self.write(cell, reach, value)

    def around(self, cell: Cell) -> Cell | None:
        """A wider cell that has been stored, and holds this one."""
        wider = (Cell(cell.variable, cell.offset - cell.offset % size, size) for size in (8, 4, 2))
        return next(
            (each for each in wider if each.size > cell.size and each in self._writes), None
        )

    def cells_of(self, variable: Variable) -> list[Cell]:
        return list(self._cells.get(variable, ()))

    def forget(self, variable: Variable) -> None:
        for cell in self._cells.get(variable, ()):
            if (write := self._writes.get(cell)) and (write.value or write.older):
                self.write(cell, self._algebra.everyone, None)

    def forget_local_memory(self) -> None:
        for variable in self._cells:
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
        limit = logic.work + _MOST_WORK
        while write and reach:
            write.read_at = now
            if applies := self._given(write.condition, reach):
                if len(choices) == _MOST_CHOICES or (
                    write.value is None and applies == logic.everyone and not choices
                ):
                    return None
                if _is_blind(applies, write.value) or (choices and logic.work > limit):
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


def _is_blind(condition: Condition, value: Value | None) -> bool:
    """Whether nothing would be left of a choice. An address still says where it points."""
    is_address = value is not None and value.origin is not None
    return isinstance(condition, Decision) and is_lost(condition.test) and not is_address
