"""How Triton launches a kernel. Its cache has `NAME.json` beside each `NAME.ptx`."""

from __future__ import annotations

import json
from pathlib import Path
from typing import NamedTuple

from ptxkit.binary import Input
from ptxkit.diagnostics import counted
from ptxkit.isa.gpus import WARP_SIZE, block_shape
from ptxkit.limits import MAX_SETTINGS_MIB, read_at_most

_COUNTS = ("num_warps", "num_stages", "num_ctas", "shared")


class TritonLaunch(NamedTuple):
    """What tells one tuning variant of a kernel from another."""

    name: str | None
    warps: int
    stages: int | None
    ctas: int | None  # the blocks in a cluster
    shared: int | None  # dynamic, in bytes

    @property
    def threads(self) -> int:
        return WARP_SIZE * self.warps

    @property
    def tuning(self) -> tuple[int | None, ...]:
        """What the user chose. Shared memory follows from it and from the code."""
        return self.warps, self.stages, self.ctas

    @property
    def rank(self) -> list[int]:
        """Puts the variants of a kernel in order."""
        return [each or 0 for each in (*self.tuning, self.shared)]

    @property
    def label(self) -> str:
        """As in `4 warps, 3 stages, 49,152 bytes shared`."""
        parts = [counted(self.warps, "warp")]
        parts += [counted(self.stages, "stage")] if self.stages is not None else []
        parts += [counted(self.ctas, "CTA")] if self.ctas and self.ctas > 1 else []
        parts += [f"{counted(self.shared, 'byte')} shared"] if self.shared else []
        return ", ".join(parts)

    def record(self) -> dict[str, int | None]:
        return {field: getattr(self, field) for field in self._fields[1:]}

    def describes(self, kernel: str) -> bool:
        return self.name in (None, kernel)


def triton_launch(found: Input) -> TritonLaunch | None:
    """None if there is no JSON beside the module, or only that of another program.

    Raises ValueError, naming the file, if it cannot be read.
    """
    if found.embedded or found.path == "-":
        return None
    path = Path(found.path).with_suffix(".json")
    try:
        facts = json.loads(read_at_most(MAX_SETTINGS_MIB, path)) if path.is_file() else None
        if not (isinstance(facts, dict) and "num_warps" in facts):
            return None
        return _launch(facts)
    except (OSError, ValueError, RecursionError) as fault:
        raise ValueError(f"{path} gives no block's shape: {fault}") from None


def _launch(facts: dict[str, object]) -> TritonLaunch:
    warps, *others = (n if type(n) is int and n >= 0 else None for n in map(facts.get, _COUNTS))
    if warps is None:
        raise ValueError("`num_warps` is not a whole number")
    block_shape([WARP_SIZE * warps])
    name = facts.get("name")
    return TritonLaunch(None if name is None else str(name), warps, *others)
