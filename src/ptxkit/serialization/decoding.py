"""From JSON back to a tree. Each value is checked against the annotation of its field."""

from __future__ import annotations

import json
from enum import Enum
from types import NoneType, UnionType
from typing import Any, get_args, get_origin

from ptxkit import nodes
from ptxkit.diagnostics import Diagnostic, Severity, printable
from ptxkit.limits import MAX_DEPTH, InputError
from ptxkit.nodes import (
    Immediate,
    Instruction,
    Module,
    Node,
    Operand,
    Statement,
)
from ptxkit.nodes.access import attach_diagnostics, attach_span, field_types
from ptxkit.nodes.comments import comments_in
from ptxkit.nodes.instruction import make_instruction
from ptxkit.nodes.literals import SpelledInt, literal_value
from ptxkit.nodes.sense import restored
from ptxkit.nodes.trivia import Comments, attach_comments
from ptxkit.serialization.encoding import FORMAT
from ptxkit.source import RecordedSource, Span
from ptxkit.syntax.collector import paused_collector

KINDS: dict[str, type[Node]] = {
    name: cls
    for name in nodes.__all__
    if isinstance(cls := getattr(nodes, name), type)
    and issubclass(cls, Node)
    and cls not in (Node, Operand, Statement)
}
_DEEPEST = 2 * MAX_DEPTH + 16  # blocks, an expression in them, and the nodes around and between


class _BadJson(Exception):
    """`path` grows, innermost first, as the exception passes each enclosing value."""

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message)
        self.path = list(path)


def from_json(text: str | bytes) -> Module:
    """The module that `to_json` wrote. Raises `InputError`, naming the place, for anything else."""
    with paused_collector:
        try:
            document = json.loads(text)
        except (ValueError, RecursionError) as problem:
            raise InputError(f"not a JSON tree: {problem}") from None
        try:
            return _module(document)
        except _BadJson as problem:
            steps = (f"[{s}]" if isinstance(s, int) else f".{s}" for s in reversed(problem.path))
            raise InputError(
                printable(f"not a JSON tree: at ${''.join(steps)}: {problem}")
            ) from None


def _module(document: object) -> Module:
    decoder = _JsonDecoder()
    if (format := decoder.member(document, "format", int)) != FORMAT:
        raise _BadJson(f"this ptxkit reads format {FORMAT}, not {format}", "format")
    decoder.file = decoder.member(document, "file", str | None)
    module: Module = decoder.member(document, "module", Module)
    attach_diagnostics(module, decoder.member(document, "diagnostics", tuple[Diagnostic, ...]))
    return module


class _JsonDecoder:
    def __init__(self) -> None:
        self.file: str | None = None
        self.depth = 0

    def member(self, data: object, key: str, expected: Any) -> Any:
        if type(data) is not dict:
            raise _BadJson("expected an object")
        if key not in data:
            raise _BadJson(f"the member {key!r} is missing")
        return self.value(data[key], expected, key)

    def value(self, value: object, expected: Any, step: str | int) -> Any:
        try:
            for option in get_args(expected) if type(expected) is UnionType else (expected,):
                if type(value) is option or (value is None and option is NoneType):
                    return value
                if get_origin(option) is tuple:
                    if type(value) is list:
                        items, item_type = [], get_args(option)[0]
                        for at, item in enumerate(value):
                            items.append(self.value(item, item_type, at))
                        return tuple(items)
                elif issubclass(option, Enum):
                    if type(value) is str and value in option._value2member_map_:
                        return option(value)
                elif type(value) is dict and option is Span:
                    return self.span(value)
                elif type(value) is dict and option is Diagnostic:
                    return self.diagnostic(value)
                elif type(value) is dict and issubclass(
                    KINDS.get(str(value.get("node")), Enum), option
                ):
                    return self.node(value)
            raise _BadJson(f"expected {_described(expected)}")
        except _BadJson as problem:
            problem.path.append(step)
            raise

    def node(self, data: dict[str, Any]) -> Node:
        cls, fields = KINDS[data["node"]], {}
        self.depth += 1
        if self.depth > _DEEPEST:
            raise _BadJson(f"nested deeper than the limit of {MAX_DEPTH} levels")
        for name, expected in field_types(cls).items():
            if name not in data:
                raise _BadJson(f"the member {name!r} is missing")
            is_unspeakable = cls is Immediate and name == "value" and data[name] is None
            fields[name] = None if is_unspeakable else self.value(data[name], expected, name)
        self.depth -= 1
        try:
            node = _build(cls, fields, self.value(data.get("spellings", {}), dict, "spellings"))
        except (ValueError, TypeError) as problem:
            raise _BadJson(str(problem)) from None
        if span := self.member(data, "span", Span | None):
            attach_span(node, span)
        if "comments" in data:
            attach_comments(node, _comments(self.member(data, "comments", dict)))
        return node

    def span(self, data: dict[str, Any]) -> Span:
        start, end, line, column = (
            self.member(data, key, int) for key in ("start", "end", "line", "column")
        )
        file = self.value(data.get("file", self.file), str, "file")
        return Span(RecordedSource(file, line, column), start, end)

    def diagnostic(self, data: dict[str, Any]) -> Diagnostic:
        types = (str, Severity, str, Span | None, tuple[str, ...])
        pairs = zip(Diagnostic._fields, types, strict=True)
        return Diagnostic(*(self.member(data, name, expected) for name, expected in pairs))


def _build(cls: type[Node], fields: dict[str, Any], spellings: dict[str, Any]) -> Node:
    for name in spellings.keys() & fields.keys():
        fields[name] = _respelled(fields[name], spellings[name])
    if cls is Immediate and fields["value"] is None:
        fields["value"] = literal_value(fields["text"])
    # The present table decides an instruction's class: it may have lost or renamed the form.
    return restored(make_instruction if cls is Instruction else cls, fields)


def _respelled(value: Any, texts: Any) -> Any:
    """Integers take back their spellings, unless their values have been edited since."""
    if type(value) is not tuple:
        return _respelled((value,), texts)[0]
    if type(texts) is not list or len(texts) != len(value):
        return value
    return tuple(
        SpelledInt(each, text) if type(each) is int and literal_value(str(text)) == each else each
        for each, text in zip(value, map(str, texts), strict=True)
    )


def _comments(comments: dict[str, object]) -> Comments:
    def listed(place: str) -> list[Any]:
        if type(found := comments.get(place, [])) is not list:
            raise _BadJson("expected an array", place, "comments")
        return found

    def checked(place: str, texts: list[Any]) -> tuple[str, ...]:
        if not all(type(text) is str and comments_in(text) == (text,) for text in texts):
            raise _BadJson("expected comments", place, "comments")
        return tuple(texts)

    def line_end(place: str) -> tuple[str, ...]:
        if len(texts := checked(place, listed(place))) > 1:
            raise _BadJson("only one comment ends a line", place, "comments")
        return texts

    inside = listed("inside")
    if not all(type(each) is list and list(map(type, each)) == [int, str] for each in inside):
        raise _BadJson("expected pairs of a position and a comment", "inside", "comments")
    checked("inside", [text for _, text in inside])
    return Comments(
        before=checked("before", listed("before")),
        inside=tuple(map(tuple, inside)),
        after=line_end("after"),
        opening=line_end("opening"),
        closing=checked("closing", listed("closing")),
    )


def _described(expected: Any) -> str:
    if type(expected) is UnionType:
        return " or ".join(map(_described, get_args(expected)))
    if get_origin(expected) is tuple:
        return "an array"
    names = {str: "a string", int: "an integer", float: "a float", dict: "an object"}
    return "null" if expected is NoneType else names.get(expected, expected.__name__)
