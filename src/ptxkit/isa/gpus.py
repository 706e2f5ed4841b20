"""What a block may be, and what one multiprocessor (SM) of each GPU can hold at a time."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ptxkit.isa.targets import Arch

_SPELLINGS = r"(?:sm_?|compute_)?(\d{1,2})\.?(\d)([af]?)"

KB = 1024
WARP_SIZE = 32
REGISTER_FILE = 64 * KB  # 32-bit registers, on every GPU below
MOST_THREADS = 1024  # in a block

Shape = tuple[int, int, int]  # a block's threads along x, y and z


class Gpu(NamedTuple):
    warps: int
    blocks: int
    shared: int  # bytes, when as much as possible is taken from the L1 cache
    reserved_shared: int = KB  # by the driver, for each block
    shared_unit: int = 128  # a block's shared memory is rounded up to this
    barriers: int | None = None  # where blocks draw theirs from one pool


GPUS = {
    70: Gpu(64, 32, 96 * KB, reserved_shared=0, shared_unit=256),
    75: Gpu(32, 16, 64 * KB, reserved_shared=0, shared_unit=256),
    80: Gpu(64, 32, 164 * KB),
    86: Gpu(48, 16, 100 * KB),
    87: Gpu(48, 16, 164 * KB),
    88: Gpu(48, 16, 100 * KB),
    89: Gpu(48, 24, 100 * KB),
    90: Gpu(64, 32, 228 * KB, barriers=64),
    100: Gpu(64, 32, 228 * KB, barriers=64),
    103: Gpu(64, 32, 228 * KB, barriers=32),
    107: Gpu(32, 16, 228 * KB, barriers=16),
    110: Gpu(48, 24, 228 * KB, barriers=24),
    120: Gpu(48, 24, 100 * KB, barriers=24),
    121: Gpu(48, 24, 100 * KB, barriers=24),
}


def block_shape(sizes: Sequence[int]) -> Shape:
    """With 1 for the sizes left out. Raises ValueError for a shape that no GPU can launch."""
    if not (isinstance(sizes, tuple | list) and 1 <= len(sizes) <= 3):
        raise ValueError(f"a block's shape is one to three sizes, as in (32, 8), not {sizes!r}")
    x, y, z = (*sizes, 1, 1)[:3]
    if not all(type(each) is int and each > 0 for each in (x, y, z)):
        raise ValueError(f"a block's sizes are whole numbers above 0, not {sizes!r}")
    if x * y * z > MOST_THREADS or z > 64:
        raise ValueError(f"a block has at most 1024 threads, and 64 along z: {x},{y},{z} has more")
    return x, y, z


def target_name(text: str) -> str:
    """`sm_90a` for `compute_90a`, `90a` or `9.0a`. Other text stays as it is."""
    found = re.fullmatch(_SPELLINGS, text.lower())
    return "sm_" + "".join(found.groups()) if found else text


def read_gpu(name: str) -> Arch | None:
    """A GPU as people write it: `sm_120`, `sm_120a`, `120` or `12.0`."""
    found = re.fullmatch(_SPELLINGS, name.lower())
    return Arch(int(found[1] + found[2])) if found else None


def known_gpu(name: str) -> Arch:
    """Raises ValueError unless it is one of `GPUS`."""
    arch = read_gpu(name)
    if arch is None or arch.chip not in GPUS:
        known = ", ".join(f"sm_{each}" for each in GPUS)
        raise ValueError(f"the limits of {name!r} are not known; choose among {known}")
    return arch
