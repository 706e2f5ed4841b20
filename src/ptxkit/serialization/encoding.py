"""From a tree to JSON."""

from __future__ import annotations

import json
import math

from ptxkit.diagnostics import Diagnostic
from ptxkit.nodes import Instruction, Module, Node, Statement
from ptxkit.nodes.access import fields_of, match_of
from ptxkit.nodes.literals import SpelledInt, spell
from ptxkit.nodes.module import check_is_module
from ptxkit.nodes.trivia import comments_by_place
from ptxkit.source import Span, source_of
from ptxkit.syntax.collector import paused_collector

FORMAT = 1


def to_json(module: Module, *, indent: int | None = None) -> str:
    """The module's structure, decoded fields, spans, comments and diagnostics; not its spacing."""
    check_is_module(module, "to_json")
    encoder = _JsonEncoder(module.span.file if module.span else None)
    with paused_collector:
        document = {
            "format": FORMAT,
            "file": encoder.file,
            "module": encoder.node(module),
            "diagnostics": [encoder.diagnostic(each) for each in module.diagnostics],
        }
        separators = (",", ":" if indent is None else ": ")
        return json.dumps(document, indent=indent, separators=separators, check_circular=False)


class _JsonEncoder:
    def __init__(self, file: str | None) -> None:
        self.file = file

    def node(self, node: Node) -> dict[str, object]:
        data: dict[str, object] = {"node": type(node).__name__}
        if isinstance(node, Instruction) and (match := match_of(node)):
            data = {"node": "Instruction", "class": data["node"], "fields": match.values}
            places = match.places.items()
            data["roles"] = {
                name: [at.operand] if at.part is None else [at.operand, at.part]
                for name, at in places
            }
        spellings: dict[str, list[str]] = {}
        for name, value in fields_of(node):
            if isinstance(value, Node):
                value = self.node(value)
            elif type(value) is tuple:
                if SpelledInt in map(type, value):
                    data["spellings"], spellings[name] = spellings, list(map(spell, value))
                items: list[object] = []
                for item in value:  # no comprehension: it would take a frame at each level
                    items.append(self.node(item) if isinstance(item, Node) else item)
                value = items
            elif type(value) is SpelledInt:
                data["spellings"], spellings[name] = spellings, [value.text]
            elif type(value) is float and not math.isfinite(value):
                value = None  # JSON has no such number; the text says which it is
            data[name] = value
        data["span"] = self.span(node.span)
        if isinstance(node, Statement | Module) and any(comments := comments_by_place(node)):
            data["comments"] = {place: at for place, at in comments._asdict().items() if at}
        return data

    def span(self, span: Span | None) -> dict[str, object] | None:
        if span is None:
            return None
        start, source = span.start, source_of(span)
        line, column = source.position(start)
        data: dict[str, object] = {"start": start, "end": span.end, "line": line, "column": column}
        return data if source.name == self.file else data | {"file": source.name}

    def diagnostic(self, diagnostic: Diagnostic) -> dict[str, object]:
        return diagnostic._asdict() | {"span": self.span(diagnostic.span)}
