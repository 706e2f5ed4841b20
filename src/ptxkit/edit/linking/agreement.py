"""Whether what two modules declare under one name can be one thing.

Compilers spell one type in several ways (`.b32`, `.u32`, `.b8 [4]`), so this asks less than ptxas
does of two declarations in one module.
"""

from __future__ import annotations

from ptxkit.analysis.layout import alignment_of, size_of
from ptxkit.core_enums import Linkage
from ptxkit.diagnostics import counted
from ptxkit.isa.types import OPAQUE_TYPES, register_fits
from ptxkit.nodes import Function, Parameter, Variable
from ptxkit.rules.directives.signatures import never_returns, spell_type


def disagreement(here: Variable | Function, there: Variable | Function) -> str | None:
    """The first difference, as the end of a sentence. `there` is the one that stays."""
    if _kind(here) != _kind(there):
        return f"it is {_kind(here)} here, and {_kind(there)} there"
    if isinstance(here, Function) and isinstance(there, Function):
        return _of_functions(here, there)
    assert isinstance(here, Variable) and isinstance(there, Variable)
    return _of_variables(here, there)


def generality(prototype: Function) -> tuple[int, bool]:
    """Of prototypes that agree, the one with the highest takes the calls of all."""
    untyped = sum(each.type.startswith("b") for each in (*prototype.returns, *prototype.params))
    return untyped, not never_returns(prototype)


def _kind(node: Variable | Function) -> str:
    if isinstance(node, Function):
        return "a kernel" if node.is_kernel else "a function"
    return f"a `.{node.type}`" if node.type in OPAQUE_TYPES else f"a `.{node.space}` variable"


def _of_functions(here: Function, there: Function) -> str | None:
    lists = (("result", here.returns, there.returns), ("parameter", here.params, there.params))
    for noun, mine, theirs in lists:
        if len(mine) != len(theirs):
            return f"it has {counted(len(mine), noun)} here, and {len(theirs)} there"
        for number, (one, other) in enumerate(zip(mine, theirs, strict=True), 1):
            if one.space is not other.space:
                return f"{noun} {number} is in `.{one.space}` here, and in `.{other.space}` there"
            if not _passed_alike(one, other):
                return f"{noun} {number} is {spell_type(one)} here, and {spell_type(other)} there"
    if _preserved(here) != _preserved(there):
        return "their `.abi_preserve` directives differ"
    return None


def _passed_alike(one: Parameter, other: Parameter) -> bool:
    shapes = [
        (len(each.dims), each.vec, size_of(each), alignment_of(each)) for each in (one, other)
    ]
    return shapes[0] == shapes[1] and bool(one.dims or register_fits(one.type, other.type))


def _preserved(function: Function) -> dict[str, object]:
    return {each.name: each.values for each in function.directives if each.name.startswith("abi_")}


def _of_variables(here: Variable, there: Variable) -> str | None:
    mine, theirs = size_of(here), size_of(there)
    may_grow = Linkage.COMMON in (here.linkage, there.linkage)
    if mine and theirs and (mine > theirs if may_grow else mine != theirs):
        return f"it has {counted(mine, 'byte')} here, and {theirs:,} there"
    if here.count != there.count:
        return f"it is a range of {here.count or 'none'} here, and of {there.count or 'none'} there"
    for attribute in here.attributes:
        if not any(map(attribute.same_as, there.attributes)):
            return f"it is `{attribute}` only here"
    return None
