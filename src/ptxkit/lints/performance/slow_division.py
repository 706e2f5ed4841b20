"""`slow-division`."""

from __future__ import annotations

from ptxkit.analysis import Analyses
from ptxkit.diagnostics import quoted
from ptxkit.families.arithmetic import Div, Rem
from ptxkit.isa.meaning import Category
from ptxkit.lints import FUNCTIONS, PERFORMANCE, Finding, Results, lint
from ptxkit.lints.tracing import Tracer, instruction, operand
from ptxkit.nodes import Instruction
from ptxkit.nodes.dataflow import names_in

_MEND = (
    "make the divisor a constant, such as a template parameter; or, before the loop, work out a "
    "multiplier and a shift that do the same (as `cuda::fast_mod_div` and libdivide do)"
)


@lint("slow-division", group=PERFORMANCE, runs_on=FUNCTIONS)
def slow_division(function: Analyses) -> Results:
    """An integer is divided, in a loop, by a value that the loop does not change.

    A GPU has no integer divider: `div` and `rem` become some twenty instructions, and many more
    on 64 bits. Division by a constant becomes a multiplication and a shift. The same can be done
    for any divisor, once, before the loop.

    Wrong:
        ld.param.u32 %r1, [input];
        mov.u32 %r2, 1000000;
        again:
        div.u32 %r2, %r2, %r1;
        setp.ne.u32 %p1, %r2, 0;
        @%p1 bra again;
    Right:
        mov.u32 %r2, 1000000;
        again:
        div.u32 %r2, %r2, 10;
        setp.ne.u32 %p1, %r2, 0;
        @%p1 bra again;
    """
    slow = [
        (inst, loop)
        for inst in function.every(Div, Rem)
        if inst.type.is_integer and names_in((inst.b,))
        if (loop := function.flow.loop_of(inst)) and function.definitions.is_invariant(inst.b, loop)
    ]
    if not slow:
        return
    tracer = Tracer(function)
    wide = {(loop, _divisor(tracer, inst)) for inst, loop in slow if inst.type.bits == 64}
    wide = {(loop, registers) for loop, registers in wide if registers}
    for inst, loop in slow:
        if _is_constant(tracer, inst) or (loop, _narrowed_divisor(tracer, inst)) in wide:
            continue
        what = "division" if isinstance(inst, Div) else "remainder"
        maker = tracer.maker(inst.b, tracer.step_of(inst))
        related = [(instruction(maker), "the divisor comes from here")] if maker else []
        yield Finding(
            inst,
            f"{inst.type.bits}-bit {what} by {quoted(inst.b)}, which the loop does not change",
            [_MEND],
            [*related, *((label, "the loop starts here") for label in loop.header.labels[:1])],
            {"bits": inst.type.bits},
        )


def _divisor(tracer: Tracer, division: Div | Rem) -> tuple[int, ...]:
    return tracer.registers_in(division.b, tracer.step_of(division))


def _narrowed_divisor(tracer: Tracer, division: Div | Rem) -> tuple[int, ...]:
    """Compilers put a 32-bit division beside a 64-bit one, for operands that happen to fit."""
    maker = tracer.maker(division.b, tracer.step_of(division))
    is_narrowed = (
        division.type.bits < 64 and maker and maker.meaning.category is Category.CONVERSION
    )
    return maker.reads if maker and is_narrowed else ()


def _is_constant(tracer: Tracer, division: Instruction) -> bool:
    """Unoptimised code moves a constant into a register, and may convert it, before it is used."""
    step = tracer.step_of(division)
    value = operand(step, "b")
    maker = tracer.maker(value, step)
    if maker and maker.meaning.category is Category.CONVERSION:
        step, value = maker, operand(maker, "a")
    return tracer.constant(value, step) is not None
