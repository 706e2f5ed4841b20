"""Renames a register, variable, label or function, wherever it stands."""

from __future__ import annotations

import re

from ptxkit import edit
from ptxkit.analysis.scopes import Symbol
from ptxkit.diagnostics import quoted
from ptxkit.edit.declared import is_range, is_whole_range
from ptxkit.ide.document import Document
from ptxkit.ide.edits import Replacement, newline_in
from ptxkit.ide.mentions import Occurrence, Role, occurrence_at
from ptxkit.ide.navigation import occurrences_of
from ptxkit.ide.phrases import phrase_at
from ptxkit.ide.positions import TextRange
from ptxkit.ide.sites import site_at
from ptxkit.ide.spelling import variable_spelled
from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.nodes import BranchTargets, Declaration, Function, Variable

_REST_OF_LINE = re.compile(r"[ \t]*+(?://[^\r\n]*+)?(?=[\r\n])")


class RenameRefused(ValueError):
    """The message says why, for the user."""


def prepare_rename(document: Document, offset: int) -> TextRange | None:
    """The name that would be renamed; None if there is no name there."""
    found = _renamable(document, offset)
    return TextRange(found.start, found.end) if found else None


def rename(document: Document, offset: int, new_name: str) -> list[Replacement]:
    """A register that leaves its range `%r<8>` gets a declaration of its own."""
    if not (found := _renamable(document, offset)):
        raise RenameRefused("there is no declared name here")
    symbol, new_name = found.symbol, new_name.strip()
    if new_name == symbol.name:
        return []
    occurrences = occurrences_of(document, symbol)
    for each in filter(lambda each: _is_label_range(document, each), occurrences):
        labels = document.text[each.start : each.end]
        raise RenameRefused(f"{quoted(symbol)} is one of {quoted(labels)}, which it cannot leave")
    _refuse_clashes(document, symbol, new_name)
    leaves_range = is_range(symbol.declaration) and not is_whole_range(symbol)
    replacements = []
    for each in occurrences:
        if leaves_range and each.role is Role.DECLARATION:
            replacements.append(_own_declaration(document, each, new_name))
        else:
            number = each.symbol.name.removeprefix(symbol.name)  # the 3 of `%r3`, for `%r<8>`
            replacements.append(Replacement(each.start, each.end, new_name + number))
    return replacements


def _renamable(document: Document, offset: int) -> Occurrence | None:
    found = occurrence_at(document, offset)
    if found and _is_label_range(document, found):
        raise RenameRefused("the labels of a range cannot be renamed together")
    if not found:
        phrase = phrase_at(document.text, offset, site_at(document, offset).start)
        if phrase and phrase.word.text in SPECIAL_REGISTERS:
            raise RenameRefused(f"{quoted(phrase.word.text)} is a special register")
    return found


def _is_label_range(document: Document, found: Occurrence) -> bool:
    return isinstance(found.statement, BranchTargets) and document.text[found.end - 1] == ">"


def _refuse_clashes(document: Document, symbol: Symbol, new_name: str) -> None:
    declaration = symbol.declaration
    part = None if isinstance(declaration, Function) else document.part_of(declaration)
    try:
        edit.rename(document.module, {symbol: new_name}, within=part.function if part else None)
    except ValueError as refusal:
        raise RenameRefused(str(refusal)) from None


def _own_declaration(document: Document, of_range: Occurrence, name: str) -> Replacement:
    """On the line after the range's, if that has a line to itself."""
    text, variable = document.text, of_range.symbol.declaration
    if not (isinstance(of_range.statement, Declaration) and isinstance(variable, Variable)):
        raise RenameRefused("a parameter cannot leave its range")
    start, end = document.range_of(of_range.statement)
    indent, rest = text[text.rfind("\n", 0, start) + 1 : start], _REST_OF_LINE.match(text, end)
    declaration = f"{variable_spelled(variable, name)};"
    if indent.strip() or not rest:
        return Replacement(end, end, f" {declaration}")
    return Replacement(rest.end(), rest.end(), newline_in(text) + indent + declaration)
