"""Finds the instructions whose results nothing needs."""

from __future__ import annotations

from ptxkit.analysis.flow.bitsets import Bits, Universe
from ptxkit.analysis.flow.blocks import returns_to_caller
from ptxkit.analysis.flow.control_flow import cycle_numbers, solve_flow
from ptxkit.analysis.registers.chains import Chains
from ptxkit.analysis.registers.steps import RegisterSteps, Step

# Round a loop, each visit to a block can find just one more instruction to be needed. After this
# many, all of the block's sources count as needed, which is safe and keeps the time linear.
_MOST_VISITS = 12


def needed_steps(steps: RegisterSteps) -> set[Step]:
    """The steps that have an effect, and those that write what a needed step may read.

    Most are plainly needed. For the rest, this is liveness in which only needed steps read, over
    just the registers that they write.
    """
    plain = _plainly_needed(steps)
    in_doubt = dict.fromkeys(n for step in steps.steps if step not in plain for n in step.writes)
    bit_of = {register: bit for bit, register in enumerate(in_doubt)}
    universe, visits = Universe(len(bit_of)), [0] * len(steps.blocks)
    has, put = universe.has, universe.put

    def walk(block: int, live: Bits, *, needs_all: bool = False) -> tuple[Bits, list[Step]]:
        needed = []
        for step in reversed(steps.blocks[block]):
            if needs_all or step in plain or any(has(live, bit_of[n]) for n in step.writes):
                needed.append(step)
                for register in filter(bit_of.__contains__, step.kills):
                    live = put(live, bit_of[register], False)
                for register in filter(bit_of.__contains__, step.reads):
                    live = put(live, bit_of[register], True)
        return live, needed

    def transfer(block: int, live: Bits) -> Bits:
        visits[block] += 1
        return walk(block, live, needs_all=visits[block] > _MOST_VISITS)[0]

    results = universe.with_all(0, (bit_of[n] for n in steps.live_at_return if n in bit_of))
    given = {block.index: results for block in steps.graph.blocks if returns_to_caller(block)}
    at_end = solve_flow(steps.graph, universe.lattice, transfer, backward=True, given=given)
    return {step for block, live in enumerate(at_end) for step in walk(block, live)[1]}


def _plainly_needed(steps: RegisterSteps) -> set[Step]:
    """Follows only the reads whose writer can be told without solving anything."""
    chains, cycles = Chains(steps), cycle_numbers(steps.graph)
    pending = [step for step in steps.steps if not step.is_removable]
    needed = set(pending)
    while pending:
        reader = pending.pop()
        for register in reader.reads:
            writer = chains.writer_in_block(register, reader)
            if writer is None and len(writers := chains.all_writers[register]) == 1:
                share_a_cycle = cycles.get(writers[0].block, -1) == cycles.get(reader.block)
                if share_a_cycle or chains.is_settled(register, reader.block):
                    writer = writers[0]
            if writer and writer not in needed:
                needed.add(writer)
                pending.append(writer)
    return needed
