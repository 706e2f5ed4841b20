"""Declarations, spelled short enough for a popup or a list."""

from ptxkit.nodes import CallPrototype, Function, Variable
from ptxkit.nodes.access import spell_specifiers

_LONGEST_PREFIX = 20


def variable_spelled(variable: Variable, name: str) -> str:
    """Under a name, which may be empty, and without an initialiser or a range's count."""
    dims = "".join(f"[{'' if each is None else each}]" for each in variable.dims)
    return f"{spell_specifiers(variable)} {name}".rstrip() + dims


def parameter_spelled(parameter: Variable, owner: Function | CallPrototype) -> str:
    """Compilers start a parameter's name with its function's, which may be very long."""
    name = parameter.name
    if len(owner.name) > _LONGEST_PREFIX and name.startswith(owner.name):
        name = f"...{name.removeprefix(owner.name)}"
    return variable_spelled(parameter, name)
