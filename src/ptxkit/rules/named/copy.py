"""Rules for asynchronous copies."""

from __future__ import annotations

from collections.abc import Iterator

from ptxkit.diagnostics import Diagnostic
from ptxkit.nodes import Instruction, Vector
from ptxkit.nodes.evaluation import CONSTANTS
from ptxkit.rules.instructions.constants import value_of
from ptxkit.rules.instructions.reading import Reading
from ptxkit.rules.instructions.registers import register_of
from ptxkit.rules.named import named_rule


@named_rule
def reads_at_most_copy_size(inst: Instruction, reading: Reading) -> Iterator[Diagnostic]:
    src_size = reading.operand("src_size")
    if isinstance(src_size, CONSTANTS):
        read, copied = value_of(src_size), value_of(reading.operand("cp_size"))
        if not 0 <= read <= copied:
            predicate = f"must be from 0 to {copied}, the size of the copy, not {read}"
            spec = reading.match.places["src_size"].spec
            yield reading.fault("operand-range", spec, src_size, predicate).diagnostic


@named_rule
def size_is_not_all_u16(inst: Instruction, reading: Reading) -> Iterator[Diagnostic]:
    """ptxas takes such a vector for the scalar of another form, and then refuses it."""
    size = reading.operand("tensor_size")
    registers = (
        [register_of(reading, each) for each in size.elements] if type(size) is Vector else []
    )
    if {each and each.type for each in registers} == {"u16"}:
        spec, note = reading.match.places["tensor_size"].spec, "use `.b16` registers"
        yield reading.fault("operand-type", spec, size, "cannot be all `.u16`", note).diagnostic
