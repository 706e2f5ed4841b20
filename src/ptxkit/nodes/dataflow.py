"""The names that an instruction reads and writes, by the directions in the table.

These functions take shared operands as well as placed ones.
"""

from __future__ import annotations

from ptxkit.isa.matching import Match
from ptxkit.nodes.instruction import part_of
from ptxkit.nodes.operands import Element, Guard, Name, Operand

_LABELS = frozenset({"label", "branchtargets", "calltargets", "callprototype"})


def names_read(
    match: Match | None, guard: Guard | None, operands: tuple[Operand, ...]
) -> list[Name]:
    """An unknown instruction is taken to read all that it names."""
    names = [guard.predicate] if guard else []
    if match is None:
        return names + [name for operand in operands for name in names_in(operand)]
    for spec, index, part, _ in match.places.values():
        operand = part_of(operands[index], part)
        is_source = spec.direction != "out" or type(operand) is Element
        if is_source and _LABELS.isdisjoint(spec.options.get("names", ())):
            names += names_in(operand)
    return names


def names_written(match: Match | None, operands: tuple[Operand, ...]) -> list[Name]:
    names = []
    for spec, index, part, _ in match.places.values() if match else ():
        if spec.direction in ("out", "inout"):
            names += names_in(part_of(operands[index], part))
    return names


def names_in(operand: Operand) -> list[Name]:
    if isinstance(operand, Name):
        return [operand]
    names = []
    for value in operand._values:
        for each in value if type(value) is tuple else (value,):
            if isinstance(each, Operand):
                names += names_in(each)
    return names
