"""Puts the modules' text together, under one header and with each shared name declared once."""

from __future__ import annotations

from collections.abc import Sequence

from ptxkit.edit.conflicts import HEADER
from ptxkit.edit.declared import declared_by
from ptxkit.edit.linking.debug_tables import with_one_string_section
from ptxkit.edit.linking.resolution import Resolution
from ptxkit.edit.linking.units import Unit, refuse
from ptxkit.edit.ordering import declare_early
from ptxkit.edit.splicing import Splicer
from ptxkit.nodes import Declaration, MetadataSection, Module, Node, Statement, Variable
from ptxkit.nodes.access import fields_of
from ptxkit.nodes.printing import newline_of
from ptxkit.nodes.statement import Trivia, comments_of
from ptxkit.nodes.trivia import (
    line_end_comment,
    trivia_at_end,
    trivia_before,
    with_statements,
    with_trivia,
)


def joined(units: Sequence[Unit]) -> Module:
    """It has the first module's header."""
    resolution = Resolution(units)
    dropped = resolution.dropped | _repeated_metadata(units)
    for unit in units[1:]:
        dropped |= {each for each in unit.module.directives if isinstance(each, HEADER)}
    module = _realigned(_concatenated([unit.module for unit in units], dropped), resolution.aligned)
    needs = {
        statement: [each.name for each in declared_by(statement) if each in dropped]
        for statement in module.directives
    }
    return with_one_string_section(declare_early(module, needs, dropped))


def _repeated_metadata(units: Sequence[Unit]) -> set[Node]:
    found = [(u, e) for u in units for e in u.module.directives if isinstance(e, MetadataSection)]
    for unit, section in found[1:]:
        if not section.same_as(found[0][1]):
            problem = "a module has one `.metadata_section`, and these two differ"
            refuse(problem, unit.place(section), found[0][0].place(found[0][1]))
    return {section for _, section in found[1:]}


def _concatenated(modules: Sequence[Module], dropped: set[Node]) -> Module:
    """Each first statement is copied, to take the comments before it. `dropped` follows suit."""
    directives: list[Statement] = []
    newline = newline_of(modules[0])
    waiting: Trivia = ""
    for module in modules:
        start = len(directives)
        directives += module.directives
        if module.directives and (start or waiting):
            first = directives[start]
            before = _after(waiting, trivia_before(first), newline)
            directives[start] = with_trivia(first, before, line_end_comment(first))
            dropped.update([directives[start]] if first in dropped else [])
        end = trivia_at_end(module)
        waiting = _after(waiting, end, newline) if waiting and not module.directives else end
    if isinstance(waiting, str) and not waiting.endswith("\n"):
        waiting += newline  # `ptxas -lineinfo` can crash on a last line that has no end
    return with_statements(modules[0], directives, waiting)


def _after(first: Trivia, second: Trivia, newline: str) -> Trivia:
    if isinstance(first, str) and isinstance(second, str):
        return first.rstrip() + 2 * newline + second.lstrip("\r\n")
    return (*comments_of(first), *comments_of(second))


def _realigned(module: Module, aligned: dict[Variable, int]) -> Module:
    splicer = Splicer(module, newline_of(module))
    for at, statement in enumerate(module.directives):
        if isinstance(statement, Declaration) and any(v in aligned for v in statement.variables):
            first, *others = (
                each.replace(align=aligned[each]) if each in aligned else each
                for each in statement.variables
            )
            splicer.replace(
                at, [statement.replace(variables=[first]), *(Declaration([v]) for v in others)]
            )
    return splicer.result()


def with_header_lines(module: Module, lines: Sequence[Statement]) -> Module:
    """With these lines for a header. Those that it has already keep their text and comments."""
    old = {at: each for at, each in enumerate(module.directives) if isinstance(each, HEADER)}
    changes: dict[int, list[Statement]] = {at: [] for at in old}
    at_start: list[Statement] = []
    pieces = at_start
    for line in lines:
        if (at := next((at for at in old if type(old[at]) is type(line)), None)) is not None:
            pieces, line = changes[at], _as_version_of(old[at], line)
        pieces.append(line)
    splicer = Splicer(module, newline_of(module))
    splicer.insert(0, at_start)
    for at, pieces in changes.items():
        splicer.replace(at, pieces)
    return splicer.result()


def _as_version_of(old: Statement, new: Statement) -> Statement:
    return old if old.same_as(new) else old.replace(**dict(fields_of(new)))
