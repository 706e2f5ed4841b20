"""Operands that name a place in memory: `[%rd1+8]`, `table+8` and `table[2]`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, Self

from ptxkit.nodes.base import node
from ptxkit.nodes.evaluation import evaluate
from ptxkit.nodes.literals import WORD
from ptxkit.nodes.operands import Name, Operand, check_parts


def _check_offset(offset: int, written: Operand | None) -> None:
    if written and evaluate(written) != offset:
        raise ValueError(f"the written offset `{written}` is not {offset}")


def _plus(offset: int, written: Operand | None) -> str:
    return f"+{written}" if written else f"+{offset}" if offset else ""


@node
class Address(Operand):
    """`[base+offset]`. `offset` is in bytes, 0 if none is written; `[240]` has no base."""

    __slots__ = ()
    _shape = "["
    _spellings: ClassVar = {"written_offset": ("offset",)}
    base: Name | None
    offset: int = 0
    unified: bool = False
    written_offset: Operand | None = None

    def __init__(
        self,
        base: Name | None,
        offset: int = 0,
        unified: bool = False,
        written_offset: Operand | None = None,
    ) -> None:
        values = base, offset, unified, written_offset
        is_plain = type(base) is Name and unified is False and written_offset is None
        if is_plain and type(offset) is int and -WORD < offset < WORD:  # a generator makes many
            self._values, self._source, self._start, self._length = values, None, 0, 0
        else:
            super().__init__(*values)

    def __str__(self) -> str:
        base, offset, unified, written = self._values
        inside = f"{base}{_plus(offset, written)}" if base else str(written or offset)
        return f"[{inside}].unified" if unified else f"[{inside}]"

    def _normalize(self, fields: dict[str, Any]) -> None:
        _check_offset(fields["offset"], fields["written_offset"])

    if TYPE_CHECKING:

        def replace(
            self,
            *,
            base: Name | None = ...,
            offset: int = ...,
            unified: bool = ...,
            written_offset: Operand | None = ...,
        ) -> Self: ...


@node
class Offset(Operand):
    """`table+8` or `generic(table)+8`: a name with a constant added, outside brackets."""

    __slots__ = ()
    _spellings: ClassVar = {"written_offset": ("offset",)}
    base: Operand
    offset: int
    written_offset: Operand | None = None

    def __str__(self) -> str:
        return f"{self.base}+{self.written_offset or self.offset}"

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_parts(self, (fields["base"],))
        _check_offset(fields["offset"], fields["written_offset"])

    if TYPE_CHECKING:

        def replace(
            self, *, base: Operand = ..., offset: int = ..., written_offset: Operand | None = ...
        ) -> Self: ...


@node
class Element(Operand):
    """`table[2]` or `table[%r1+2]`: an array's element. The index counts elements."""

    __slots__ = ()
    _shape = "e"
    base: Name
    index: Operand

    def __str__(self) -> str:
        return f"{self.base}[{self.index}]"

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_parts(self, (fields["index"],))

    if TYPE_CHECKING:

        def replace(self, *, base: Name = ..., index: Operand = ...) -> Self: ...
