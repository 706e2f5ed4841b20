"""A tree as indented lines, for people to read."""

from __future__ import annotations

from collections.abc import Iterator

from ptxkit.diagnostics import printable
from ptxkit.nodes import Block, Function, Instruction, Module, Node
from ptxkit.nodes.access import field_defaults, fields_of, match_of
from ptxkit.nodes.blocks import Headed
from ptxkit.nodes.operands import part_of
from ptxkit.nodes.statement import one_line


def outline(root: Node, *, depth: int | None = None, compact: bool = False) -> Iterator[str]:
    """`depth` levels under the root. With `compact`, a statement is its text, not its parts."""
    pending = [("", root, 0)]
    while pending:
        role, node, level = pending.pop()
        is_text = compact and not isinstance(node, Module | Block | Headed)
        children = [] if is_text else list(_children(node))
        words = [one_line(node)] if is_text else list(_scalars(node))
        if level == depth and children:
            words.append(f"({len(children)} more)")
        else:
            pending += [(name, child, level + 1) for name, child in reversed(children)]
        place = [f"@{node.span.line}:{node.span.column}"] if node.span else []
        yield printable("  " * level + " ".join([role + type(node).__name__, *words, *place]))


def _scalars(node: Node) -> Iterator[str]:
    """The fields that are no nodes, where they are not at their defaults."""
    if isinstance(node, Instruction) and (match := match_of(node)):
        values = match.values.items()
        yield from (name if value is True else f"{name}={value}" for name, value in values)
        return
    defaults = field_defaults(type(node))
    for name, value in fields_of(node):
        items = value if type(value) is tuple else (value,)
        is_default = name in defaults and value == defaults[name]
        if is_default or not items or name.startswith("written_") or isinstance(items[0], Node):
            continue
        listed = ",".join(map(str, items))
        if value is True:
            yield name
        else:
            yield f"{name}=[{listed}]" if items is value else f"{name}={listed}"


def _children(node: Node) -> Iterator[tuple[str, Node]]:
    """Each with its role. A body's statements stand directly under their function."""
    if isinstance(node, Instruction) and (match := match_of(node)):
        operands = node.operands
        yield from [("guard: ", node.guard)] if node.guard else ()
        for name, place in match.places.items():
            yield f"{name}: ", part_of(operands[place.operand], place.part)
        return
    for name, value in fields_of(node):
        if isinstance(value, Block) and name == "body":
            yield from (("", statement) for statement in value)
        elif isinstance(value, Node) and not name.startswith("written_"):
            yield f"{name}: ", value
        elif type(value) is tuple:
            role = f"{name.removesuffix('s')}: " if isinstance(node, Function) else ""
            yield from ((role, each) for each in value if isinstance(each, Node))
