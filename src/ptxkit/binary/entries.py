"""What a container lists, and how a listed module is unpacked."""

import sys
from collections.abc import Callable
from mmap import mmap
from typing import NamedTuple, TypeAlias

from ptxkit.limits import InputError

FileBytes: TypeAlias = bytes | mmap

PTX = "PTX"
MACHINE_CODE = "machine code"
LTO_IR = "LTO-IR"
OTHER_CODE = "code of another kind"

_LZ4_BEST_RATIO = 255


class Damage(Exception):
    """Why a part of a container cannot be read. The loader adds the file's name."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.member = ""


class Entry(NamedTuple):
    """One piece of device code, stored from `start` to `end` of its file."""

    kind: str
    arch: str | None
    start: int
    end: int
    unpacked_size: int
    decompress: Callable[[bytes, int], bytes] | None = None
    part: tuple[int, int] | None = None
    """Its place in the unpacked bytes, where several modules are compressed together."""
    member: str = ""

    @property
    def size(self) -> int:
        return self.part[1] - self.part[0] if self.part else self.unpacked_size

    def unpack(self, stored: bytes, name: str) -> bytes:
        try:
            data = self.decompress(stored, self.unpacked_size) if self.decompress else stored
        except Damage as damage:
            raise InputError(f"{name}: {damage}") from None
        if len(data) != self.unpacked_size:
            raise InputError(
                f"{name}: damaged entry: it does not unpack to the "
                f"{self.unpacked_size} bytes that its header states"
            )
        return (data[slice(*self.part)] if self.part else data).rstrip(b"\0")


def from_lz4(stored: bytes, size: int) -> bytes:
    from lz4 import block  # type: ignore[import-untyped]

    try:
        # The library allocates all that it is told to expect.
        room = min(size, len(stored) * _LZ4_BEST_RATIO)
        data: bytes = block.decompress(stored, uncompressed_size=room)
    except (block.LZ4BlockError, OverflowError):
        raise Damage("damaged entry: its LZ4 data does not decompress") from None
    return data


def from_zstd(stored: bytes, size: int) -> bytes:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd

    try:
        # One byte too many is enough to show that the header lied.
        return zstd.ZstdDecompressor().decompress(stored, max_length=size + 1)
    except zstd.ZstdError:
        raise Damage("damaged entry: its zstd data does not decompress") from None
