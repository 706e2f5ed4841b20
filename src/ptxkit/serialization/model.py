"""What the encoder, the decoder and the schema share: the format and the kinds of node."""

from __future__ import annotations

from ptxkit import nodes
from ptxkit.nodes import Node, Operand, Statement

FORMAT = 1

KINDS: dict[str, type[Node]] = {
    name: cls
    for name in nodes.__all__
    if isinstance(cls := getattr(nodes, name), type)
    and issubclass(cls, Node)
    and cls not in (Node, Operand, Statement)
}
