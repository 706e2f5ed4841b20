"""Reads what follows the `=` of a variable."""

from __future__ import annotations

import re

from ptxkit.limits import MAX_DEPTH
from ptxkit.nodes.addresses import Offset
from ptxkit.nodes.initializers import Aggregate, ByteMask, GenericAddress, Property
from ptxkit.nodes.operands import Immediate, Operand, String
from ptxkit.source import Source
from ptxkit.syntax.cursor import Cursor
from ptxkit.syntax.expressions import read_expression, read_offset
from ptxkit.syntax.operands import read_name
from ptxkit.syntax.shared_operands import SharedOperands

_FLAT = re.compile(r"\{([\w$%+\-.,() \t\r\n]{64,}+)\}", re.ASCII)


def read_initializer(cursor: Cursor, shared: SharedOperands | None, depth: int = 0) -> Operand:
    """Reads a value, or a list in braces.

    With `shared`, a long flat list takes the fast path: tables run to megabytes.
    """
    start = cursor.start
    if cursor.token != "{":
        return read_initial_value(cursor, depth)
    if depth >= MAX_DEPTH:
        raise cursor.too_deep("an initialiser is")
    if shared is not None and (flat := _FLAT.match(cursor.text, start)):
        values = tuple(map(shared.__getitem__, map(str.strip, flat[1].split(","))))
        if all(values) and isinstance(cursor.owner, Source):
            cursor.seek(flat.end() - 1)
            cursor.advance()
            return cursor.made(Aggregate, start, values)
    cursor.advance()
    elements: list[Operand] = []
    while cursor.token != "}" or elements:
        is_property = cursor.kind == "name" and cursor.peek() == "="
        read = (
            _property(cursor, depth) if is_property else read_initializer(cursor, shared, depth + 1)
        )
        elements.append(read)
        if not cursor.take(","):
            break
    cursor.expect("}", "`,` or `}`")
    return cursor.made(Aggregate, start, tuple(elements))


def read_initial_value(cursor: Cursor, depth: int = 0) -> Operand:
    start = cursor.start
    if cursor.kind == "string":
        return cursor.made(String, start, cursor.string())
    value = _address_or_constant(cursor, depth)
    if isinstance(value, Immediate) and isinstance(value.value, int) and cursor.take("("):
        masked = _address_or_constant(cursor, depth)
        cursor.expect(")")
        return cursor.made(ByteMask, start, value, masked)
    return value


def _address_or_constant(cursor: Cursor, depth: int) -> Operand:
    start = cursor.start
    if cursor.kind != "name" or cursor.token == "WARP_SZ":
        return read_expression(cursor, depth, "an initial value")
    address: Operand = read_name(cursor)
    if str(address) == "generic" and cursor.take("("):
        variable = read_name(cursor, "a variable")
        cursor.expect(")")
        address = cursor.made(GenericAddress, start, variable)
    if cursor.take("+"):
        return cursor.made(Offset, start, address, *read_offset(cursor, depth))
    return address


def _property(cursor: Cursor, depth: int) -> Property:
    start, name = cursor.start, cursor.name()
    cursor.expect("=")
    is_word = cursor.kind == "name" and cursor.token != "WARP_SZ"
    value = cursor.name() if is_word else read_expression(cursor, depth + 1)
    return cursor.made(Property, start, name, value)
