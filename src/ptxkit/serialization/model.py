"""What the encoder, the decoder and the schema share: the kinds of node and their fields."""

from __future__ import annotations

from functools import cache
from typing import Any, get_type_hints

from ptxkit import nodes
from ptxkit.nodes import Guard, Instruction, Node, Operand, Statement

FORMAT = 1

KINDS: dict[str, type[Node]] = {
    name: cls
    for name in nodes.__all__
    if isinstance(cls := getattr(nodes, name), type)
    and issubclass(cls, Node)
    and cls not in (Node, Operand, Statement)
}

_INSTRUCTION_FIELDS = {
    "guard": Guard | None,
    "opcode": str,
    "modifiers": tuple[str, ...],
    "operands": tuple[Operand, ...],
}


@cache
def field_types(kind: str) -> dict[str, Any]:
    cls = KINDS[kind]
    hints = _INSTRUCTION_FIELDS if issubclass(cls, Instruction) else get_type_hints(cls)
    return {name: hints[name] for name in cls._fields}
