"""Whether a driver can load an image on a GPU: how, or why not.

The rules are those of the CUDA C++ Programming Guide ("Binary Compatibility", "PTX Compatibility")
and of the PTX manual's `.target`.
"""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from ptxkit.binary.entries import CodeKind
from ptxkit.explore.compat.images import Build, FileImages, Image
from ptxkit.explore.compat.releases import (
    FUTURE,
    Driver,
    Release,
    first_of_major,
    first_with_ptx,
    first_with_target,
)
from ptxkit.isa.targets import Arch

_TEGRA = (32, 53, 62, 72, 87)


class Loading(IntEnum):
    """From the best to the worst."""

    MACHINE_CODE = 0
    PTX = 1
    UNKNOWN = 2
    CANNOT_RUN = 3


class Verdict(NamedTuple):
    loading: Loading
    reason: str
    needs: Release | None = None  # the oldest driver with which it would run
    advice: str | None = None


def ptx_runs_on(target: Arch, gpu: int) -> bool:
    """A GPU has all that its own `a` target offers."""
    return Arch(gpu, "a").offers(target)


def machine_code_runs_on(target: Arch, gpu: int) -> bool:
    """Plain machine code reaches as far as an `f` target: the later minor versions of its major."""
    return ptx_runs_on(Arch(target.number, target.suffix or "f"), gpu)


def reach(target: Arch) -> str:
    """The GPUs for which a driver compiles PTX with this target, in words."""
    gpu = f"sm_{target.number}"
    if target.suffix == "a":
        return f"{gpu} alone"
    return f"{gpu} and later sm_{target.chip // 10}x GPUs" if target.suffix else f"{gpu} and later"


def judge_file(file: FileImages, gpu: int, driver: Driver | None) -> list[tuple[Image, Verdict]]:
    """Where linked machine code does not fit, the driver links its relocatable parts again."""
    judged = [(each, judge(each.builds, gpu, driver)) for each in file.images]
    parts = [verdict for image, verdict in judged if image.is_relocatable]
    worst = max(parts, key=lambda each: each.loading, default=None)
    if worst is None or worst.loading is not Loading.PTX:
        return judged
    relinked = worst._replace(reason="it is linked again from its relocatable PTX")
    return [
        (image, relinked if image.is_linked and verdict.loading is Loading.CANNOT_RUN else verdict)
        for image, verdict in judged
    ]


@lru_cache(maxsize=1024)
def judge(builds: frozenset[Build], gpu: int, driver: Driver | None) -> Verdict:
    machine = _fitting(builds, CodeKind.MACHINE_CODE, gpu)
    ptx = _fitting(builds, CodeKind.PTX, gpu)
    options = [_option(each, builds, gpu) for each in (*machine, *ptx)]
    if not options:
        return _nothing_fits(builds, gpu)
    usable = (verdict for oldest, verdict in options if not driver or driver.covers(oldest))
    if best := next(usable, None):
        return _with_warning(best, driver)
    assert driver
    oldest, verdict = min(options, key=lambda option: option[0].cuda)
    if driver.covers(oldest) is None:
        reason = f"it needs {oldest}, and ptxkit does not know whether {driver.name} is one"
        return Verdict(Loading.UNKNOWN, reason, verdict.needs)
    advice = f"upgrade to {verdict.needs}"
    if not driver.covers(first_with_target(Arch(gpu))):
        reason = f"{driver.name} does not know sm_{gpu}"
    elif verdict.loading is Loading.PTX:
        reason = f"it has {_described(ptx)}, and {driver.name} reads PTX up to {driver.newest.ptx}"
        advice += f", or build with CUDA {driver.newest.number} or older"
    else:
        reason = f"it has {_described(machine)}, which {driver.name} does not know"
    return Verdict(Loading.CANNOT_RUN, reason, verdict.needs, advice)


def _fitting(builds: Iterable[Build], kind: CodeKind, gpu: int) -> list[Build]:
    """The closest target first."""
    runs = ptx_runs_on if kind is CodeKind.PTX else machine_code_runs_on
    fitting = (each for each in builds if each.kind is kind and each.arch and runs(each.arch, gpu))
    return sorted(fitting, reverse=True)


def _option(build: Build, builds: frozenset[Build], gpu: int) -> tuple[Release, Verdict]:
    """The oldest driver that loads this build, and the verdict if it is the one taken."""
    assert build.arch
    required = [first_with_target(Arch(gpu)), first_with_target(build.arch)]
    required += [first_with_ptx(build.version)] if build.version else []
    oldest = needs = max(required, key=lambda each: each.cuda)
    loading = Loading.PTX if build.kind is CodeKind.PTX else Loading.MACHINE_CODE
    advice = None
    if loading is Loading.MACHINE_CODE:
        # The PTX beside it tells which CUDA built both.
        toolkits = [first_with_ptx(each.version) for each in builds if each.version]
        majors = [first_of_major(each) for each in toolkits if each is not FUTURE]
        needs = max([oldest, *majors], key=lambda each: each.cuda)
        if gpu in _TEGRA and build.arch.number != gpu:
            advice = f"NVIDIA does not promise that on a Jetson: build with {_gencode(gpu)}"
    return oldest, Verdict(loading, f"it has {_described([build])}", needs, advice)


def _with_warning(verdict: Verdict, driver: Driver | None) -> Verdict:
    if not (driver and verdict.needs) or driver.covers(verdict.needs):
        return verdict
    runtime = f"the runtime of CUDA {verdict.needs.cuda[0]}, which built it"
    return verdict._replace(advice=f"warning: {runtime}, needs {verdict.needs}")


def _nothing_fits(builds: frozenset[Build], gpu: int) -> Verdict:
    loadable = (CodeKind.MACHINE_CODE, CodeKind.PTX)
    others = [each for each in builds if each.kind not in loadable or each.arch is None]
    if any(each.arch is None or ptx_runs_on(each.arch, gpu) for each in others):
        return Verdict(Loading.UNKNOWN, f"it has {_described(others)}, which ptxkit does not judge")
    archs = [each.arch for each in builds if each.arch]
    earlier = [each for each in archs if each.chip <= Arch(gpu).chip]
    ptx = sorted(e.arch for e in builds if e.kind is CodeKind.PTX and e.arch and e.arch in earlier)
    advice = f"build with {_gencode(gpu)}"
    if not earlier:
        why = "nothing runs on an earlier GPU than its target"
    elif ptx or max(earlier).suffix == "a":
        nearest = [*ptx[-1:], *[max(earlier)] * (max(earlier).suffix == "a")]
        why = ", and ".join(f"{each} runs on {reach(each)}" for each in dict.fromkeys(nearest))
    else:
        why = "machine code runs only within its major version"
        advice += f", or add PTX with {_gencode(max(earlier).number, 'compute')}"
    lacks = "" if any(each.kind is CodeKind.PTX for each in builds) else ", and no PTX"
    return Verdict(Loading.CANNOT_RUN, f"it has {_described(builds)}{lacks}: {why}", None, advice)


def _described(builds: Iterable[Build]) -> str:
    """As in `machine code for sm_80, sm_90 and PTX 8.5 for sm_90`."""
    archs: dict[str, list[Arch]] = {}
    for kind, arch, version in builds:
        archs.setdefault(f"{kind} {version or ''}".strip(), []).extend([arch] if arch else [])
    kinds = sorted(archs, key=str.lower)
    listed = (", ".join(map(str, sorted(archs[kind]))) for kind in kinds)
    return " and ".join(f"{k} for {a}" if a else k for k, a in zip(kinds, listed, strict=True))


def _gencode(gpu: int, code: str = "sm") -> str:
    return f"-gencode arch=compute_{gpu},code={code}_{gpu}"
