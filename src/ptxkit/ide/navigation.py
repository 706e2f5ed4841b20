"""From a name to its declaration, and to every place where it stands."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ptxkit.analysis.scopes import Symbol
from ptxkit.edit.declared import DIGITS, is_range, is_whole_range
from ptxkit.ide.document import Document
from ptxkit.ide.mentions import Occurrence, Role, name_range, occurrence_at, occurrences_in
from ptxkit.ide.positions import TextRange
from ptxkit.ide.sites import statements_within
from ptxkit.nodes import Function

__all__ = ["Occurrence", "Role", "definition", "highlights", "occurrences_of", "references"]


def definition(document: Document, offset: int) -> TextRange | None:
    """A function's definition rather than its prototype."""
    found = occurrence_at(document, offset)
    return name_range(document, found.symbol.declaration) if found else None


def references(document: Document, offset: int) -> list[Occurrence]:
    """With the declarations. Those of `%r<8>` are the uses of all its registers."""
    found = occurrence_at(document, offset)
    return occurrences_of(document, found.symbol) if found else []


def highlights(document: Document, offset: int) -> list[Occurrence]:
    """The references to one name. They are asked for at each move, and a range has thousands."""
    found = occurrence_at(document, offset)
    if found and is_whole_range(found.symbol):
        return [found]
    return occurrences_of(document, found.symbol) if found else []


def occurrences_of(document: Document, symbol: Symbol) -> list[Occurrence]:
    """Searches the text for the name, so that only the statements that have it are looked into."""
    found: list[Occurrence] = []
    pattern, seen = _spellings(symbol), set()
    for start, end in _reach(document, symbol):
        for hit in pattern.finditer(document.text, start, end):
            for statement, scope in statements_within(document, hit.start(), hit.start()):
                if statement not in seen:
                    seen.add(statement)
                    own = occurrences_in(document, statement, scope)
                    found += [each for each in own if _stands_for(each.symbol, symbol)]
    return sorted(found, key=lambda each: each.start)


def _stands_for(found: Symbol, wanted: Symbol) -> bool:
    is_akin = found.name == wanted.name or is_whole_range(found) or is_whole_range(wanted)
    return found.declaration is wanted.declaration and is_akin


def _spellings(symbol: Symbol) -> re.Pattern[str]:
    """`%r7` is also `%r07`, and is among `%r<8>`."""
    stem = symbol.name.rstrip(DIGITS)
    number = symbol.name[len(stem) :]
    if is_whole_range(symbol):
        return re.compile(rf"{re.escape(symbol.name)}\d*+(?![\w$])")
    zeros = "0*" if is_range(symbol.declaration) else ""
    return re.compile(rf"{re.escape(stem)}(?:{zeros}{number}(?![\w$])|(?=\s*+<))")


def _reach(document: Document, symbol: Symbol) -> Iterator[TextRange]:
    """What a function declares is also seen by debug data, but not by other functions."""
    declaration = symbol.declaration
    start = document.range_of(declaration).start
    home = document.part_at(start).function
    is_own = (
        home and not isinstance(declaration, Function) and start > document.range_of(home).start
    )
    for part in document.parts:
        if not is_own or part.function in (home, None):
            yield TextRange(part.start, part.end)
