"""What only a variable's initialiser can hold, beside constants and names."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self

from ptxkit.nodes.base import node
from ptxkit.nodes.literals import check_name
from ptxkit.nodes.operands import Immediate, Name, Operand, check_parts, placed


@node
class Aggregate(Operand):
    """`{1, 2, 3}`, nested for each dimension."""

    __slots__ = ()
    _shared_fields = ("elements",)
    elements: tuple[Operand, ...]

    def __str__(self) -> str:
        return f"{{{', '.join([each.__str__() for each in self._values[0]])}}}"

    def _placed_values(self) -> tuple[Any, ...]:
        return (placed(self._values[0], self),)

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_parts(self, fields["elements"])

    if TYPE_CHECKING:

        def __init__(self, elements: Iterable[Operand]) -> None: ...
        def replace(self, *, elements: Iterable[Operand] = ...) -> Self: ...


@node
class GenericAddress(Operand):
    """`generic(x)`: a variable's generic address, not that in its own state space."""

    __slots__ = ()
    variable: Name

    def __str__(self) -> str:
        return f"generic({self.variable})"

    if TYPE_CHECKING:

        def replace(self, *, variable: Name = ...) -> Self: ...


@node
class ByteMask(Operand):
    """`0xFF00(x)`: one byte of an address or a constant."""

    __slots__ = ()
    mask: Immediate
    operand: Operand

    def __str__(self) -> str:
        return f"{self.mask}({self.operand})"

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_parts(self, (fields["operand"],))

    if TYPE_CHECKING:

        def replace(self, *, mask: Immediate = ..., operand: Operand = ...) -> Self: ...


@node
class Property(Operand):
    """`filter_mode = nearest`, in the initialiser of a texture, sampler or surface."""

    __slots__ = ()
    name: str
    value: str | Operand

    def __str__(self) -> str:
        return f"{self.name} = {self.value}"

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_name(fields["name"])
        if isinstance(fields["value"], str):
            check_name(fields["value"])

    if TYPE_CHECKING:

        def replace(self, *, name: str = ..., value: str | Operand = ...) -> Self: ...
