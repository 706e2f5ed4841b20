"""What a container lists: pieces of device code, and where their bytes are."""

from __future__ import annotations

import io
from collections.abc import Callable
from enum import StrEnum
from mmap import mmap
from typing import BinaryIO, NamedTuple, TypeAlias, cast

FileBytes: TypeAlias = bytes | mmap


class CodeKind(StrEnum):
    PTX = "PTX"
    MACHINE_CODE = "machine code"
    LTO_IR = "LTO-IR"
    OTHER = "code of another kind"
    UNREAD = "a form that ptxkit does not read"  # a sign of device code; `label` says which


class Damage(Exception):
    """Why a part of a container cannot be read. The loader adds the file's name."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.members: tuple[str, ...] = ()


class Extent(NamedTuple):
    """A range of the file or, if it is `within` another extent, of what that one unpacks to.

    So a module of a `--concat` fatbin in a wheel is three deep, and nothing is unpacked to list it.
    """

    start: int
    end: int
    size: int  # once unpacked
    unpack: Callable[[bytes, int], bytes] | None = None
    within: Extent | None = None

    @classmethod
    def plain(cls, start: int, end: int, within: Extent | None = None) -> Extent:
        return cls(start, end, end - start, None, within)

    def layers(self) -> list[Extent]:
        """From the outermost to this one."""
        return [*(self.within.layers() if self.within else ()), self]

    def moved_into(self, outer: Extent) -> Extent:
        return self._replace(within=self.within.moved_into(outer) if self.within else outer)


class CodeEntry(NamedTuple):
    """One piece of device code."""

    kind: CodeKind
    arch: str | None
    extent: Extent
    fatbin: int | None = None  # the same for the entries among which a driver picks one
    ptx_version: str | None = None
    label: str = ""  # often the source file's name
    is_relocatable: bool = False  # compiled with -rdc, and still to be linked
    is_linked: bool = False  # made by linking the relocatable entries of the same file
    is_debug_copy: bool = False  # the text that a cubin keeps for profilers; no driver loads it
    members: tuple[str, ...] = ()  # the members of zip files and archives that lead to it
    zip_depth: int = 0  # how many of those are members of zip files


def as_file(data: FileBytes, start: int, end: int) -> BinaryIO:
    """A range of the data as a file of its own, for libraries that want one. Nothing is copied."""
    return cast(BinaryIO, _Window(data, start, end))


class _Window(io.RawIOBase):
    def __init__(self, data: FileBytes, start: int, end: int) -> None:
        self._data = data
        self._start = self._at = start
        self._end = end

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        at = (self._start, self._at, self._end)[whence] + offset
        if at < self._start:
            raise OSError("seek before the start")
        self._at = at
        return at - self._start

    def read(self, size: int = -1) -> bytes:
        chunk = self._data[self._at : self._end if size < 0 else min(self._at + size, self._end)]
        self._at += len(chunk)
        return chunk
