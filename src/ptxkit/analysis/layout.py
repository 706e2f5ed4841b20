"""The size and alignment of variables, and where a kernel's parameters lie."""

from __future__ import annotations

import math
from typing import NamedTuple

from ptxkit.isa.sizes import bits, count
from ptxkit.isa.targets import Arch
from ptxkit.nodes import Aggregate, Function, Parameter, Variable

# Parameters are aligned by their address in a constant bank, where they start at these offsets.
_PARAMETER_BASES = {100: 0x380, 90: 0x210, 0: 0x160}


class ParameterLayout(NamedTuple):
    """A parameter's place in the buffer that a launch takes, in bytes."""

    parameter: Parameter
    offset: int
    size: int
    align: int


def size_of(variable: Variable) -> int | None:
    """In bytes. None for an opaque type, and for `[]` with no initialiser to give its length."""
    lengths, rows = [], [variable.initializer]
    for length in variable.dims if None in variable.dims else ():
        lists = [row._values[0] for row in rows if isinstance(row, Aggregate)]
        if length is None and not lists:
            return None
        lengths.append(max(map(len, lists)) if length is None else length)
        rows = [row for elements in lists for row in elements]
    element = _element_size(variable)
    return element * math.prod(filter(None, lengths or variable.dims)) if element else None


def alignment_of(variable: Variable) -> int:
    """In bytes: its `.align`, or the size of an element if that is more."""
    return max(variable.align or 1, _element_size(variable))


def parameter_layout(kernel: Function, target: str | None) -> tuple[ParameterLayout, ...]:
    """Where each parameter lies when the kernel is compiled for a target, such as `"sm_90"`."""
    arch = Arch.parse(target) if target else Arch(0)
    if arch is None:
        raise ValueError(f"{target!r} is not a target such as 'sm_90'")
    base = next(base for first, base in _PARAMETER_BASES.items() if arch.number >= first)
    layouts, end = [], 0
    for parameter in kernel.params:
        size, align = size_of(parameter) or 0, alignment_of(parameter)
        offset = aligned(base + end, align) - base
        layouts.append(ParameterLayout(parameter, offset, size, align))
        end = offset + size
    return tuple(layouts)


def aligned(offset: int, align: int) -> int:
    return offset + -offset % align


def _element_size(variable: Variable) -> int:
    return (bits(variable.type) + 7) // 8 * count(variable.vec)
