"""Prints the `.func` that Numba made of a user's function as a CUDA function of inline assembly.

python examples/inline_udf.py IN NAME
"""

import json
import re
import sys

import ptxkit
from ptxkit import Address, Name, edit
from ptxkit.analysis import size_of
from ptxkit.instructions import Ld, Ret, St

# The C type of an argument, and its constraint, by the type of the register that brings it.
ARGUMENTS = {
    "u16": ("short", "h"),
    "u32": ("int", "r"),
    "u64": ("long long", "l"),
    "f32": ("float", "f"),
    "f64": ("double", "d"),
}


def inline_udf(module: ptxkit.Module, name: str) -> str:
    """`int name(void *result, ...)`, which returns Numba's status: 0 unless Python raised."""
    udf = only_function(module)
    numbers = {each.name: number for number, each in enumerate(udf.params, 1)}
    types = {each.name: f"u{8 * (size_of(each) or 0)}" for each in udf.params}

    def to_assembly(statement: ptxkit.Statement, site: edit.Site) -> str | None:
        match statement:
            case Ld(a=Address(base=Name(parameter), offset=0), vec=None) if parameter in numbers:
                source = f"%{numbers[parameter]}"
                if statement.type in ("f32", "f64"):
                    types[parameter] = statement.type
                    move = f"mov.{statement.type}"
                else:  # as the load did, take the low bits and extend them
                    move = f"cvt.{statement.type.replace('b', 'u')}.{types[parameter]}"
                return f"{statement.guard or ''} {move} {statement.d}, {source};"
            case St(a=Address(base=Name(result))) if result == udf.returns[0].name:
                return f"{statement.guard or ''} mov.b32 %0, {statement.b};"
            case Ret():
                return f"{statement.guard or ''} bra $done;"
        return None

    module = edit.rewrite(edit.rename_canonically(edit.strip_debug(module)), to_assembly)
    body = only_function(module).body
    assert body
    outside = {*numbers, *(v.name for v in module.variables), *(f.name for f in module.functions)}
    for node in ptxkit.walk(body):
        if isinstance(node, Name) and node.name in outside:
            raise ValueError(f"inline assembly cannot reach `{node}`")

    # The braces keep the names apart where one kernel inlines the function twice.
    lines = ["{", *str(body).expandtabs(4).splitlines(), "$done:", "}"]
    strings = (json.dumps(re.sub(r"%(?!\d)", "%%", line) + "\n") for line in lines if line)
    _, *arguments = (ARGUMENTS[each] for each in types.values())
    parameters = "".join(f", {type} a{n}" for n, (type, _) in enumerate(arguments))
    inputs = "".join(f', "{letter}"(a{n})' for n, (_, letter) in enumerate(arguments))
    return "\n".join(
        [
            f"__device__ __forceinline__ int {name}(void *result{parameters}) {{",
            "  int status;",
            "  asm volatile(",
            *(f"    {string}" for string in strings),
            f'    : "=r"(status) : "l"(result){inputs} : "memory");',
            "  return status;",
            "}",
        ]
    )


def only_function(module: ptxkit.Module) -> ptxkit.Function:
    match [each for each in module.functions if each.body]:
        case [ptxkit.Function(returns=[_], params=[_, *_]) as udf]:
            if not any(each.dims or size_of(each) not in (2, 4, 8) for each in udf.params):
                return udf
    raise ValueError("expected one `.func` with a status, a result pointer and scalar arguments")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    try:
        print(inline_udf(ptxkit.parse_file(sys.argv[1]), sys.argv[2]))
    except (OSError, ValueError) as problem:
        sys.exit(str(problem))
