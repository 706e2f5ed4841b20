"""`uninitialized-register`.

Compilers read unset registers on purpose, wherever the value cannot matter. So the value is
followed, through only those instructions that surely pass it on, to a place where it does matter.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterator
from typing import NamedTuple

from ptxkit.analysis import Analyses
from ptxkit.analysis.registers.steps import CARRY, Step
from ptxkit.core_enums import Space
from ptxkit.diagnostics import quoted
from ptxkit.isa.gpus import WARP_SIZE
from ptxkit.isa.meaning import Category, Control, Uniformity
from ptxkit.lints import CORRECTNESS, FUNCTIONS, Finding, Results, lint
from ptxkit.lints.tracing import Tracer, copied, instruction, operand
from ptxkit.nodes.access import bare_guard, bare_operands

# Logic, `selp` and packing are how unset bits are thrown away, so they end the trail. So does a
# shuffle, which may fetch from a lane that has the value.
_PASSING_ON = (
    *(Category.ARITHMETIC, Category.INTEGER_DIVISION, Category.MATH),
    *(Category.CONVERSION, Category.ADDRESSING, Category.COMPARISON),
)
_MOST_WRITES = 32  # of a register that is followed: n writes and n reads can make n * n chains
_LONGEST_TRAIL = 48  # steps from one skipped write: a long sum can take in hundreds of those
_SHUFFLES_ACROSS_A_WARP = 5  # in a reduction, each doubles the lanes that a value has reached


class _Read(NamedTuple):
    register: int
    step: Step


class _Trail(NamedTuple):
    """How an unset value came to a step."""

    first: _Read
    shuffles: int = 0


@lint("uninitialized-register", group=CORRECTNESS, runs_on=FUNCTIONS)
def uninitialized_register(function: Analyses) -> Results:
    """A register that holds no value decides a store, an address, a branch or a warp's result.

    Either nothing has written it, or its only write is under a guard or a branch, and the use is
    not. A load that is masked off does not clear its register: it keeps whatever was there.

    Wrong:
        mov.u32 %r0, %tid.x;
        setp.lt.u32 %p0, %r0, 20;
        @%p0 ld.param.u32 %r1, [input];
        redux.sync.add.u32 %r2, %r1, 0xffffffff;
    Right:
        mov.u32 %r0, %tid.x;
        setp.lt.u32 %p0, %r0, 20;
        mov.u32 %r1, 0;
        @%p0 ld.param.u32 %r1, [input];
        redux.sync.add.u32 %r2, %r1, 0xffffffff;
    """
    tracer = Tracer(function)
    chains = tracer.chains
    unset = [
        _Read(register, step)
        for register in sorted(chains.unsettled - {CARRY, *tracer.steps.set_on_entry})
        for step in chains.all_readers[register]
        if chains.may_be_unset(register, step)
    ]
    reported: set[int] = set()
    for skipper, reads in [(None, unset), *_by_skipper(tracer, unset).items()]:
        for first, use, what in _harm(tracer, reads, skipper):
            if first.register not in reported:
                reported.add(first.register)
                yield _finding(tracer, first, use, what, skipper)


def _by_skipper(tracer: Tracer, unset: list[_Read]) -> dict[Step, list[_Read]]:
    """The reads of registers with one write, by the guarded step that can make threads skip it."""
    skippers: dict[int, Step | None] = {}
    reads = defaultdict(list)
    for read in unset:
        if read.register not in skippers:
            skippers[read.register] = _skipper(tracer, read.register)
        if skipper := skippers[read.register]:
            reads[skipper].append(read)
    return reads


def _skipper(tracer: Tracer, register: int) -> Step | None:
    """A register's only write, if that is guarded; or the branch just before its block.

    In a loop, an earlier round may have set the register, so there nothing is sure.
    """
    if len(writers := tracer.chains.all_writers[register]) != 1:
        return None
    (step,), flow = writers, tracer.flow
    block = flow.blocks[step.block]
    if not tracer.guard_of(step) and len(block.predecessors) == 1:
        step = tracer.steps.blocks[block.predecessors[0].index][-1]
    guard = tracer.guard_of(step)
    if not guard or block in flow.repeating or not tracer.is_reachable(step):
        return None
    return step if _may_differ(tracer, guard, step) else None


def _may_differ(tracer: Tracer, guard: int, step: Step) -> bool:
    """Whether a guard may be true for some threads that come here, and false for others.

    A test against whole warps is often always true, or leaves out warps whose results nobody uses.
    """
    test = tracer.chains.only_writer(guard, step)
    if test is None or test.meaning.category is not Category.COMPARISON:
        return False
    limit = tracer.constant(operand(test, "b"), test)
    if isinstance(limit, int) and limit > 1 and limit % WARP_SIZE in (0, WARP_SIZE - 1):
        return False
    flow, block = tracer.flow, tracer.flow.blocks[step.block]
    branches = (each for each in tracer.chains.all_readers[guard] if each.meaning.control)
    return not any(
        each.block != step.block and flow.dominators.dominates(flow.blocks[each.block], block)
        for each in branches
    )


def _harm(
    tracer: Tracer, unset: list[_Read], skipper: Step | None
) -> Iterator[tuple[_Read, Step, str]]:
    """Where unset values matter: for every thread, or for those that `skipper` lets pass."""
    skipped = {w for read in unset if skipper for w in tracer.chains.all_writers[read.register]}
    trails = _trails(tracer, unset, skipped)
    uses = [(read, trail) for step, trail in trails.items() for read in _reads_of(tracer, step)]
    uses += [(read, _Trail(read)) for read in unset]
    earliest = dict(sorted(uses, key=lambda each: -each[1].first.step.order))
    for read, trail in sorted(earliest.items(), key=lambda each: each[0].step.order):
        if not _is_unset(tracer, read, trails, skipped):
            continue
        if what := _what_it_decides(tracer, read, trail, skipper):
            yield trail.first, read.step, what


def _trails(tracer: Tracer, unset: list[_Read], skipped: set[Step]) -> dict[Step, _Trail]:
    """The steps whose results are surely made from an unset value.

    All that may be are gathered first and then struck out, so that a sum in a loop, which also
    reads its own last result, stays in.
    """
    trails: dict[Step, _Trail] = {}
    pending = [(read, _Trail(read)) for read in unset]
    while pending and not (skipped and len(trails) > _LONGEST_TRAIL):
        (_, step), trail = pending.pop()
        if _passes_on(step) and len(tracer.chains.all_writers[step.writes[0]]) <= _MOST_WRITES:
            shuffles = trail.shuffles + _takes_from_another_lane(tracer, step)
            trail = _Trail(trail.first, min(shuffles, _SHUFFLES_ACROSS_A_WARP))
            if step not in trails or trails[step].shuffles < trail.shuffles:
                trails[step] = trail
                pending += [(read, trail) for read in _reads_of(tracer, step)]
    doubtful = list(trails)
    while doubtful:
        step = doubtful.pop()
        reads = (_Read(each, step) for each in step.reads)
        if step in trails and not any(_is_unset(tracer, each, trails, skipped) for each in reads):
            del trails[step]
            doubtful += [user for _, user in tracer.users(step) if user in trails]
    return trails


def _reads_of(tracer: Tracer, step: Step) -> list[_Read]:
    return [_Read(*each) for each in tracer.users(step)]


def _takes_from_another_lane(tracer: Tracer, step: Step) -> bool:
    """As each round of a reduction does."""
    makers = (tracer.maker(each, step) for each in bare_operands(instruction(step))[1:])
    return any(each and each.meaning.category is Category.WARP_EXCHANGE for each in makers)


def _is_unset(tracer: Tracer, read: _Read, trails: Container[Step], skipped: set[Step]) -> bool:
    if read.register == CARRY or read.register in tracer.steps.set_on_entry:
        return False
    writers = tracer.chains.writers(*read)
    return all(each is None or each in skipped or each in trails for each in writers)


def _passes_on(step: Step) -> bool:
    category = step.meaning.category
    if not step.writes or bare_guard(instruction(step)):
        return False
    is_masked = category is Category.COMPARISON and operand(step, "c")
    return (category in _PASSING_ON and not is_masked) or copied(step) is not None


def _what_it_decides(
    tracer: Tracer, read: _Read, trail: _Trail, skipper: Step | None
) -> str | None:
    register, step = read
    guard, meaning = tracer.guard_of(step), step.meaning
    if skipper and trail.shuffles < _SHUFFLES_ACROSS_A_WARP:
        # The threads that skipped the write must surely come here, and run this.
        here, fork = tracer.flow.blocks[step.block], tracer.flow.blocks[skipper.block]
        is_after = step.order > skipper.order and tracer.flow.post_dominators.dominates(here, fork)
        if not is_after or guard not in (None, register):
            return None
    if meaning.control is Control.JUMPS:
        return "decides a branch"
    if register != guard and register in tracer.address_registers(step):
        return "is used in an address"
    if meaning.category is Category.WARP_EXCHANGE and meaning.uniformity is Uniformity.WARP:
        return "goes into the result of every lane"
    return "is stored" if _is_stored(tracer, read, skipper) else None


def _is_stored(tracer: Tracer, read: _Read, skipper: Step | None) -> bool:
    """Unset values are stored on purpose to scratch memory, and as padding.

    Padding is a part of a vector, or the one byte of an empty C++ class.
    """
    scratch = (Space.PARAM, Space.LOCAL, Space.SHARED) if skipper else (Space.PARAM, Space.LOCAL)
    for access in read.step.meaning.accesses:
        data = tracer.registers_in(operand(read.step, access.data_operand), read.step)
        is_padding = set(data) != {read.register} or access.bytes == 1
        if access.writes and access.space not in scratch and not is_padding:
            return not any(each.space in scratch for each in tracer.variables_addressed(read.step))
    return False


def _finding(tracer: Tracer, first: _Read, use: Step, what: str, skipper: Step | None) -> Finding:
    name = quoted(tracer.name(first.register))
    related = [(use.statement, f"the value {what} here")] if use is not first.step else []
    if skipper is None:
        message = f"{name} is read before anything has set it, and its value {what}"
        mend = "give it a value first"
    else:
        (writer,) = tracer.chains.all_writers[first.register]
        message = f"{name} is unset in threads that skip its only write, and its value {what}"
        mend = "set it before that write, to 0 for a sum; or put the use under the same condition"
        related += [(writer.statement, "this is the write")]
        related += [(skipper.statement, "threads go past it here")] if skipper is not writer else []
    details = {"register": tracer.name(first.register)}
    return Finding(first.step.statement, message, [mend], related, details)
