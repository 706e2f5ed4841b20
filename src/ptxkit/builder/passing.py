"""How values lie in the `.param` variables that carry arguments and results."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ptxkit.analysis.layout import aligned, alignment_of, size_of
from ptxkit.core_enums import Space, Type
from ptxkit.nodes import Parameter, Variable

RESULT = "func_retval0"


class Member(NamedTuple):
    """One value in a `.param` variable."""

    type: Type
    offset: int

    @property
    def end(self) -> int:
        return self.offset + _bytes(self.type)

    def address(self, variable: str) -> str:
        return f"[{variable}+{self.offset}]" if self.offset else f"[{variable}]"


def laid_out(types: Sequence[Type]) -> list[Member]:
    """As the members of a C structure are."""
    members: list[Member] = []
    for type in types:
        members.append(Member(type, aligned(members[-1].end if members else 0, _bytes(type))))
    return members


def result_for(members: list[Member]) -> tuple[Parameter, ...]:
    """PTX has one result at most in `.param`, so several values travel as an array of bytes."""
    if len(members) < 2:
        return tuple(Parameter(RESULT, Space.PARAM, each.type) for each in members)
    align = max(_bytes(each.type) for each in members)
    size = aligned(members[-1].end, align)
    return (Parameter(RESULT, Space.PARAM, Type.B8, align=align, dims=[size]),)


def members_of(result: Variable) -> list[Member]:
    """An array of bytes does not say what is in it, so it is cut into words of its alignment."""
    if not result.dims:
        return [Member(result.type, 0)]
    size, type = size_of(result) or 0, result.type
    if type.bits == 8:
        widths = (8, 4, 2, 1)
        width = next(n for n in widths if n <= alignment_of(result) and size % n == 0)
        type = Type(f"b{8 * width}")
    return laid_out([type] * (size // _bytes(type)))


def _bytes(type: Type) -> int:
    return (type.bits + 7) // 8
