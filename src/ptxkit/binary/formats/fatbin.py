"""Fatbins: a header, then entries that each have a header and a payload.

NVIDIA does not document the layout. This is what fatbinary writes, checked against cuobjdump.
"""

import re
from collections.abc import Iterator
from struct import Struct
from typing import NamedTuple

from ptxkit.binary.entries import CodeEntry, CodeKind, Damage, Extent, FileBytes
from ptxkit.binary.magic import FATBIN
from ptxkit.binary.unpacking import from_lz4, from_zstd
from ptxkit.source import decode

_FATBIN_HEADER = Struct("<4s2xHQ")  # signature, header size, size of the entries
_ENTRY_HEADER = Struct("<H2xIQIIHHIIIQ8xQ")
_PAIR = Struct("<II")
_NOT_PADDING = re.compile(rb"[^\0]")
_LONGEST_STRING = 1024

_RELOCATABLE_PTX = 0x40
_CONCATENATED = 0x100
_KINDS = {
    1: CodeKind.PTX,
    2: CodeKind.MACHINE_CODE,
    8: CodeKind.LTO_IR,
    _RELOCATABLE_PTX: CodeKind.PTX,
}

_LZ4 = 0x2000
_ZSTD = 0x8000
_ARCH_SPECIFIC = 0x100000
_FAMILY_SPECIFIC = 0x200000


class _Header(NamedTuple):
    kind: int
    payload_offset: int
    padded_size: int
    compressed_size: int
    options_offset: int
    minor: int
    major: int
    sm: int
    identifier_offset: int
    identifier_size: int
    flags: int
    unpacked_size: int

    @property
    def arch(self) -> str:
        if self.flags & _ARCH_SPECIFIC:
            return f"sm_{self.sm}a"
        return f"sm_{self.sm}f" if self.flags & _FAMILY_SPECIFIC else f"sm_{self.sm}"


def fatbin_entries(data: FileBytes, start: int, end: int) -> Iterator[CodeEntry | Damage]:
    """The entries of the fatbins that a linker has laid one after another."""
    while found := _NOT_PADDING.search(data, start, end):
        start = found.start()
        if end - start < _FATBIN_HEADER.size:
            raise _damaged(start, "its header is cut short")
        signature, header_size, size = _FATBIN_HEADER.unpack_from(data, start)
        if signature != FATBIN or header_size < _FATBIN_HEADER.size:
            raise _damaged(start, "no fatbin header is there")
        stop = start + header_size + size
        if stop > end:
            raise _damaged(start, f"it is cut short, at {end - start} of {stop - start} bytes")
        try:
            for entry in _entries(data, start + header_size, stop):
                yield entry._replace(fatbin=start)
        except Damage as damage:
            yield damage
        start = stop


def _entries(data: FileBytes, at: int, end: int) -> Iterator[CodeEntry]:
    while at < end:
        header = _header(data, at, end)
        start = at + header.payload_offset
        stop = start + header.padded_size
        if header.payload_offset < _ENTRY_HEADER.size or stop > end:
            raise _damaged(at, "an entry does not fit in it")
        extent = Extent.plain(start, stop)
        if header.flags & (_LZ4 | _ZSTD):
            if header.compressed_size > header.padded_size:
                raise _damaged(at, "compressed data does not fit in its entry")
            unpack = from_zstd if header.flags & _ZSTD else from_lz4
            extent = Extent(start, start + header.compressed_size, header.unpacked_size, unpack)
        if header.kind == _CONCATENATED:
            yield from _parts(data, at + header.options_offset, extent)
        else:
            yield _entry(data, at, start, header, extent)
        at = stop


def _parts(data: FileBytes, table: int, whole: Extent) -> Iterator[CodeEntry]:
    """`nvcc --concat` compresses several payloads as one, and keeps their headers in a table."""
    count, _ = _pair(data, table, whole.start)
    at = table + _PAIR.size
    for _ in range(count):
        header = _header(data, at, whole.start)
        part = Extent.plain(
            header.payload_offset, header.payload_offset + header.padded_size, whole
        )
        if part.end > whole.size:
            raise _damaged(at, "a module does not fit in its concatenated entry")
        yield _entry(data, at, whole.start, header, part)
        at += _header_size(data, at, whole.start, header)


def _entry(data: FileBytes, at: int, end: int, header: _Header, extent: Extent) -> CodeEntry:
    """The header stands at `at`, and its strings before `end`."""

    def string(offset: int, size: int) -> str:
        return decode(data[at + offset : min(at + offset + min(size, _LONGEST_STRING), end)])

    kind = _KINDS.get(header.kind, CodeKind.OTHER)
    has_options = kind is CodeKind.PTX and 0 < header.options_offset <= end - at - _PAIR.size
    options = string(*_pair(data, at + header.options_offset, end)) if has_options else ""
    return CodeEntry(
        kind,
        header.arch,
        extent,
        ptx_version=f"{header.major}.{header.minor}" if kind is CodeKind.PTX else None,
        label=string(header.identifier_offset, header.identifier_size).strip(),
        is_relocatable=header.kind == _RELOCATABLE_PTX or "--compile-only" in options.split(),
    )


def _header_size(data: FileBytes, at: int, end: int, header: _Header) -> int:
    """A header ends with its last string, which ends in NUL and is padded to 8 bytes."""
    last = max(_ENTRY_HEADER.size - 1, header.identifier_offset + header.identifier_size)
    if header.options_offset:
        last = max(last, sum(_pair(data, at + header.options_offset, end)))
    return (last | 7) + 1


def _header(data: FileBytes, at: int, end: int) -> _Header:
    if at + _ENTRY_HEADER.size > end:
        raise _damaged(at, "an entry's header is cut short")
    return _Header._make(_ENTRY_HEADER.unpack_from(data, at))


def _pair(data: FileBytes, at: int, end: int) -> tuple[int, int]:
    if at + _PAIR.size > end:
        raise _damaged(at, "an entry's header points outside itself")
    first, second = _PAIR.unpack_from(data, at)
    return first, second


def _damaged(offset: int, reason: str) -> Damage:
    return Damage(f"damaged fatbin at byte {offset}: {reason}")
