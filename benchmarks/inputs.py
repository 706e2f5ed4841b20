"""Inputs of any size, in the shapes that could make a command take more than linear time."""

import itertools
import random
import re
import subprocess
from collections.abc import Callable
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from tools import cuda

HEADER = ".version 9.0\n.target sm_90\n.address_size 64\n"


def kernel(size: int, body: str) -> str:
    registers = f".reg .pred %p<2>;\n.reg .b32 %r<{size + 2}>;\n.reg .b64 %rd<2>;"
    return f".visible .entry k()\n{{\n{registers}\n{body}\nret;\n}}\n"


def statement(n: int) -> str:
    if n % 10 == 0:
        return f"L{n}: @%p1 bra L{n - n % 100};"
    return f"add.s32 %r{n + 1}, %r{n}, {n};" if n % 3 else f"ld.global.u32 %r{n + 1}, [%rd1+{n}];"


def many_functions(size: int) -> str:
    body = ".reg .b32 %r<2>;\nmov.u32 %r1, %tid.x;\nst.global.u32 [g], %r1;"
    chain = (f".func f{n + 1}()\n{{\n{body}\ncall f{n};\nret;\n}}\n" for n in range(size // 5))
    start = ".global .u32 g;\n.func f0() { ret; }\n"
    return start + "".join(chain) + kernel(0, f"call f{size // 5};")


def initializer(size: int) -> str:
    values = ", ".join(map(str, range(size * 5)))
    return f".global .u32 t[] = {{{values}}};\n" + kernel(0, "ld.global.u32 %r1, [t];")


def many_scopes(size: int) -> str:
    scope = "{\n.reg .b32 t;\nagain: mov.u32 t, %r1;\n@%p1 bra again;\n}\n"
    return kernel(0, scope * (size // 4))


def many_errors(size: int) -> str:
    kinds = (
        "st.globl{}.u32 [%rd1], 1;",
        "add.s32 %r1, [{};",
        "mov.u32 x{}, 0;",
        "neg.s64 %r1, {};",
    )
    return kernel(0, "\n".join(kinds[n % 4].format(n) for n in range(size)))


def jump_table(size: int) -> str:
    """An interpreter, each of whose cases jumps to the next through one table."""
    cases = (f"L{n}: add.s32 %r1, %r1, {n};\nbrx.idx %r1, t;" for n in range(size // 2))
    labels = ", ".join(f"L{n}" for n in range(size // 2))
    return kernel(0, f"t: .branchtargets {labels};\n" + "\n".join(cases))


def irreducible(size: int) -> str:
    count = size // 2
    targets = random.Random(0).choices(range(count), k=count)
    code = (f"L{n}: add.s32 %r{n + 1}, %r{n}, 1;\n@%p1 bra L{to};" for n, to in enumerate(targets))
    return kernel(size, "\n".join(code) + f"\nst.global.u32 [%rd1], %r{count};")


def repetitive(size: int) -> str:
    """An unrolled loop that keeps its registers, so that no line is unique."""
    lines = ("ld.global.u32 %r0, [%rd1];", "add.s32 %r1, %r1, %r0;", "shl.b32 %r1, %r1, 1;")
    return kernel(0, "\n".join(lines[n % 3] for n in range(size)))


def edited(text: str) -> str:
    """With a new statement before every seventh line of arithmetic."""
    numbers = itertools.count()
    return re.sub(r"(?m)^(?=add)", lambda _: "" if next(numbers) % 7 else "brkpt;\n", text)


def many_kernels(size: int) -> str:
    one = kernel(50, "\n".join(map(statement, range(50))))
    return "".join(one.replace(" k(", f" k{n or ''}(") for n in range(size // 50 + 1))


def asm(n: int) -> str:
    kinds = (
        'asm("add.s32 %0, %0, {};" : "+r"(x));',
        'asm volatile("ld.global.u32 %0, [%1+{}*4];" : "=r"(x) : "l"(p) : "memory");',
        'asm("{{ .reg .pred q; setp.gt.s32 q, %0, {}; selp.b32 %0, 1, 0, q; }}" : "+r"(x));',
    )
    return kinds[n % 3].format(n)


def cuda_kernel(name: str, body: str) -> str:
    return f"__global__ void {name}(int *p) {{\nint x = *p;\n{body}\n*p = x;\n}}\n"


def asm_in_kernels(size: int) -> str:
    return "".join(cuda_kernel(f"k{n}", asm(n)) for n in range(size))


def asm_in_branches(size: int) -> str:
    cases = (f"if (x == {n}) {{ x++; }} else {{ {asm(n)} }}" for n in range(size))
    return cuda_kernel("k", "\n".join(cases))


def asm_in_macros(size: int) -> str:
    macros = (f"#if __CUDA_ARCH__ >= 750\n#define M{n}(x) {asm(n)}\n#endif\n" for n in range(size))
    return "".join(macros) + cuda_kernel("k", "\n".join(f"M{n}(x)" for n in range(size)))


def write_module(path: Path, body: str) -> None:
    """Beside it are the two that `diff` compares it with."""
    path.write_text(text := HEADER + body)
    Path(f"{path}.renamed").write_text(text.replace("%r", "%q"))
    Path(f"{path}.edited").write_text(edited(text))


def write_zip(path: Path, size: int) -> None:
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for n in range(size):
            archive.writestr(f"{n}.txt" if n % 10 else f"{n}.ptx", HEADER + kernel(0, ""))


def write_concatenated(path: Path, size: int) -> None:
    """A fatbin whose modules are compressed as one, with a module for every 30 statements."""
    images = []
    for n in range(size // 30 + 2):
        body = "\n".join(map(statement, range(n, n + 30)))
        Path(f"{path}.{n}.ptx").write_text(HEADER + kernel(0, body) + "\n" * 10_000)
        images.append(f"--image3=kind=ptx,sm=90,file={path.name}.{n}.ptx")
    command = [str(cuda.program("fatbinary")), "-64", "--concat", "--create", path.name, *images]
    subprocess.run(command, cwd=path.parent, check=True)


MODULES: dict[str, Callable[[int], str]] = {
    "functions": many_functions,
    "kernels": many_kernels,
    "function": lambda size: kernel(size, "\n".join(map(statement, range(size)))),
    "initialiser": initializer,
    "line": lambda size: kernel(size, " ".join(map(statement, range(size)))),
    "scopes": many_scopes,
    "errors": many_errors,
    "jump table": jump_table,
    "irreducible": irreducible,
    "repetitive": repetitive,
}
SOURCES: dict[str, Callable[[int], str]] = {
    "asm kernels": asm_in_kernels,
    "asm branches": asm_in_branches,
    "asm macros": asm_in_macros,
}
