"""The types of the instructions that bring a value to a parameter."""

from __future__ import annotations

from ptxkit.core_enums import Type
from ptxkit.isa.types import bits


def type_to_move(declared: str, value: object = None) -> str:
    """The type of the `mov`, `ld` or `st` for a value.

    Those have no half precision. And compilers declare a float as plain bits, in which a Python
    float must keep its meaning.
    """
    if declared in (Type.F16, Type.F16X2):
        return f"b{bits(declared)}"
    is_float = isinstance(value, float) and declared in (Type.B32, Type.B64)
    return f"f{bits(declared)}" if is_float else declared


def is_garbled_in_call(value: object, declared: str) -> bool:
    """In a call's list, ptxas takes a float's low bits unless the parameter's type is a float's."""
    return isinstance(value, float) and declared not in (Type.F32, Type.F64)
