"""From a tree to JSON, as a stream: the text is some 30 times as long as the PTX."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from json.encoder import encode_basestring_ascii as _string

from ptxkit.isa.matching import FormMatch
from ptxkit.nodes import Instruction, Module, Node, Statement
from ptxkit.nodes.access import fields_of, match_of
from ptxkit.nodes.literals import SpelledInt, spell
from ptxkit.nodes.module import check_is_module
from ptxkit.nodes.trivia import comments_by_place
from ptxkit.source import Span, source_of
from ptxkit.syntax.collector import paused_collector

FORMAT = 1

_GAP = "\0"  # stands for a list that is written later. JSON has the character only as an escape
_LONG_LIST = 200
_COMMENTED = Statement, Module
_Later = list[tuple[Sequence[Node], str]]  # such lists, each with the margin of its items


def to_json(module: Module, *, indent: int | None = None) -> str:
    """The module's structure, decoded fields, spans, comments and diagnostics; not its spacing."""
    check_is_module(module, "to_json")
    with paused_collector:
        return "".join(json_pieces(module, indent=indent))


def json_pieces(module: Module, *, indent: int | None = None) -> Iterator[str]:
    """The text of `to_json`, a few statements at a time."""
    pieces = _JsonWriter(module.span.file if module.span else None, indent).document(module)
    while several := [*islice(pieces, 64)]:
        yield "".join(several)


class _JsonWriter:
    """Lays out its text as `json.dumps` does.

    A `margin` is the line break and indentation of the line that a value starts on. Without
    `indent` it is empty.
    """

    def __init__(self, file: str | None, indent: int | None) -> None:
        self.file = file
        self.margin = "" if indent is None else "\n"
        self.step, self.colon = ("", ":") if indent is None else (" " * indent, ": ")
        self.form = cache(self._form)

    def document(self, module: Module) -> Iterator[str]:
        margin, inner, colon = self.margin, self.margin + self.step, self.colon
        yield "{" + self._members({"format": FORMAT, "file": self.file}, inner)
        yield f',{inner}"module"{colon}'
        yield from self.pieces(module, inner)
        problems = [x._asdict() | {"span": self._place(x.span)} for x in module.diagnostics]
        yield "," + self._members({"diagnostics": problems}, inner) + margin + "}"

    def pieces(self, node: Node, margin: str) -> Iterator[str]:
        later: _Later = []
        first, *rest = self.node(node, margin, later).split(_GAP)
        yield first
        for (items, deeper), after in zip(later, rest, strict=True):
            for number, item in enumerate(items):
                yield f",{deeper}" if number else deeper
                yield from self.pieces(item, deeper)
            yield after

    def node(self, node: Node, margin: str, later: _Later) -> str:
        """With a gap for each list of statements, and for each long list of other nodes."""
        inner, colon = margin + self.step, self.colon
        if isinstance(node, Instruction) and (match := match_of(node)):
            members = [self.form(type(node).__name__, match, inner)]
        else:
            members = [f'{inner}"node"{colon}"{type(node).__name__}"']
        spellings: dict[str, list[str]] = {}
        for name, value in fields_of(node):
            if isinstance(value, str):
                text = _string(value)
            elif isinstance(value, Node):
                text = self.node(value, inner, later)
            elif type(value) is tuple and value and isinstance(value[0], Node):
                deeper, items = inner + self.step, []
                if isinstance(value[0], Statement) or len(value) > _LONG_LIST:
                    later.append((value, deeper))
                    items.append(_GAP)
                else:
                    for item in value:  # no comprehension: it would take a frame at each level
                        items.append(deeper + self.node(item, deeper, later))
                text = f"[{','.join(items)}{inner}]"
            else:
                text = self._plain(value, inner)
                listed = value if type(value) is tuple else (value,)
                if SpelledInt in map(type, listed):
                    if not spellings:
                        spellings_at = len(members)
                    spellings[name] = [*map(spell, listed)]
            members.append(f'{inner}"{name}"{colon}{text}')
        if spellings:
            members.insert(spellings_at, self._members({"spellings": spellings}, inner))
        members.append(f'{inner}"span"{colon}{self._span(node.span, inner)}')
        if isinstance(node, _COMMENTED) and any(comments := comments_by_place(node)):
            present = {place: at for place, at in comments._asdict().items() if at}
            members.append(self._members({"comments": present}, inner))
        return f"{{{','.join(members)}{margin}}}"

    def _form(self, class_name: str, match: FormMatch, margin: str) -> str:
        roles = {
            name: [at.operand] if at.part is None else [at.operand, at.part]
            for name, at in match.places.items()
        }
        head = {"node": "Instruction", "class": class_name, "fields": match.values, "roles": roles}
        return self._members(head, margin)

    def _span(self, span: Span | None, margin: str) -> str:
        if span is None or (source := source_of(span)).name != self.file:
            return self._plain(self._place(span), margin)
        inner, colon, start = margin + self.step, self.colon, span.start
        line, column = source.position(start)
        return (
            f'{{{inner}"start"{colon}{start},{inner}"end"{colon}{span.end},'
            f'{inner}"line"{colon}{line},{inner}"column"{colon}{column}{margin}}}'
        )

    def _place(self, span: Span | None) -> dict[str, object] | None:
        if span is None:
            return None
        place = {"start": span.start, "end": span.end, "line": span.line, "column": span.column}
        return {**place} if span.file == self.file else {**place, "file": span.file}

    def _members(self, members: Mapping[str, object], margin: str) -> str:
        pairs = ((name, self._plain(value, margin)) for name, value in members.items())
        return ",".join(f'{margin}"{name}"{self.colon}{text}' for name, text in pairs)

    def _plain(self, value: object, margin: str) -> str:
        """A value that holds no node. With an indent, `json` is slow, and leaves cycles behind."""
        if value is None or (type(value) is float and not math.isfinite(value)):
            return "null"  # JSON has no such number; the text says which it is
        if isinstance(value, str):
            return _string(value)
        if type(value) is int:
            return str(value)
        inner = margin + self.step
        if value and isinstance(value, dict):
            return f"{{{self._members(value, inner)}{margin}}}"
        if value and isinstance(value, tuple | list):
            return f"[{','.join([inner + self._plain(each, inner) for each in value])}{margin}]"
        return json.dumps(value)
