"""Finds instructions by their structure."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ptxkit.analysis import ModuleAnalyses, SourceLine
from ptxkit.analysis.cache import analyses_of
from ptxkit.explore.patterns import Patterns
from ptxkit.explore.wording import real_line, spell_position
from ptxkit.nodes import Function, Instruction, Module
from ptxkit.nodes.access import bare_names, spell_out


class Hit(NamedTuple):
    function: Function
    instruction: Instruction
    source_line: SourceLine | None
    inlined_at: SourceLine | None  # the outermost call


class HitSummary(NamedTuple):
    """A hit without its tree, so that it can be sent between processes."""

    line: int | None
    function: str
    statement: str
    source_line: SourceLine | None
    inlined_at: SourceLine | None

    @classmethod
    def of(cls, hit: Hit) -> HitSummary:
        function, inst, source_line, inlined_at = hit
        line = inst.span.line if inst.span else None
        return cls(
            line, function.name, spell_out(inst), real_line(source_line), real_line(inlined_at)
        )

    def origin(self) -> str:
        """As in `scan.cuh:9, inlined at main.cu:40`; empty without line information."""
        parts = (("", self.source_line), ("inlined at ", self.inlined_at))
        return ", ".join(words + spell_position(at) for words, at in parts if at)

    def record(self, file: str) -> dict[str, object]:
        """What `find --json` prints."""
        positions = {"source_line": self.source_line, "inlined_at": self.inlined_at}
        expanded = {key: each and each._asdict() for key, each in positions.items()}
        return {"file": file, **self._asdict(), **expanded}


def find(
    module: Module | ModuleAnalyses,
    pattern: str | Iterable[str],
    *,
    exclude: str | Iterable[str] = (),
    functions: Iterable[Function] | None = None,
    register: str | None = None,
    in_loop: bool = False,
) -> list[Hit]:
    """The instructions that match a pattern such as `ld.global`, or one of several.

    Those that match a pattern of `exclude` are left out. Raises ValueError for a malformed one.
    """
    matches, analyses = Patterns(pattern, exclude).matches, analyses_of(module)
    pairs: list[tuple[Function, Instruction]] = []
    for function in analyses.module.functions if functions is None else functions:
        found = list(filter(matches, function.instructions()))
        if register is not None:
            found = [inst for inst in found if _names(inst, register)]
        if in_loop and found:
            flow = analyses.of(function).flow
            found = [inst for inst in found if flow.block_of(inst) in flow.repeating]
        pairs += [(function, inst) for inst in found]
    if not pairs:
        return []
    at = analyses.source_lines
    return [
        Hit(function, inst, at.position(inst), at.outermost_call(inst)) for function, inst in pairs
    ]


def _names(instruction: Instruction, register: str) -> bool:
    """`%tid` and `%tid.x` both find `%tid.x`."""
    return any(register in (name.name, str(name)) for name in bare_names(instruction))
