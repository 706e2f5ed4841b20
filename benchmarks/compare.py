"""Times ptxkit beside ptxas's front end and pyptx: `python -m benchmarks.compare [FILE...]`."""

import argparse
import os
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean, median

from benchmarks.measure import installed_command, run, task_seconds
from tools import cuda

SAMPLES = Path(__file__).parent.parent / "samples"
TASKS = ("parse", "read", "check", "str", "format", "pyptx")
RATIOS = {
    "parse / ptxas": ("parse", "ptxas"),
    "the process `ptxkit parse` / ptxas": ("ptxkit process", "ptxas"),
    "parse and check / ptxas": ("check", "ptxas"),
    "pyptx / parse and read every field": ("pyptx", "read"),
    "str / parse": ("str", "parse"),
    "format / parse": ("format", "parse"),
    "memory of `ptxkit parse` / ptxas": ("ptxkit MiB", "ptxas MiB"),
    "memory of `ast -f json` / `parse`": ("ast -f json MiB", "ptxkit MiB"),
}


def figures(path: Path, repeats: int) -> dict[str, float | None]:
    """Medians of runs taken in turns, so that a busy spell hits all alike."""
    arch = cuda.arch_of(path.read_text("utf-8", "surrogateescape"))
    ptxas = cuda.program("ptxas") or sys.exit("the nvidia-cuda-nvcc wheel is not installed")
    ptxkit = installed_command()
    rounds = []
    for _ in range(repeats):
        theirs = run([ptxas, f"-arch=compute_{arch}", str(path), "-o", os.devnull])[0]
        ours = run([ptxkit, "parse", str(path)])[0]
        rounds.append(
            {task: task_seconds(task, path) for task in TASKS}
            | {"ptxas": theirs.seconds, "ptxas MiB": theirs.peak_mib}
            | {"ptxkit process": ours.seconds, "ptxkit MiB": ours.peak_mib}
        )
    taken = {key: [each[key] for each in rounds if each[key]] for key in rounds[0]}
    taken["ast -f json MiB"] = [run([ptxkit, "ast", "-f", "json", str(path)])[0].peak_mib]
    return {key: median(values) if values else None for key, values in taken.items()}


def print_row(title: str, values: list[float | None], last: Callable[..., float] | None) -> None:
    known = [value for value in values if value]
    cells = [*values, last(known) if last and known else None]
    print(f"{title:38}" + "".join(f"{value:10.3f}" if value else f"{'-':>10}" for value in cells))


def measure_files(
    measure: Callable[[Path, int], dict[str, float]],
    description: str | None,
    *,
    sample: str,
    title: str = "CPU seconds for",
    repeats: int = 3,
) -> list[dict[str, float]]:
    """A column of figures for each file on the command line. Prints the table's heading."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("files", nargs="*", type=Path, default=[SAMPLES / sample])
    parser.add_argument("--repeats", type=int, default=repeats)
    arguments = parser.parse_args()
    columns = [measure(path, arguments.repeats) for path in arguments.files]
    print(f"{title} {', '.join(path.name for path in arguments.files)}; then the geomean")
    return columns


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=sorted(SAMPLES.glob("*.ptx")))
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    for number, path in enumerate(arguments.files, 1):
        print(f"({number}) {path.name}, {path.stat().st_size / 1e3:,.0f} kB", flush=True)
    columns = [figures(path, arguments.repeats) for path in arguments.files]
    numbers = "".join(f"{f'({n + 1})':>10}" for n in range(len(columns)))
    print(f"\n{'CPU seconds, or MiB':38}{numbers}{'geomean':>10}")
    for key in columns[0]:
        print_row(key, [column[key] for column in columns], None)
    print()
    for title, (above, below) in RATIOS.items():
        pairs = [(column[above], column[below]) for column in columns]
        print_row(title, [a / b if a and b else None for a, b in pairs], geometric_mean)


if __name__ == "__main__":
    main()
