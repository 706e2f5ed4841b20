"""The size and alignment of variables, and where a kernel's parameters lie."""

from __future__ import annotations

from typing import NamedTuple

from ptxkit.isa.targets import Arch
from ptxkit.isa.types import OPAQUE_TYPES, bits, count
from ptxkit.nodes import Aggregate, Function, Parameter, Variable
from ptxkit.nodes.access import bare_elements
from ptxkit.nodes.literals import WORD

_OPAQUE_ALIGN = 4

# Before sm_100, a parameter is aligned by its address in a constant bank, not by its offset.
_BANK_START = 0x160
_BANK_START_SM_90 = 0x210
_BANK_CAPACITY = 0x1100  # before sm_90, a longer list lies elsewhere


class ParameterLayout(NamedTuple):
    """A parameter's place in the buffer that a launch takes, in bytes."""

    parameter: Parameter
    offset: int
    size: int
    align: int


def size_of(variable: Variable) -> int | None:
    """In bytes. None if opaque, unsized (`[]` with no initialiser), or past 64-bit addresses."""
    if variable.type in OPAQUE_TYPES:
        return None
    size = _element_size(variable)
    rows = [] if all(variable.dims) else [variable.initializer]
    for length in variable.dims:
        lists = [bare_elements(row) for row in rows if isinstance(row, Aggregate)]
        if not (length or lists):
            return None
        size *= length or max(map(len, lists))
        if size >= WORD:
            return None
        rows = [row for elements in lists for row in elements]
    return size


def alignment_of(variable: Variable) -> int:
    """In bytes: its `.align`, or the size of an element if that is more."""
    natural = _OPAQUE_ALIGN if variable.type in OPAQUE_TYPES else _element_size(variable)
    return max(variable.align or 1, natural)


def parameter_layout(kernel: Function, target: str | None) -> tuple[ParameterLayout, ...]:
    """Where each parameter lies when the kernel is compiled for a target, such as `"sm_90"`.

    A target older than sm_75, or None, counts as sm_75.
    """
    arch = Arch(75) if target is None else Arch.parse(target)
    if arch is None:
        raise ValueError(f"{target!r} is not a target such as 'sm_90'")
    plain = _placed(kernel.params, 0)
    if arch.number >= 100:
        return plain
    if arch.number >= 90:
        return _placed(kernel.params, _BANK_START_SM_90)
    fits = all(each.offset + each.size <= _BANK_CAPACITY for each in plain)
    return _placed(kernel.params, _BANK_START) if fits else plain


def _placed(parameters: tuple[Parameter, ...], start: int) -> tuple[ParameterLayout, ...]:
    layouts, end = [], 0
    for parameter in parameters:
        size, align = size_of(parameter) or 0, alignment_of(parameter)
        offset = aligned(start + end, align) - start
        layouts.append(ParameterLayout(parameter, offset, size, align))
        end = offset + size
    return tuple(layouts)


def aligned(offset: int, align: int) -> int:
    return offset + -offset % align


def _element_size(variable: Variable) -> int:
    return (bits(variable.type) + 7) // 8 * count(variable.vec)
