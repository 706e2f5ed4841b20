"""How the exploring commands read a module that they may not wholly understand."""

from typing import NamedTuple

from ptxkit.binary import Input
from ptxkit.cli.console import FINE, FOUND
from ptxkit.diagnostics import Diagnostic, printable, rest_note
from ptxkit.isa.targets import VERSIONS, IsaVersion
from ptxkit.limits import MAX_PRINTED_DIAGNOSTICS
from ptxkit.nodes import Module
from ptxkit.source import source_of


class Tolerated(NamedTuple):
    module: Module
    messages: str  # what was not understood, for stderr
    status: int  # FOUND if the text is damaged, rather than newer than ptxkit


def read_tolerantly(found: Input) -> Tolerated:
    """Parses what it can. Only what a later version of PTX could explain leaves the status 0."""
    module = found.parse(tolerant=True)
    problems = module.diagnostics
    shown = problems[:MAX_PRINTED_DIAGNOSTICS]
    lines = [printable(f"{each.span}: not understood: {each.message}") for each in shown]
    is_newer = _is_newer(module.version)
    excused = (_is_unknown_form(each) or (is_newer and _is_unknown_word(each)) for each in problems)
    messages = "\n".join([*lines, *rest_note(len(problems))])
    return Tolerated(module, messages, FINE if all(excused) else FOUND)


def _is_newer(version: str | None) -> bool:
    return version is not None and IsaVersion.parse(version) > VERSIONS[-1]


def _is_unknown_form(problem: Diagnostic) -> bool:
    """A well-formed instruction that fits no form. It stays in the tree, so nothing is hidden."""
    return problem.code.startswith(("unknown-", "operand-")) or "modifier" in problem.code


def _is_unknown_word(problem: Diagnostic) -> bool:
    """A syntax error at a word with a dot, as a new directive or type would cause."""
    span = problem.span
    return problem.code == "syntax" and bool(
        span and source_of(span).text.startswith(".", span.start)
    )
