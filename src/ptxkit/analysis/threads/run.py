"""One run of one block, and the scenarios in which its events are looked at."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property

from ptxkit.analysis.cache import Analyses
from ptxkit.analysis.threads.events import Event, MemoryEvent
from ptxkit.analysis.threads.footprints import outside_its_variable
from ptxkit.analysis.threads.interpreter import Interpreter
from ptxkit.analysis.threads.machine import Machine
from ptxkit.analysis.threads.slicing import Program
from ptxkit.analysis.values.algebra import is_lost
from ptxkit.analysis.values.decisions import Condition, Decision, TooComplex
from ptxkit.analysis.values.scenarios import Scenario, scenario_where
from ptxkit.isa.gpus import Shape
from ptxkit.nodes import Function, Instruction, Variable

_UNEVEN = 4099  # a size that leaves a remainder for every unrolled loop
SMALL = 2  # a size that ends loops early, and leaves most threads past a bound
_WIDEST_VECTOR = 16
_MOST_SEARCHES = 12
_MOST_SCENARIOS = 8


class BlockRun:
    """If it is `cut_short`, that says why, and the events up to there still stand."""

    def __init__(
        self,
        kernel: Analyses,
        shape: Shape,
        programs: dict[Function, Program],
        *,
        axes: int = 3,
        follows_all: bool = False,
    ) -> None:
        self.shape = shape
        machine = Machine(kernel.function, shape, axes, follows_all=follows_all)
        interpreter = Interpreter(kernel, machine, programs)
        self.cut_short: str | None = None
        try:
            interpreter.run(kernel.function)
        except TooComplex as reason:
            self.cut_short = str(reason)
        self.everyone = machine.algebra.everyone
        self.events = machine.events
        self.accesses = [each for each in self.events if isinstance(each, MemoryEvent)]
        self.results = machine.results
        self.placement = machine.placement
        self.parameters = machine.parameters
        self.is_alike_in_any_block = axes <= 1 and not machine.reads_block_size
        """Whether a warp would do just the same in a smaller block."""
        self.inspected = machine.inspected
        self.walking = interpreter.rounds.walking
        self.passed_over = interpreter.passed_over
        self.unfollowed_calls = list(interpreter.unfollowed_calls)
        self._witnesses: dict[Condition, tuple[Scenario, int] | None] = {}

    def witness(self, event: Event) -> tuple[Scenario, int] | None:
        """The first scenario in which an event surely happens, and the threads that take part."""
        condition = event.condition
        if condition not in self._witnesses:
            self._witnesses[condition] = next(_holding(condition, self.scenarios), None)
        return self._witnesses[condition]

    @cached_property
    def scenarios(self) -> list[Scenario]:
        """Large sizes, uneven ones and small ones; then some that reach what those do not."""
        found = [Scenario(self.everyone, size) for size in (None, _UNEVEN, SMALL)]
        searches = 0
        for condition in self._goals():
            if not any(_holding(condition, found)):
                found += filter(None, [scenario_where(condition, found[0])])
                searches += 1
            if searches == _MOST_SEARCHES or len(found) == _MOST_SCENARIOS:
                break
        return found

    def _goals(self) -> Iterable[Condition]:
        """Where each instruction is first run. Barriers and shared memory are worth the most."""
        firsts: dict[Instruction, Event] = {}
        for event in self.events:
            firsts.setdefault(event.inst, event)
        conditions = (each.condition for each in sorted(firsts.values(), key=_is_minor))
        return [
            e for e in dict.fromkeys(conditions) if isinstance(e, Decision) and not is_lost(e.test)
        ]

    @cached_property
    def meeting_points(self) -> list[Event]:
        """The events that show which threads are together.

        Between two others, accesses under one condition all show the same, so one stands for them.
        """
        points: list[Event] = []
        conditions: set[Condition] = set()
        for event in self.events:
            if not isinstance(event, MemoryEvent):
                points.append(event)
                conditions.clear()
            elif event.condition not in conditions and event.space not in ("local", "param"):
                points.append(event)
                conditions.add(event.condition)
        return points

    @cached_property
    def overruns(self) -> dict[MemoryEvent, int]:
        """The accesses that may leave their variable, and the threads in which they would."""
        return {e: threads for e in self.accesses if (threads := outside_its_variable(self, e))}

    @cached_property
    def widest_accesses(self) -> dict[Variable | None, int]:
        """The most bytes that one thread moves at once, for each variable."""
        widest: dict[Variable | None, int] = {}
        for variable, size in {(each.variable, each.size or 1) for each in self.accesses}:
            widest[variable] = max(widest.get(variable, 1), min(size, _WIDEST_VECTOR))
        return widest

    @cached_property
    def scattered(self) -> Scenario:
        """Large sizes, and data that differs from address to address."""
        return Scenario(self.everyone, contents=lambda *numbers: hash(numbers) >> 7)

    @cached_property
    def zeroed(self) -> Scenario:
        return Scenario(self.everyone, contents=lambda *_: 0)


def _holding(condition: Condition, scenarios: list[Scenario]) -> Iterator[tuple[Scenario, int]]:
    return ((each, threads) for each in scenarios if (threads := each.threads(condition)[0]))


def _is_minor(event: Event) -> bool:
    return isinstance(event, MemoryEvent) and event.space != "shared"
