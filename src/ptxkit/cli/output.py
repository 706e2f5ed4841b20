"""Writes files whole or not at all."""

from __future__ import annotations

import os
import shutil

from ptxkit.cli import console
from ptxkit.source import encode


def write_output(text: str, path: str | None) -> None:
    """To a file, or to stdout if the path is None or `-`."""
    if path is None or path == "-":
        console.write_ptx(text)
    else:
        write_file(path, encode(text))


def write_file(path: str, data: bytes) -> None:
    """Replaces the file atomically, following a symlink and keeping its mode."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe
            with open(path, "wb") as file:
                file.write(data)
        else:
            replace_file(os.path.realpath(path), data)
    except OSError as problem:
        problem.filename = path
        raise


def replace_file(path: str, data: bytes) -> None:
    temporary = os.path.join(os.path.dirname(path), f".ptxkit-{os.urandom(8).hex()}.tmp")
    try:
        with open(temporary, "xb") as file:
            if os.path.exists(path):
                shutil.copymode(path, temporary)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(temporary, path)
    except OSError as problem:
        problem.filename = path
        raise
    finally:
        if os.path.exists(temporary):
            os.remove(temporary)
