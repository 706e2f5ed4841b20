"""Windows DLLs, executables and object files, after Microsoft's "PE Format".

All three have the same table of sections, which is all that is needed. The pefile library reads no
object files, so the table is read here.
"""

from collections.abc import Iterator
from struct import Struct

from ptxkit.binary import magic
from ptxkit.binary.entries import CodeEntry, Damage, FileBytes
from ptxkit.binary.formats.host_sections import SectionRange, section_entries
from ptxkit.source import decode

_HEADER = Struct("<2xH4xIIH2x")  # sections, the symbols' offset and count, optional header's size
_BIG_HEADER = Struct("<44xIII")
_SECTION = Struct("<8sI4xII16x")  # name, size in memory, size in the file, offset
_SYMBOL_SIZE, _BIG_SYMBOL_SIZE = 18, 20
_LONGEST_NAME = 64


def windows_entries(data: FileBytes, start: int, end: int) -> Iterator[CodeEntry | Damage]:
    def bytes_for(layout: Struct, at: int) -> bytes:
        if at + layout.size > end:
            raise Damage("damaged Windows file: its section table is cut short")
        return data[at : at + layout.size]

    head = data[start : min(start + 64, end)]
    is_image = head.startswith(b"MZ")
    if magic.is_big_coff(head):
        count, symbols, symbol_count = _BIG_HEADER.unpack(bytes_for(_BIG_HEADER, start))
        table, names = start + _BIG_HEADER.size, start + symbols + symbol_count * _BIG_SYMBOL_SIZE
    else:
        at = start + magic.pe_signature_offset(head) + 4 if is_image else start
        count, symbols, symbol_count, optional = _HEADER.unpack(bytes_for(_HEADER, at))
        table, names = at + _HEADER.size + optional, start + symbols + symbol_count * _SYMBOL_SIZE
    sections = []
    for at in range(table, table + count * _SECTION.size, _SECTION.size):
        name, in_memory, size, offset = _SECTION.unpack(bytes_for(_SECTION, at))
        name = name.rstrip(b"\0")
        if name.startswith(b"/") and name[1:].isdigit():  # a long name stands after the symbols
            where = names + int(name[1:])
            if where >= end:
                raise Damage("damaged Windows file: its section names are cut short")
            name = data[where : min(where + _LONGEST_NAME, end)].partition(b"\0")[0]
        if is_image and in_memory:  # the file pads it
            size = min(size, in_memory)
        if offset:
            sections.append(SectionRange(start + offset, start + offset + size, decode(name)))
    yield from section_entries(data, sections, start, end, "Windows")
