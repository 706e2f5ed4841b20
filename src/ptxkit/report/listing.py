"""A function's lines, with what the page shows in their margin and does on a click."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate, islice
from typing import Any

from ptxkit.analysis import Analyses
from ptxkit.analysis.cache import register_chains, register_steps
from ptxkit.analysis.registers.liveness import live_counts
from ptxkit.analysis.registers.steps import CARRY, Step
from ptxkit.analysis.scopes import Scope
from ptxkit.explore.draw.flow_graph import source_of_loop
from ptxkit.highlighting.patterns import TokenClass, classify
from ptxkit.lints.warp_layout import Layouts
from ptxkit.nodes import Instruction
from ptxkit.report.accesses import AccessPictures
from ptxkit.report.explanations import Explanations
from ptxkit.report.origins import Origins, source_lines_of
from ptxkit.report.packing import Record
from ptxkit.report.units import Units, shortened, span_of

Line = dict[str, Any]

_CLUTTER = re.compile(
    r"\s*(?:\.loc\s[^;]*|\$L__(?:tmp|func_begin|func_end)\d+:|// (?:begin|end) inline asm\s*|)"
)
_NAMES = re.compile(r"(?<![\w$.:%])[%$_A-Za-z][\w$]*", re.ASCII)
_LATER_WORD = re.compile(r"[^\w$.:%][$_A-Za-z]")  # neither the opcode nor a name with `%`
_MOST_REACHING = 32  # writes listed for one read


def lines_of(numbered: Iterable[tuple[int, str]]) -> list[Line]:
    """Those that say nothing to a reader are `quiet`, and the page hides them at first."""
    lines: list[Line] = [{"number": number, "text": text} for number, text in numbered]
    for line in lines:
        if _CLUTTER.fullmatch(line["text"]):
            line["quiet"] = True
    _mark_comments(lines)
    return lines


def _mark_comments(lines: list[Line]) -> None:
    """The page colours one line at a time, and must know if a comment is open at its start."""
    text = "\n".join(line["text"] for line in lines)
    row = seen = 0
    for kind, start, end in classify(text) if "/*" in text else ():
        if kind is TokenClass.COMMENT and (later := text.count("\n", start, end)):
            row, seen = row + text.count("\n", seen, start), start
            for line in lines[row + 1 : row + later + 1]:
                line["in_comment"] = True


class FunctionListing:
    def __init__(
        self,
        analyses: Analyses,
        units: Units,
        origins: Origins,
        layouts: Layouts,
        explanations: Explanations,
    ) -> None:
        self._analyses, self._units, self._origins = analyses, units, origins
        self._layouts, self._explanations = layouts, explanations
        self._steps, self._chains = register_steps(analyses), register_chains(analyses)
        self._pictures = AccessPictures()
        self._forms: dict[str | None, int] = {}
        self._numbers: dict[Step, int] = {}
        self._targets: dict[tuple[Scope, str], Record | None] = {}
        span = span_of(analyses.function)
        self._first, self._offset = span.line, span.start
        self._text = units.text_of(analyses.function)
        texts = self._text.split("\n")
        self._lines = lines_of(enumerate(map(shortened, texts), self._first))
        self._starts = [*accumulate((len(each) + 1 for each in texts), initial=0)]
        self._registers = {each.name for each in self._steps.registers}
        self._live = live_counts(analyses.liveness)
        writers = enumerate(self._chains.all_writers)
        self._rewritten = {register for register, own in writers if len(own) > 1} - {CARRY}

    def record(self) -> Record:
        for step in self._steps.steps:
            if isinstance(step.statement, Instruction):
                self._add(step, step.statement)
        self._mark_blocks()
        body = span_of(self._analyses.function.body or self._analyses.function)
        for line in self._lines[1 : body.line - self._first]:
            line["continues"] = self._first
        return {
            "lines": self._lines,
            "registers": ["the carry flag", *(each.name for each in self._steps.registers)],
            "forms": [*self._forms],
            "accesses": self._pictures.records,
            "loops": [*self._loops()],
        }

    def _add(self, step: Step, inst: Instruction) -> None:
        span = span_of(inst)
        start = span.start - self._offset
        text = self._text[start : span.end - self._offset]
        at = bisect_right(self._starts, start) - 1
        reads, writes = step.reads, step.writes
        if CARRY in reads or CARRY in writes:
            reads, writes = (tuple(filter(CARRY.__ne__, each)) for each in (reads, writes))
        record: Record = {
            "column": start - self._starts[at],
            "form": self._forms.setdefault(
                self._explanations.of_instruction(inst), len(self._forms)
            ),
            "reads": reads,
            "writes": writes,
        }
        if not self._rewritten.isdisjoint(reads):
            record["reaching"] = [*self._reaching(step)]
        is_plain = text.count("%") == len(reads) + len(writes) and not _LATER_WORD.search(text)
        if not is_plain and (links := self._links(step.scope, text, inst.opcode)):
            record["links"] = links
        if inst in self._layouts:
            own = self._layouts[inst].items()
            record["accesses"] = [self._pictures.number_of(space, each) for space, each in own]
        line, live = self._lines[at], self._live[step.order]
        if "steps" in line:
            line["steps"].append(record)
            line["live"] = max(live, line["live"])
        else:
            line["steps"], line["live"] = [record], live
        origin = self._origins.number_of(inst)
        if origin is not None or "\n" in text:
            for each in self._lines[at : at + text.count("\n") + 1]:
                if each is not line:
                    each["continues"] = line["number"]
                if origin is not None:
                    each.setdefault("origin", origin)

    def _links(self, scope: Scope, text: str, opcode: str) -> list[Record]:
        names = [each for each in _NAMES.findall(text) if each not in self._registers]
        if opcode in names:
            names.remove(opcode)
        return [target for name in dict.fromkeys(names) if (target := self._target(scope, name))]

    def _reaching(self, step: Step) -> Iterator[Record]:
        """For each register with several writes, the lines of those that this read may see."""
        for register in step.reads:
            if register in self._rewritten:
                writers = [*islice(self._chains.writers(register, step), _MOST_REACHING + 1)]
                if len(writers) <= _MOST_REACHING:
                    lines = sorted({self._line_of(each) for each in writers if each})
                    yield {"register": register, "lines": lines}

    def _line_of(self, step: Step) -> int:
        if step not in self._numbers:
            self._numbers[step] = span_of(step.statement).line
        return self._numbers[step]

    def _target(self, scope: Scope, name: str) -> Record | None:
        """Where a label, a function or a variable is declared."""
        if (scope, name) not in self._targets:
            symbol, target = scope[name], None
            span = symbol.declaration.span if symbol and not symbol.is_register else None
            if symbol and span and (spot := self._units.spot(span.start, span.line)):
                target = {"name": name, "kind": symbol.kind, **spot._asdict()}
            elif not symbol:
                self._explanations.note_name(name)
            self._targets[scope, name] = target
        return self._targets[scope, name]

    def _mark_blocks(self) -> None:
        """A cycle with several ways in is no natural loop, but its code repeats all the same."""
        flow, above = self._analyses.flow, (0, 0)
        for block in flow.blocks:
            loop = flow.loop_of(block)
            depth = loop.depth if loop else int(block in flow.repeating)
            if not (depth and (code := (*block.labels, *block.instructions))):
                above = 0, 0
                continue
            start = span_of(code[0]).line - self._first
            end = span_of(code[-1]).line - self._first + self._units.text_of(code[-1]).count("\n")
            for line in self._lines[above[0] : start] if min(depth, above[1]) else ():
                line["depth"] = min(depth, above[1])
            for line in self._lines[start : end + 1]:
                line["depth"] = depth
            if loop and loop.header is block:
                self._lines[start]["heads_loop"] = True
            above = end + 1, depth

    def _loops(self) -> Iterator[Record]:
        flow = self._analyses.flow
        sizes = Counter[object]()
        for block in flow.repeating:
            sizes[flow.loop_of(block)] += len(block.instructions)
        for loop in sorted(flow.loops, key=lambda each: -each.depth):
            sizes[loop.parent] += sizes[loop]
        lines = source_lines_of(self._analyses)
        for loop in flow.loops:
            source = source_of_loop(loop, lines)
            for head in (*loop.header.labels, *loop.header.instructions)[:1]:
                yield {
                    "line": span_of(head).line,
                    "depth": loop.depth,
                    "instructions": sizes[loop],
                    "source": source and {"path": source.path or "?", "line": source.line},
                }
