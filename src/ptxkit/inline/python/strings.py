"""The text that a Python expression gives, as far as the file alone tells it."""

from __future__ import annotations

import ast
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate

from ptxkit.inline.statements import HOLE, Range
from ptxkit.inline.traced import Traced
from ptxkit.source import encode

# `ast` gives a literal's value but not where each character of it stands, so it is read again.
_LITERAL = re.compile(
    r"""\#.*|(?P<prefix>\w{0,2})(?P<quote>'''|\"\"\"|'|")"""
    r"""(?P<inside>(?:\\(?s:.)|(?!(?P=quote))[^\\])*+)(?P=quote)"""
)
_ESCAPE = r"\\(?:\r?\n|[0-7]{1,3}|x\w\w|u\w{4}|U\w{8}|N\{[^}]*\}|[\\'\"abfnrtv])"
_FIELD = r"\{\{|\}\}|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_PERCENT = re.compile(r"%%|%(?:\(\w+\))?[-+ #0]*\d*(?:\.\d+)?[sdirxXfeguc]")
_ESCAPED = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.Module)
_KEEPING_METHODS = ("strip", "lstrip", "rstrip", "encode", "decode")
_KEEPING_FUNCTIONS = ("dedent", "cleandoc", "constexpr")
_LONGEST_TEXT = 1 << 20  # of a sum, since a few names can double a text again and again


class Strings:
    """Evaluates the string expressions of one file. What it cannot know becomes a `HOLE`."""

    def __init__(self, file: Traced, tree: ast.Module) -> None:
        self._file = file
        self._lines = re.findall(r"[^\r\n]*(?:\r\n?|\n|\Z)", file.text)
        self._line_starts = [0, *accumulate(map(len, self._lines))]
        self.parents = {kid: node for node in ast.walk(tree) for kid in ast.iter_child_nodes(node)}
        self._names: dict[str, list[ast.Name | ast.arg]] = defaultdict(list)
        self._values: dict[ast.expr, Traced] = {}
        for node in self.parents:
            if isinstance(node, ast.Name | ast.arg):
                self._names[node.id if isinstance(node, ast.Name) else node.arg].append(node)

    def range_of(self, node: ast.expr) -> Range:
        last = node.end_lineno or node.lineno
        return self._offset(node.lineno, node.col_offset), self._offset(last, node.end_col_offset)

    def value(self, node: ast.expr, *, follow_names: bool = True) -> Traced:
        def value(each: ast.expr) -> Traced:
            return self.value(each, follow_names=follow_names)

        match node:
            case ast.Constant(str() | bytes()) | ast.JoinedStr():
                return self._literal(node)
            case ast.BinOp(left, ast.Add(), right):
                parts = [value(left), value(right)]
                if sum(len(each.text) for each in parts) < _LONGEST_TEXT:
                    return Traced.join(parts)
            case ast.BinOp(left, ast.Mod(), _):
                return value(left).sub(_PERCENT, _filled)
            case ast.Call(ast.Attribute(text, "format")):
                return value(text).sub(re.compile(_FIELD), _filled)
            case ast.Call(ast.Attribute(text, method)) if method in _KEEPING_METHODS:
                return value(text)
            case ast.Call(function, [text]) if name_of(function) in _KEEPING_FUNCTIONS:
                return value(text)
            case ast.Name() if follow_names and (assigned := self._only_value(node)):
                if assigned not in self._values:
                    self._values[assigned] = self._hole(node)  # in case it refers to itself
                    self._values[assigned] = value(assigned)
                return self._values[assigned]
        return self._hole(node)

    def whole_expression(self, node: ast.expr) -> ast.expr:
        """The largest expression around a literal that `value` sees through."""
        while True:
            parent = self.parents[node]
            call = self.parents.get(parent)
            match parent:
                case ast.BinOp(left, op) if isinstance(op, ast.Add) or (
                    isinstance(op, ast.Mod) and left is node
                ):
                    node = parent
                case ast.Attribute(_, method) if method in (*_KEEPING_METHODS, "format") and (
                    isinstance(call, ast.Call) and call.func is parent
                ):
                    node = call
                case ast.Call(function, [_]) if name_of(function) in _KEEPING_FUNCTIONS:
                    node = parent
                case _:
                    return node

    def uses(self, node: ast.expr) -> list[ast.expr]:
        """The places that read the name which an expression is assigned to."""
        match self.parents[node]:
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
                names = (each for each in self._names[name] if isinstance(each, ast.Name))
                return [each for each in names if isinstance(each.ctx, ast.Load)]
        return []

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            yield (node := self.parents[node])

    def _only_value(self, name: ast.Name) -> ast.expr | None:
        """What a name is bound to, if the nearest scope that binds it does so just once."""
        bindings = [
            each
            for each in self._names[name.id]
            if isinstance(each, ast.arg) or not isinstance(each.ctx, ast.Load)
        ]
        for scope in (each for each in self.ancestors(name) if isinstance(each, _SCOPES)):
            if own := [each for each in bindings if self._scope_of(each) is scope]:
                parent = self.parents[own[0]]
                is_plain = len(own) == 1 and isinstance(parent, ast.Assign | ast.AnnAssign)
                return getattr(parent, "value", None) if is_plain else None
        return None

    def _scope_of(self, node: ast.AST) -> ast.AST:
        return next(each for each in self.ancestors(node) if isinstance(each, _SCOPES))

    def _hole(self, node: ast.expr) -> Traced:
        return self._file.replaced(*self.range_of(node), HOLE)

    def _literal(self, node: ast.expr) -> Traced:
        parts = []
        for found in _LITERAL.finditer(self._file.text, *self.range_of(node)):
            if found["quote"]:
                prefix = found["prefix"].lower()
                patterns = [r"\r\n?", *[_ESCAPE] * ("r" not in prefix), *[_FIELD] * ("f" in prefix)]
                inside = self._file.cut(*found.span("inside"))
                parts.append(inside.sub(re.compile("|".join(patterns)), _decoded))
        return Traced.join(parts) if parts else self._hole(node)

    def _offset(self, line: int, utf8_column: int | None) -> int:
        text = self._lines[line - 1]
        before = encode(text)[:utf8_column].decode("utf-8", "surrogateescape")
        return self._line_starts[line - 1] + len(before)


def name_of(function: ast.expr) -> str | None:
    """The last word of `tl.constexpr`."""
    return getattr(function, "attr", None) or getattr(function, "id", None)


def _filled(found: re.Match[str]) -> str:
    return found[0][0] if found[0] in ("%%", "{{", "}}") else HOLE


def _decoded(found: re.Match[str]) -> str:
    first, escape = found[0][0], found[0][1:]
    if first != "\\":
        return "\n" if first == "\r" else _filled(found)
    if escape[0] in "\r\n":
        return ""
    with suppress(ValueError, KeyError):  # in bytes, some of these are no escapes
        if escape[0] == "N":
            return unicodedata.lookup(escape[2:-1])
        if escape.isdigit() or len(escape) > 1:
            return chr(int(escape, 8) if escape.isdigit() else int(escape[1:], 16))
    return _ESCAPED.get(escape, escape)
