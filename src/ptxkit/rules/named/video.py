"""Rules for the video instructions."""

from __future__ import annotations

from collections.abc import Iterator

from ptxkit.diagnostics import Diagnostic, error
from ptxkit.families.video import Vmad
from ptxkit.nodes import Negated
from ptxkit.rules.instructions.reading import Reading
from ptxkit.rules.named import named_rule


@named_rule
def negates_one_term(inst: Vmad, reading: Reading) -> Iterator[Diagnostic]:
    negates_product = isinstance(inst.a, Negated) != isinstance(inst.b, Negated)
    if negates_product and isinstance(inst.c, Negated):
        message = "`vmad` can negate the product or `c`, but not both"
        yield error("illegal-combination", message, inst.c.span)
