"""`misaligned-access`."""

from __future__ import annotations

from functools import cache, partial

from ptxkit.analysis import Analyses, alignment_of, size_of
from ptxkit.analysis.threads.accessing import pointer_in
from ptxkit.analysis.threads.events import MemoryEvent
from ptxkit.analysis.threads.run import BlockRun
from ptxkit.analysis.values.lanes import (
    first_thread,
    mask_where,
    number_at,
    trailing_zeros,
    wrapped,
)
from ptxkit.analysis.values.value import Value, zeros_of_terms
from ptxkit.core_enums import Space
from ptxkit.diagnostics import counted, quoted
from ptxkit.lints import CORRECTNESS, Finding, Results, lint
from ptxkit.lints.witnesses import (
    first_named,
    in_every_shape,
    place_named,
    thread_named,
    variable_named,
)
from ptxkit.nodes import Node, Variable

# Dynamic shared memory has at least this, and more is often arranged by the launch.
_MOST_PROMISED = 16


@lint("misaligned-access", group=CORRECTNESS)
def misaligned_access(kernel: Analyses) -> Results:
    """An address is not a multiple of the access's size, which stops the kernel.

    It is also reported where a variable's `.align` promises less than its accesses need: that
    works only while the variable happens to be placed well. Use narrower accesses, move the data,
    or align the variable. A pointer parameter is taken to be aligned, unless the code tests it.

    Wrong:
        .shared .align 16 .u32 words[8];
        ld.shared.v4.u32 {%r0, %r1, %r2, %r3}, [words+4];
    Right:
        .shared .align 16 .u32 words[8];
        ld.shared.v4.u32 {%r0, %r1, %r2, %r3}, [words+16];
    """
    return in_every_shape(kernel, _examine)


def _examine(run: BlockRun) -> Results:
    reported: set[Node | None] = set()
    falls_short = cache(partial(_falls_short, run))
    for event in run.accesses:
        align = event.size if event.access.align_operand else event.access.align
        if not align or align == 1 or not event.space or event.inst in reported:
            continue
        if finding := _misaligned(run, event, align):
            reported.add(event.inst)
            yield finding
            continue
        variable = None if event.variable in reported else event.variable
        if variable and falls_short(variable, align) and run.witness(event):
            reported.add(variable)  # one change to its declaration mends them all
            yield _not_promised(event, variable, align)


def _misaligned(run: BlockRun, event: MemoryEvent, align: int) -> Finding | None:
    address, bits = event.address, align.bit_length() - 1
    is_even = not address.offset % align and trailing_zeros(address.varying) >= bits
    if is_even or address.is_lost or not (witness := run.witness(event)):
        return None
    scenario, threads = witness
    address = scenario.settle(address)
    pointer = pointer_in(address)
    is_aligned = pointer in run.parameters and pointer not in run.inspected
    terms = tuple(term for term in address.terms if not (is_aligned and term[0] is pointer))
    remainders = wrapped(address.known, min(bits, zeros_of_terms(terms)), False)
    if wrong := mask_where(remainders, run.everyone) & threads:
        thread = first_thread(wrong)
        place = place_named(run, address, thread)
        if not event.variable:
            place = f"one that is {counted(number_at(remainders, thread), 'byte')} off"
            place += f", if {quoted(pointer.name)} is aligned" if pointer and is_aligned else ""
        problem = f"{thread_named(run, thread)} has {place}"
    elif apart := _out_of_step(run, address, threads, bits):
        problem = f"{first_named(run, threads)} and {first_named(run, apart)} cannot both have one"
    else:
        return None
    message = f"this access needs an address that is a multiple of {align}, and {problem}"
    note = "the kernel stops with a misaligned address: move the data, or use narrower accesses"
    return Finding(event.inst, message, [note], details={"align": align})


def _out_of_step(run: BlockRun, address: Value, threads: int, bits: int) -> int:
    """The threads that differ from the first by a known amount that is no multiple of the size."""
    if Value(0, 0, address.terms).spread:
        return 0
    first = number_at(address.varying, first_thread(threads))
    gaps = wrapped(Value(-first, address.varying).known, bits, False)
    return mask_where(gaps, run.everyone) & threads


def _falls_short(run: BlockRun, variable: Variable, align: int) -> bool:
    if variable.space is Space.PARAM or variable in run.inspected:
        return False
    return alignment_of(variable) < min(align, _MOST_PROMISED) and bool(size_of(variable))


def _not_promised(event: MemoryEvent, variable: Variable, align: int) -> Finding:
    name, promised = variable_named(variable), alignment_of(variable)
    message = (
        f"this access needs an address that is a multiple of {align}, "
        f"and {quoted(name)} is aligned only to {promised}"
    )
    note = f"declare it with `.align {align}`, which is `alignas({align})` in C++"
    details = {"align": align, "variable": name}
    return Finding(event.inst, message, [note], [(variable, "declared here")], details)
