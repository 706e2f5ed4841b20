"""The modules in the text that `cuobjdump -ptx` prints."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from ptxkit.binary.entries import LTO_IR, MACHINE_CODE, OTHER_CODE, PTX, Entry, FileBytes
from ptxkit.source import decode

# A banner runs on over its underline and its `key = value` lines. No module starts like them.
_HEADING = re.compile(
    rb"^[ \t]*+(?:member (?P<member>.*):\r?$"
    rb"|Fatbin (?P<kind>[\w ]+) code:\r?\n(?P<fields>(?:[ \t]*+[=A-Za-z].*+\n)*+))",
    re.MULTILINE,
)
_ARCH = re.compile(rb"\barch = (sm_\d{1,9}[af]?)")
_KINDS = {b"ptx": PTX, b"elf": MACHINE_CODE, b"nvvm": LTO_IR}


def listing_entries(data: FileBytes) -> Iterator[Entry]:
    member = ""
    for heading, following in pairwise(chain(_headings(data), [None])):
        assert heading
        if heading["member"] is not None:
            member = decode(heading["member"].rpartition(b":")[2][:255])
        elif heading["kind"] != b"concatenated entry":  # whose parts have banners of their own
            arch = _ARCH.search(heading["fields"])
            start, end = heading.end(), following.start() if following else len(data)
            kind = _KINDS.get(heading["kind"], OTHER_CODE)
            yield Entry(
                kind, decode(arch[1]) if arch else None, start, end, end - start, member=member
            )


def _headings(data: FileBytes) -> Iterator[re.Match[bytes]]:
    """As `finditer`, which would keep a mapped file from being closed while it is under way."""
    at = 0
    while heading := _HEADING.search(data, at):
        yield heading
        at = heading.end()
