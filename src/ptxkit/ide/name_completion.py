"""The names in scope that fit an operand: registers, variables, labels and functions."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from ptxkit.analysis.scopes import Scope, Symbol, SymbolKind
from ptxkit.edit.declared import DIGITS
from ptxkit.explore.wording import short_name
from ptxkit.ide.spelling import variable_spelled
from ptxkit.ide.suggestions import Completion, CompletionKind
from ptxkit.nodes import Function, Variable
from ptxkit.nodes.literals import NAME

Rank = Callable[[Symbol], int | None]
"""Lower is likelier, and None does not fit."""

_MOST_NAMES = 200
_MOST_OF_RANGE = 12
_RECENT = 4000  # characters before the offset
_LONGEST_DETAIL = 60
_NAME = re.compile(rf"(?<![\w$%.]){NAME}", re.ASCII)
_KINDS = {
    SymbolKind.REGISTER: CompletionKind.REGISTER,
    SymbolKind.VARIABLE: CompletionKind.VARIABLE,
    SymbolKind.PARAMETER: CompletionKind.VARIABLE,
    SymbolKind.FUNCTION: CompletionKind.FUNCTION,
    SymbolKind.KERNEL: CompletionKind.FUNCTION,
}


class Surroundings(NamedTuple):
    """The text of the function before the word that is being typed, and after it."""

    scope: Scope
    before: str
    typed: str
    after: str


def names_in_scope(
    around: Surroundings, rank: Rank, *, is_written: bool = False
) -> list[Completion]:
    """A range such as `%r<900>` gives only a few: those used of late, and those that start as the
    typed word does. For a destination, its first register that is not in use comes first."""
    scope, typed = around.scope, around.typed
    recent = dict.fromkeys(reversed(_NAME.findall(around.before[-_RECENT:])))
    singles, ranges = _declared(scope)
    ranges = [each for each in ranges if rank(Symbol(f"{each.name}0", each)) is not None]
    fresh = (_first_unused(each, around) for each in ranges) if is_written else ()
    numbered = (name for each in ranges for name in _members(each, typed))
    letters = re.compile(".*?".join(map(re.escape, typed)), re.IGNORECASE)
    ranked = []
    for name in dict.fromkeys(chain(fresh, recent, singles, numbered)):
        symbol = scope[name] if letters.search(name) else None
        if symbol and symbol.name == name and (likelihood := rank(symbol)) is not None:
            ranked.append(((not name.startswith(typed), likelihood), symbol))
    ranked.sort(key=lambda each: each[0])
    return [_completion(symbol) for _, symbol in ranked[:_MOST_NAMES]]


def _declared(scope: Scope) -> tuple[list[str], list[Variable]]:
    """Innermost first. Some may be hidden, or declared too late: the scope says which."""
    singles: list[str] = []
    ranges: list[Variable] = []
    reach: Scope | None = scope
    while reach is not None:
        singles += reach.level.names
        declarations = (each.declaration for each in reach.level.ranges.values())
        ranges += (each for each in declarations if isinstance(each, Variable))
        reach = reach.level.outer
    return singles, ranges


def _members(variable: Variable, typed: str) -> Iterator[str]:
    digits = typed[len(typed.rstrip(DIGITS)) :][:18]
    count, number = variable.count or 0, int(digits or 0)
    longer = range(10 * number, 10 * number + 10) if number else ()
    numbers = chain([number], longer) if digits else iter(range(count))
    return (f"{variable.name}{n}" for n in islice(numbers, _MOST_OF_RANGE) if n < count)


def _first_unused(variable: Variable, around: Surroundings) -> str:
    """From the lowest that is in use, since compilers count from 1. Empty if all are taken."""
    pattern = re.compile(rf"{re.escape(variable.name)}(\d{{1,18}})(?![\w$])")
    used = {int(each) for text in (around.before, around.after) for each in pattern.findall(text)}
    free = (n for n in range(min(used, default=0), variable.count or 0) if n not in used)
    return next((f"{variable.name}{n}" for n in free), "")


def _completion(symbol: Symbol) -> Completion:
    declaration, detail = symbol.declaration, str(symbol.kind)
    if isinstance(declaration, Variable):
        detail = variable_spelled(declaration, "")
    elif isinstance(declaration, Function) and symbol.name.startswith("_Z"):
        detail = short_name(symbol.name, _LONGEST_DETAIL)
    return Completion(symbol.name, _KINDS.get(symbol.kind, CompletionKind.LABEL), detail)
