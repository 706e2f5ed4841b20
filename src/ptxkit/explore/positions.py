"""The two ends of an instruction's chain of source lines, without a walk along it each time."""

from __future__ import annotations

from ptxkit.analysis import SourceLine, SourceLines
from ptxkit.analysis.source_lines import _Link
from ptxkit.nodes import Instruction, Module


class Positions:
    def __init__(self, module: Module) -> None:
        self._lines = SourceLines(module)
        self._outermost: dict[_Link, _Link] = {}

    def own(self, instruction: Instruction) -> SourceLine | None:
        link = self._lines._links[instruction]
        return self._position(link) if link else None

    def inlined_at(self, instruction: Instruction) -> SourceLine | None:
        """The call in the function itself that the instruction comes from, if it was inlined."""
        link = self._lines._links[instruction]
        if link is None or link.call is None:
            return None
        passed = []
        while link.call and link not in self._outermost:
            passed.append(link)
            link = link.call
        link = self._outermost.get(link, link)
        self._outermost.update(dict.fromkeys(passed, link))
        return self._position(link)

    def _position(self, link: _Link) -> SourceLine:
        loc = link.loc
        path, function = self._lines._paths.get(loc.file), self._lines._function_name(loc)
        return SourceLine(path, loc.line, loc.column, function)


def spell_position(position: SourceLine) -> str:
    return f"{position.path or '?'}:{position.line}"
