"""ELF files: a host's objects, executables and shared libraries, and cubins."""

import re
from collections.abc import Iterator

from ptxkit.binary.entries import CodeEntry, CodeKind, Damage, Extent, FileBytes, as_file
from ptxkit.binary.formats.host_sections import SectionRange, section_entries

_PTX_TEXT = re.compile(r"\.nv_debug_ptx_txt(\.\d+)?")  # the linker numbers them
_FIRST_BLACKWELL_ABI = 8
_ARCH_SPECIFIC_ATTRIBUTE = b"\2\x09\1"  # in .nv.compat: one byte, attribute 9, set
_SIZED_ATTRIBUTE = 4


def elf_entries(data: FileBytes, start: int, end: int) -> Iterator[CodeEntry | Damage]:
    from elftools.elf.elffile import ELFFile

    try:
        elf = ELFFile(as_file(data, start, end))
        sections = [
            SectionRange(at := start + each["sh_offset"], at + each["sh_size"], each.name)
            for each in elf.iter_sections()
            # A file of debug symbols lists the sections, but has not their bytes.
            if each["sh_type"] != "SHT_NOBITS"
        ]
    except Exception:  # on damaged tables pyelftools raises much besides its own ELFError
        raise Damage("damaged ELF file: its section table is cut short or corrupt") from None
    if elf["e_machine"] != "EM_CUDA":
        yield from section_entries(data, sections, start, end, "ELF")
        return
    attributes = b"".join(data[e.start : e.end] for e in sections if e.name == ".nv.compat")
    arch = _cubin_arch(elf["e_ident"]["EI_ABIVERSION"], elf["e_flags"], attributes)
    is_relocatable = elf["e_type"] == "ET_REL"
    cubin = CodeEntry(
        CodeKind.MACHINE_CODE, arch, Extent.plain(start, end), is_relocatable=is_relocatable
    )
    yield cubin
    for first, last, name in sections:
        if _PTX_TEXT.fullmatch(name):
            if last > end:
                raise Damage(f"damaged ELF file: section {name} does not fit in it")
            extent = Extent(first, last, last - first, _with_line_ends)
            yield cubin._replace(kind=CodeKind.PTX, extent=extent, is_debug_copy=True)


def _cubin_arch(abi: int, flags: int, attributes: bytes) -> str:
    """As ptxas 12.4, 12.8 and 13.5 write it. An `f` target is stored as the plain one."""
    if abi < _FIRST_BLACKWELL_ABI:
        number, is_specific = flags & 0xFF, bool(flags & 0x800)
    else:
        number, is_specific = flags >> 8 & 0xFF, bool(flags & 0x8)
    at = 0
    while record := attributes[at : at + 4]:
        is_specific |= record.startswith(_ARCH_SPECIFIC_ATTRIBUTE)
        at += 4 + int.from_bytes(record[2:], "little") * (record[0] == _SIZED_ATTRIBUTE)
    return f"sm_{number}{'a' * is_specific}"


def _with_line_ends(stored: bytes, size: int) -> bytes:
    """A cubin ends each line of its PTX with a NUL."""
    return stored.replace(b"\0", b"\n")
