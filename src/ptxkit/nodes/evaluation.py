"""The value of a constant expression, by PTX's rules: C's, on 64-bit integers and doubles."""

import operator
from collections.abc import Callable
from typing import Any, NamedTuple

from ptxkit.diagnostics import quoted
from ptxkit.nodes.expressions import Binary, Cast, Conditional, Parenthesized, Unary
from ptxkit.nodes.literals import WORD
from ptxkit.nodes.operands import Immediate, Operand

CONSTANTS = (Immediate, Unary, Binary, Conditional, Cast, Parenthesized)

_Operation = Callable[[Any, Any], Any]
_ARITHMETIC: dict[str, _Operation] = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_BITWISE: dict[str, _Operation] = {"&": operator.and_, "|": operator.or_, "^": operator.xor}
_COMPARISONS: dict[str, _Operation] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class ConstantError(ValueError):
    """`culprit` is the part of the expression that has no value."""

    def __init__(self, message: str, culprit: Operand) -> None:
        super().__init__(message)
        self.culprit = culprit


class _Word(NamedTuple):
    """A 64-bit integer, which PTX types as `.s64` or `.u64`."""

    value: int
    unsigned: bool = False


def evaluate(operand: Operand) -> int | float:
    """The value of an immediate or a constant expression. Raises ValueError for anything else."""
    if type(operand) is Immediate:
        return operand.value
    result = _evaluate(operand)
    return result.value if isinstance(result, _Word) else result


def _wrapped(value: int, unsigned: bool) -> _Word:
    return _Word(value % WORD if unsigned else (value + WORD // 2) % WORD - WORD // 2, unsigned)


def _evaluate(operand: Operand) -> _Word | float:
    match operand:
        case Immediate(value=int(value), text=text):
            return _wrapped(value, text.endswith("U") or abs(value) >= WORD // 2)
        case Immediate(value=value):
            return value
        case Parenthesized(operand=inner):
            return _evaluate(inner)
        case Unary(operator="+" | "-" as sign, operand=inner):
            number, factor = _evaluate(inner), -1 if sign == "-" else 1
            if isinstance(number, _Word):
                return _wrapped(factor * number.value, number.unsigned)
            return factor * number
        case Unary(operator="!", operand=inner):
            return _Word(int(not _integer(inner).value))
        case Unary(operand=inner):
            return _wrapped(~_integer(inner).value, unsigned=True)
        case Cast(type="s64" | "u64" as type, operand=inner):
            return _wrapped(_integer(inner).value, type == "u64")
        case Cast():
            raise ConstantError("a constant can be cast only to `.s64` or `.u64`", operand)
        case Conditional(condition=condition, if_true=if_true, if_false=if_false):
            test, yes, no = _integer(condition), _integer(if_true), _integer(if_false)
            return _wrapped((yes if test.value else no).value, yes.unsigned or no.unsigned)
        case Binary():
            left, right = _evaluate(operand.left), _evaluate(operand.right)
            if isinstance(left, _Word) and isinstance(right, _Word):
                return _of_integers(operand, left, right)
            if isinstance(left, _Word) or isinstance(right, _Word):
                raise ConstantError("an expression cannot mix integers and floats", operand)
            return _of_floats(operand, left, right)
    raise ConstantError(f"{quoted(operand)} is not a constant", operand)


def _integer(operand: Operand) -> _Word:
    result = _evaluate(operand)
    if not isinstance(result, _Word):
        raise ConstantError(f"an integer is needed here, and {quoted(operand)} is a float", operand)
    return result


def _of_integers(binary: Binary, left: _Word, right: _Word) -> _Word:
    symbol, unsigned = binary.operator, left.unsigned or right.unsigned
    a, b = _wrapped(left.value, unsigned).value, _wrapped(right.value, unsigned).value
    if symbol in _COMPARISONS:
        return _Word(int(_COMPARISONS[symbol](a, b)))
    if symbol in ("&&", "||"):
        return _Word(int(bool(a and b if symbol == "&&" else a or b)))
    if symbol in ("<<", ">>"):
        shift = b % 64
        return _wrapped(
            left.value << shift if symbol == "<<" else left.value >> shift, left.unsigned
        )
    if symbol in ("/", "%") and b == 0:
        raise ConstantError("division by zero", binary)
    if symbol == "%":
        return _wrapped((a % WORD) % (b % WORD), unsigned=True)
    if symbol == "/":
        return _wrapped(abs(a) // abs(b) * (-1 if (a < 0) != (b < 0) else 1), unsigned)
    return _wrapped((_ARITHMETIC | _BITWISE)[symbol](a, b), unsigned)


def _of_floats(binary: Binary, left: float, right: float) -> _Word | float:
    symbol = binary.operator
    if symbol in _COMPARISONS:
        return _Word(int(_COMPARISONS[symbol](left, right)))
    if symbol in _ARITHMETIC:
        return float(_ARITHMETIC[symbol](left, right))
    if symbol != "/":
        raise ConstantError(f"`{symbol}` takes integers, not floats", binary)
    if right == 0:
        raise ConstantError("division by zero", binary)
    return left / right
