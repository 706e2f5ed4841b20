"""What ten times the input costs each command, on each shape: `python -m benchmarks.scaling`."""

import argparse
import gc
import itertools
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path

from benchmarks.measure import run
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


def write_concatenated(path: Path, size: int) -> None:
    """A fatbin whose modules are compressed as one, with a module for every 30 statements."""
    images = []
    for n in range(size // 30 + 2):
        body = "\n".join(map(statement, range(n, n + 30)))
        Path(f"{path}.{n}.ptx").write_text(HEADER + kernel(0, body) + "\n" * 10_000)
        images.append(f"--image3=kind=ptx,sm=90,file={path.name}.{n}.ptx")
    command = [str(cuda.program("fatbinary")), "-64", "--concat", "--create", path.name, *images]
    subprocess.run(command, cwd=path.parent, check=True)


SHAPES: dict[str, Callable[[int], str]] = {
    "functions": many_functions,
    "function": lambda size: kernel(size, "\n".join(map(statement, range(size)))),
    "initialiser": initializer,
    "line": lambda size: kernel(size, " ".join(map(statement, range(size)))),
    "scopes": many_scopes,
    "errors": many_errors,
    "jump table": jump_table,
    "irreducible": irreducible,
    "repetitive": repetitive,
}
COMMANDS = [
    "parse {}",
    "check {}",
    "lint --block 128 {}",
    "requires {}",
    "fmt {}",
    "fmt --diff {}",
    "fmt --rename --strip-debug {}",
    "ast {}",
    "ast --format json --compact {}",
    "info {}",
    "stats {}",
    "find ld --in-loop {}",
    "show {} k",
    "cfg {} k",
    "calls {}",
    "extract {} k",
    "diff {} {}.renamed",
    "diff {} {}.edited",
    "dead-code {}",  # no command: edit.remove_dead_code
]


def seconds_in_command(command: str, warm_up: str, path: str) -> float:
    """Start-up would hide how the rest grows, so a small input goes first, untimed."""
    from ptxkit import parse_file
    from ptxkit.cli import main
    from ptxkit.edit import remove_dead_code

    gc.disable()  # as the command's own process does
    with open(os.devnull, "w") as nowhere, redirect_stdout(nowhere):
        for each in (warm_up, path):
            start = time.process_time()
            if command.startswith("dead-code"):
                remove_dead_code(parse_file(each, tolerant=True))
            else:
                main([word.replace("{}", each) for word in command.split()])
    return time.process_time() - start


def growth(command: str, paths: list[Path], repeats: int) -> str:
    warm_up, *sizes = map(str, paths)
    costs = []
    for path in sizes:
        words = [sys.executable, "-m", "benchmarks.scaling", "--time", command, warm_up, path]
        runs = [run(words) for _ in range(repeats)]
        costs.append((min(float(printed) for _, printed in runs), runs[0][0].peak_mib))
    (small_time, small_memory), (large_time, large_memory) = costs
    return f"{large_time / small_time:.1f} / {large_memory / small_memory:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commands", nargs="*", default=COMMANDS, help="`{}` stands for the file")
    parser.add_argument("--size", type=int, default=3000, help="statements of the smaller input")
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=list(SHAPES))
    parser.add_argument("--repeats", type=int, default=2)
    parser.add_argument("--time", nargs=3, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.time:
        print(seconds_in_command(*arguments.time))
        return
    print(f"{'time / peak memory':32}" + "".join(f"{shape:>13}" for shape in arguments.shapes))
    with tempfile.TemporaryDirectory() as folder:
        sizes = (20, arguments.size, 10 * arguments.size)
        paths = {
            shape: [Path(folder, f"{shape}{n}.ptx") for n in sizes] for shape in arguments.shapes
        }
        for shape in arguments.shapes:
            for size, path in zip(sizes, paths[shape], strict=True):
                path.write_text(text := HEADER + SHAPES[shape](size))
                Path(f"{path}.renamed").write_text(text.replace("%r", "%q"))
                Path(f"{path}.edited").write_text(edited(text))
        for command in arguments.commands:
            cells = (growth(command, paths[shape], arguments.repeats) for shape in arguments.shapes)
            title = command.replace(" {}", "", 1).replace("{}.", "")
            print(f"{title:32}" + "".join(f"{cell:>13}" for cell in cells), flush=True)
        if cuda.program("fatbinary"):
            fatbins = [Path(folder, f"{size}.fatbin") for size in sizes]
            for size, path in zip(sizes, fatbins, strict=True):
                write_concatenated(path, size)
            for command in ("parse", "dump"):
                cell = growth(f"{command} {{}}", fatbins, arguments.repeats)
                print(f"{command + ', a --concat fatbin':32}{cell:>13}")


if __name__ == "__main__":
    main()
