"""Rules for the matrix instructions."""

from __future__ import annotations

from collections.abc import Iterator

from ptxkit.diagnostics import Diagnostic, error
from ptxkit.nodes import Instruction
from ptxkit.rules.instructions.site import Site
from ptxkit.rules.named import named_rule


@named_rule
def popc_follows_operation(inst: Instruction, site: Site) -> Iterator[Diagnostic]:
    modifiers, operation = site.match.modifiers, site.match.written["op"]
    if modifiers.index(".popc") < modifiers.index(operation):
        message = f"`.popc` counts the bits that `{operation}` gives, so it must come after it"
        yield error("illegal-combination", message, site.span_of(".popc"))
