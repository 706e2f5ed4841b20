"""Why a function cannot be inlined."""

from __future__ import annotations

from ptxkit.nodes import Node


class InliningObstacle(Exception):
    """`inline` words it as a ValueError, with the function's name and this node's place."""

    def __init__(self, node: Node, cause: str) -> None:
        super().__init__(cause)
        self.node = node
