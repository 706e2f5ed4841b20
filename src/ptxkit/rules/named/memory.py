"""The constants of cache policies and of stack allocation."""

from __future__ import annotations

from collections.abc import Iterator

from ptxkit.diagnostics import Diagnostic, error
from ptxkit.families.memory import Alloca, Createpolicy
from ptxkit.nodes.evaluation import CONSTANTS, evaluate
from ptxkit.rules.instructions.reading import Reading
from ptxkit.rules.named import named_rule

_SIZES = 2**32  # ptxas compares the low 32 bits


@named_rule
def primary_range_fits(inst: Createpolicy, reading: Reading) -> Iterator[Diagnostic]:
    primary, total = inst.primary_size, inst.total_size
    if isinstance(primary, CONSTANTS) and isinstance(total, CONSTANTS):
        part, whole = evaluate(primary) % _SIZES, evaluate(total) % _SIZES
        if part > whole:
            message = f"the primary range of {part} bytes is larger than the total of {whole}"
            yield error("operand-range", message, primary.span)


@named_rule
def fraction_is_a_probability(inst: Createpolicy, reading: Reading) -> Iterator[Diagnostic]:
    fraction = inst.fraction
    if isinstance(fraction, CONSTANTS) and not 0 < evaluate(fraction) <= 1:
        message = f"the fraction must be above 0.0 and at most 1.0, not {evaluate(fraction)}"
        yield error("operand-range", message, fraction.span)


@named_rule
def stack_alignment(inst: Alloca, reading: Reading) -> Iterator[Diagnostic]:
    if inst.imm_align is not None and int(evaluate(inst.imm_align)).bit_count() != 1:
        message = f"the alignment must be a power of two, not {evaluate(inst.imm_align)}"
        yield error("operand-range", message, inst.imm_align.span)
