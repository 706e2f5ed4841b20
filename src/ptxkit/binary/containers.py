"""Finds the device code in a binary or a listing, going down through zip files and archives."""

from collections.abc import Iterator

from ptxkit.binary import magic
from ptxkit.binary.entries import CodeEntry, CodeKind, Damage, Extent, FileBytes
from ptxkit.binary.formats.archive import members
from ptxkit.binary.formats.cuobjdump import listing_entries
from ptxkit.binary.formats.elf import elf_entries
from ptxkit.binary.formats.fatbin import fatbin_entries
from ptxkit.binary.formats.windows import windows_entries

_DEEPEST_ZIP = 2  # a wheel in a zip file
_STRAYS = {
    magic.FATBIN + b"\1\0\x10\0": "a fatbin outside CUDA's own sections, as from a C array",
    b"\n.target sm_": "PTX text outside any fatbin, as from a C string or array",
}

_Entries = Iterator[CodeEntry | Damage]


def entries_in(data: FileBytes, *, strays: bool, zip_depth: int = 0) -> _Entries:
    """With `strays`, a host's binary is searched whole for signs of code in other places."""
    head = data[: magic.HEAD_SIZE]
    try:
        if head.startswith(magic.ZIP):
            yield from _in_zip(data, strays, zip_depth + 1)
        elif head.startswith(magic.ARCHIVE):
            for name, start, end in members(data):
                yield from (_in_member(name, e) for e in _in_object(data, start, end, strays))
        elif magic.is_cupy_cache(head):
            yield from _in_cupy_cache(data)
        elif magic.is_binary(head):
            yield from _in_object(data, 0, len(data), strays)
        elif magic.is_listing(head) and not magic.has_byte_order_mark(head):
            yield from listing_entries(data)
        else:  # a `.ptx` file in a zip file
            yield CodeEntry(CodeKind.PTX, None, Extent.plain(0, len(data)))
    except Damage as damage:
        yield damage


def _in_zip(data: FileBytes, strays: bool, depth: int) -> _Entries:
    from ptxkit.binary.formats.zip_file import zip_members

    if depth > _DEEPEST_ZIP:
        raise Damage(f"zip files are read only {_DEEPEST_ZIP} deep")
    for member in zip_members(data):
        if isinstance(member, Damage):
            yield member
            continue
        name, extent, content = member
        for each in entries_in(content, strays=strays, zip_depth=depth):
            if isinstance(each, CodeEntry):
                each = each._replace(
                    extent=each.extent.moved_into(extent), zip_depth=each.zip_depth + 1
                )
            yield _in_member(name, each)


def _in_member(name: str, found: CodeEntry | Damage) -> CodeEntry | Damage:
    if isinstance(found, CodeEntry):
        return found._replace(members=(name, *found.members))
    found.members = (name, *found.members)
    return found


def _in_cupy_cache(data: FileBytes) -> _Entries:
    """A SHA-1 in hex; then perhaps a counted list of kernel names; then a cubin, PTX or LTO-IR."""

    def number(at: int) -> int:
        if at + 4 > len(data):
            raise Damage("damaged CuPy cache file: its list of names is cut short")
        return int.from_bytes(data[at : at + 4], "little")

    at = magic.CUPY_HASH_SIZE
    if data[at : at + len(magic.CUPY_NAMES)] == magic.CUPY_NAMES:
        count, at = number(at + len(magic.CUPY_NAMES)), at + len(magic.CUPY_NAMES) + 4
        for _ in range(count):
            at += 4 + number(at)
        number(at)
    if (signature := data[at : at + 4]) in (magic.ELF, magic.FATBIN):
        yield from _in_object(data, at, len(data), strays=False)
    else:
        kind = CodeKind.LTO_IR if signature == magic.LTO_IR else CodeKind.PTX
        yield CodeEntry(kind, None, Extent.plain(at, len(data)))


def _in_object(data: FileBytes, start: int, end: int, strays: bool) -> _Entries:
    head = data[start : min(start + magic.HEAD_SIZE, end)]
    if head.startswith(magic.FATBIN):
        reader, strays = fatbin_entries, False
    elif head.startswith(magic.ELF) or magic.is_windows(head):
        reader = elf_entries if head.startswith(magic.ELF) else windows_entries
    else:
        return
    entries = []
    try:
        for each in reader(data, start, end):
            yield each
            if isinstance(each, CodeEntry):
                entries.append(each)
            strays = strays and isinstance(each, CodeEntry) and each.kind is not CodeKind.UNREAD
    except Damage as damage:
        yield damage
    else:
        if strays and (label := _stray(data, start, end, entries)):
            yield CodeEntry(CodeKind.UNREAD, None, Extent.plain(start, start), label=label)


def _stray(data: FileBytes, start: int, end: int, entries: list[CodeEntry]) -> str | None:
    """Searches before and after the entries that were found."""
    stored = [each.extent.layers()[0] for each in entries]
    first = min((each.fatbin or start for each in entries), default=end)
    last = max((each.end for each in stored), default=end)
    for sign, label in _STRAYS.items():
        if data.find(sign, start, first) >= 0 or data.find(sign, last, end) >= 0:
            return label
    return None
