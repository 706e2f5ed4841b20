"""The value of a C integer expression, some of whose names may be unknown."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Sequence

from ptxkit.inline.cpp.lexer import NAME, NUMBER, CppToken

Value = int | None  # None: unknown

_INTEGER = re.compile(r"(?i)(0x[\da-f]{1,16}|0b[01]{1,64}|0[0-7]{0,22}|[1-9]\d{0,19})(u?l*u?)")
_LITERALS = {"true": 1, "false": 0}
_UNARY: dict[str, Callable[[int], int]] = {
    "+": operator.pos,
    "-": operator.neg,
    "~": operator.invert,
    "!": operator.not_,
}
# From the loosest to the tightest.
_BINARY: list[dict[str, Callable[[int, int], Value]]] = [
    {"||": lambda a, b: bool(a or b)},
    {"&&": lambda a, b: bool(a and b)},
    {"|": operator.or_},
    {"^": operator.xor},
    {"&": operator.and_},
    {"==": operator.eq, "!=": operator.ne},
    {"<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge},
    {
        "<<": lambda a, b: a << b if 0 <= b < 64 else None,
        ">>": lambda a, b: a >> b if 0 <= b < 64 else None,
    },
    {"+": operator.add, "-": operator.sub},
    {
        "*": operator.mul,
        "/": lambda a, b: a // b if a >= 0 < b else None,
        "%": lambda a, b: a % b if a >= 0 < b else None,
    },
]
_LEVELS = {sign: level for level, signs in enumerate(_BINARY) for sign in signs}


def evaluate(
    tokens: Sequence[CppToken], value_of: Callable[[str], Value] = lambda _: None
) -> Value:
    """`0 && unknown` is 0, and `1 || unknown` is 1. What is no such expression is unknown."""
    evaluator = _Evaluator(tokens, value_of)
    try:
        value = evaluator.conditional()
    except (_Malformed, RecursionError):
        return None
    return None if value is None or evaluator.rest or evaluator.may_wrap else int(value)


class _Malformed(Exception):
    pass


class _Evaluator:
    def __init__(self, tokens: Sequence[CppToken], value_of: Callable[[str], Value]) -> None:
        self.rest = list(reversed(tokens))
        self._value_of = value_of
        self._has_unsigned = self._has_negative = False

    @property
    def may_wrap(self) -> bool:
        """The types would then decide, and those are not followed."""
        return self._has_unsigned and self._has_negative

    def conditional(self) -> Value:
        test = self._binary(0)
        if not self._accept("?"):
            return test
        first = self.conditional()
        self._expect(":")
        second = self.conditional()
        return None if test is None else first if test else second

    def _binary(self, loosest: int) -> Value:
        left = self._unary()
        while self.rest and (level := _LEVELS.get(self.rest[-1].text, -1)) >= loosest:
            sign = self.rest.pop().text
            right = self._binary(level + 1)
            if left is not None and right is not None:
                left = self._noted(_BINARY[level][sign](left, right))
            elif sign == "&&" and 0 in (left, right):
                left = 0
            else:
                left = 1 if sign == "||" and (left or right) else None
        return left

    def _unary(self) -> Value:
        token = self._take()
        if token.text in _UNARY:
            value = self._unary()
            return None if value is None else self._noted(_UNARY[token.text](value))
        if token.text == "(":
            value = self.conditional()
            self._expect(")")
            return value
        if token.kind == NUMBER and (found := _INTEGER.fullmatch(token.text.replace("'", ""))):
            self._has_unsigned |= "u" in found[2].lower()
            return int(found[1], 8 if found[1].isdigit() and found[1][0] == "0" else 0)
        if token.kind != NAME:
            raise _Malformed
        if not self._accept("("):
            return _LITERALS[token.text] if token.text in _LITERALS else self._value_of(token.text)
        call, depth = token.text + "(", 1
        while depth:
            call += (text := self._take().text)
            depth += (text == "(") - (text == ")")
        return self._value_of(call)

    def _noted(self, value: Value) -> Value:
        self._has_negative |= value is not None and value < 0
        return value if value is not None and abs(value) < 1 << 64 else None

    def _take(self) -> CppToken:
        if not self.rest:
            raise _Malformed
        return self.rest.pop()

    def _accept(self, text: str) -> bool:
        return bool(self.rest and self.rest[-1].text == text and self.rest.pop())

    def _expect(self, text: str) -> None:
        if not self._accept(text):
            raise _Malformed
