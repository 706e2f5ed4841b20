"""The part of a function's builder that writes the branches of `if`s and loops."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ptxkit.builder.emitting import _Emitter, opposite
from ptxkit.builder.outer_names import OuterNames
from ptxkit.core_enums import Type
from ptxkit.nodes import Function, Name, Operand, Statement, Variable
from ptxkit.nodes.evaluation import CONSTANTS, evaluate
from ptxkit.nodes.substituting import as_operand


class _LoopLabels(NamedTuple):
    next_round: Name
    end: Name


class _ControlFlow(_Emitter):
    def __init__(self, heading: Function, outer: OuterNames, order: int) -> None:
        super().__init__(heading, outer, order)
        self._loops: list[_LoopLabels] = []
        self._end_of_if: Statement | None = None

    @contextmanager
    def if_(self, condition: Operand | str) -> Iterator[None]:
        """The code made inside runs if a predicate is true; with `Negated(p)`, if it is false."""
        self._refuse_guard("if_")
        end = self.label()
        self._jump(end, opposite(self._condition(condition)))
        try:
            yield
        finally:
            self.place(end)
            self._end_of_if = self._body.statements[-1]

    @contextmanager
    def else_(self) -> Iterator[None]:
        """The other side of the `if_` that has just ended."""
        self._refuse_guard("else_")
        statements = self._body.statements
        if not statements or statements[-1] is not self._end_of_if:
            raise ValueError("else_() must come right after an if_()")
        start, end, self._end_of_if = statements.pop(), self.label(), None
        self._jump(end)
        statements.append(start)
        try:
            yield
        finally:
            self._place_if_used(end)
            self._end_of_if = None  # an `if_` at the end of this side takes no `else_` outside it

    @contextmanager
    def loop(self) -> Iterator[None]:
        """Repeats the code made inside, until a `break_` or `return_`."""
        self._refuse_guard("loop")
        top = self.label()
        self.place(top)
        with self._in_loop(_LoopLabels(top, self.label())):
            yield
            self._jump(top)

    @contextmanager
    def for_(
        self,
        start: Operand | str | int,
        stop: Operand | str | int,
        step: Operand | str | int = 1,
        *,
        type: Type | str | None = None,
    ) -> Iterator[Name]:
        """Counts as Python's `range` does, and gives the counter. A step in a register is positive.

        The counter has the `type` of the first register among the three, or else `.s32`.
        """
        self._refuse_guard("for_")
        bounds = [as_operand(each) for each in (start, stop, step)]
        first, end, stride = (evaluate(e) if isinstance(e, CONSTANTS) else None for e in bounds)
        if stride == 0:
            raise ValueError("the step of a loop cannot be 0")
        type, stride = Type(type or self._counter_type(bounds)), stride or 1
        _refuse_wrapping(type, first, end, stride)
        counter, top = self.compute(f"mov.{type}", start), self.label()
        increment = self._body.instruction(f"add.{type}", f"{counter}, {counter}, {bounds[2]}")
        self.place(top)
        with self._in_loop(labels := _LoopLabels(self.label(), self.label())):
            self.break_(self.compute(f"setp.{'ge' if stride > 0 else 'le'}.{type}", counter, stop))
            yield counter
            self._place_if_used(labels.next_round)
            if self._body.can_go_on():
                self._body.statements.append(increment)
                self._jump(top)

    def break_(self, condition: Operand | str | None = None) -> None:
        """Leaves the innermost loop: always, or if a predicate is true."""
        self._jump(self._innermost("break_").end, condition)

    def continue_(self, condition: Operand | str | None = None) -> None:
        """Starts the innermost loop's next round: always, or if a predicate is true."""
        self._jump(self._innermost("continue_").next_round, condition)

    def _jump(self, label: Name, condition: Operand | str | None = None) -> None:
        if condition is not None:
            with self.guard(condition):
                self.emit("bra", label)
        elif self._body.can_go_on():
            self.emit("bra", label)

    def _place_if_used(self, label: Name) -> None:
        if self._names.is_used(label.name):
            self.place(label)

    @contextmanager
    def _in_loop(self, labels: _LoopLabels) -> Iterator[None]:
        self._loops.append(labels)
        try:
            yield
        finally:
            self._loops.pop()
            self._place_if_used(labels.end)
            self._end_of_if = None

    def _innermost(self, method: str) -> _LoopLabels:
        if not self._loops:
            raise ValueError(f"{method}() must stand in a loop() or for_()")
        return self._loops[-1]

    def _counter_type(self, bounds: list[Operand]) -> str:
        for bound in bounds:
            if isinstance(own := self._names.declaration(str(bound)), Variable):
                return f"s{own.type.bits}" if own.type.kind == "bits" else own.type
        return Type.S32

    def _refuse_guard(self, method: str) -> None:
        if self._body.guard:
            raise ValueError(f"{method}() cannot stand in a guard(): use if_() for the outer one")


def _refuse_wrapping(type: Type, first: float | None, end: float | None, stride: float) -> None:
    """A counter that wraps round ends its loop at once, or never. None is a value in a register."""
    if not type.is_integer:
        return
    values = [each for each in (first, end) if each is not None]
    if end is not None and first is None:
        values.append(end + stride - (1 if stride > 0 else -1))
    elif end is not None and first is not None and (end - first) * stride > 0:
        values.append(end + (first - end) % stride)
    least = -(1 << type.bits - 1) if type.startswith("s") else 0
    for value in values:
        if not least <= value < least + (1 << type.bits):
            raise ValueError(
                f"a `.{type}` counter cannot reach {value}: give for_() another `type`"
            )
