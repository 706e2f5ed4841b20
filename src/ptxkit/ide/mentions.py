"""Each place where a declared name stands, with what it means there and what is done to it."""

from __future__ import annotations

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from ptxkit.analysis.references import names_used
from ptxkit.analysis.scopes import Declaring, Scope, Symbol
from ptxkit.edit.declared import declared_by
from ptxkit.edit.substitution import resolve, symbol_of
from ptxkit.ide.document import Document
from ptxkit.ide.phrases import words_in
from ptxkit.ide.positions import TextRange
from ptxkit.ide.sites import statements_within
from ptxkit.nodes import (
    Address,
    BranchTargets,
    CallPrototype,
    Element,
    Function,
    Instruction,
    LabelRange,
    Name,
    Statement,
    Variable,
)
from ptxkit.nodes.access import match_of
from ptxkit.nodes.dataflow import names_in, names_written


class Role(StrEnum):
    DECLARATION = auto()
    READ = auto()
    WRITE = auto()


class Occurrence(NamedTuple):
    """In `%r<8>`, the symbol has the name `%r`, and stands for the whole range."""

    start: int
    end: int
    role: Role
    symbol: Symbol
    statement: Statement


def occurrence_at(document: Document, offset: int) -> Occurrence | None:
    """The name under an offset, or else that just before it."""
    near = occurrences_within(document, max(offset - 1, 0), offset)
    return max(
        (each for each in near if each.start <= offset <= each.end), key=_start, default=None
    )


def occurrences_within(document: Document, start: int, end: int) -> Iterator[Occurrence]:
    """Those of the statements that touch a range."""
    for statement, scope in statements_within(document, start, end):
        yield from occurrences_in(document, statement, scope)


def occurrences_in(document: Document, statement: Statement, scope: Scope) -> list[Occurrence]:
    if isinstance(statement, Instruction):
        return list(_in_instruction(document, statement, scope))
    found = [*_declared(document, statement), *_used(document, statement, scope)]
    # A declaration comes first, and hides the same word taken as a use.
    declared = {each.start for each in found if each.role is Role.DECLARATION}
    kept = (each for each in found if each.role is Role.DECLARATION or each.start not in declared)
    return sorted(kept, key=_start)


def name_range(document: Document, declaration: Declaring) -> TextRange:
    """Where a declaration has its name."""
    start, end = document.range_of(declaration)
    if isinstance(declaration, Function):
        after = document.range_of(declaration.returns[-1]).end if declaration.returns else start
        words = words_in(document.text, after, end)
        start = next((each.start for each in words if each.text == declaration.name), start)
    elif isinstance(declaration, Variable) and document.text.startswith(".", start):
        words = words_in(document.text, start, end)  # a parameter starts at its state space
        start = next((each.start for each in words if each.text == declaration.name), start)
    return TextRange(start, start + len(declaration.name))


def _start(occurrence: Occurrence) -> int:
    return occurrence.start


def _in_instruction(document: Document, inst: Instruction, scope: Scope) -> Iterator[Occurrence]:
    operands = inst.operands
    written = names_written(match_of(inst), operands)
    for name in names_in((inst.guard, *operands)):
        if symbol := resolve(document.symbols, name.name, scope, inst):
            place = document.range_of(name)
            # A store writes the variable that it names, but reads a register with an address.
            targets = written if symbol.is_register else [*written, *_stored_to(inst)]
            is_written = any(each.name == name.name and each.span == name.span for each in targets)
            role = Role.WRITE if is_written else Role.READ
            yield Occurrence(place.start, place.start + len(name.name), role, symbol, inst)


def _stored_to(inst: Instruction) -> list[Name]:
    addresses = (each.address for each in inst.accesses if each.writes)
    return [each.base for each in addresses if isinstance(each, Address | Element) and each.base]


def _declared(document: Document, statement: Statement) -> Iterator[Occurrence]:
    declarations = list(declared_by(statement))
    if isinstance(statement, Function | CallPrototype):
        declarations += [e for e in (*statement.returns, *statement.params) if e.name != "_"]
    for each in declarations:
        symbol = symbol_of(document.symbols, each)
        yield Occurrence(*name_range(document, each), Role.DECLARATION, symbol, statement)


def _used(document: Document, statement: Statement, scope: Scope) -> Iterator[Occurrence]:
    used = set(names_used(statement, scope))
    words = words_in(document.text, *document.range_of(statement)) if used else ()
    for word in (each for each in words if each.text in used):
        if symbol := resolve(document.symbols, word.text, scope, statement):
            yield Occurrence(word.start, word.end, Role.READ, symbol, statement)
    for labels in statement.targets if isinstance(statement, BranchTargets) else ():
        if isinstance(labels, LabelRange):
            for name in names_used(statement.replace(targets=[labels]), scope):
                if symbol := scope[name]:
                    yield Occurrence(*document.range_of(labels), Role.READ, symbol, statement)
