"""The names that a statement refers to, wherever in it they stand."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import takewhile

from ptxkit.analysis.scopes import Scope
from ptxkit.nodes import (
    Alias,
    BadStatement,
    BranchTargets,
    CallTargets,
    Data,
    Declaration,
    Dwarf,
    Instruction,
    LabelRange,
    Loc,
    Name,
    Statement,
    Variable,
)
from ptxkit.nodes.access import bare_guard, bare_names, bare_operands, match_of
from ptxkit.nodes.dataflow import names_in
from ptxkit.nodes.literals import NAME
from ptxkit.nodes.skimming import skim

DEBUG_STATEMENTS = (Data, Dwarf, Loc)
_WITH_OPERANDS = (Instruction, Data, Dwarf, Alias, CallTargets)
_WORD = re.compile(rf"(?<![\w$%.]){NAME}", re.ASCII)


def names_used(user: Statement | Variable, scope: Scope) -> list[str]:
    """The names that a statement or an initialiser mentions.

    Text that could not be read is taken to use every word of it.
    """
    if isinstance(user, _WITH_OPERANDS):
        return [name.name for name in bare_names(user)]
    match user:
        case Loc(function_name=str(name)):
            return [name]
        case Variable():
            return [name.name for name in names_in((user.initializer,))]
        case Declaration():
            return [name for variable in user.variables for name in names_used(variable, scope)]
        case BranchTargets():
            listed = (
                _labels(each, scope) if isinstance(each, LabelRange) else [each.name]
                for each in user.targets
            )
            return [name for names in listed for name in names]
        case BadStatement():
            return _WORD.findall(user.text)
    return []


def names_in_all(instructions: Iterable[Instruction]) -> dict[str, None]:
    """The names in some instructions, each once."""
    names: list[str | None] = []
    for each in instructions:
        if skimmed := skim(each):
            names += (skimmed[0], skimmed[1], *skimmed[2])
        else:
            names += (name.name for name in names_in((bare_guard(each), *bare_operands(each))))
    return dict.fromkeys(filter(None, names))


def operand_naming(instruction: Instruction, kind: str) -> str | None:
    """The name in the operand that the table says is a `function`, or a `callprototype`."""
    match = match_of(instruction)
    for spec, index, _, _ in match.places.values() if match else ():
        operand = bare_operands(instruction)[index]
        if kind in spec.options.get("names", ()) and isinstance(operand, Name):
            return operand.name
    return None


def _labels(labels: LabelRange, scope: Scope) -> list[str]:
    """A range ends at its first undefined label, so that `L<2000000000>` costs nothing."""
    names = (f"{labels.name}{index}" for index in range(labels.count))
    return list(takewhile(scope.__getitem__, names))
