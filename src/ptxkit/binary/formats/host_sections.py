"""The device code in the sections of a host's binary, which is laid out alike in ELF and PE."""

from collections.abc import Iterator
from typing import NamedTuple

from ptxkit.binary.entries import CodeEntry, CodeKind, Damage, Extent, FileBytes
from ptxkit.binary.formats.fatbin import fatbin_entries

# A DLL or an executable keeps only eight characters of a section's name.
_FATBINS = (".nv_fatbin", ".nv_fatb")
_RELOCATABLE_FATBINS = ("__nv_relfatbin", "__nv_rel")
_DESCRIPTORS = (".nvFatBinSegment", ".nvFatBi")
_OFFLOADING = (".llvm.offloading", ".llvm.of")
# A descriptor's magic number and FATBINC_LINK_VERSION, from NVIDIA's fatbinary_section.h.
_LINKED_DESCRIPTOR = b"\xb1\x43\x62\x46\2\0\0\0"


class SectionRange(NamedTuple):
    start: int
    end: int
    name: str


def section_entries(
    data: FileBytes, sections: list[SectionRange], start: int, end: int, format: str
) -> Iterator[CodeEntry | Damage]:
    found: list[CodeEntry | Damage] = []
    taken, links = start, 0
    for first, last, name in sorted(sections):
        if name in _OFFLOADING:
            label = "a .llvm.offloading section (llvm-offload-binary unpacks it)"
            found.append(CodeEntry(CodeKind.UNREAD, None, Extent.plain(start, start), label=label))
        elif name in _DESCRIPTORS:
            links += data[first : min(last, end)].count(_LINKED_DESCRIPTOR)
        elif name in _FATBINS + _RELOCATABLE_FATBINS:
            try:
                if first < taken or last > end:
                    raise Damage(f"damaged {format} file: section {name} does not fit in it")
                taken = last
                for each in fatbin_entries(data, first, last):
                    if isinstance(each, CodeEntry) and name in _RELOCATABLE_FATBINS:
                        each = each._replace(is_relocatable=True)
                    found.append(each)
            except Damage as damage:
                found.append(damage)
                break
    linked = _linked_fatbins([each for each in found if isinstance(each, CodeEntry)], links)
    for each in found:
        yield (
            each._replace(is_linked=each.fatbin in linked) if isinstance(each, CodeEntry) else each
        )


def _linked_fatbins(entries: list[CodeEntry], count: int) -> set[int | None]:
    """The device linker writes machine code alone. If more fatbins look so, none is picked."""
    others = {e.fatbin for e in entries if e.kind is not CodeKind.MACHINE_CODE or e.is_relocatable}
    candidates = {each.fatbin for each in entries} - others
    return candidates if len(candidates) <= count else set()
