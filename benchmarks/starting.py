"""Times ptxkit on a small file beside bare Python: `python -m benchmarks.starting [FILE]`."""

import argparse
import sys
from pathlib import Path

from benchmarks.compare import SAMPLES, print_row
from benchmarks.measure import installed_command, median_seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=SAMPLES / "matmul.ptx")
    parser.add_argument("--repeats", type=int, default=21)
    arguments = parser.parse_args()
    ptxkit, path = installed_command(), str(arguments.file)
    commands = {
        "python -c pass": [sys.executable, "-c", "pass"],
        "import ptxkit": [sys.executable, "-c", "import ptxkit"],
        "ptxkit --version": [ptxkit, "--version"],
        "ptxkit parse": [ptxkit, "parse", path],
        "ptxkit check": [ptxkit, "check", path],
    }
    seconds = median_seconds(commands, arguments.repeats)
    print(f"Start-up, with {arguments.file.name}: CPU seconds; then over bare Python's")
    for name, own in seconds.items():
        print_row(name, [own, own / seconds["python -c pass"]], None)


if __name__ == "__main__":
    main()
