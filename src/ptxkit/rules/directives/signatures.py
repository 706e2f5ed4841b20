"""Compares the parameters and results of two functions."""

from __future__ import annotations

from ptxkit.analysis.layout import alignment_of
from ptxkit.diagnostics import counted, quoted
from ptxkit.nodes import CallPrototype, Function, Variable

Signed = Function | CallPrototype


def signature_difference(one: Signed, other: Signed) -> str | None:
    """The first difference, as the end of a sentence in which `one` is here and `other` there."""
    lists = (("result", one.returns, other.returns), ("parameter", one.params, other.params))
    for noun, here, there in lists:
        if len(here) != len(there):
            return f"it has {counted(len(here), noun)} here, and {len(there)} there"
        for number, (mine, theirs) in enumerate(zip(here, there, strict=True), 1):
            if _passed_as(mine) != _passed_as(theirs):
                types = (quoted(f".{each.space} {_type(each)}") for each in (mine, theirs))
                return f"{noun} {number} is {' here, and '.join(types)} there"
    if never_returns(one) != never_returns(other):
        return "only one of them is `.noreturn`"
    return None


def signature_key(function: Signed) -> tuple[object, ...]:
    """Equal for functions that take the same calls."""
    return len(function.returns), *map(_passed_as, (*function.returns, *function.params))


def never_returns(function: Signed) -> bool:
    return any(each.name == "noreturn" for each in function.directives)


def spell_type(variable: Variable) -> str:
    return quoted(_type(variable))


def _passed_as(parameter: Variable) -> tuple[object, ...]:
    dims = tuple(size or 0 for size in parameter.dims)
    return parameter.space, parameter.type, parameter.vec, dims, alignment_of(parameter)


def _type(variable: Variable) -> str:
    align = f".align {variable.align} " if variable.align else ""
    vec = f".{variable.vec} " if variable.vec else ""
    return f"{align}{vec}.{variable.type}" + "".join(f"[{size or ''}]" for size in variable.dims)
