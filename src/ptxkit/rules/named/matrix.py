"""Rules for the matrix instructions."""

from __future__ import annotations

from collections.abc import Iterator

from ptxkit.diagnostics import Diagnostic, error
from ptxkit.nodes import Instruction
from ptxkit.rules.instructions.reading import Reading
from ptxkit.rules.named import named_rule


@named_rule
def popc_follows_operation(inst: Instruction, reading: Reading) -> Iterator[Diagnostic]:
    modifiers, operation = reading.match.modifiers, reading.match.written["op"]
    if modifiers.index(".popc") < modifiers.index(operation):
        message = f"`.popc` counts the bits that `{operation}` gives, so it must come after it"
        yield error("illegal-combination", message, reading.span_of(".popc"))
