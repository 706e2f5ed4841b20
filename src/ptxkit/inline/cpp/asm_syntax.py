"""Reads what stands between the parentheses of `asm(text : outputs : inputs : clobbers)`."""

from __future__ import annotations

from collections.abc import Sequence

from ptxkit.diagnostics import quoted
from ptxkit.inline.cpp.constants import evaluate
from ptxkit.inline.cpp.lexer import NAME, STRING, CppToken, string_value
from ptxkit.inline.statements import HOLE, Asm, Binding, CannotKnow, SourcePlace
from ptxkit.inline.traced import Traced

_DEPTHS = {"(": 1, ")": -1}


def read_asm(tokens: Sequence[CppToken], code: Traced, place: SourcePlace) -> Asm:
    """Its macros are expanded already. Raises `CannotKnow`."""
    sections = _sections(tokens)
    text, outputs, inputs, clobbers, *labels = sections + [[]] * (4 - len(sections))
    if len(text) != 1 or labels:
        raise _not_understood([token for item in text for token in item])
    bindings = [_binding(each, code, is_output=True) for each in outputs]
    bindings += [_binding(each, code, is_output=False) for each in inputs]
    names = tuple(joined(each, code) for each in clobbers)
    return Asm(place, joined(text[0], code), tuple(bindings), names)


def joined(tokens: Sequence[CppToken], code: Traced) -> Traced:
    """Adjacent string literals, up to a NUL."""
    if not tokens or any(each.kind != STRING for each in tokens):
        raise _not_understood(tokens)
    values = [string_value(each, code) for each in tokens]
    text = Traced.join(values) if len(values) > 1 else values[0]
    return text.cut(0, text.text.index("\0")) if "\0" in text.text else text


def _sections(tokens: Sequence[CppToken]) -> list[list[list[CppToken]]]:
    """Split at colons, and each of those into its items. nvcc needs no comma between operands."""
    item: list[CppToken] = []
    sections, depth = [[item]], 0
    for token in tokens:
        text = token.text
        if text in _DEPTHS:
            depth += _DEPTHS[text]
        if depth or text not in (",", ":", ")"):
            item.append(token)
        elif text == ":":
            sections.append([item := []])
        else:
            item += [token] * (text == ")")
            sections[-1].append(item := [])
    return [list(filter(None, section)) for section in sections]


def _binding(item: list[CppToken], code: Traced, *, is_output: bool) -> Binding:
    if item[0].text == "[":  # nvcc takes a name here, though the text cannot use it
        item = item[3:]
    opening = next((at for at, each in enumerate(item) if each.kind != STRING), 0)
    if not opening or item[opening].text != "(":
        raise _not_understood(item)
    constraint = joined(item[:opening], code)
    value = evaluate(item[opening:]) if constraint.text == "n" else None
    # Whether a larger one is printed as a negative number depends on its type.
    return Binding(constraint, is_output, value if abs(value or 0) < 1 << 31 else None)


def _not_understood(tokens: Sequence[CppToken]) -> CannotKnow:
    name = next((each.text for each in tokens if each.kind == NAME), None)
    if name is None:
        return CannotKnow("it is not of the form `asm(text : outputs : inputs : clobbers)`")
    if HOLE in name:
        return CannotKnow("a part of it is filled in elsewhere")
    return CannotKnow(f"{quoted(name)} is not defined in this file")
