"""Features that only some versions and targets have."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from ptxkit.diagnostics import Diagnostic, error, one_of
from ptxkit.isa.targets import ARCHS, VERSIONS, Arch, IsaVersion, Needs
from ptxkit.nodes import Node
from ptxkit.rules.rule import Finding, explains


class Feature(NamedTuple):
    """A use of something that not every version and target has.

    Rules yield these and leave the header alone, so that `requires` can try other headers.
    """

    node: Node
    what: str
    needs: Needs
    absent_from: tuple[IsaVersion, ...]
    last_arch: Arch | None
    instead: str = ""  # what to write where it has been dropped

    def problem(self, version: IsaVersion | None, arch: Arch | None) -> Diagnostic | None:
        return self._by_target(version, arch) or self._too_new(version) or self._dropped(version)

    @explains("needs-target")
    def _by_target(self, version: IsaVersion | None, arch: Arch | None) -> Diagnostic | None:
        """The target lacks this feature. A later chip need not have it either: what belongs to
        `sm_90a` is on no other, and what belongs to `sm_100f` only within that family. `ptxkit
        requires` lists the targets that would do.

        Wrong:
            .version 8.0
            .target sm_90
            wgmma.fence.sync.aligned;
        Right:
            .version 8.0
            .target sm_90a
            wgmma.fence.sync.aligned;
        """
        what, needs, span = self.what, self.needs, self.node.span
        if arch and not needs.allows_arch(arch):
            later = "" if needs.archs[-1].suffix else " or later"
            message = f"{what} needs {one_of(needs.archs)}{later}, and the target is `{arch}`"
            is_too_old = version and not needs.allows_version(version)
            notes = [*suffix_notes(arch, filter(needs.allows_arch, ARCHS))]
            notes += [f"it also needs PTX {needs.version}"] if is_too_old else []
            return error("needs-target", message, span, *notes)
        if arch and self.last_arch and arch > self.last_arch:
            return error("needs-target", f"{what} is only for `{self.last_arch}` or earlier", span)
        return None

    @explains("needs-version")
    def _too_new(self, version: IsaVersion | None) -> Diagnostic | None:
        """The instruction, directive or target came with a later PTX than `.version` gives. `ptxkit
        requires` finds the lowest version that has all that a module uses. It is a warning where
        ptxas 13.5 lets the earlier version pass, though an older ptxas may not.

        Wrong:
            .version 7.0
            .target sm_80
            bmsk.clamp.b32 %r1, %r2, %r3;
        Right:
            .version 7.6
            .target sm_80
            bmsk.clamp.b32 %r1, %r2, %r3;
        """
        if not version or self.needs.allows_version(version):
            return None
        message = (
            f"{self.what} needs PTX {self.needs.version} or later, and the version is {version}"
        )
        return error("needs-version", message, self.node.span)

    @explains("removed-feature")
    def _dropped(self, version: IsaVersion | None) -> Diagnostic | None:
        """An earlier PTX allowed this, and the module's version no longer does.

        Wrong:
            shfl.down.b32 %r1, %r2, 1, 31;
        Right:
            shfl.sync.down.b32 %r1, %r2, 1, 31, 0xffffffff;
        """
        if version not in self.absent_from:
            return None
        first = self.absent_from[0]
        note = self.instead or f"PTX {VERSIONS[VERSIONS.index(first) - 1]} allows it"
        return error("removed-feature", f"PTX {first} dropped {self.what}", self.node.span, note)


Findings = Iterator[Finding | Feature]


def suffix_notes(arch: Arch, fitting: Iterable[Arch]) -> tuple[str, ...]:
    """For a target that is the right chip with the wrong suffix: what the suffixes mean."""
    variants = [each for each in fitting if each.number == arch.number and each.suffix]
    if not variants:
        return ()
    best = max(variants)  # `f` runs on more than `a`
    kept = "the later GPUs of its family" if arch.suffix else "all later GPUs"
    adds = {
        "a": "those of that one GPU, and its code runs on no other",
        "f": "those of that GPU's family, and its code runs only within the family",
    }
    return (
        f"`{arch}` has only the features that {kept} have too",
        f"the suffix `{best.suffix}` adds {adds[best.suffix]}",
        f"build for `{best}`: `.target {best}`, or `nvcc -arch={best}`",
    )


def uses(
    node: Node,
    what: str,
    needs: str = "",
    *,
    dropped: str | None = None,
    restored: str | None = None,
    last_arch: Arch | None = None,
    instead: str = "",
) -> Feature:
    """`needs` is as in the instruction table; `dropped` and `restored` are versions."""
    return Feature(node, what, *_availability(needs, dropped, restored), last_arch, instead)


@cache
def _availability(
    needs: str, dropped: str | None, restored: str | None
) -> tuple[Needs, tuple[IsaVersion, ...]]:
    start, stop = (
        VERSIONS.index(IsaVersion.parse(each)) if each else len(VERSIONS)
        for each in (dropped, restored)
    )
    return Needs.parse(needs) if needs else Needs(), VERSIONS[start:stop]
