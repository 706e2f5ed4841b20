"""The fatbins in an ELF object, executable or shared library."""

import io
from collections.abc import Iterator
from typing import BinaryIO, cast

from ptxkit.binary.entries import MACHINE_CODE, Damage, Entry, FileBytes
from ptxkit.binary.formats.fatbin import fatbin_entries

_FATBIN_SECTIONS = (".nv_fatbin", "__nv_relfatbin")  # the second is for -rdc builds


class _Window(io.RawIOBase):
    """A range of the data as a file of its own, so that an archive member is not copied."""

    def __init__(self, data: FileBytes, start: int, end: int) -> None:
        self._data = data
        self._start = self._at = start
        self._end = end

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._at = (self._start, self._at, self._end)[whence] + offset
        return self._at - self._start

    def read(self, size: int = -1) -> bytes:
        chunk = self._data[self._at : self._end if size < 0 else min(self._at + size, self._end)]
        self._at += len(chunk)
        return chunk


def elf_entries(data: FileBytes, start: int, end: int) -> Iterator[Entry | Damage]:
    from elftools.elf.elffile import ELFFile

    try:
        elf = ELFFile(cast(BinaryIO, _Window(data, start, end)))
        is_cubin = elf["e_machine"] == "EM_CUDA"
        sections = sorted(
            (start + section["sh_offset"], section["sh_size"], section.name)
            for section in (() if is_cubin else elf.iter_sections())
            # A file of debug symbols lists the sections, but has not their bytes.
            if section.name in _FATBIN_SECTIONS and section["sh_type"] != "SHT_NOBITS"
        )
    except Exception:  # on damaged tables pyelftools raises much besides its own ELFError
        raise Damage("damaged ELF file: its section table is cut short or corrupt") from None
    if is_cubin:
        yield Entry(MACHINE_CODE, None, start, end, end - start)
    taken = start
    for offset, size, name in sections:
        if offset < taken or offset + size > end:
            raise Damage(f"damaged ELF file: section {name} does not fit in it")
        taken = offset + size
        yield from fatbin_entries(data, offset, taken)
