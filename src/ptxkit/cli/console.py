"""Standard output and error, and the exit statuses."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from io import TextIOWrapper
from typing import TextIO

from ptxkit.diagnostics import printable
from ptxkit.source import encoded

FINE = 0
FOUND = 1  # errors in the input, or a difference
UNUSABLE = 2  # a wrong call, or a file that cannot be read or written
INTERRUPTED = 130
CUT_SHORT = 141  # by a closed pipe; shells give this number to a program that SIGPIPE ends


class CommandError(Exception):
    """Ends a command with one message. Each of `details` gets a line of its own."""

    def __init__(self, message: str, *details: str) -> None:
        super().__init__(message)
        self.details = details


def prepare() -> None:
    """Makes printing safe: a missing stream discards, and unencodable text becomes escapes."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115 (for the rest of the run)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def has_color(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def color_in_messages() -> bool:
    return has_color(sys.stderr)


def print_json(document: object) -> None:
    import json

    print(json.dumps(document, indent=2))


def write_ptx(text: str | Iterable[str]) -> None:
    """Writes to stdout byte for byte, whatever the locale."""
    sys.stdout.flush()
    sys.stdout.buffer.writelines(encoded(text))


def note(text: str) -> None:
    """Prints a message on stderr, after whatever stdout has so far."""
    sys.stdout.flush()
    print(text, file=sys.stderr)


def message_of(problem: BaseException) -> str:
    if isinstance(problem, OSError) and problem.strerror:
        return f"{problem.filename or 'standard output'}: {problem.strerror}"
    return "out of memory" if isinstance(problem, MemoryError) else str(problem)


def complain(problem: BaseException) -> None:
    details = problem.details if isinstance(problem, CommandError) else ()
    for line in (f"ptxkit: error: {message_of(problem)}", *details):
        print(printable(line), file=sys.stderr)
