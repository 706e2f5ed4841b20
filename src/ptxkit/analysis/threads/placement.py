"""Gives each variable an address, so that masks and swizzles of addresses can be worked out."""

from __future__ import annotations

from ptxkit.analysis.layout import aligned, size_of
from ptxkit.analysis.values.value import Provenance, Value, add
from ptxkit.core_enums import Linkage, Space
from ptxkit.nodes import Variable

_ALIGN = 1024  # as much as any instruction asks for
_DYNAMIC_SHARED = 8 << 10
# A matrix descriptor keeps 18 bits of an address. In those, this lies above the dynamic part.
_STATIC_SHARED = (1 << 20) - (56 << 10)
_DESCRIBED = (1 << 18) - 1
_ELSEWHERE = 1 << 24


class Placement:
    """The addresses are made up. Every shared array without a size starts at the same one."""

    def __init__(self) -> None:
        self._addresses: dict[Variable, Value] = {}
        self._sizes: dict[Variable, int | None] = {}
        self._free = {True: _STATIC_SHARED, False: _ELSEWHERE}

    def address_of(self, variable: Variable) -> Value:
        if variable not in self._addresses:
            is_shared, size = variable.space is Space.SHARED, size_of(variable)
            start = _DYNAMIC_SHARED
            if size or not is_shared:
                start = self._free[is_shared]
                self._free[is_shared] = aligned(start + min(size or 1, _ELSEWHERE), _ALIGN)
            origin = Provenance(variable.space, False, variable)
            self._addresses[variable] = Value(start, origin=origin)
        return self._addresses[variable]

    def size_of(self, variable: Variable) -> int | None:
        """None unless it is sure: another module may give a variable that it can see another."""
        if variable not in self._sizes:
            is_open = variable.linkage in (Linkage.EXTERN, Linkage.WEAK, Linkage.COMMON)
            self._sizes[variable] = None if is_open else size_of(variable)
        return self._sizes[variable]

    def start_of(self, variable: Variable) -> int:
        return self.address_of(variable).offset

    def described_by(self, low_bits: int) -> Value | None:
        """The whole address, given the bits of it that a matrix descriptor has."""
        shared = [each for each in self._addresses if each.space is Space.SHARED]
        for variable in sorted(shared, key=lambda each: not size_of(each)):
            offset = low_bits - (self.start_of(variable) & _DESCRIBED)
            if 0 <= offset < (size_of(variable) or _DESCRIBED):
                return add(self._addresses[variable], Value(offset))
        return None
