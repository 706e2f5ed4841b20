"""Small pieces of the text in outlines and pictures."""

from __future__ import annotations

_DEEPEST_INDENT = 12  # or the text would grow with the square of the depth


def cut(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 3]}..."


def indent(step: str, depth: int) -> str:
    return step * min(depth, _DEEPEST_INDENT) + (f"[{depth}] " if depth > _DEEPEST_INDENT else "")
