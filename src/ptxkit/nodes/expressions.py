"""Constant expressions."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self

from ptxkit.core_enums import Type
from ptxkit.nodes.base import node
from ptxkit.nodes.literals import check_choice
from ptxkit.nodes.operands import Immediate, Name, Operand

_LOOSEST_FIRST = ["||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"]
PRECEDENCE = {op: level for level, ops in enumerate(_LOOSEST_FIRST, 1) for op in ops.split()}
_PREFIX = len(_LOOSEST_FIRST) + 1


def _binding(operand: Operand, level: int) -> str:
    """An operand's text, in parentheses if a built tree needs them to keep its meaning."""
    own = PRECEDENCE[operand.operator] if isinstance(operand, Binary) else _PREFIX
    text = operand.__str__()
    return f"({text})" if own < level or isinstance(operand, Conditional) else text


class _Expression(Operand):
    __slots__ = ()

    def _key(self) -> tuple[Any, ...]:
        # Alone, `1U` is `1`. But `1U - 2 > 0` holds, and `1 - 2 > 0` does not.
        unsigned = [type(part) is Immediate and part.text.endswith("U") for part in self._values]
        return *self._values, *unsigned


def _check_constants(fields: dict[str, Any]) -> None:
    for part in fields.values():
        if isinstance(part, Operand) and not isinstance(part, Immediate | _Expression):
            raise ValueError(f"`{part}` is not a constant, so it cannot be part of an expression")


@node
class Unary(_Expression):
    """`+`, `-`, `!` or `~` before a constant."""

    __slots__ = ()
    operator: str
    operand: Operand

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_choice("operator", fields["operator"], ("+", "-", "!", "~"))
        _check_constants(fields)

    def __str__(self) -> str:
        return self.operator + _binding(self.operand, _PREFIX)

    if TYPE_CHECKING:

        def replace(self, *, operator: str = ..., operand: Operand = ...) -> Self: ...


@node
class Binary(_Expression):
    """Two constants and one of C's operators; in debug data, the distance between two labels."""

    __slots__ = ()
    left: Operand
    operator: str
    right: Operand

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_choice("operator", fields["operator"], PRECEDENCE)
        are_labels = isinstance(fields["left"], Name) and isinstance(fields["right"], Name)
        if not (are_labels and fields["operator"] == "-"):
            _check_constants(fields)

    def __str__(self) -> str:
        level = PRECEDENCE[self.operator]
        return f"{_binding(self.left, level)} {self.operator} {_binding(self.right, level + 1)}"

    if TYPE_CHECKING:

        def replace(
            self, *, left: Operand = ..., operator: str = ..., right: Operand = ...
        ) -> Self: ...


@node
class Conditional(_Expression):
    """`condition ? if_true : if_false`."""

    __slots__ = ()
    condition: Operand
    if_true: Operand
    if_false: Operand

    def __str__(self) -> str:
        return f"{_binding(self.condition, 0)} ? {self.if_true} : {self.if_false}"

    def _normalize(self, fields: dict[str, Any]) -> None:
        _check_constants(fields)

    if TYPE_CHECKING:

        def replace(
            self, *, condition: Operand = ..., if_true: Operand = ..., if_false: Operand = ...
        ) -> Self: ...


@node
class Cast(_Expression):
    """`(.u64)` or `(.s64)` before a constant."""

    __slots__ = ()
    type: Type
    operand: Operand

    def __str__(self) -> str:
        return f"(.{self.type}){_binding(self.operand, _PREFIX)}"

    def _normalize(self, fields: dict[str, Any]) -> None:
        _check_constants(fields)

    if TYPE_CHECKING:

        def __init__(self, type: Type | str, operand: Operand) -> None: ...
        def replace(self, *, type: Type | str = ..., operand: Operand = ...) -> Self: ...


@node
class Parenthesized(_Expression):
    """A constant in parentheses."""

    __slots__ = ()
    operand: Operand

    def __str__(self) -> str:
        return f"({self.operand})"

    def _normalize(self, fields: dict[str, Any]) -> None:
        _check_constants(fields)

    if TYPE_CHECKING:

        def replace(self, *, operand: Operand = ...) -> Self: ...
