"""Tells kinds of file apart by their first bytes."""

FATBIN = b"\x50\xed\x55\xba"
ELF = b"\x7fELF"
ARCHIVE = b"!<arch>\n"
THIN_ARCHIVE = b"!<thin>\n"

HEAD_SIZE = 1 << 16

_SOURCE_SUFFIXES = (".cu", ".cuh", ".c", ".cc", ".cpp", ".cxx", ".h", ".hpp")
_SOURCE_LINES = (b"#include", b"__global__ ", b"__device__ ", b'extern "C"')


def is_binary(head: bytes) -> bool:
    return head.startswith((FATBIN, ELF, ARCHIVE, THIN_ARCHIVE))


def is_listing(head: bytes) -> bool:
    """Whether this is what cuobjdump prints: a banner, or first the name of an archive member."""
    first = head.lstrip().partition(b"\n")[0].rstrip()
    return first.startswith((b"Fatbin ", b"member ")) and first.endswith(b":")


def is_cuda_source(head: bytes, path: str) -> bool:
    if b".version" in head:
        return False
    return path.endswith(_SOURCE_SUFFIXES) or any(
        line.startswith(_SOURCE_LINES) for line in head.splitlines()
    )
