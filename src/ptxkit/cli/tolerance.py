"""How the exploring commands read a module that they may not wholly understand."""

from typing import NamedTuple

from ptxkit.binary import Input
from ptxkit.cli.console import FINE, FOUND
from ptxkit.diagnostics import Diagnostic, printable, rest_note
from ptxkit.limits import MAX_PRINTED_DIAGNOSTICS
from ptxkit.nodes import Module
from ptxkit.source import source_of


class Tolerated(NamedTuple):
    module: Module
    messages: str  # what was not understood, for stderr
    status: int  # FOUND if the text is damaged, rather than newer than ptxkit


def read_tolerantly(found: Input) -> Tolerated:
    """For the exploring commands, which do what they can with next year's PTX."""
    module = found.parse(tolerant=True)
    problems = module.diagnostics
    shown = problems[:MAX_PRINTED_DIAGNOSTICS]
    lines = [printable(f"{each.span}: not understood: {each.message}") for each in shown]
    status = FINE if all(map(_may_be_newer, problems)) else FOUND
    return Tolerated(module, "\n".join([*lines, *rest_note(len(problems))]), status)


def _may_be_newer(problem: Diagnostic) -> bool:
    """An instruction that fits no form, or a directive or type that is unknown."""
    if problem.code == "syntax" and problem.span:
        return source_of(problem.span).text.startswith(".", problem.span.start)
    return problem.code.startswith(("unknown-", "operand-")) or "modifier" in problem.code
