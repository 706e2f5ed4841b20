"""The modules in the text that `cuobjdump -ptx` prints."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from ptxkit.binary.entries import CodeEntry, CodeKind, Extent, FileBytes
from ptxkit.source import decode

# A banner runs on over its underline and its `key = value` lines. No module starts like them.
_HEADING = re.compile(
    rb"^[ \t]*+(?:member (?P<member>.*):[ \t\r]*+$"
    rb"|Fatbin (?P<kind>[\w ]+) code:[ \t\r]*+\n(?P<fields>(?:[ \t]*+[=A-Za-z].*+\n)*+))",
    re.MULTILINE,
)
_ARCH = re.compile(rb"\barch = (sm_\d{1,9}[af]?)")
_VERSION = re.compile(rb"\bcode version = \[(\d{1,4}),(\d{1,4})\]")
_KINDS = {
    b"ptx": CodeKind.PTX,
    b"relocatable ptx": CodeKind.PTX,
    b"elf": CodeKind.MACHINE_CODE,
    b"nvvm": CodeKind.LTO_IR,
}
UNKNOWN_FATBIN = -1  # a listing does not say where one fatbin ends and the next starts


def listing_entries(data: FileBytes) -> Iterator[CodeEntry]:
    members: tuple[str, ...] = ()
    for heading, following in pairwise(chain(_headings(data), [None])):
        assert heading
        if heading["member"] is not None:
            members = (decode(heading["member"].rpartition(b":")[2][:255]),)
        elif heading["kind"] != b"concatenated entry":  # whose parts have banners of their own
            kind, fields = _KINDS.get(heading["kind"], CodeKind.OTHER), heading["fields"]
            arch = _ARCH.search(fields)
            version = _VERSION.search(fields) if kind is CodeKind.PTX else None
            yield CodeEntry(
                kind,
                decode(arch[1]) if arch else None,
                Extent.plain(heading.end(), following.start() if following else len(data)),
                UNKNOWN_FATBIN,
                decode(b".".join(version.groups())) if version else None,
                is_relocatable=b"relocatable" in heading["kind"] or b"--compile-only" in fields,
                members=members,
            )


def _headings(data: FileBytes) -> Iterator[re.Match[bytes]]:
    """As `finditer`, which would keep a mapped file from being closed while it is under way."""
    at = 0
    while heading := _HEADING.search(data, at):
        yield heading
        at = heading.end()
