"""A function, prepared for running: the instructions that matter, and an order for its blocks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from ptxkit.analysis.cache import Analyses, register_steps
from ptxkit.analysis.flow import graphs
from ptxkit.analysis.flow.blocks import BasicBlock
from ptxkit.analysis.flow.control_flow import block_graph
from ptxkit.analysis.flow.loops import Loop
from ptxkit.analysis.registers.steps import CARRY, Step
from ptxkit.analysis.scopes import Symbol
from ptxkit.analysis.threads.accessing import ADDRESSED, keeps_integers
from ptxkit.isa.matching import FormMatch
from ptxkit.isa.meaning import Category, Sync, Uniformity, meaning_of, uniformity_of_register
from ptxkit.nodes import Address, Instruction, SpecialRegister
from ptxkit.nodes.access import bare_guard, bare_operand, bare_operands, match_of
from ptxkit.nodes.dataflow import names_in

NO_SYNC = Sync()
_REACH_OF_LOADS = {"global": 5, "shared": 2}


class Program:
    """Only what feeds an address, a guard or a barrier is run, unless it `follows_all`."""

    def __init__(self, analyses: Analyses, *, follows_all: bool) -> None:
        self.flow = analyses.flow
        self._steps = register_steps(analyses)
        self.size = len(self._steps.steps)
        noticed = {
            step
            for step in self._steps.steps
            if step.meaning.accesses or step.meaning.control or step.meaning.sync != NO_SYNC
        }
        self.needed = set(self._steps.steps) if follows_all else self._slice(noticed)
        """The steps whose results are wanted."""
        kept = (noticed | self.needed).__contains__
        self.blocks = [list(filter(kept, steps)) for steps in self._steps.blocks]

    @cached_property
    def regions(self) -> dict[Loop | None, list[BasicBlock | Loop]]:
        """The blocks and the inner loops of each loop, or of none, after their predecessors."""
        regions: dict[Loop | None, list[BasicBlock | Loop]] = {None: []}
        nodes = graphs.search(block_graph(self.flow).successors, 0, set()).postorder
        blocks = self.flow.blocks  # the nodes after these are jump tables
        for block in (blocks[node] for node in reversed(nodes) if node < len(blocks)):
            loop = self.flow.loop_of(block)
            if loop and loop.header is block:
                regions[loop.parent].append(loop)
            regions.setdefault(loop, []).append(block)
        return regions

    def written_in(self, loop: Loop) -> list[Symbol]:
        """The registers that a loop may change, of those that are wanted."""
        steps = (step for block in loop.blocks for step in self.blocks[block.index])
        return self.registers({n for step in steps if step in self.needed for n in step.writes})

    def registers(self, numbers: Iterable[int]) -> list[Symbol]:
        return [self._steps.registers[number - 1] for number in numbers if number != CARRY]

    def _slice(self, noticed: set[Step]) -> set[Step]:
        writers: dict[int, list[Step]] = {}
        wanted = list(self._steps.live_at_return)
        for step in self._steps.steps:
            for register in step.writes:
                writers.setdefault(register, []).append(step)
        for step in noticed:
            wanted += self._read_by(step)
        needed: set[Step] = set()
        hopeless = _far_from_loads(self._steps.steps, writers)
        while wanted:
            steps = writers.pop(wanted.pop(), ())
            for step in steps:
                if step in hopeless:
                    # A register that is never written reads as unknown, and that is all it is.
                    if len(steps) > 1 or step.meaning.category is Category.COMPARISON:
                        needed.add(step)
                elif step not in needed:
                    needed.add(step)
                    if step.meaning.computes or step.meaning.uniformity is Uniformity.OPERANDS:
                        wanted += step.reads
        return needed

    def _read_by(self, step: Step) -> tuple[int, ...]:
        """The registers that say where an instruction goes, what it touches and who runs it."""
        if len(step.reads) <= 1 or step.meaning.control:
            return step.reads
        inst, match = step.statement, _match(step)
        assert isinstance(inst, Instruction) and match
        guard = bare_guard(inst)
        operands = [bare_operand(inst, name) for name in _steering(match)]
        if not guard and len(operands) == 1 and type(address := operands[0]) is Address:
            names = [address.base] if address.base else []  # most stores, and quicker
        else:
            names = names_in([guard, *operands])
        return self._steps.numbers_of([name.name for name in names], step.scope)


def _far_from_loads(steps: list[Step], writers: dict[int, list[Step]]) -> set[Step]:
    """The steps that work at length on what threads load from addresses of their own.

    Nothing could be said of their results, and in sorts and scans they are most of the code.
    """
    per_thread: set[int] = set()  # registers
    reach: dict[int, int] = {}  # how many more steps each is followed for
    hopeless = set()
    for step in steps:
        if not step.writes:
            continue
        meaning, reads = step.meaning, step.reads
        if per_thread.isdisjoint(reads):
            if not reads and _names_the_thread(step):
                per_thread.update(step.writes)
            continue
        per_thread.update(step.writes)
        if meaning.accesses:
            left = _REACH_OF_LOADS.get(meaning.accesses[0].space)
        elif meaning.convergent or reach.keys().isdisjoint(reads):
            continue  # a shuffle or a vote may make it the same for the whole warp
        else:
            left = min([reach[each] for each in reads if each in reach]) - 1
        if left is not None and left < 0 and not _may_be_pointer(step):
            hopeless.add(step)
        for register in step.writes if left is not None else ():
            if len(writers[register]) == 1:
                reach[register] = left or 0
    return hopeless


def _names_the_thread(step: Step) -> bool:
    source = bare_operands(step.statement)[-1] if isinstance(step.statement, Instruction) else None
    return (
        type(source) is SpecialRegister and uniformity_of_register(source.name) is Uniformity.THREAD
    )


def _may_be_pointer(step: Step) -> bool:
    """Then it still matters what it points into."""
    match = _match(step)
    is_wide = match and (
        match.values.get("mode") == "wide" or "64" in str(match.values.get("type"))
    )
    return bool(is_wide) and step.meaning.computes in ("add", "sub", "mad", "cvta")


def _match(step: Step) -> FormMatch | None:
    return match_of(step.statement) if isinstance(step.statement, Instruction) else None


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
