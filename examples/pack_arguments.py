"""Build the buffer of arguments that a kernel's launch takes, and print it in hexadecimal.

    python examples/pack_arguments.py samples/saxpy.ptx saxpy 1024 2.5 0x7f0000 0x7f1000

An argument is a number, or for a structure `bytes:` and its bytes in hexadecimal.
"""

import struct
import sys
from collections.abc import Sequence

import ptxkit
from ptxkit.analysis import ParameterLayout, parameter_layout
from ptxkit.nodes import Function

Argument = int | float | bytes
FLOAT_FORMATS = {"f16": "<e", "f32": "<f", "f64": "<d"}


def pack_arguments(kernel: Function, target: str | None, arguments: Sequence[Argument]) -> bytes:
    layout = parameter_layout(kernel, target)
    if len(arguments) != len(layout):
        raise ValueError(f"{kernel.name} takes {len(layout)} arguments, not {len(arguments)}")
    buffer = b""
    for place, argument in zip(layout, arguments, strict=True):
        try:
            buffer = buffer.ljust(place.offset, b"\0") + encode(argument, place)
        except (OverflowError, ValueError) as error:
            raise ValueError(f"{place.parameter.name}: {error}") from None
    return buffer


def encode(argument: Argument, place: ParameterLayout) -> bytes:
    kind: str = place.parameter.type
    if isinstance(argument, bytes) and len(argument) == place.size:
        return argument
    if isinstance(argument, int | float) and not place.parameter.dims:
        if isinstance(argument, float) and kind.startswith("b"):  # LLVM declares a float as .b32
            kind = f"f{8 * place.size}"
        if kind in FLOAT_FORMATS:
            return struct.pack(FLOAT_FORMATS[kind], float(argument))
        if isinstance(argument, int):
            return argument.to_bytes(place.size, "little", signed=argument < 0)
    raise ValueError(f"{argument!r} does not fit {place.size} bytes of .{place.parameter.type}")


def read_argument(text: str) -> Argument:
    if text.startswith("bytes:"):
        return bytes.fromhex(text.removeprefix("bytes:"))
    try:
        return int(text, 0)
    except ValueError:
        return float(text)


def main(path: str, name: str, *texts: str) -> None:
    module = ptxkit.parse_file(path)
    kernels = {kernel.name: kernel for kernel in module.kernels}
    if name not in kernels:
        raise ValueError(f"{path} has no kernel {name}; it has: {', '.join(kernels)}")
    print(pack_arguments(kernels[name], module.target, [*map(read_argument, texts)]).hex(" "))


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    try:
        main(*sys.argv[1:])
    except (OSError, ValueError, ptxkit.ParseError) as error:
        sys.exit(str(error))
