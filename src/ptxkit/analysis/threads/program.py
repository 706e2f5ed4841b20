"""A function, prepared for running: the instructions that matter, and an order for its blocks."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property, lru_cache

from ptxkit.analysis.cache import Analyses, register_steps
from ptxkit.analysis.flow import graphs
from ptxkit.analysis.flow.blocks import BasicBlock
from ptxkit.analysis.flow.control_flow import edges
from ptxkit.analysis.flow.loops import Loop
from ptxkit.analysis.registers.steps import CARRY, Step
from ptxkit.analysis.scopes import Symbol
from ptxkit.analysis.threads.accessing import ADDRESSED, keeps_integers
from ptxkit.isa.matching import FormMatch
from ptxkit.isa.meaning import Uniformity, meaning_of
from ptxkit.nodes import Instruction
from ptxkit.nodes.access import bare_guard, bare_operand, match_of
from ptxkit.nodes.dataflow import names_in


class Program:
    """Only what feeds an address, a guard or a barrier is run, unless it `follows_all`."""

    def __init__(self, analyses: Analyses, *, follows_all: bool) -> None:
        self.flow = analyses.flow
        self._steps = register_steps(analyses)
        self.size = len(self._steps.steps)
        self.needed = set(self._steps.steps) if follows_all else self._slice()
        """The steps whose results are wanted."""
        self.blocks = [
            [step for step in steps if step in self.needed or _is_noticed(step)]
            for steps in self._steps.blocks
        ]

    @cached_property
    def regions(self) -> dict[Loop | None, list[BasicBlock | Loop]]:
        """The blocks and the inner loops of each loop, or of none, after their predecessors."""
        regions: dict[Loop | None, list[BasicBlock | Loop]] = {None: []}
        for index in reversed(graphs.search(edges(self.flow), 0, set()).postorder):
            block = self.flow.blocks[index]
            loop = self.flow.loop_of(block)
            if loop and loop.header is block:
                regions[loop.parent].append(loop)
            regions.setdefault(loop, []).append(block)
        return regions

    def written_in(self, loop: Loop) -> list[Symbol]:
        """The registers that a loop may change, of those that are wanted."""
        steps = (step for block in loop.blocks for step in self.blocks[block.index])
        numbers = {number for step in steps if step in self.needed for number in step.writes}
        return [self._steps.registers[number - 1] for number in numbers if number != CARRY]

    def _slice(self) -> set[Step]:
        writers: dict[int, list[Step]] = {}
        wanted = list(self._steps.live_at_return)
        for step in self._steps.steps:
            for register in step.writes:
                writers.setdefault(register, []).append(step)
            if _is_noticed(step):
                wanted += self._read_by(step)
        needed: set[Step] = set()
        while wanted:
            for step in writers.pop(wanted.pop(), ()):
                if step not in needed:
                    needed.add(step)
                    match = _match(step)
                    is_lost = match and not _depends_on_sources(match)
                    wanted += self._read_by(step) if is_lost else step.reads
        return needed

    def _read_by(self, step: Step) -> tuple[int, ...]:
        """The registers that say where an instruction goes, what it touches and who runs it."""
        inst, match = step.statement, _match(step)
        if not isinstance(inst, Instruction) or match is None or match.opcode.control:
            return step.reads
        operands = [bare_guard(inst), *(bare_operand(inst, name) for name in _steering(match))]
        return self._steps.numbers_of([name.name for name in names_in(operands)], step.scope)


def _match(step: Step) -> FormMatch | None:
    return match_of(step.statement) if isinstance(step.statement, Instruction) else None


def _is_noticed(step: Step) -> bool:
    match = _match(step)
    return match is None or _has_effect(match)


@lru_cache(maxsize=8192)
def _has_effect(match: FormMatch) -> bool:
    return bool(match.opcode.control or _steering(match)) or orders_threads(match)


@lru_cache(maxsize=8192)
def orders_threads(match: FormMatch) -> bool:
    sync = meaning_of(match).sync
    return bool(sync.kind or sync.aligned or sync.mask_operand)


@lru_cache(maxsize=8192)
def _depends_on_sources(match: FormMatch) -> bool:
    meaning = meaning_of(match)
    return bool(meaning.computes) or (meaning.uniformity is Uniformity.OPERANDS)


@lru_cache(maxsize=8192)
def _steering(match: FormMatch) -> tuple[str, ...]:
    return tuple(filter(None, _steering_operands(match)))


def _steering_operands(match: FormMatch) -> Iterator[str | None]:
    meaning = meaning_of(match)
    for access in meaning.accesses:
        if access.space in ADDRESSED:
            yield from (access.operand, access.size_operand)
            yield access.data_operand if keeps_integers(match, access) else None
    sync = meaning.sync
    yield from (sync.mask_operand, sync.barrier_operand, sync.threads_operand, sync.pending_operand)
    if sync.barrier_operand:
        yield from (name for name in ("count", "phase_parity") if name in match.places)
