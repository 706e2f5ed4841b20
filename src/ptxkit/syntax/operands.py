"""Reads the operands of instructions."""

from __future__ import annotations

import re

from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.nodes.addresses import Address, Element, Offset
from ptxkit.nodes.operands import (
    CallList,
    Coordinates,
    Guard,
    Name,
    Negated,
    Operand,
    Pair,
    Selector,
    Sink,
    SpecialRegister,
    Vector,
)
from ptxkit.syntax.cursor import Cursor
from ptxkit.syntax.expressions import read_expression, read_offset

_is_selector = re.compile(r"\.(?:[xyzwrgba]|[bh][0-7]++)").fullmatch
_is_name = re.compile(r"(?!WARP_SZ$)(?:[a-zA-Z]|[_$%].)").match


def read_operand(cursor: Cursor) -> Operand:
    start = cursor.start
    if cursor.token == "[":
        return _bracketed(cursor)
    if cursor.token in ("!", "-") and _is_name(cursor.peek()):
        operator = cursor.advance()
        return cursor.made(Negated, start, _selected(cursor), operator)
    operand = _vector(cursor) if cursor.token == "{" else _scalar(cursor)
    if type(operand) is Name and cursor.take("["):
        index = _displaced(cursor, _scalar(cursor))
        cursor.expect("]")
        return cursor.made(Element, start, operand, index)
    if cursor.take("|"):
        may_sink = cursor.token == "_" and not isinstance(operand, Sink)
        second = _scalar(cursor) if may_sink else read_name(cursor, "a predicate")
        return cursor.made(Pair, start, operand, second)
    return _displaced(cursor, operand)


def read_call_operand(cursor: Cursor) -> Operand:
    """As `read_operand`, but parentheses hold a list."""
    start = cursor.start
    if not cursor.take("("):
        return read_operand(cursor)
    elements = () if cursor.token == ")" else cursor.separated(read_operand)
    cursor.expect(")", "`,` or `)`")
    return cursor.made(CallList, start, elements)


def read_guard(cursor: Cursor) -> Guard:
    start = cursor.start
    cursor.expect("@")
    negated = cursor.take("!")
    return cursor.made(Guard, start, read_name(cursor, "a predicate"), negated)


def read_name(cursor: Cursor, wanted: str = "a name") -> Name:
    start = cursor.start
    name = cursor.name(wanted)
    if name in SPECIAL_REGISTERS:
        return cursor.made(SpecialRegister, start, name, None)
    return cursor.made(Name, start, name)


def _scalar(cursor: Cursor) -> Operand:
    start = cursor.start
    if cursor.kind == "name" and cursor.token != "WARP_SZ":
        return _selected(cursor)
    if cursor.take("_"):
        return cursor.made(Sink, start)
    return read_expression(cursor, wanted="an operand")


def _selected(cursor: Cursor) -> Operand:
    name = read_name(cursor)
    # On the next line, a dot more likely starts a directive after a forgotten semicolon.
    if cursor.kind != "dot_word" or (cursor.starts_line() and not _is_selector(cursor.token)):
        return name
    selector = cursor.advance()[1:]
    if isinstance(name, SpecialRegister):
        return cursor.made(SpecialRegister, name._start, name.name, selector)
    return cursor.made(Selector, name._start, name, selector)


def _displaced(cursor: Cursor, base: Operand) -> Operand:
    """`base`, with the `+ constant` that may follow a plain name."""
    is_plain = isinstance(base, Name) and "." not in str(base)
    _refuse_minus(cursor)
    if is_plain and cursor.take("+"):
        return cursor.made(Offset, base._start, base, *read_offset(cursor))
    return base


def _refuse_minus(cursor: Cursor) -> None:
    if cursor.token == "-":
        raise cursor.expected("`+` or the end of the operand", "a negative offset is written `+-4`")


def _vector(cursor: Cursor) -> Vector:
    start = cursor.start
    cursor.expect("{")
    elements = cursor.separated(_scalar)
    cursor.expect("}", "`,` or `}`")
    return cursor.made(Vector, start, elements)


def _bracketed(cursor: Cursor) -> Operand:
    start = cursor.start
    cursor.expect("[")
    base = read_name(cursor) if cursor.kind == "name" and cursor.token != "WARP_SZ" else None
    if base and cursor.take(","):
        parts = cursor.separated(lambda each: _vector(each) if each.token == "{" else _scalar(each))
        cursor.expect("]", "`,` or `]`")
        return cursor.made(Coordinates, start, (base, *parts))
    offset, written = read_offset(cursor) if not base or cursor.take("+") else (0, None)
    _refuse_minus(cursor)
    cursor.expect("]")
    return cursor.made(Address, start, base, offset, cursor.take(".unified"), written)
