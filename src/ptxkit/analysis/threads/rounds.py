"""Takes a block through a loop: the first rounds one by one, then one that stands for all others.

For that last round, each value that the loop carries is widened. One that grew by a steady step
becomes `value + step * k`, and any other gets an unknown added. The round is then run, and run
again with weaker guesses until what comes out of it bears them out. A long loop does without:
what it writes is taken to be unknown after its first rounds.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from itertools import chain

from ptxkit.analysis.flow.blocks import returns_to_caller
from ptxkit.analysis.flow.loops import Loop
from ptxkit.analysis.threads.events import Event, Gap, MemoryEvent, SyncEvent, Unseen
from ptxkit.analysis.threads.machine import Machine
from ptxkit.analysis.values.decisions import Condition, Decision, spread_of_condition
from ptxkit.analysis.values.lanes import Spread
from ptxkit.analysis.values.operations import multiply
from ptxkit.analysis.values.value import HIDDEN, ROUND, Unknown, Value, add, just, subtract
from ptxkit.nodes import Instruction

Arrivals = dict[int, Condition]
"""The threads that wait to run each basic block, by its index."""
RETURNED = -1  # in place of an index

_Guess = Value | Spread | None  # a step; or how alike the change is among threads; or nothing

# How many rounds are run one by one where their number is not known.
_ROUNDS_WITH_COPIES = 5  # to go once round a pipeline
_ROUNDS_WITH_SHARING = 3  # to come back to the first of two buffers
# How many instructions are spent on a loop whose rounds can be counted.
_WORK_WITH_VARIABLES = 1200
_WORK = 120
_SHORT = 160  # instructions a round, up to which a loop is widened
_MOST_ROUNDS = 1 << 16  # that a loop is taken to have, so that its indices do not overflow


class Rounds:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.work = 0  # instructions run so far
        self.is_hurried = False
        self.walking: set[Instruction] = set()
        """Accesses that move on in each round, for as many rounds as an input says."""
        self._visited: set[Loop] = set()
        self._disproved: dict[tuple[Loop, Hashable], Spread | None] = {}

    def run(
        self,
        loop: Loop,
        arrivals: Arrivals,
        one_round: Callable[[], None],
        written: Callable[[], Iterable[Hashable]],
    ) -> None:
        machine, header = self.machine, loop.header.index
        work, first_event, done = self.work, len(machine.events), 0
        is_counted, is_repeat = True, loop in self._visited
        self._visited.add(loop)
        steps: dict[Hashable, Value | None] = {}
        while True:
            reach, time, outside = arrivals[header], machine.store.time, dict(arrivals)
            one_round()
            done += 1
            spent = self.work - work
            if header not in arrivals:
                return
            again = machine.logic.given(arrivals[header], reach)
            is_counted &= isinstance(again, int)
            if done == 1:
                if _may_spin(again, machine.events[first_event:]):
                    machine.events.append(Gap(machine.inst, reach, Unseen.HANDSHAKE))
                least, allowance = self._effort(machine.events[first_event:], spent, is_repeat)
                is_short = spent <= (_SHORT // 4 if is_repeat or self.is_hurried else _SHORT)
                is_widened = is_short or machine.follows_all
            if is_widened:
                earlier, steps = steps, self._steps(time, reach, arrivals[header])
                if not steps and least == 1:  # it only waits
                    self._leave(loop, arrivals, outside)
                    return
            if done >= least and not (is_counted and spent + spent // done <= allowance):
                break
        if not is_counted:
            self.walking.update(_walking(machine.events[first_event:]))
        skipped_at, gap = len(machine.events), Gap(machine.inst, arrivals[header], Unseen.ROUNDS)
        if is_widened:
            guesses = {key: _guess(step, earlier.get(key, step)) for key, step in steps.items()}
            self._last_round(loop, arrivals, one_round, guesses)
        else:
            for key in {*written(), *machine.store.written_since(time)}:
                machine.store.write(key, arrivals[header], None)
            self._leave(loop, arrivals, outside)
        if not all(isinstance(each, MemoryEvent) for each in machine.events[first_event:]):
            machine.events.insert(skipped_at, gap)

    def _effort(self, events: list[Event], spent: int, is_repeat: bool) -> tuple[int, int]:
        """From a loop's first round: how many rounds it deserves at least, and how much work."""
        accesses = [each for each in events if isinstance(each, MemoryEvent)]
        shared = [e for e in accesses if e.space == "shared" and not e.access.is_mbarrier]
        has_barrier = any(isinstance(each, SyncEvent) and each.sync.aligned for each in events)
        if any(each.access.completion for each in shared):
            return _ROUNDS_WITH_COPIES if not is_repeat else 2, _WORK_WITH_VARIABLES
        if self.is_hurried or is_repeat:
            return 1 + bool(shared and spent < _SHORT), _WORK
        if shared or has_barrier:
            return _ROUNDS_WITH_SHARING if spent < _SHORT else 2, _WORK_WITH_VARIABLES
        has_variables = any(each.variable and each.space != "param" for each in accesses)
        return 1, _WORK_WITH_VARIABLES if has_variables else _WORK

    def _steps(
        self, time: int, before: Condition, after: Condition
    ) -> dict[Hashable, Value | None]:
        """How much each carried value has changed in a round; None where that is not known."""
        store, steps = self.machine.store, {}
        for key, old in store.carried_since(time, before).items():
            new = store.read(key, after)
            if new != old:
                is_comparable = old and new and _points_alike(old, new)
                steps[key] = subtract(new, old) if old and new and is_comparable else None
        return steps

    def _last_round(
        self,
        loop: Loop,
        arrivals: Arrivals,
        one_round: Callable[[], None],
        guesses: dict[Hashable, _Guess],
    ) -> None:
        machine, store, header = self.machine, self.machine.store, loop.header.index
        reach, outside, start = arrivals[header], dict(arrivals), store.time
        events, results = len(machine.events), len(machine.results)
        counter = Unknown("round", 0, _MOST_ROUNDS, Spread.BLOCK, ROUND)
        while True:
            guesses = {key: self._disproved.get((loop, key), each) for key, each in guesses.items()}
            for key, guess in guesses.items():
                store.write(key, reach, self._widened(store.read(key, reach), guess, counter))
            time = store.time
            one_round()
            again = arrivals.get(header)
            steps = self._steps(time, reach, again) if again else {}
            wrong = [key for key in steps if not _is_borne_out(guesses.get(key, False), steps[key])]
            wrong += [
                key for key, each in guesses.items() if type(each) is Value and key not in steps
            ]
            if not (wrong and again):
                break
            for key in wrong:
                step, guess = steps.get(key, Value(0)), guesses.get(key)
                spread = guess.spread if isinstance(guess, Value) else guess or Spread.BLOCK
                guesses[key] = self._disproved[loop, key] = step and max(step.spread, spread)
            store.go_back(start)
            del machine.events[events:], machine.results[results:]
            arrivals.clear()
            arrivals.update(outside)
        if again:
            self._part(start, reach, again)
            self._leave(loop, arrivals, outside)

    def _widened(self, value: Value | None, guess: _Guess, counter: Unknown) -> Value | None:
        algebra = self.machine.algebra
        if value is None or guess is None:
            return None
        if isinstance(guess, Value):
            growth = multiply(algebra, guess, just(counter))
            return add(value, growth or algebra.hidden("change", 64, guess.spread, ROUND))
        return add(value, algebra.hidden("change", 64, guess, ROUND))

    def _part(self, time: int, reach: Condition, again: Condition) -> None:
        """Threads that leave in different rounds no longer agree on which round it is."""
        machine, store = self.machine, self.machine.store
        spread = spread_of_condition(machine.logic.given(again, reach), machine.algebra.everyone)
        for key in store.written_since(time) if spread > Spread.BLOCK else ():
            value = store.latest(key)
            if value and value.sources & ROUND:
                store.write(
                    key, reach, add(value, machine.algebra.hidden("change", 64, spread, ROUND))
                )

    def _leave(self, loop: Loop, arrivals: Arrivals, before: Arrivals) -> None:
        """The threads that would go round again leave, by the way that loops are likeliest to end.

        That is one that depends on the round, or else that of the loop's last or first block.
        """
        again = arrivals.pop(loop.header.index)
        ends = (*loop.latches, loop.header, *loop.blocks)
        ways = [each.index for block in ends for each in block.successors if each not in loop]
        taken = (each for each in ways if arrivals.get(each) != before.get(each))
        way = next(chain((e for e in taken if _depends_on_round(arrivals[e])), ways), None)
        if way is not None:
            arrivals[way] = self.machine.logic.either(arrivals.get(way, 0), again)
        elif any(map(returns_to_caller, ends)):
            arrivals[RETURNED] = self.machine.logic.either(arrivals.get(RETURNED, 0), again)


def _may_spin(again: Condition, events: list[Event]) -> bool:
    """Whether a loop may be waiting for a lock or a flag, by way of values that were lost."""
    accesses = (each for each in events if isinstance(each, MemoryEvent) and each.access.reads)
    signals = (
        e for e in accesses if e.is_volatile or (e.access.atomic and not e.access.is_mbarrier)
    )
    return isinstance(again, Decision) and bool(again.sources & HIDDEN) and any(signals)


def _points_alike(a: Value, b: Value) -> bool:
    return (a.origin and a.origin[:3]) == (b.origin and b.origin[:3])


def _guess(step: Value | None, earlier: Value | None) -> _Guess:
    if step is None or earlier is None:
        return None
    return step if step == earlier else max(step.spread, earlier.spread)


def _is_borne_out(guess: _Guess | bool, step: Value | None) -> bool:
    """`guess` is False where there was none."""
    if guess is None or guess is False or step is None:
        return guess is None
    return step == guess if isinstance(guess, Value) else step.spread <= guess


def _walking(events: list[Event]) -> list[Instruction]:
    """The shared accesses that have not come back to an address, as those of a ring buffer do."""
    addresses: dict[Instruction, list[Value]] = {}
    for each in events:
        if isinstance(each, MemoryEvent) and each.space == "shared":
            addresses.setdefault(each.inst, []).append(each.address)
    return [inst for inst, seen in addresses.items() if len(set(seen)) == len(seen) > 1]


def _depends_on_round(condition: Condition) -> bool:
    return isinstance(condition, Decision) and bool(condition.test.sources & ROUND)
