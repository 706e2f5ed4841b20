"""Finds ptxas, runs it, and reads what `-v` prints."""

from __future__ import annotations

import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from ptxkit.diagnostics import printable

INSTALL = "put it on PATH, or run: pip install 'ptxkit[ptxas]'"
_FUNCTION = re.compile(
    r"Function properties for (?P<name>\S+)\s+(?P<stack>\d+) bytes stack frame, "
    r"(?P<stores>\d+) bytes spill stores, (?P<loads>\d+) bytes spill loads"
    r"(?:\s+ptxas info\s*: Used (?P<registers>\d+) registers(?P<rest>.*))?"
)
_COMPLAINT = re.compile(r"^ptxas (?:in\.ptx, (line \d+); )?(?:error|fatal) *: (.*)", re.MULTILINE)


class PtxasError(RuntimeError):
    """There is no ptxas, or it would not compile the module."""


class Compiled(NamedTuple):
    """What ptxas says of one function. Only a kernel has the last three."""

    stack: int
    spill_stores: int
    spill_loads: int
    registers: int | None
    shared: int
    barriers: int


def find_ptxas() -> list[str]:
    """The one on PATH, then those of NVIDIA's wheels."""
    wheels = find_spec("nvidia")
    roots = wheels.submodule_search_locations or () if wheels else ()
    folders = (str(each) for root in roots for each in sorted(Path(root).glob("*/bin")))
    found = (shutil.which("ptxas", path=each) for each in (None, *folders))
    return list(dict.fromkeys(filter(None, found)))


def compile_verbosely(text: str, flags: Sequence[str], timeout: float) -> dict[str, Compiled]:
    """A toolkit's ptxas can be older than the PTX, so where it refuses, the wheel's is asked."""
    problem = f"this needs ptxas: {INSTALL}"
    for program in find_ptxas():
        status, said = _run(program, text, flags, timeout)
        if "Unresolved extern function" in said:  # it is a part of a program, to be linked later
            status, said = _run(program, text, [*flags, "-c"], timeout)
        if not status:
            return _reports(said)
        complaint = _COMPLAINT.search(said)
        reason = ": ".join(filter(None, complaint.groups())) if complaint else f"status {status}"
        problem = f"ptxas would not compile it: {printable(reason.strip())}"
    raise PtxasError(problem)


def _run(program: str, text: str, flags: Sequence[str], timeout: float) -> tuple[int, str]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "in.ptx").write_bytes(text.encode(errors="surrogateescape"))
        command = [str(Path(program).absolute()), "-v", *flags, "in.ptx", "-o", "out.cubin"]
        try:
            done = subprocess.run(command, cwd=folder, capture_output=True, timeout=timeout)
        except subprocess.TimeoutExpired:
            raise PtxasError(f"ptxas did not finish in {timeout:g} seconds") from None
        except OSError as fault:
            raise PtxasError(f"cannot run {program}: {fault.strerror}") from None
    return done.returncode, (done.stderr + done.stdout).decode(errors="replace")


def _reports(said: str) -> dict[str, Compiled]:
    """A function is compiled anew for each kernel that calls it. Its worst figures are kept."""
    reports: dict[str, Compiled] = {}
    for found in _FUNCTION.finditer(said):
        rest = found["rest"] or ""
        report = Compiled(
            int(found["stack"]),
            int(found["stores"]),
            int(found["loads"]),
            int(found["registers"]) if found["registers"] else None,
            sum(map(int, re.findall(r"(\d+) bytes smem", rest))),
            sum(map(int, re.findall(r"used (\d+) barriers", rest))),
        )
        known = reports.get(found["name"], report)
        reports[found["name"]] = max(known, report, key=lambda e: (e.spill_stores, e.stack))
    return reports
