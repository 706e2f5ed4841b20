"""Times one task on one file in a fresh process, so that every cache is cold."""

import subprocess
import sys
import sysconfig
import time
from collections.abc import Callable
from pathlib import Path
from shutil import which
from statistics import median
from typing import NamedTuple

_LAUNCHER = [sys.executable, "-S", str(Path(__file__).with_name("launch.py"))]


class Cost(NamedTuple):
    seconds: float  # of CPU time
    peak_mib: float


def run(command: list[str]) -> tuple[Cost, str]:
    """What a whole process costs, and the end of what it prints."""
    pipe = subprocess.PIPE
    with subprocess.Popen([*_LAUNCHER, *command], stdout=pipe, stderr=pipe) as process:
        assert process.stdout and process.stderr
        tail = b""
        while chunk := process.stdout.read(1 << 16):
            tail = (tail + chunk)[-100:]
        status, seconds, mib = map(float, process.stderr.read().split())
    if status not in (0, 1):
        raise SystemExit(f"{' '.join(command)} exited with {status:.0f}")
    return Cost(seconds, mib), tail.decode(errors="replace")


def median_seconds(commands: dict[str, list[str]], repeats: int) -> dict[str, float]:
    """Of whole processes, taken in turns, so that a busy spell hits all alike."""
    rounds = [[run(each)[0].seconds for each in commands.values()] for _ in range(repeats)]
    return dict(zip(commands, map(median, zip(*rounds, strict=True)), strict=True))


def installed_command() -> str:
    return which("ptxkit", path=sysconfig.get_path("scripts")) or sys.exit("install ptxkit first")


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
