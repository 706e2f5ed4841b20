"""The source lines that a function's instructions came from, and an excerpt that shows them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from ptxkit.analysis import Analyses, SourceLine, SourceLines
from ptxkit.analysis.source_lines import outermost_line
from ptxkit.nodes import Instruction, Loc
from ptxkit.report.colouring import Colouring
from ptxkit.report.packing import Record
from ptxkit.report.source_access import QuotableSources
from ptxkit.report.titles import title_and_arguments

CONTEXT = 2  # lines on either side of one that the PTX refers to
_DEEPEST_CHAIN = 16
_Place = tuple[str, int]


def source_lines_of(analyses: Analyses) -> SourceLines | None:
    """None if the function has no line information."""
    return analyses.module_analyses.source_lines if analyses.every(Loc) else None


class Origins:
    """An origin is the user's own line, with the chain of what was inlined there."""

    def __init__(self, analyses: Analyses, sources: QuotableSources, colouring: Colouring) -> None:
        self._sources, self._colouring = sources, colouring
        self._numbers: dict[tuple[_Place, tuple[SourceLine, ...]], int] = {}
        self._of: dict[Instruction, int | None] = {}
        self._counts = Counter[_Place]()
        if (lines := source_lines_of(analyses)) is None:
            return
        place, number, is_stale = None, None, False
        for each in analyses.every(Loc, Instruction):
            if isinstance(each, Loc):
                is_stale = True
                continue
            if is_stale:
                own, is_stale = outermost_line(lines, each), False
                place = own and (own.path or "?", own.line)
                number = place and self._number(place, lines[each])
            if place:
                self._of[each] = number
                self._counts[place] += 1

    def number_of(self, inst: Instruction) -> int | None:
        return self._of.get(inst)

    def record(self) -> Record:
        rows = [*self._excerpt()]
        at = {place: row for row, (place, _) in enumerate(rows) if place}
        shades = {place: shade for shade, place in enumerate(sorted(self._counts))}
        origins = [
            {
                "path": place[0],
                "line": place[1],
                "row": at.get(place),
                "place": shades[place],
                "inlined": [*map(_link, chain)],
            }
            for place, chain in self._numbers
        ]
        return {"origins": origins, "source": [row for _, row in rows]}

    def _number(self, place: _Place, chain: tuple[SourceLine, ...]) -> int:
        inlined = (each._replace(column=0) for each in chain[:-1] if each.line)
        return self._numbers.setdefault((place, (*inlined,)[:_DEEPEST_CHAIN]), len(self._numbers))

    def _excerpt(self) -> Iterator[tuple[_Place | None, Record]]:
        """Each file under its heading, the one with the most instructions first."""
        numbers: dict[str, set[int]] = {}
        weights = Counter[str]()
        for (path, line), count in self._counts.items():
            weights[path] += count
            numbers.setdefault(path, set()).update(range(line - CONTEXT, line + CONTEXT + 1))
        for path, _ in weights.most_common():
            texts = {n: self._sources.text(path, n) for n in sorted(numbers[path])}
            present = {n: text for n, text in texts.items() if text is not None}
            if not present:
                continue
            is_short = any((path, n) in self._counts for n in texts.keys() - present.keys())
            has_changed = is_short or self._sources.is_newer(path)
            yield None, {"kind": "file", "text": path, "has_changed": has_changed}
            for at, (number, text) in enumerate(present.items()):
                if at and number - 1 not in present:
                    yield None, {"kind": "gap", "text": ""}
                row: Record = {"kind": "line", "text": text, "number": number}
                row["tokens"] = self._colouring.tokens(path, number)
                yield (path, number), row | {"instructions": self._counts[path, number]}


def _link(line: SourceLine) -> Record:
    function = line.function and title_and_arguments(line.function)[0]
    return {"path": line.path or "?", "line": line.line, "function": function}
