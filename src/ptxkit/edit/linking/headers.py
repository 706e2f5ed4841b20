"""Chooses a header that serves every module."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from ptxkit.edit.linking.units import Unit, refuse
from ptxkit.isa.targets import ARCHS, TEXTURE_MODES, Arch, IsaVersion
from ptxkit.nodes import AddressSize, Statement, Target, Version
from ptxkit.nodes.statement import one_line

S = TypeVar("S", bound=Statement)
_FIRST_WITH_SUBNORMALS = 20
_NARROW_DOUBLES = "map_f64_to_f32"
_SUFFIXES = ("", "f", "a")  # from the one that runs on most


class LinkedHeader(NamedTuple):
    lines: tuple[Statement, ...]
    reasons: tuple[tuple[Unit, Statement], ...]  # the lines that set its version and target


def headers_for(units: Sequence[Unit]) -> Iterator[LinkedHeader]:
    """The first has the newest version. The others are for code with a dropped feature."""
    sizes = _lines(units, AddressSize)
    _refuse_unless(sizes, lambda one, other: one.bits == other.bits, "addresses have one size")
    arch, source = _architecture(units)
    rest: list[Statement] = [line for _, line in sizes[:1]]
    if source and arch:
        _refuse_other_arithmetic(units, arch, source)
        is_as_written = _arch_of(source[1]) == arch
        name = source[1].architecture if is_as_written else None
        rest.insert(0, Target([name or str(arch), *_options(units)]))
    targets = [source] if source else []
    versions = {
        IsaVersion.parse(line.number): (unit, line) for unit, line in _lines(units, Version)[::-1]
    }
    if not versions:
        yield LinkedHeader(tuple(rest), tuple(targets))
        return
    first = ARCHS.get(arch, min(versions)) if arch else min(versions)
    for version in sorted({max(each, first) for each in versions}, reverse=True):
        reasons = [versions[version]] if version in versions else []
        yield LinkedHeader((Version(str(version)), *rest), (*reasons, *targets))


def _lines(units: Sequence[Unit], cls: type[S]) -> list[tuple[Unit, S]]:
    return [(u, each) for u in units for each in u.module.directives if isinstance(each, cls)]


def _refuse_unless(lines: list[tuple[Unit, S]], agree: Callable[[S, S], bool], why: str) -> None:
    for later in lines[1:]:
        if not agree(later[1], lines[0][1]):
            _refuse_pair(later, lines[0], why)


def _refuse_pair(here: tuple[Unit, Statement], there: tuple[Unit, Statement], why: str) -> None:
    problem = f"`{one_line(here[1])}` cannot be linked with `{one_line(there[1])}`, since {why}"
    refuse(problem, here[0].place(here[1]), there[0].place(there[1]))


def _arch_of(target: Target) -> Arch | None:
    return Arch.parse(target.architecture or "")


def _architecture(units: Sequence[Unit]) -> tuple[Arch | None, tuple[Unit, Target] | None]:
    """The least that offers each module's, and the `.target` that is nearest to it."""
    last = {unit: line for unit, line in _lines(units, Target) if line.architecture}
    needed: dict[Arch, tuple[Unit, Target]] = {}
    for unit, line in last.items():
        if (arch := _arch_of(line)) is None:
            raise ValueError(f"{unit.place(line)}: `{line.architecture}` is not a target")
        needed.setdefault(arch, (unit, line))
    fitting, earlier = [*ARCHS, *needed], list[Arch]()
    for arch, source in needed.items():
        if not any(each.offers(arch) for each in fitting):
            rivals = (e for e in earlier if not any(a.offers(e) and a.offers(arch) for a in ARCHS))
            _refuse_pair(source, needed[next(rivals, earlier[-1])], "no GPU runs code for both")
        fitting = [each for each in fitting if each.offers(arch)]
        earlier.append(arch)
    if not needed:
        return None, None
    numbers = {each.number for each in needed}  # one chip has had two
    chosen = min(fitting, key=lambda each: (*_rank(each), each.number not in numbers, -each.number))
    return chosen, needed.get(chosen) or needed[max(needed, key=_rank)]


def _rank(arch: Arch) -> tuple[int, int]:
    return arch.chip, _SUFFIXES.index(arch.suffix)


def _options(units: Sequence[Unit]) -> list[str]:
    """Those of any module. Whether code can do with another texture mode is for `check` to say."""
    lines = _lines(units, Target)
    modes = [each for each in lines if {*each[1].names} & {*TEXTURE_MODES}]
    unified = TEXTURE_MODES[0]
    _refuse_unless(
        modes,
        lambda one, other: (unified in one.names) == (unified in other.names),
        "a module has one texture mode",
    )
    names = (name for _, line in lines for name in line.names)
    return [*dict.fromkeys(name for name in names if not Arch.parse(name))]


def _refuse_other_arithmetic(
    units: Sequence[Unit], arch: Arch, source: tuple[Unit, Target]
) -> None:
    """The first GPUs computed otherwise, and the same instructions would give other results."""
    last = [*dict(_lines(units, Target)).items()]
    _refuse_unless(
        last,
        lambda one, other: (_NARROW_DOUBLES in one.names) == (_NARROW_DOUBLES in other.names),
        "only one computes `.f64` in single precision",
    )
    for unit, line in last if arch.number >= _FIRST_WITH_SUBNORMALS else ():
        own = _arch_of(line)
        for inst in (
            unit.module.instructions() if own and own.number < _FIRST_WITH_SUBNORMALS else ()
        ):
            if getattr(inst, "ftz", True) is False and ".f32" in inst.modifiers:
                why = f"`{one_line(inst)}` ({unit.place(inst)}) would no longer flush subnormals"
                _refuse_pair((unit, line), source, why)
