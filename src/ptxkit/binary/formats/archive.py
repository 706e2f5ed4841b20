"""The members of a static archive, with GNU, BSD or Windows names."""

from collections.abc import Iterator
from struct import Struct

from ptxkit.binary.entries import Damage, FileBytes
from ptxkit.binary.magic import ARCHIVE
from ptxkit.source import decode

_HEADER = Struct("16s32x10s2s")  # name, size, terminator
_LONGEST_NAME = 255


def members(data: FileBytes) -> Iterator[tuple[str, int, int]]:
    """Each member's name, start and end."""
    long_names = b""
    at = len(ARCHIVE)
    while at < len(data):
        start = at + _HEADER.size
        if start > len(data):
            raise _damaged(at, "a member's header is cut short")
        name, size, terminator = (field.rstrip(b" ") for field in _HEADER.unpack_from(data, at))
        if terminator != b"`\n" or not size.isdigit():
            raise _damaged(at, "no member's header is there")
        end = start + int(size)
        if end > len(data):
            raise _damaged(at, "a member is cut short")
        if name == b"//":
            long_names = data[start:end]
        elif name.startswith(b"/") and name[1:].isdigit():
            offset = int(name[1:])
            name = (
                long_names[offset : offset + _LONGEST_NAME]
                .replace(b"\0", b"\n")
                .partition(b"\n")[0]
            )
        elif name.startswith(b"#1/") and name[3:].isdigit():
            name_end = min(start + int(name[3:]), end)
            name = data[start : min(name_end, start + _LONGEST_NAME)].rstrip(b"\0")
            start = name_end
        yield decode(name.removesuffix(b"/")), start, end
        at = end + end % 2


def _damaged(offset: int, reason: str) -> Damage:
    return Damage(f"damaged archive at byte {offset}: {reason}")
