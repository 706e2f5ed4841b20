"""The public face of the analysis: what each thread of a block computes, and where it goes."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

from ptxkit.analysis.cache import Analyses, block_runs
from ptxkit.analysis.threads.accessing import pointer_in
from ptxkit.analysis.threads.events import MemoryEvent
from ptxkit.analysis.threads.footprints import offsets_in_variable
from ptxkit.analysis.values.decisions import maybe
from ptxkit.analysis.values.lanes import Spread, number_at, threads_in
from ptxkit.analysis.values.value import Value, spread_of_terms
from ptxkit.nodes import Instruction, Variable


class ThreadAddresses(NamedTuple):
    """Where the threads of a block go, one time that an access is run.

    `offsets` maps each thread that may take part to its bytes from `base`, a variable or a pointer
    parameter. It is None where threads differ by something unknown. Unless the address `is_exact`,
    they all add one unknown amount, such as a multiple of the block's index.
    """

    space: str | None
    base: Variable | None
    offsets: dict[int, int] | None
    is_exact: bool


class ThreadValues:
    """What the threads of one block of a kernel compute. They are numbered with `x` fastest."""

    def __init__(self, kernel: Analyses) -> None:
        if not (kernel.function.is_kernel and kernel.function.body):
            raise ValueError(f"{kernel.function!r} is not the definition of a kernel")
        self._runs = block_runs(kernel)

    @property
    def block(self) -> tuple[int, int, int]:
        """The shape that was given, that of `.reqntid`, or else a usual one."""
        return self._runs.first.shape

    @property
    def is_block_assumed(self) -> bool:
        return self._runs.is_assumed

    @property
    def obstacle(self) -> str | None:
        """Why the kernel could not be followed to its end, if it could not."""
        return self._runs.first.cut_short

    def is_uniform(self, inst: Instruction) -> bool:
        """Whether the threads of a block that run an instruction together get the same result."""
        return self._spreads.get(inst) is Spread.BLOCK

    def is_warp_uniform(self, inst: Instruction) -> bool:
        """The same, among the lanes of each warp."""
        return self._spreads.get(inst, Spread.THREAD) <= Spread.WARP

    def addresses(self, inst: Instruction) -> tuple[ThreadAddresses, ...]:
        """For each access of an instruction, each time that it is run; a loop has a few rounds."""
        return tuple(map(self._addresses, self._accesses.get(inst, ())))

    @cached_property
    def _spreads(self) -> dict[Instruction, Spread]:
        run = self._runs.following_all(self.block)
        spreads: dict[Instruction, Spread] = {}
        for inst, value in () if run.cut_short else run.results:
            spreads[inst] = max(value.spread, spreads.get(inst, Spread.BLOCK))
        return spreads

    @cached_property
    def _accesses(self) -> dict[Instruction, list[MemoryEvent]]:
        accesses: dict[Instruction, list[MemoryEvent]] = {}
        for event in self._runs.first.accesses:
            accesses.setdefault(event.inst, []).append(event)
        return accesses

    def _addresses(self, event: MemoryEvent) -> ThreadAddresses:
        run = self._runs.first
        address: Value = offsets_in_variable(run, event.address)
        pointer = None if event.variable else pointer_in(address)
        base = run.parameters.get(pointer) if pointer else event.variable
        terms = tuple(term for term in address.terms if not (base and term[0] is pointer))
        offsets = None
        if spread_of_terms(terms) is Spread.BLOCK:
            threads = threads_in(maybe(event.condition))
            offsets = {thread: number_at(address.known, thread) for thread in threads}
        return ThreadAddresses(event.space, base, offsets, is_exact=not terms)
