"""Times one task on one file in a fresh process, so that every cache is cold."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float  # of CPU time
    peak_mib: float


def run(command: list[str]) -> tuple[Cost, str]:
    """What a whole process costs, and the end of what it prints."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout
        tail = b""
        while chunk := process.stdout.read(1 << 16):
            tail = (tail + chunk)[-100:]
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        raise SystemExit(f"{' '.join(command)} exited with {process.returncode}")
    mib = usage.ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))
    return Cost(usage.ru_utime + usage.ru_stime, mib), tail.decode(errors="replace")


def task_seconds(task: str, path: Path) -> float | None:
    """None if the task fails on this file."""
    printed = run([sys.executable, "-m", "benchmarks.measure", task, str(path)])[1]
    return float(printed) if printed else None


def prepare(task: str, text: str) -> Callable[[], object]:
    """Imports, and the parse that `str` and `format` start from, are not timed."""
    if task == "pyptx":
        from pyptx.parser import parse as parse_with_pyptx

        return lambda: parse_with_pyptx(text)

    from ptxkit import check, format, parse

    def read_everything() -> None:
        names: dict[type, list[str]] = {}
        for inst in parse(text).instructions():
            kind = type(inst)
            for name in names.get(kind) or names.setdefault(kind, list(kind.__annotations__)):
                getattr(inst, name)

    if task in ("str", "format"):
        module = parse(text)
        return lambda: str(module) if task == "str" else format(module)
    tasks = {"parse": lambda: parse(text), "check": lambda: check(parse(text))}
    return (tasks | {"read": read_everything})[task]


if __name__ == "__main__":
    work = prepare(sys.argv[1], Path(sys.argv[2]).read_text("utf-8", "surrogateescape"))
    start = time.process_time()
    result = work()
    print(time.process_time() - start)
