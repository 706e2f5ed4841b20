"""How many blocks of a kernel fit on a multiprocessor at once, and what keeps more from fitting."""

from typing import NamedTuple

from ptxkit.analysis.layout import aligned
from ptxkit.isa.gpus import MOST_THREADS, REGISTER_FILE, WARP_SIZE, Gpu

_PARTITIONS = 4  # each has its own share of the registers, and a warp lives in one
_REGISTER_UNIT = 256  # a warp's registers are rounded up to this


class Demand(NamedTuple):
    """What a kernel asks for, whatever the size of its blocks."""

    registers: int  # a thread
    shared: int  # bytes a block, static and dynamic
    barriers: int


class Occupancy(NamedTuple):
    fraction: float  # of the most warps that a multiprocessor can hold
    blocks: int  # 0 if the kernel cannot be launched so
    limited_by: tuple[str, ...]


def occupancy(gpu: Gpu, demand: Demand, threads: int) -> Occupancy:
    """For blocks of so many threads."""
    warps = aligned(threads, WARP_SIZE) // WARP_SIZE
    limits = {"threads": gpu.warps // warps if threads <= MOST_THREADS else 0, "blocks": gpu.blocks}
    if registers := aligned(demand.registers * WARP_SIZE, _REGISTER_UNIT):
        limits["registers"] = REGISTER_FILE // _PARTITIONS // registers * _PARTITIONS // warps
    if shared := aligned(demand.shared + gpu.reserved_shared, gpu.shared_unit):
        limits["shared"] = gpu.shared // shared
    if gpu.barriers and demand.barriers:
        limits["barriers"] = gpu.barriers // demand.barriers
    blocks = min(limits.values())
    limited_by = tuple(name for name, limit in limits.items() if limit == blocks)
    return Occupancy(blocks * warps / gpu.warps, blocks, limited_by)


def best_block(gpu: Gpu, demand: Demand) -> int:
    """The number of threads that gives the highest occupancy; the largest, if several do."""
    sizes = range(MOST_THREADS, 0, -WARP_SIZE)
    return max(sizes, key=lambda threads: occupancy(gpu, demand, threads).fraction)
