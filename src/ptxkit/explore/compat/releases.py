"""CUDA releases: the driver branch and the PTX version of each, and the GPUs that each knows.

The table is the release history of the PTX ISA 9.4 manual, chapter 13. CUDA 13.5 is from
`cuda/std/__cccl/ptx_isa.h` in CCCL 3.5, which names no driver for it.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from ptxkit.diagnostics import quoted
from ptxkit.isa.gpus import read_gpu
from ptxkit.isa.targets import ARCHS, Arch, IsaVersion

_HISTORY = """
     1.0   - 1.0    1.1   - 1.1    2.0   - 1.2    2.1   - 1.3    2.2   - 1.4
     3.0 195 2.0    3.1 256 2.1    3.2 260 2.2    4.0 270 2.3    4.1 285 3.0    4.2 295 3.0
     5.0 302 3.1    5.5 319 3.2    6.0 331 4.0    6.5 340 4.1    7.0 346 4.2    7.5 352 4.3
     8.0 361 5.0    9.0 384 6.0    9.1 387 6.1    9.2 396 6.2
    10.0 400 6.3   10.1 418 6.4   10.2 440 6.5
    11.0 445 7.0   11.1 455 7.1   11.2 460 7.2   11.3 465 7.3   11.4 470 7.4
    11.5 495 7.5   11.6 510 7.6   11.7 515 7.7   11.8 520 7.8
    12.0 525 8.0   12.1 530 8.1   12.2 535 8.2   12.3 545 8.3   12.4 550 8.4
    12.5 555 8.5   12.6 560 8.5   12.7 565 8.6   12.8 570 8.7   12.9 575 8.8
    13.0 580 9.0   13.1 590 9.1   13.2 595 9.2   13.3 610 9.3   13.4 615 9.4   13.5   - 9.5
"""  # CUDA, driver, PTX

# Those of `_CCCL_KNOWN_CUDA_ARCH_LIST`, in CCCL 3.5.
TABLED_GPUS = (50, 52, 53, 60, 61, 62, 70, 75, 80, 86, 87, 88, 89, 90, 100, 103, 107, 110, 120, 121)


class Release(NamedTuple):
    """They sort by age. One that is past the table has no `ptx`."""

    cuda: tuple[int, int]
    driver: int | None
    ptx: IsaVersion | None

    @property
    def number(self) -> str | None:
        return "{}.{}".format(*self.cuda) if self.ptx else None

    def __str__(self) -> str:
        if self.ptx is None:
            return f"a driver past CUDA {RELEASES[-1].number}"
        cuda = f"CUDA {self.number}"
        return f"driver {self.driver} ({cuda})" if self.driver else f"a driver for {cuda}"


RELEASES = tuple(
    Release((int(major), int(minor)), int(driver) if driver else None, IsaVersion.parse(ptx))
    for major, minor, driver, ptx in re.findall(r"(\d+)\.(\d) +(?:(\d+)|-) (\S+)", _HISTORY)
)
FUTURE = Release((RELEASES[-1].cuda[0], RELEASES[-1].cuda[1] + 1), None, None)


def first_with_ptx(version: IsaVersion) -> Release:
    return next((each for each in RELEASES if each.ptx and each.ptx >= version), FUTURE)


def first_with_target(arch: Arch) -> Release:
    return first_with_ptx(ARCHS[arch]) if arch in ARCHS else FUTURE


def first_of_major(release: Release) -> Release:
    return next(each for each in RELEASES if each.cuda[0] == release.cuda[0])


class Driver(NamedTuple):
    """An installed driver: the `newest` release that it is sure to cover."""

    name: str
    newest: Release
    is_past_table: bool

    @classmethod
    def for_cuda(cls, text: str) -> Driver:
        found = re.fullmatch(r"([1-9]\d?)(?:\.(\d{1,2})(?:\.\d+)?)?", text)
        if not found:
            raise ValueError(f"{quoted(text)} is not a CUDA version such as 12.8")
        cuda = int(found[1]), int(found[2] or 0)
        newest = max(each for each in RELEASES if each.cuda <= cuda)
        return cls("a driver for CUDA {}.{}".format(*cuda), newest, cuda > RELEASES[-1].cuda)

    @classmethod
    def of_branch(cls, text: str) -> Driver:
        found = re.fullmatch(r"[rR]?(\d{3,4})(?:\.\d+)*", text)
        branch = int(found[1]) if found else 0
        covered = [each for each in RELEASES if each.driver and each.driver <= branch]
        if not covered:
            raise ValueError(f"{quoted(text)} is not a driver's version such as 570 or 570.86.10")
        last = max(each.driver or 0 for each in RELEASES)
        return cls(f"driver {branch}", covered[-1], branch > last)

    def covers(self, release: Release) -> bool | None:
        """None where the table cannot tell."""
        return True if release.cuda <= self.newest.cuda else None if self.is_past_table else False


def gpu_named(text: str) -> int:
    """120 for `sm_120`. A GPU past those that we know is allowed."""
    gpu = read_gpu(text)
    if gpu is None or (gpu not in ARCHS and gpu.number <= max(ARCHS).number):
        raise ValueError(f"{quoted(text)} is not a GPU such as sm_89, or a capability such as 8.9")
    return gpu.number
