"""Computes reaching definitions, on steps and numbered registers.

Compilers write most registers once, before every read, and the dominators settle those. Only the
others go through the solver. It gives each a run of bits: "not yet set", then one for each write.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from operator import attrgetter

from ptxkit.analysis.flow.bitsets import Bits, Universe
from ptxkit.analysis.flow.control_flow import solve_flow
from ptxkit.analysis.registers.steps import RegisterSteps, Step
from ptxkit.syntax.collector import paused_collector

_order = attrgetter("order")


class Chains:
    """Leads from a read to its writes and back. Among writers, None stands for "not yet set"."""

    def __init__(self, steps: RegisterSteps) -> None:
        self._steps, self._graph = steps, steps.graph
        self.all_writers = self._by_register("writes")
        self._readers: dict[int, dict[Step | None, list[Step]]] = {}

    @cached_property
    def all_readers(self) -> list[list[Step]]:
        return self._by_register("reads")

    def writers(self, register: int, reader: Step) -> Iterator[Step | None]:
        """What a step that reads a register may see. No write comes from unreachable code."""
        writers = self.all_writers[register]
        for at in reversed(range(bisect_left(writers, reader.order, key=_order))):
            if writers[at].block != reader.block:
                break
            yield writers[at]
            if register in writers[at].kills:
                return
        if self._graph.blocks[reader.block] not in self._graph.reachable:
            return
        if self.is_settled(register, reader.block):
            yield writers[0]
            return
        universe, starts, at_start = self._solution
        start = starts[register]
        for bit in universe.members_in(at_start[reader.block], start, start + len(writers) + 1):
            yield writers[bit - start - 1] if bit > start else None

    def may_be_unset(self, register: int, reader: Step) -> bool:
        """Whether `writers` has None, without going through the rest."""
        if self.writer_in_block(register, reader) or register not in self.unsettled:
            for writer in self.writers(register, reader):
                if writer is None or writer.block != reader.block or writer.order >= reader.order:
                    return writer is None  # it comes first of those that enter the block
            return False
        universe, starts, at_start = self._solution
        return universe.has(at_start[reader.block], starts[register])

    def writer_in_block(self, register: int, reader: Step) -> Step | None:
        """The last write before a step in its own block."""
        writers = self.all_writers[register]
        at = bisect_left(writers, reader.order, key=_order) - 1
        return writers[at] if at >= 0 and writers[at].block == reader.block else None

    def only_writer(self, register: int, reader: Step) -> Step | None:
        writers = self.writers(register, reader)
        first = next(writers, None)
        return first if first and register in first.kills and not [*islice(writers, 1)] else None

    def readers(self, register: int, writer: Step | None) -> list[Step]:
        if register not in self._readers:
            found = self._readers[register] = defaultdict(list)
            for reader in self.all_readers[register]:
                for each in dict.fromkeys(self.writers(register, reader)):
                    found[each].append(reader)
        return self._readers[register].get(writer, [])

    @cached_property
    def unsettled(self) -> set[int]:
        """The registers that some block reads, and for which no one write is surely the source."""
        found, killed_in = set[int](), [-1] * len(self.all_writers)
        for index in (block.index for block in self._graph.reachable):
            exposed = set()
            for step in self._steps.blocks[index]:
                for register in step.reads:
                    if killed_in[register] != index:
                        exposed.add(register)
                for register in step.kills:
                    killed_in[register] = index
            found.update([each for each in exposed - found if not self.is_settled(each, index)])
        return found

    def is_settled(self, register: int, block: int) -> bool:
        """Whether a block starts with the value of the register's only write."""
        writers, blocks = self.all_writers[register], self._graph.blocks
        return (
            len(writers) == 1
            and writers[0].block != block
            and register in writers[0].kills
            and self._graph.dominators.dominates(blocks[writers[0].block], blocks[block])
        )

    @cached_property
    def _solution(self) -> tuple[Universe, dict[int, int], list[Bits]]:
        """The bits that reach the start of each block, and where each register's bits start."""
        starts: dict[int, int] = {}
        size = 0
        killed: list[list[tuple[int, int]]] = [[] for _ in self._steps.blocks]
        made: list[list[int]] = [[] for _ in self._steps.blocks]
        for register in sorted(self.unsettled):
            writers = self.all_writers[register]
            start, size = size, size + len(writers) + 1
            starts[register], closed = start, -1
            for bit, writer in zip(range(size - 1, start, -1), reversed(writers), strict=True):
                if writer.block != closed:  # or a later write in the block has replaced it
                    made[writer.block].append(bit)
                    if register in writer.kills:
                        killed[closed := writer.block].append((start, size))
        universe = Universe(size)

        def transfer(block: int, bits: Bits) -> Bits:
            for start, stop in killed[block]:
                bits = universe.without(bits, start, stop)
            return universe.with_all(bits, made[block])

        unset = universe.with_all(0, starts.values())
        return (
            universe,
            starts,
            solve_flow(self._graph, universe.lattice, transfer, given={0: unset}),
        )

    def _by_register(self, field: str) -> list[list[Step]]:
        numbers_of = attrgetter(field)
        with paused_collector:
            found: list[list[Step]] = [[] for _ in range(len(self._steps.numbers) + 1)]
            for step in self._steps.steps:
                for number in numbers_of(step):
                    found[number].append(step)
        return found
