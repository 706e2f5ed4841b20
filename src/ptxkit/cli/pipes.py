"""Output whose reader may leave, as in `ptxkit check . | head`.

Stopping there would hide the errors of the files not yet read, and leave `fmt --write` half done.
So the command goes on, its output is dropped, and its status is what it would have been.
"""

from __future__ import annotations

import sys
import time
from io import BufferedWriter, FileIO, TextIOWrapper
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_PATIENCE = 2.0  # seconds
_closed_at: dict[str, float] = {}


class _Pipe(FileIO):
    def write(self, data: ReadableBuffer) -> int:
        try:
            return super().write(data)
        except OSError as problem:
            from errno import EINVAL, EPIPE

            if problem.errno not in (EPIPE, EINVAL if sys.platform == "win32" else EPIPE):
                raise
        _closed_at.setdefault(self.name, time.monotonic())
        return memoryview(data).nbytes


def outlive_readers() -> None:
    """From now on, what is written to a closed stdout or stderr is dropped."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if isinstance(stream, TextIOWrapper) and not stream.isatty():
            pipe = _Pipe(stream.fileno(), "w", closefd=False)
            pipe.name = name
            by_line = stream.line_buffering or stream.write_through
            text = TextIOWrapper(BufferedWriter(pipe), stream.encoding, line_buffering=by_line)
            setattr(sys, name, text)


def give_up_if_unread() -> None:
    """For commands that only print: nobody waits minutes for `find ... | head` to end."""
    if "stdout" in _closed_at and time.monotonic() - _closed_at["stdout"] >= _PATIENCE:
        raise BrokenPipeError
