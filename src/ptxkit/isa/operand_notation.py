"""Reads the operands of a syntax line."""

from __future__ import annotations

import re
from functools import cache

from ptxkit.isa.expressions import Expression
from ptxkit.isa.model import OperandSpec

OPTIONS = {
    "reg": ("in a register", "if"),
    "imm": ("a constant", "that is"),
    "range": ("as a constant", "is"),
    "neg": ("may be negated with `-`", ""),
    "sink": ("may be `_`", "if"),
    "select": ("may have a selector", "that matches"),
    "selected": ("has a selector", "that matches"),
    "special": ("may be a special register", "if"),
    "symbol": ("may be the address of a variable", "in"),
    "names": ("may name", "a"),
    "strict": ("takes only its own kind of register or bits", "if"),
    "plain": ("is no vector register, part of one or special register", "if"),
    "padded": ("may be longer, or a scalar", ""),
    "base": ("if its base is a register", "it fits"),
    "unified": ("may end in `.unified`", ""),
}
"""The words that may follow an operand's type: how `explain` puts each, and its arguments."""

_DIRECTIONS = {"out", "inout", "load", "store", "update"}
_TOKEN = re.compile(r"\{\s*[,|]|\bif \([^()]*\)|[\w/]+(?:\([^()]*\))?|\S")


@cache
def read_operands(text: str) -> tuple[OperandSpec, ...]:
    reader = _Reader(text)
    specs = reader.sequence() if text.strip() else ()
    reader.expect("")
    return specs


def _without_constant(spec: OperandSpec) -> OperandSpec:
    """Makes a part of `[a, b]` a register: there, constants can stand only inside vectors."""
    return spec if spec.length else spec._replace(options={"reg": (), **spec.options})


class _Reader:
    def __init__(self, text: str) -> None:
        tokens = ["".join(t.split()) if t[0] == "{" else t for t in _TOKEN.findall(text)]
        self.tokens = ["", *reversed(tokens)]

    def take(self, token: str) -> bool:
        return self.tokens[-1] == token and self.tokens.pop() == token

    def expect(self, token: str) -> None:
        if not self.take(token):
            raise ValueError(f"expected {token or ';'!r} in the operands, not {self.tokens[-1]!r}")

    def sequence(self) -> tuple[OperandSpec, ...]:
        specs = [self.pair()]
        while True:
            if self.take("{,"):
                specs.append(self.optional(self.pair()))
            elif self.take(","):
                specs.append(self.pair())
            else:
                return tuple(specs)

    def optional(self, spec: OperandSpec) -> OperandSpec:
        condition = None
        if self.take("if") or self.tokens[-1].startswith("if "):
            condition = Expression(self.tokens.pop().removeprefix("if "))
        self.expect("}")
        return spec._replace(optional=True, condition=condition)

    def pair(self) -> OperandSpec:
        first = self.operand()
        if self.take("|"):
            return OperandSpec("pair", parts=(first, self.operand()))
        if self.take("{|"):
            return OperandSpec("pair", parts=(first, self.optional(self.operand())))
        return first

    def operand(self) -> OperandSpec:
        direction = self.tokens.pop() if self.tokens[-1] in _DIRECTIONS else "in"
        if self.take("{"):
            return OperandSpec("bundle", parts=self.closed_by("}"))
        if self.take("("):
            return OperandSpec("list", self.closed_by(")")[0].name, direction)
        if self.take("["):
            parts = self.closed_by("]")
            if len(parts) > 1:
                return OperandSpec("compound", parts=tuple(map(_without_constant, parts)))
            return self.described(OperandSpec("address", parts[0].name, direction, ("space",)))
        name = self.tokens.pop()
        if not name.isidentifier():
            raise ValueError(f"expected the name of an operand, not {name!r}")
        return self.described(OperandSpec("value", name, direction, ("type",)))

    def closed_by(self, closing: str) -> tuple[OperandSpec, ...]:
        parts = self.sequence()
        self.expect(closing)
        return parts

    def described(self, spec: OperandSpec) -> OperandSpec:
        """The part after the colon: type, `+`, `* length` and options."""
        if not self.take(":"):
            return spec
        types = spec.types
        if self.tokens[-1][:1].isalpha() and not self.at_option():
            types = tuple(self.tokens.pop().split("/"))
        wider = self.take("+")
        length = self.tokens.pop() if self.take("*") else None
        options = {}
        while self.at_option():
            word, _, arguments = self.tokens.pop().removesuffix(")").partition("(")
            options[word] = tuple(each.strip() for each in arguments.split("|") if each)
        return spec._replace(types=types, wider=wider, length=length, options=options)

    def at_option(self) -> bool:
        return self.tokens[-1].partition("(")[0] in OPTIONS
