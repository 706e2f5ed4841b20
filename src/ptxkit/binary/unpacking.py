"""Reads an extent, through whatever compresses it. No method gives more than the stated size."""

import os
import sys
import zlib
from functools import lru_cache

from ptxkit.binary.entries import Damage, Extent

_LZ4_BEST_RATIO = 255


def read_extent(store: str | bytes, extent: Extent) -> bytes:
    """`store` is the file to open, or the stored bytes of the outermost layer."""
    status = os.stat(store) if isinstance(store, str) else None
    return _read(store, status and (status.st_ino, status.st_mtime_ns, status.st_size), extent)


def _read(store: str | bytes, stamp: object, extent: Extent) -> bytes:
    if extent.within:
        stored = _read_shared(store, stamp, extent.within)[extent.start : extent.end]
    elif isinstance(store, bytes):
        stored = store
    else:
        with open(store, "rb") as file:
            file.seek(extent.start)
            stored = file.read(extent.end - extent.start)
    data = extent.unpack(stored, extent.size) if extent.unpack else stored
    if len(data) != extent.size:
        raise Damage(
            f"damaged entry: it does not unpack to the {extent.size} bytes that its header states"
        )
    return data


# Neighbouring modules share their outer layers: a member of a wheel, and a `--concat` entry.
_read_shared = lru_cache(maxsize=2)(_read)


def from_deflate(stored: bytes, size: int) -> bytes:
    try:
        return zlib.decompressobj(-zlib.MAX_WBITS).decompress(stored, size + 1)
    except zlib.error:
        raise Damage("damaged zip file: a member does not decompress") from None


def from_zstd(stored: bytes, size: int) -> bytes:
    try:
        if sys.version_info >= (3, 14):
            from compression import zstd
        else:
            from backports import zstd
    except ImportError:
        raise Damage("zstd needs Python 3.14 here, or: pip install backports.zstd") from None
    try:
        # One byte too many is enough to show that the header lied.
        return zstd.ZstdDecompressor().decompress(stored, max_length=size + 1)
    except zstd.ZstdError:
        raise Damage("damaged entry: its zstd data does not decompress") from None


def from_lz4(stored: bytes, size: int) -> bytes:
    damage = Damage("damaged entry: its LZ4 data does not decompress")
    try:
        from lz4 import block  # type: ignore[import-untyped]
    except ImportError:  # it has no wheel for some platforms, so it is an extra
        try:
            return _lz4_in_python(stored, size)
        except (IndexError, ValueError):
            raise damage from None
    try:
        # The library allocates all that it is told to expect.
        room = min(size, len(stored) * _LZ4_BEST_RATIO)
        data: bytes = block.decompress(stored, uncompressed_size=room)
    except (block.LZ4BlockError, OverflowError):
        raise damage from None
    return data


def _lz4_in_python(stored: bytes, size: int) -> bytes:
    """A block is a row of steps: take some bytes as they are, then repeat some earlier output."""
    data, at = bytearray(), 0
    while True:
        literal, repeated = divmod(stored[at], 16)
        at += 1
        if literal == 15:
            literal, at = _long_length(stored, at)
        data += stored[at : at + literal]
        at += literal
        if at == len(stored):
            return bytes(data)
        back = stored[at] | stored[at + 1] << 8
        at += 2
        if repeated == 15:
            repeated, at = _long_length(stored, at)
        repeated += 4
        start = len(data) - back
        if start < 0 or not back or len(data) + repeated > size:
            raise ValueError
        if back >= repeated:
            data += data[start : start + repeated]
        else:
            data += (data[start:] * (repeated // back + 1))[:repeated]


def _long_length(stored: bytes, at: int) -> tuple[int, int]:
    """A length of 15 goes on in the next bytes, up to one that is not 255."""
    length = 15
    while stored[at] == 255:
        length, at = length + 255, at + 1
    return length + stored[at], at + 1
