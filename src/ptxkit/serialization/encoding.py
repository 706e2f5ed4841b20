"""From a tree to JSON."""

from __future__ import annotations

import json
import math
from typing import Any

from ptxkit.diagnostics import Diagnostic
from ptxkit.nodes import Block, Instruction, Module, Node, Statement
from ptxkit.nodes.comments import comments_in
from ptxkit.nodes.literals import SpelledInt, spell
from ptxkit.nodes.module import check_is_module
from ptxkit.nodes.statement import comments_of
from ptxkit.serialization.model import FORMAT
from ptxkit.source import Span
from ptxkit.syntax.collector import paused_collector


def to_json(module: Module, *, indent: int | None = None) -> str:
    """The module's structure, decoded fields, spans, comments and diagnostics; not its spacing."""
    check_is_module(module, "to_json")
    encoder = _Encoder(module.span.file if module.span else None)
    with paused_collector:
        document = {
            "format": FORMAT,
            "file": encoder.file,
            "module": encoder.node(module),
            "diagnostics": [encoder.diagnostic(each) for each in module.diagnostics],
        }
        separators = (",", ":" if indent is None else ": ")
        return json.dumps(document, indent=indent, separators=separators, check_circular=False)


class _Encoder:
    def __init__(self, file: str | None) -> None:
        self.file = file

    def node(self, node: Node) -> dict[str, Any]:
        data: dict[str, Any] = {"node": type(node).__name__}
        if isinstance(node, Instruction) and node._match:
            data = {"node": "Instruction", "class": data["node"], "fields": node._match.values}
            places = node._match.places.items()
            data["roles"] = {
                name: [at.operand] if at.part is None else [at.operand, at.part]
                for name, at in places
            }
        for name, value in zip(node._fields, node._placed_values(), strict=True):
            if isinstance(value, Node):
                value = self.node(value)
            elif type(value) is tuple:
                _note_spellings(data, name, value)
                items, value = value, []
                for item in items:  # no comprehension: it would take a frame at each level
                    value.append(self.node(item) if isinstance(item, Node) else item)
            elif type(value) is SpelledInt:
                _note_spellings(data, name, (value,))
            elif type(value) is float and not math.isfinite(value):
                value = None  # JSON has no such number; the text says which it is
            data[name] = value
        data["span"] = self.span(node.span)
        if isinstance(node, Statement | Module) and (comments := _comments(node)):
            data["comments"] = comments
        return data

    def span(self, span: Span | None) -> dict[str, Any] | None:
        if span is None:
            return None
        line, column = span._source.position(span._start)
        data: dict[str, Any] = {"start": span._start, "end": span._end}
        data |= {"line": line, "column": column}
        return data if span.file == self.file else data | {"file": span.file}

    def diagnostic(self, diagnostic: Diagnostic) -> dict[str, Any]:
        return diagnostic._asdict() | {"span": self.span(diagnostic.span)}


def _note_spellings(data: dict[str, Any], field: str, values: tuple[object, ...]) -> None:
    if SpelledInt in map(type, values):
        data.setdefault("spellings", {})[field] = list(map(spell, values))


def _comments(node: Statement | Module) -> dict[str, Any]:
    found: dict[str, Any] = {}
    if isinstance(node, Statement):
        found["before"] = comments_of(node._leading)
        found["inside"] = node._comments_inside()
        found["after"] = comments_in(node._trailing)
    if isinstance(node, Block):
        found["opening"] = comments_in(node._opening)
    if isinstance(node, Block | Module):
        found["closing"] = comments_of(node._closing)
    return {place: comments for place, comments in found.items() if comments}
