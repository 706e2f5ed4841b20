"""Notes that an editor shows within the code, for what cannot be read off it."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import PureWindowsPath
from typing import NamedTuple

from ptxkit.analysis.references import operand_naming
from ptxkit.analysis.scopes import Scope
from ptxkit.diagnostics import printable
from ptxkit.explore.demangling import demangle
from ptxkit.explore.wording import cut, short_name
from ptxkit.ide.document import Document
from ptxkit.ide.floats import decimal_of, is_hex_float
from ptxkit.ide.mentions import name_range, occurrences_in
from ptxkit.ide.phrases import words_in
from ptxkit.ide.sites import statements_within
from ptxkit.ide.source_links import Sources
from ptxkit.nodes import Declaration, Function, Instruction, Loc, Statement
from ptxkit.nodes.literals import HEX_FLOAT

_LONGEST = 70  # characters
_MOST_FLOATS = 16  # in one statement: a table of them is no easier to read with twice the numbers


class Hint(NamedTuple):
    """It stands after the character before `offset`."""

    offset: int
    label: str
    tooltip: str = ""


def inlay_hints(document: Document, start: int, end: int) -> list[Hint]:
    """Floats in decimal, the source's line at a `.loc`, and C++ names of functions."""
    hints: list[Hint] = []
    sources, shown = Sources(document), None
    for statement, scope in statements_within(document, start, end):
        if isinstance(statement, Loc):
            # Compilers give each column its own `.loc`.
            if statement.line and shown != (shown := (statement.file, statement.line)):
                hints += _source_line(document, sources, statement)
        elif isinstance(statement, Function):
            hints += _demangled(statement.name, name_range(document, statement).end)
            shown = None
        elif isinstance(statement, Instruction | Declaration):
            hints += _floats(document, statement)
            hints += _callee(document, statement, scope)
    return sorted(each for each in hints if start <= each.offset <= end)


def _source_line(document: Document, sources: Sources, loc: Loc) -> Iterator[Hint]:
    line = sources.line(loc.file, loc.line, loc.column)
    if line.path:
        place = f"{PureWindowsPath(line.path).name}:{line.line}"  # which takes both separators
        label = " ".join((sources.text(line) or "").split()) or place
        if not any(label in each for each in loc.comments):  # as LLVM's comments have the place
            label, tooltip = printable(cut(label, _LONGEST)), printable(str(line))
            yield Hint(document.range_of(loc).end, label, tooltip)


def _demangled(name: str, offset: int) -> Iterator[Hint]:
    if demangle(name) != name:
        yield Hint(offset, printable(short_name(name, _LONGEST)), printable(demangle(name)))


def _callee(document: Document, statement: Statement, scope: Scope) -> Iterator[Hint]:
    if isinstance(statement, Instruction) and (name := operand_naming(statement, "function")):
        for each in occurrences_in(document, statement, scope):
            yield from _demangled(name, each.end) if each.symbol.name == name else ()


def _floats(document: Document, statement: Statement) -> Iterator[Hint]:
    text, place = document.text, document.range_of(statement)
    if not 0 < len(HEX_FLOAT.findall(text, *place)) <= _MOST_FLOATS:
        return
    for word in words_in(text, *place):
        if word.kind == "number" and is_hex_float(word.text) and word.text[2:].strip("0"):
            is_negated = text[word.start - 1] == "-"
            if decimal := decimal_of("-" * is_negated + word.text):
                yield Hint(word.end, f"= {decimal}")
