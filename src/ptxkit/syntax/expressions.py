"""Reads constant expressions."""

from __future__ import annotations

from ptxkit.core_enums import Type
from ptxkit.diagnostics import quoted
from ptxkit.limits import MAX_DEPTH
from ptxkit.nodes.evaluation import ConstantError, evaluate
from ptxkit.nodes.expressions import PRECEDENCE, Binary, Cast, Conditional, Parenthesized, Unary
from ptxkit.nodes.operands import Immediate, Operand
from ptxkit.syntax.cursor import Cursor

_F32_NOTE = "a `0f` constant can be part of an expression only in parentheses"


def read_expression(cursor: Cursor, depth: int = 0, wanted: str = "a constant") -> Operand:
    """`depth` counts the braces of the initialiser around it, toward the limit on nesting."""
    if _at_f32(cursor):
        single = _literal(cursor, cursor.start, "", wanted)
        if cursor.token in PRECEDENCE:
            raise cursor.expected("the end of the operand", _F32_NOTE)
        return single
    return _expression(cursor, 0, depth, wanted)[0]


def read_offset(cursor: Cursor, depth: int = 0) -> tuple[int, Operand]:
    """An integer expression, and its value."""
    written = read_expression(cursor, depth, "a constant offset")
    try:
        value = evaluate(written)
        if not isinstance(value, int):
            raise ConstantError(f"an offset is an integer, not {quoted(written)}", written)
    except ConstantError as problem:
        start, end = problem.culprit._start, problem.culprit._end
        span = cursor.span(start, end - start)
        raise cursor.fault("bad-offset", str(problem), span=span) from None
    return value, written


def _expression(cursor: Cursor, level: int, depth: int, wanted: str) -> tuple[Operand, int]:
    """Reads operators that bind at least as tightly as `level`. Also gives the tree's depth.

    A long chain such as `1+1+...` is as deep as it is long, though it is read in a loop.
    """
    start = cursor.start
    left, deepest = _prefixed(cursor, depth, wanted)
    while PRECEDENCE.get(cursor.token, -1) >= level or (cursor.token == "?" and not level):
        if deepest >= MAX_DEPTH:
            raise cursor.too_deep("an expression is")
        operator = cursor.advance()
        tighter = PRECEDENCE[operator] + 1 if operator != "?" else 0
        right, reach = _expression(cursor, tighter, depth + 1, "a constant")
        deepest = max(deepest + 1, reach)
        if operator == "?":
            cursor.expect(":")
            otherwise, reach = _expression(cursor, 0, depth + 1, "a constant")
            left = cursor.made(Conditional, start, left, right, otherwise)
            deepest = max(deepest, reach)
        else:
            left = cursor.made(Binary, start, left, operator, right)
    return left, deepest


def _prefixed(cursor: Cursor, depth: int, wanted: str) -> tuple[Operand, int]:
    start, token = cursor.start, cursor.token
    if token not in ("(", "-", "+", "!", "~"):
        if _at_f32(cursor):
            raise cursor.expected("an integer or a double", _F32_NOTE)
        return _literal(cursor, start, "", wanted), depth
    if depth >= MAX_DEPTH and not (token == "-" and cursor.peek()[:1].isdigit()):
        raise cursor.too_deep("an expression is")
    cursor.advance()
    if token == "-" and cursor.kind == "number" and not _at_f32(cursor):
        return _literal(cursor, start, "-", wanted), depth
    if token != "(":
        operand, deepest = _prefixed(cursor, depth + 1, "a constant")
        return cursor.made(Unary, start, token, operand), deepest
    if cursor.kind == "dot_word":
        if cursor.token[1:] not in set(Type):
            raise cursor.expected("`.s64` or `.u64`")
        type = Type(cursor.advance()[1:])
        cursor.expect(")")
        operand, deepest = _prefixed(cursor, depth + 1, "a constant")
        return cursor.made(Cast, start, type, operand), deepest
    if _at_f32(cursor):
        operand, deepest = _literal(cursor, cursor.start, "", wanted), depth + 1
    else:
        operand, deepest = _expression(cursor, 0, depth + 1, "a constant")
    cursor.expect(")")
    return cursor.made(Parenthesized, start, operand), deepest


def _at_f32(cursor: Cursor) -> bool:
    return cursor.token.startswith(("0f", "0F"))


def _literal(cursor: Cursor, start: int, sign: str, wanted: str) -> Operand:
    value = cursor.number(wanted)
    text = sign + cursor.advance()
    return cursor.made(Immediate, start, -value if sign else value, text)
