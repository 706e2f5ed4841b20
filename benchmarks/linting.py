"""Times `lint` beside `check` and a whole compilation: `python -m benchmarks.linting [FILE...]`."""

import os
import sys
from pathlib import Path
from statistics import geometric_mean

from benchmarks.compare import measure_files, print_row
from benchmarks.measure import median_seconds, run
from tools import cuda


def seconds(path: Path, repeats: int) -> dict[str, float]:
    """ptxas is slow enough to be timed once."""
    ptxas = cuda.program("ptxas") or sys.exit("the nvidia-cuda-nvcc wheel is not installed")
    arch = cuda.arch_of(path.read_text("utf-8", "surrogateescape"))

    ours = [sys.executable, "-m", "ptxkit"]
    commands = {name: [*ours, name, str(path)] for name in ("check", "lint")}
    compiled = run([ptxas, f"-arch=sm_{arch}", "-c", str(path), "-o", os.devnull])[0]
    return median_seconds(commands, repeats) | {"ptxas": compiled.seconds}


def main() -> None:
    columns = measure_files(seconds, __doc__, sample="transpose.ptx")
    for name in columns[0]:
        print_row(name, [column[name] for column in columns], None)
    for peer in ("check", "ptxas"):
        print_row(f"lint / {peer}", [each["lint"] / each[peer] for each in columns], geometric_mean)


if __name__ == "__main__":
    main()
