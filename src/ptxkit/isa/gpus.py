"""What one multiprocessor (SM) of each GPU can hold at a time."""

from typing import NamedTuple

from ptxkit.isa.targets import Arch

KB = 1024
WARP = 32
REGISTER_FILE = 64 * KB  # 32-bit registers, on every GPU below
MOST_THREADS = 1024  # in a block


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


def gpu_named(name: str) -> Arch:
    """Raises ValueError unless it is one of `GPUS`, spelled as `sm_90` or `sm_90a`."""
    arch = Arch.parse(name)
    if arch is None or arch.chip not in GPUS:
        known = ", ".join(f"sm_{each}" for each in GPUS)
        raise ValueError(f"the limits of {name!r} are not known; choose among {known}")
    return arch
