"""PTX versions, target architectures, and what a feature needs of the two."""

import re
from typing import NamedTuple, Self

TEXTURE_MODES = ("texmode_unified", "texmode_independent")  # the first is the default
TARGET_OPTIONS = ("debug", "map_f64_to_f32", *TEXTURE_MODES)
_TARGET = re.compile(r"(?:sm|compute)_(\d{2,3})([af]?)")
_RENUMBERED = {101: 110}


class IsaVersion(NamedTuple):
    major: int
    minor: int

    @classmethod
    def parse(cls, text: str) -> Self:
        major, minor = text.split(".")
        return cls(int(major), int(minor))

    def __str__(self) -> str:
        return f"{self.major}.{self.minor}"


class Arch(NamedTuple):
    """A target such as `sm_90a`."""

    number: int
    suffix: str = ""

    @classmethod
    def parse(cls, text: str) -> Self | None:
        found = _TARGET.fullmatch(text)
        return cls(int(found[1]), found[2]) if found else None

    @property
    def chip(self) -> int:
        return _RENUMBERED.get(self.number, self.number)

    def offers(self, needed: "Arch") -> bool:
        """`sm_90` is offered by every later chip, `sm_100f` within its family, `sm_90a` by one."""
        if needed.suffix == "a":
            return self.suffix == "a" and self.chip == needed.chip
        if needed.suffix == "f":
            same_family = self.chip // 10 == needed.chip // 10
            return bool(self.suffix) and same_family and self.chip >= needed.chip
        return self.chip >= needed.chip

    def __str__(self) -> str:
        return f"sm_{self.number}{self.suffix}"


class Needs(NamedTuple):
    """A least version, and targets of which one must be offered."""

    version: IsaVersion | None = None
    archs: tuple[Arch, ...] = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        """Reads `ptx 8.6, sm_100a | sm_120f`; either part may be left out."""
        version, archs = None, []
        for part in re.split(r"\s*[,|]\s*", text.strip()):
            if part.startswith("ptx "):
                version = IsaVersion.parse(part.removeprefix("ptx "))
            elif arch := Arch.parse(part):
                archs.append(arch)
            else:
                raise ValueError(f"{part!r} is neither a version nor a target")
        return cls(version, tuple(archs))

    def allows_version(self, version: IsaVersion) -> bool:
        return self.version is None or version >= self.version

    def allows_arch(self, arch: Arch) -> bool:
        return not self.archs or any(map(arch.offers, self.archs))

    def allows(self, version: IsaVersion | None, arch: Arch | None) -> bool:
        """What is not known does not stand in the way."""
        is_late_enough = version is None or self.allows_version(version)
        return is_late_enough and (arch is None or self.allows_arch(arch))

    def __str__(self) -> str:
        version = f"PTX {self.version}" if self.version else ""
        return ", ".join(filter(None, [version, " | ".join(map(str, self.archs))]))


_LAST_MINOR = {1: 5, 2: 3, 3: 2, 4: 3, 5: 1, 6: 5, 7: 8, 8: 8, 9: 5}
VERSIONS = tuple(
    IsaVersion(major, minor) for major, last in _LAST_MINOR.items() for minor in range(last + 1)
)
"""Every version of PTX, oldest first."""

_NEW_TARGETS = {
    "1.0": "10 11",
    "1.2": "12 13",
    "2.0": "20 21",
    "3.0": "30",
    "3.1": "35",
    "4.0": "32 50",
    "4.1": "37 52",
    "4.2": "53",
    "5.0": "60 61 62",
    "5.1": "70",
    "6.1": "72",
    "6.3": "75",
    "7.0": "80",
    "7.1": "86",
    "7.4": "87",
    "7.8": "89 90",
    "8.0": "90a",
    "8.6": "100 100a 101 101a",
    "8.7": "120 120a",
    "8.8": "100f 101f 103 103a 103f 120f 121 121a 121f",
    "9.0": "88 110 110a 110f",
    "9.4": "107 107a 107f",
}
ARCHS = dict(
    sorted(
        (Arch(int(name.rstrip("af")), name.lstrip("0123456789")), IsaVersion.parse(version))
        for version, names in _NEW_TARGETS.items()
        for name in names.split()
    )
)
"""Every target, in order, with the version that introduced it."""
