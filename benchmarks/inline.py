"""Times `check` on CUDA source beside nvcc: `python -m benchmarks.inline [--statements N]`.

The file has an `asm` statement in each kernel. nvcc finds a fault in one only when it runs ptxas.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from benchmarks.compare import print_row
from benchmarks.inputs import asm_in_kernels
from benchmarks.measure import median_seconds
from tools import cuda


def seconds(statements: int, repeats: int) -> dict[str, float]:
    nvcc = cuda.program("nvcc") or sys.exit("the nvidia-cuda-nvcc wheel is not installed")
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "kernels.cu")).write_text(asm_in_kernels(statements))
        commands = {
            "check": [sys.executable, "-m", "ptxkit", "check", "--target", "sm_90", str(path)],
            "nvcc -cubin": [nvcc, "-arch=sm_90", "-cubin", str(path), "-o", os.devnull],
        }
        return median_seconds(commands, repeats)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--statements", type=int, nargs="+", default=[10, 1000])
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    columns = [seconds(each, arguments.repeats) for each in arguments.statements]
    print(f"CPU seconds for {' and '.join(map(str, arguments.statements))} asm statements")
    for name in columns[0]:
        print_row(name, [column[name] for column in columns], None)
    print_row("check / nvcc", [each["check"] / each["nvcc -cubin"] for each in columns], None)


if __name__ == "__main__":
    main()
