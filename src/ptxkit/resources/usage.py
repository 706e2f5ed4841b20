"""Puts ptxas's figures for a module together with a GPU's limits."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from math import prod
from typing import NamedTuple

from ptxkit.analysis.cache import shapes_by_name
from ptxkit.isa.gpus import GPUS, known_gpu
from ptxkit.isa.targets import Arch
from ptxkit.nodes import Function, Module
from ptxkit.resources.occupancy import Demand, best_block, occupancy
from ptxkit.resources.ptxas import Compiled, PtxasError, compile_verbosely

_OLDEST = Arch(75)  # that the ptxas of CUDA 13 compiles for
_MOST_KERNELS_NAMED = 10  # on a command line


class Resources(NamedTuple):
    """What a function takes on one GPU. Sizes are in bytes, and only a kernel has a block."""

    gpu: str
    registers: int | None  # a thread
    spill_stores: int
    spill_loads: int
    stack: int
    shared: int | None = None  # static, for a block
    occupancy: float | None = None  # the share of a multiprocessor's warps that can be resident
    blocks_per_sm: int | None = None
    limited_by: tuple[str, ...] = ()  # of threads, blocks, registers, shared, barriers and bounds
    threads: int | None = None  # in the block that the occupancy is for
    threads_from: str | None = None  # given, .reqntid, .maxntid or best


def measure(
    module: Module,
    *,
    gpu: str | None = None,
    block: Sequence[int] | Mapping[str, Sequence[int]] | None = None,
    dynamic_shared: int = 0,
    functions: Iterable[Function] | None = None,
    timeout: float = 900,
) -> dict[str, Resources]:
    """Compiles a module with ptxas, and gives what each function that it kept takes, by name.

    `gpu` is the module's target unless given. `block` is a shape, or maps kernels' names to shapes;
    without one it comes from each kernel's directives, or else is the best size. Some odd modules
    keep ptxas busy for ever, so it gets `timeout` seconds.
    Raises `PtxasError`, or ValueError for an impossible `gpu` or `block`.
    """
    shapes = shapes_by_name(module, block)
    if dynamic_shared < 0:
        raise ValueError(f"a block cannot have {dynamic_shared} bytes of dynamic shared memory")
    arch = _arch(module, gpu)
    chosen = [each for each in (module.functions if functions is None else functions) if each.body]
    flags = [f"-arch={arch}"]
    if 0 < len(chosen) <= _MOST_KERNELS_NAMED and all(each.is_kernel for each in chosen):
        flags.append(f"--entry={','.join(each.name for each in chosen)}")
    reports = compile_verbosely(str(module).removeprefix("\ufeff").rstrip("\0"), flags, timeout)
    return {
        each.name: _resources(each, reports[each.name], arch, shapes.get(each.name), dynamic_shared)
        for each in chosen
        if each.name in reports
    }


def launch_bound(kernel: Function, directive: str) -> int | None:
    """The number that `.maxnreg` or the like gives; for a block's shape, that of its threads."""
    values = (each.values for each in reversed(kernel.directives) if each.name == directive)
    return next((prod(n for n in each if isinstance(n, int)) for each in values), None)


def _arch(module: Module, gpu: str | None) -> Arch:
    """What to compile for: `--gpu sm_90` means `sm_90a` for a module that needs that."""
    target = Arch.parse(module.target or "") or _OLDEST
    if gpu is None and target.chip >= _OLDEST.chip and target.chip not in GPUS:
        raise PtxasError(f"the limits of {target} are not known")
    chip = known_gpu(gpu).chip if gpu is not None else max(target.chip, _OLDEST.chip)
    if not (arch := Arch(chip, target.suffix)).offers(target):
        raise PtxasError(f"PTX for {target} cannot be compiled for sm_{chip}")
    return arch


def _resources(
    function: Function, report: Compiled, arch: Arch, block: Sequence[int] | None, dynamic: int
) -> Resources:
    own = Resources(
        f"sm_{arch.chip}", report.registers, report.spill_stores, report.spill_loads, report.stack
    )
    if report.registers is None or not function.is_kernel:
        return own
    gpu, demand = (
        GPUS[arch.chip],
        Demand(report.registers, report.shared + dynamic, report.barriers),
    )
    required, most = launch_bound(function, "reqntid"), launch_bound(function, "maxntid")
    sizes = {"given": block and prod(block), ".reqntid": required, ".maxntid": most}
    known = ((origin, threads) for origin, threads in sizes.items() if threads)
    origin, threads = next(known, None) or ("best", best_block(gpu, demand))
    fraction, blocks, limited_by = occupancy(gpu, demand, threads)
    if threads != (required or threads) or threads > (most or threads):
        fraction, blocks, limited_by = 0.0, 0, ("bounds",)
    return own._replace(
        shared=report.shared,
        occupancy=fraction,
        blocks_per_sm=blocks,
        limited_by=limited_by,
        threads=threads,
        threads_from=origin,
    )
