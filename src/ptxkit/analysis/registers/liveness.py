"""Which registers hold a value that may still be read."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Set
from functools import cached_property
from typing import Any

from ptxkit.analysis.flow.bitsets import Bits, Universe
from ptxkit.analysis.flow.blocks import BasicBlock, returns_to_caller
from ptxkit.analysis.flow.control_flow import ControlFlowGraph, solve_flow
from ptxkit.analysis.registers.dead_code import needed_steps
from ptxkit.analysis.registers.in_flight import in_flight
from ptxkit.analysis.registers.steps import CARRY, RegisterSteps, Step
from ptxkit.analysis.scopes import Scope, Symbol
from ptxkit.analysis.symbols import SymbolTable
from ptxkit.nodes import Function, Instruction, Name, Statement
from ptxkit.syntax.collector import paused_collector

Point = tuple[Step, Bits, Bits]  # a statement, with what is live before and after it


class LiveRegisters(Set[Symbol]):
    """The registers that are live at one point. `in` also takes a name, as it is meant there."""

    def __init__(self, liveness: Liveness, bits: Bits, scope: Scope) -> None:
        self._liveness, self._bits, self._scope = liveness, bits, scope

    @property
    def carry(self) -> bool:
        """Whether the carry flag is live. It is not a member of the set."""
        return self._liveness._universe.has(self._bits, CARRY)

    def __contains__(self, register: object) -> bool:
        if isinstance(register, Name | str):
            register = self._scope[register if isinstance(register, str) else register.name]
        number = (
            self._liveness._steps.numbers.get(register) if isinstance(register, Symbol) else None
        )
        return number is not None and self._liveness._universe.has(self._bits, number)

    def __iter__(self) -> Iterator[Symbol]:
        registers = self._liveness._steps.registers
        numbers = self._liveness._universe.members(self._bits)
        return (registers[number - 1] for number in numbers if number != CARRY)

    def __len__(self) -> int:
        return self._bits.bit_count() - self.carry

    def __repr__(self) -> str:
        return f"<LiveRegisters {{{', '.join(map(str, self))}}}>"

    @classmethod
    def _from_iterable(cls, registers: Iterable[Any]) -> frozenset[Any]:
        return frozenset(registers)


class Liveness:
    """`live[inst]` or `live[block]` is the set of registers that are live after it."""

    def __init__(self, function: Function, symbols: SymbolTable) -> None:
        self._steps = RegisterSteps(ControlFlowGraph(function, symbols), symbols)

    @classmethod
    def _from_steps(cls, steps: RegisterSteps) -> Liveness:
        """For the cache, whose analyses share the graph and the steps."""
        liveness = cls.__new__(cls)
        liveness._steps = steps
        return liveness

    @property
    def graph(self) -> ControlFlowGraph:
        return self._steps.graph

    def __getitem__(self, place: Instruction | BasicBlock) -> LiveRegisters:
        if not isinstance(place, BasicBlock):
            step, _, after = self._point(place)
            return LiveRegisters(self, after, step.scope)
        steps, bits = self._steps.blocks[place.index], self._solution[place.index]
        scope = steps[-1].scope if steps else self._steps.outermost_scope
        held = self._held[place.index][-1] if self._held else 0
        return LiveRegisters(self, self._universe.union(bits, held), scope)

    def before(self, place: Instruction | BasicBlock) -> LiveRegisters:
        """The registers that are live on the way into an instruction or a block."""
        if not isinstance(place, BasicBlock):
            first: Statement = place
        elif steps := self._steps.blocks[place.index]:
            first = steps[0].statement
        else:
            return self[place]
        step, before, _ = self._point(first)
        return LiveRegisters(self, before, step.scope)

    @cached_property
    def peak(self) -> int:
        """The most virtual registers, of any type, that are live at once in reachable code."""
        counts, blocks = self._counts, self._steps.blocks
        steps = (step for block in self.graph.reachable for step in blocks[block.index])
        return max((counts[step.order] for step in steps), default=0)

    @cached_property
    def dead_instructions(self) -> frozenset[Instruction]:
        """Those with no effect whose results are not live, or would not be with the others gone."""
        needed = {step.statement for step in needed_steps(self._steps)}
        return frozenset(each for each in self.graph.function.instructions() if each not in needed)

    @cached_property
    def _counts(self) -> list[int]:
        count = self._count_points if self._held else self._count_changes
        return [each for index in range(len(self._steps.blocks)) for each in count(index)[::-1]]

    def _count_points(self, index: int) -> list[int]:
        has = self._universe.has
        return [
            max(bits.bit_count() - has(bits, CARRY) for bits in (before, after))
            for _, before, after in self._points_of(index)
        ]

    def _count_changes(self, index: int) -> list[int]:
        """A shortcut for `_count_points`, which follows only the registers that the block uses."""
        bits, has = self._solution[index], self._universe.has
        live = {number for number in (*self._effects[index], CARRY) if has(bits, number)}
        others, after, counts = bits.bit_count() - len(live), len(live) - (CARRY in live), []
        for step in reversed(self._steps.blocks[index]):
            live.difference_update(step.kills)
            live.update(step.reads)
            before = len(live) - (CARRY in live)
            counts.append(others + (before if before > after else after))
            after = before
        return counts

    def _point(self, statement: Statement) -> Point:
        if statement not in self._points:
            raise ValueError(f"{statement!r} is not an instruction of {self.graph.function!r}")
        return self._points[statement]

    @cached_property
    def _points(self) -> dict[Statement, Point]:
        points: dict[Statement, Point] = {}
        union = self._universe.union
        with paused_collector:
            for block in self.graph.blocks:
                for step, before, after in self._points_of(block.index):
                    if twin := points.get(step.statement):  # one node, put in two places
                        before, after = union(before, twin[1]), union(after, twin[2])
                    points[step.statement] = step, before, after
        return points

    def _points_of(self, index: int) -> Iterable[Point]:
        points = self._walk(index, self._solution[index])
        if not self._held:
            return points
        held, union = self._held[index][::-1], self._universe.union
        return [
            (step, union(before, held[at + 1]), union(after, held[at]))
            for at, (step, before, after) in enumerate(points)
        ]

    @cached_property
    def _universe(self) -> Universe:
        return Universe(len(self._steps.numbers) + 1)

    @cached_property
    def _held(self) -> list[list[Bits]]:
        return in_flight(self._steps, self._universe)

    @cached_property
    def _effects(self) -> list[dict[int, bool]]:
        """For each block, whether each register that it uses is live at its start.

        Most registers are live at the start of no block, and are left out.
        """
        effects: list[dict[int, bool]] = [{} for _ in self._steps.blocks]
        for step in reversed(self._steps.steps):
            effect = effects[step.block]
            for number in step.kills:
                effect[number] = False
            for number in step.reads:
                effect[number] = True
        crossing = {number for each in effects for number in filter(each.get, each)}
        crossing.update(self._steps.live_at_return)
        return [{n: each[n] for n in crossing.intersection(each)} for each in effects]

    @cached_property
    def _solution(self) -> list[Bits]:
        """What is live at the end of each block."""
        results = self._universe.with_all(0, self._steps.live_at_return)
        given = {block.index: results for block in self.graph.blocks if returns_to_caller(block)}
        effects, put = self._effects, self._universe.put

        def transfer(index: int, live: Bits) -> Bits:
            for number, is_live in effects[index].items():
                live = put(live, number, is_live)
            return live

        return solve_flow(self.graph, self._universe.lattice, transfer, backward=True, given=given)

    def _walk(self, index: int, live: Bits) -> Iterator[Point]:
        """Goes through a block backwards."""
        put = self._universe.put
        for step in reversed(self._steps.blocks[index]):
            after = live
            for number in step.kills:
                live = put(live, number, False)
            for number in step.reads:
                live = put(live, number, True)
            yield step, live, after


def live_counts(liveness: Liveness) -> list[int]:
    """For each step, the registers that are live before it or after it, whichever are more."""
    return liveness._counts
