"""Tells kinds of file apart by their first bytes, or by their names."""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE

FATBIN = b"\x50\xed\x55\xba"
ELF = b"\x7fELF"
ARCHIVE = b"!<arch>\n"
THIN_ARCHIVE = b"!<thin>\n"
ZIP = (b"PK\3\4", b"PK\5\6")  # the second is an empty one
LTO_IR = b"\xed\x43\x4e\x7f"
CUPY_NAMES = b"\x93CUPYNE\0"
CUPY_HASH_SIZE = 40

HEAD_SIZE = 1 << 16

_COFF_MACHINES = (b"\x64\x86", b"\x64\xaa", b"\x4c\x01")  # x86-64, Arm64, x86
_BIG_COFF_CLASS = bytes.fromhex("c7a1bad1eebaa94baf20faf66aa4dcb8")
_SOURCE_SUFFIXES = (
    *(".cu", ".cuh", ".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx"),
    *(".inc", ".inl", ".ipp", ".tpp", ".py"),
)
_FATBIN_ARRAY = rb"0[xX](?i:[0-9a-f]{0,8}ba55ed50|50,\s*0xed,\s*0x55,\s*0xba)"
_PTX_START = rb"(?:\s|//.*|/\*(?s:.*?)\*/)*+\.version"
_SOURCE_LINE = rb'(?m)^(?:#include|extern "C"|[\w ]{0,40}__(?:global|device)__ |[ \t]*asm[ (])'


def has_ptx_suffix(path: str) -> bool:
    return path.lower().endswith(".ptx")


def is_binary(head: bytes, path: str | None = None) -> bool:
    """With a `path`, a zip file counts only if it is named as one: so are documents and models."""
    if head.startswith(ZIP):
        return path is None or path.lower().endswith((".whl", ".zip"))
    is_unix = head.startswith((FATBIN, ELF, ARCHIVE, THIN_ARCHIVE))
    return is_unix or is_windows(head) or is_cupy_cache(head)


def is_windows(head: bytes) -> bool:
    """Whether it is a DLL, an executable or an object file."""
    if head.startswith(b"MZ"):
        return head.startswith(b"PE\0\0", pe_signature_offset(head))
    return is_big_coff(head) or (head.startswith(_COFF_MACHINES) and head[16:18] == b"\0\0")


def pe_signature_offset(head: bytes) -> int:
    return int.from_bytes(head[0x3C:0x40], "little")


def is_big_coff(head: bytes) -> bool:
    """Whether it is an object compiled with `/bigobj`."""
    return head.startswith(b"\0\0\xff\xff") and head.startswith(_BIG_COFF_CLASS, 12)


def is_cupy_cache(head: bytes) -> bool:
    payloads = (ELF, FATBIN, LTO_IR, CUPY_NAMES, b"//")
    is_hash = not head[:CUPY_HASH_SIZE].strip(b"0123456789abcdef")
    return is_hash and head.startswith(payloads, CUPY_HASH_SIZE)


def is_listing(head: bytes) -> bool:
    """Whether this is what cuobjdump prints: a banner, or first the name of an archive member."""
    first = as_utf8(head).lstrip().partition(b"\n")[0].rstrip()
    return first.startswith((b"Fatbin ", b"member ")) and first.endswith(b":")


def has_byte_order_mark(head: bytes) -> bool:
    return head.startswith((BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE))


def as_utf8(text: bytes) -> bytes:
    """PowerShell saves what a program prints with a byte order mark, by default as UTF-16."""
    if text.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return text.decode("utf-16", "replace").encode()
    return text.removeprefix(BOM_UTF8)


def has_source_suffix(path: str) -> bool:
    return path.lower().endswith(_SOURCE_SUFFIXES)


def has_fatbin_array(source: bytes) -> bool:
    """As `bin2c` and `fatbinary --embedded-fatbin` write one."""
    return bool(re.search(_FATBIN_ARRAY, source))


def is_source(head: bytes, path: str) -> bool:
    """PTX is PTX under any name, but a source file may have a module in a string."""
    if has_source_suffix(path):
        return not re.match(_PTX_START, head.removeprefix(BOM_UTF8))
    return b".version" not in head and bool(re.search(_SOURCE_LINE, head))
