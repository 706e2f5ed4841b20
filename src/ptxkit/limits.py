"""How much input ptxkit takes before it refuses."""

import os
from io import BufferedIOBase

MAX_DEPTH = 128
"""Levels of blocks, and levels of initialisers and expressions."""

MAX_PRINTED_DIAGNOSTICS = 100

MAX_PUBLISHED_DIAGNOSTICS = 1000
MAX_FUNCTION_ERRORS = 100
MAX_LINT_SECONDS = 120
MAX_COLORED_CHARACTERS = 1 << 20
MAX_WORKSPACE_ENTRIES = 100_000
MAX_WORKSPACE_MIB = 64
MAX_WORKSPACE_SYMBOLS = 500
"""Those of the language server."""
MAX_SETTINGS_MIB = 4
MAX_BASELINE_MIB = 128

MAX_HOVER_INSTRUCTIONS = 5000
"""In a kernel and what it calls, for a hover to work out what each thread computes."""

_SETTING = "PTXKIT_MAX_MODULE_MIB"
_DEFAULT_MIB = 512
_MIB = 1 << 20


class InputError(ValueError):
    """The input cannot be read as PTX at all: too large, damaged, or another kind of file."""


def max_module_bytes() -> int:
    setting = os.environ.get(_SETTING) or str(_DEFAULT_MIB)
    if not (setting.isdecimal() and len(setting) < 10):
        raise InputError(f"{_SETTING} must be a whole number of MiB, not {setting!r}")
    return int(setting) * _MIB


def check_module_size(size: int, name: str) -> None:
    limit = max_module_bytes()
    if size > limit:
        raise InputError(
            f"{name}: larger than the limit of {limit // _MIB} MiB a module ({_SETTING} raises it)"
        )


def read_module(stream: BufferedIOBase, name: str) -> bytes:
    """All of a stream, given up as soon as it passes the limit: a pipe may never end."""
    chunks, size = [], 0
    while chunk := stream.read(_MIB):
        size += len(chunk)
        check_module_size(size, name)
        chunks.append(chunk)
    return b"".join(chunks)


def read_at_most(mib: int, path: os.PathLike[str] | str) -> bytes:
    """All of a file that is no module, such as settings. It may be a pipe or a device."""
    with open(path, "rb") as file:
        data = file.read(mib * _MIB + 1)
    if len(data) > mib * _MIB:
        raise InputError(f"{path}: larger than the limit of {mib} MiB for a file of its kind")
    return data
