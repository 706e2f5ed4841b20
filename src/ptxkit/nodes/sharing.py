"""Operands that many statements share.

The fast path keeps one operand for each distinct piece of text, such as `%r1` or `[%rd2+8]`. Its
`_source` is that text, and its offsets count from there. Users never see one: a node that holds
shared operands hands out copies, placed by finding each piece in its own text, from the right.
"""

from __future__ import annotations

from typing import Any

from ptxkit.nodes.base import Node
from ptxkit.nodes.operands import Operand


def placed(operands: tuple[Any, ...], owner: Node) -> tuple[Operand, ...]:
    if not operands or type(operands[0]._source) is not str:
        return operands
    source: Any = owner._source
    text, end, copies = source.text, owner._end, [*operands]
    for at in range(len(operands) - 1, -1, -1):
        operand = operands[at]
        end = text.rindex(operand._source, 0, end)
        copies[at] = operand._moved(source, end)
    return tuple(copies)
