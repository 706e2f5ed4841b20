"""Operands that many statements share.

The fast path keeps one operand for each distinct piece of text, such as `%r1` or `[%rd2+8]`. Its
`_source` is that text, and its offsets count from there. Users never see one: a node that holds
shared operands hands out copies, placed by finding each piece in its own text, from the right.
"""

from __future__ import annotations

from ptxkit.nodes.base import Node
from ptxkit.nodes.operands import Operand
from ptxkit.source import Source


def placed(operands: tuple[Operand, ...], owner: Node) -> tuple[Operand, ...]:
    source, end = owner._source, owner._end
    if not (operands and type(operands[0]._source) is str and isinstance(source, Source)):
        return operands
    find = source.text.rindex
    copies = []
    for operand in reversed(operands):
        end = find(operand._source, 0, end)  # type: ignore[arg-type]
        copies.append(operand._moved(source, end))
    return tuple(copies[::-1])


def placed_one(operands: tuple[Operand, ...], index: int, owner: Node) -> Operand:
    operand, source, end = operands[index], owner._source, owner._end
    if type(operand._source) is not str or not isinstance(source, Source):
        return operand
    for each in operands[index:][::-1]:
        end = source.text.rindex(each._source, 0, end)  # type: ignore[arg-type]
    return operand._moved(source, end)
