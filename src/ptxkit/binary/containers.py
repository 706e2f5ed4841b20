"""The PTX modules of a binary or a listing."""

from collections.abc import Iterator

from ptxkit.binary.entries import MACHINE_CODE, PTX, Damage, Entry, FileBytes
from ptxkit.binary.formats.archive import members
from ptxkit.binary.formats.cuobjdump import listing_entries
from ptxkit.binary.formats.elf import elf_entries
from ptxkit.binary.formats.fatbin import fatbin_entries
from ptxkit.binary.inputs import Input
from ptxkit.binary.magic import ARCHIVE, ELF, FATBIN, THIN_ARCHIVE
from ptxkit.limits import InputError, check_module_size


def embedded_inputs(
    data: FileBytes, name: str, path: str, *, location: str | None, required: bool
) -> Iterator[Input | InputError]:
    """`location` is where the data can be read again; `required` makes it an error to find none."""
    if data[: len(THIN_ARCHIVE)] == THIN_ARCHIVE:
        if required:
            yield InputError(f"{name}: a thin archive holds no code; name its object files")
        return
    count = 0
    others: list[Entry] = []
    for entry in _entries(data):
        place = f"{name}({entry.member})" if entry.member else name
        if isinstance(entry, Damage):
            required = False
            yield InputError(f"{place}: {entry}")
        elif entry.kind == PTX:
            count += 1
            place += f"#{count}"
            try:
                check_module_size(max(entry.unpacked_size, entry.end - entry.start), place)
            except InputError as error:
                yield error
            else:
                store = location or data[entry.start : entry.end]
                yield Input(place, path, entry.size, store, entry)
        else:
            others.append(entry)
    if required and not count:
        yield InputError(f"{name}: {_why_no_ptx(others)}")


def _entries(data: FileBytes) -> Iterator[Entry | Damage]:
    if data[: len(ARCHIVE)] == ARCHIVE:
        yield from _archive_entries(data)
    elif data[:4] in (ELF, FATBIN):
        yield from _object_entries(data, 0, len(data))
    else:
        yield from listing_entries(data)


def _archive_entries(data: FileBytes) -> Iterator[Entry | Damage]:
    try:
        for member, start, end in members(data):
            for entry in _object_entries(data, start, end):
                if isinstance(entry, Damage):
                    entry.member = member
                    yield entry
                else:
                    yield entry._replace(member=member)
    except Damage as damage:
        yield damage


def _object_entries(data: FileBytes, start: int, end: int) -> Iterator[Entry | Damage]:
    signature = data[start : min(start + 4, end)]
    try:
        if signature == ELF:
            yield from elf_entries(data, start, end)
        elif signature == FATBIN:
            yield from fatbin_entries(data, start, end)
    except Damage as damage:
        yield damage


def _why_no_ptx(entries: list[Entry]) -> str:
    if not entries:
        return "holds no PTX, nor any other CUDA device code"
    if entries[0].kind == MACHINE_CODE and entries[0].start == 0:
        return "a cubin, which holds machine code only and no PTX (nvcc -ptx makes PTX)"
    kinds = " and ".join(dict.fromkeys(entry.kind for entry in entries))
    archs = ", ".join(dict.fromkeys(entry.arch for entry in entries if entry.arch))
    return (
        f"holds {kinds} only{archs and f' ({archs})'} and no PTX "
        "(nvcc embeds PTX for -gencode arch=compute_XX,code=compute_XX)"
    )
