"""What ten times the input costs each command, on each shape: `python -m benchmarks.scaling`."""

import argparse
import gc
import os
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import NamedTuple

from benchmarks import inputs
from benchmarks.measure import run


class Kind(NamedTuple):
    """A kind of input: how to write each of its shapes at a size, and what to run on them."""

    shapes: dict[str, Callable[[Path, int], object]]
    suffix: str
    commands: list[str]


MODULES = Kind(
    {
        name: lambda path, size, make=make: inputs.write_module(path, make(size))
        for name, make in inputs.MODULES.items()
    },
    ".ptx",
    [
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
        "report {} -o {}.html",
        # These are not commands: see `seconds_of`.
        "dead-code {}",
        "server-opening {}",
        "server-edit {}",
    ],
)
SOURCES = Kind(
    {
        name: lambda path, size, make=make: path.write_text(make(size // 10))
        for name, make in inputs.SOURCES.items()
    },
    ".cu",
    ["check {}", "lint {}", "requires {}"],
)
CONTAINERS = Kind(
    {"fatbin": inputs.write_concatenated, "zip": inputs.write_zip}, ".bin", ["parse {}", "dump {}"]
)
KINDS = (MODULES, SOURCES, CONTAINERS)


def is_damaged(path: str) -> bool:
    return Path(path).stem.startswith("errors")


def seconds_of(command: str, path: str) -> float:
    from ptxkit import edit, parse_file
    from ptxkit.cli import main

    if command.startswith("server-"):
        return seconds_in_server(Path(path), editing=command.startswith("server-edit"))
    worst_status = 2 if is_damaged(path) else 1
    start = time.process_time()
    if command.startswith("dead-code"):
        edit.remove_dead_code(parse_file(path, tolerant=True))
    elif main([word.replace("{}", path) for word in command.split()]) > worst_status:
        sys.exit(2)
    return time.process_time() - start


def seconds_in_server(path: Path, *, editing: bool) -> float:
    """The server's CPU time until the first diagnostics, or for an edit of the largest function."""
    from benchmarks.server import Bench
    from tools.editor import Editor

    with Editor(patience=600) as editor:
        editor.initialize()
        bench = Bench(editor, path)
        _, (_, opening) = bench.open()
        if not editing:
            return opening
        bench.wait_for_lint()
        return min(cpu for _, cpu in bench.slip(max(bench.places)[1]))


def seconds_after_start_up(command: str, warm_up: str, path: str) -> float:
    """Start-up would hide how the rest grows, so a small input goes first, untimed."""
    gc.disable()  # as the command's own process does
    with open(os.devnull, "w") as nowhere, redirect_stdout(nowhere):
        if not command.startswith("server-"):  # it starts afresh each time
            seconds_of(command, warm_up)
        return seconds_of(command, path)


def growth(command: str, paths: list[Path], repeats: int) -> str:
    warm_up, *sizes = map(str, paths)
    if command.startswith("server-edit") and is_damaged(warm_up):
        return "-"  # the server shows a function's first errors alone, so one more goes unseen
    costs = []
    for path in sizes:
        words = [sys.executable, "-m", "benchmarks.scaling", "--time", command, warm_up, path]
        runs = [run(words) for _ in range(repeats)]
        if not all(printed for _, printed in runs):
            sys.exit(f"`{command.replace('{}', path)}` failed")
        costs.append((min(float(printed) for _, printed in runs), runs[0][0].peak_mib))
    (small_time, small_memory), (large_time, large_memory) = costs
    return f"{large_time / small_time:.1f} / {large_memory / small_memory:.1f}"


def print_table(kind: Kind, folder: str, arguments: argparse.Namespace) -> None:
    shapes = [each for each in kind.shapes if each in arguments.shapes]
    chosen = arguments.commands
    commands = [each for each in kind.commands if not chosen or each.split()[0] in chosen]
    if not (shapes and commands):
        return
    sizes = (20, arguments.size, 10 * arguments.size)
    paths = {shape: [Path(folder, f"{shape}{n}{kind.suffix}") for n in sizes] for shape in shapes}
    for shape in shapes:
        for size, path in zip(sizes, paths[shape], strict=True):
            kind.shapes[shape](path, size)
    print(f"\n{'time / peak memory':32}" + "".join(f"{shape:>13}" for shape in shapes))
    for command in commands:
        cells = (growth(command, paths[shape], arguments.repeats) for shape in shapes)
        title = command.replace(" {}", "", 1).replace("{}.", "")
        print(f"{title:32}" + "".join(f"{cell:>13}" for cell in cells), flush=True)


def main() -> None:
    shapes = [shape for kind in KINDS for shape in kind.shapes]
    names = sorted({command.split()[0] for kind in KINDS for command in kind.commands})
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commands", nargs="+", choices=names)
    parser.add_argument("--shapes", nargs="+", choices=shapes, default=shapes)
    parser.add_argument("--size", type=int, default=3000, help="statements of the smaller input")
    parser.add_argument("--repeats", type=int, default=2)
    parser.add_argument("--time", nargs=3, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.time:
        print(seconds_after_start_up(*arguments.time))
        return
    with tempfile.TemporaryDirectory() as folder:
        for kind in KINDS:
            print_table(kind, folder, arguments)


if __name__ == "__main__":
    main()
