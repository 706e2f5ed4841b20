"""Prints the `.func` that Numba made of a user's function as a CUDA function of inline assembly.

python examples/inline_udf.py IN NAME
"""

import json
import re
import sys

import ptxkit
from ptxkit import Address, Name, edit
from ptxkit.instructions import Ld

# The C type of an argument, and its constraint, by the type of the register that brings it.
ARGUMENTS = {
    "b16": ("short", "h"),
    "b32": ("int", "r"),
    "b64": ("long long", "l"),
    "f32": ("float", "f"),
    "f64": ("double", "d"),
}


def inline_udf(module: ptxkit.Module, name: str) -> str:
    """`int name(void *result, ...)`, which returns Numba's status: 0 unless Python raised."""
    match [each for each in module.functions if each.body]:
        case [ptxkit.Function(returns=[_], params=[_, *_]) as udf]:
            types = [register_type(each, udf) for each in udf.params]
        case _:
            raise ValueError("expected one `.func` with a status and a result pointer")

    # The assembly is the body of a caller whose registers are named like the operands of an `asm`.
    operands = {f"%{number}": type for number, type in enumerate(types, 1)}
    formals = ", ".join(f".reg .{type} {operand}" for operand, type in operands.items())
    call = f"call (%0), {udf.name}, ({', '.join(operands)});"
    module = edit.add(module, f".func (.reg .b32 %0) $asm({formals}) {{\n\t{call}\n}}")
    module = edit.extract(edit.inline(edit.strip_debug(module), udf.name), "$asm")
    names = [each.name for each in module.variables] + [each.name for each in module.functions]
    if outside := [each for each in names if each != "$asm"]:
        raise ValueError(f"inline assembly cannot reach `{outside[0]}`")

    lines = re.sub(r"%(?!\d)", "%%", str(module.functions[-1].body)).expandtabs(4).splitlines()
    strings = "\n    ".join(json.dumps(f"{line}\n") for line in lines if line)
    arguments = [*enumerate(ARGUMENTS[each] for each in types[1:])]
    parameters = "".join(f", {type} a{n}" for n, (type, _) in arguments)
    inputs = "".join(f', "{letter}"(a{n})' for n, (_, letter) in arguments)
    return f"""__device__ __forceinline__ int {name}(void *result{parameters}) {{
  int status;
  asm volatile(
    {strings}
    : "=r"(status) : "l"(result){inputs} : "memory");
  return status;
}}"""


def register_type(parameter: ptxkit.Parameter, udf: ptxkit.Function) -> str:
    """Numba declares a float as bits, and only its load tells it from an integer."""
    type = f"b{parameter.type.bits}"
    if parameter.dims or type not in ARGUMENTS:
        raise ValueError(f"`{parameter.name}` is no scalar that an `asm` can take")
    loads = (each for each in udf.instructions() if isinstance(each, Ld))
    own = (each.type for each in loads if each.a == Address(Name(parameter.name)))
    return next((each for each in own if each in ("f32", "f64")), type)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    try:
        print(inline_udf(ptxkit.parse_file(sys.argv[1]), sys.argv[2]))
    except (OSError, ValueError) as problem:
        sys.exit(str(problem))
