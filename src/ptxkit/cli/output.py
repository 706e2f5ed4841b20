"""Writes files: whole or not at all, and never over an input or a read-only file."""

from __future__ import annotations

import errno
import os
import signal
import stat
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import BinaryIO

from ptxkit.binary.directories import identity
from ptxkit.binary.loader import files_read
from ptxkit.cli import console
from ptxkit.cli.console import CommandError
from ptxkit.source import encoded
from ptxkit.syntax.tokens import BYTE_ORDER_MARK, without_final_nuls

_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
_ANYONE_WRITES = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


def write_output(text: str | Iterable[str], path: str | None, *, inputs: Iterable[str]) -> None:
    """Writes to a file, or to stdout if the path is None or `-`. The text may come in pieces.

    `inputs` are all the paths that the command was given to read, as the user wrote them.
    """
    if path is None or path == "-":
        console.write_ptx(text)
    else:
        InputGuard(inputs).refuse(path)
        write_file(path, encoded(text))


def as_ptxas_wants(text: str) -> str:
    """Without the byte order mark and final NULs that ptxkit reads past and ptxas refuses."""
    return without_final_nuls(text.removeprefix(BYTE_ORDER_MARK))


class InputGuard:
    """Knows a command's input files by any name: through links, directories and `< FILE`."""

    def __init__(self, inputs: Iterable[str]) -> None:
        self._inputs = list(inputs)

    def refuse(self, output: str) -> None:
        if os.path.isfile(output) and (name := self._names.get(identity(output))):
            which = "an input" if name == output else f"the input {name}"
            raise CommandError(f"{output}: this is {which}, so it is not overwritten")

    @cached_property
    def _names(self) -> dict[object, str]:
        names: dict[object, str] = {}
        for path in files_read(self._inputs):
            with suppress(OSError):
                if path == "-":
                    status = os.fstat(sys.stdin.fileno())
                    names[status.st_dev, status.st_ino] = "<stdin>"
                else:
                    names[identity(path)] = path
        return names


def write_file(path: str, data: bytes | Iterable[bytes]) -> None:
    """As `replace_file`, but follows a symlink, and writes into a device or a pipe."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as file:
                _write(file, data)
        else:
            replace_file(os.path.realpath(path), data)
    except OSError as problem:
        problem.filename = path
        raise


def replace_file(path: str, data: bytes | Iterable[bytes]) -> None:
    """Writes a temporary file and renames it, keeping the old file's mode and owner."""
    old = os.stat(path) if os.path.exists(path) else None
    # A rename asks only the directory's permission, and root may write anything.
    if old and not (old.st_mode & _ANYONE_WRITES and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, "the file is read-only", path)
    temporary = os.path.join(os.path.dirname(path), f".ptxkit-{os.urandom(8).hex()}.tmp")
    with _signals_as_exits():
        try:
            with open(temporary, "xb") as file:
                if old:
                    _inherit(temporary, old)
                _write(file, data)
                file.flush()
                os.fsync(file.fileno())
            os.replace(temporary, path)
        except OSError as problem:
            problem.filename = path
            raise
        finally:
            if os.path.exists(temporary):
                os.remove(temporary)


def _write(file: BinaryIO, data: bytes | Iterable[bytes]) -> None:
    file.writelines([data] if isinstance(data, bytes) else data)


def _inherit(path: str, old: os.stat_result) -> None:
    if sys.platform != "win32":
        with suppress(OSError):  # only root may give a file away
            os.chown(path, old.st_uid, old.st_gid)
    os.chmod(path, stat.S_IMODE(old.st_mode))


@contextmanager
def _signals_as_exits() -> Iterator[None]:
    """SIGTERM would end the process on the spot. As `SystemExit`, it lets `finally` blocks run."""
    is_main = threading.current_thread() is threading.main_thread()
    caught = [n for n in _ENDING_SIGNALS if is_main and signal.getsignal(n) == signal.SIG_DFL]
    for number in caught:
        signal.signal(number, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        for number in caught:
            signal.signal(number, signal.SIG_DFL)
