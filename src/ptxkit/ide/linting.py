"""`lint` for a document that keeps changing: a kernel's findings last until something it sees does.

The work comes in jobs of plain text, since another process does it. A job's text is the document
without the kernels that the job does not need.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from ptxkit.diagnostics import Diagnostic, Severity, quoted
from ptxkit.ide.configuration import Configuration
from ptxkit.ide.document import Document, Part
from ptxkit.ide.positions import Lines, TextRange
from ptxkit.ide.problems import Problem, Remark, problem_of
from ptxkit.lints.definition import LINTS, LintRun
from ptxkit.lints.engine import NOT_EXAMINED, Examination
from ptxkit.lints.register_pressure import is_small
from ptxkit.nodes.literals import NAME
from ptxkit.review.reporting import unsilenced
from ptxkit.rules.rule import span_of
from ptxkit.syntax import parse
from ptxkit.syntax.pieces import Piece

_JOB_SIZE = 100_000  # characters of kernels; more if what every job needs is larger
_OTHER_LINES = re.compile(r" \(also on PTX lines? ([\d, .]+)\)")


class ModuleJob(NamedTuple):
    """Lints some functions of a text, and gives the findings by function."""

    text: str
    functions: frozenset[str]
    configuration: Configuration
    may_compile: bool

    def run(self) -> dict[str, list[Problem]]:
        configuration, module = self.configuration, parse(self.text, tolerant=True)
        select, ignore = configuration.settings.select, configuration.settings.ignore
        if not self.may_compile:
            ignore |= {each.code for each in LINTS if each.needs_ptxas} - set(select or ())
        run, sources = LintRun(module, configuration.block_shapes(module)), configuration.sources()
        done = Examination(run, select, ignore, keep_going=True, only=self.functions)
        findings = unsilenced(filter(_is_finding, done.diagnostics), sources)
        found: dict[str, list[Problem]] = {}
        lines = Lines(re.sub("\r(?!\n)", " ", self.text))  # as messages count them
        for each in configuration.unaccepted(findings, sources):
            problem = _with_copies_as_places(problem_of(each, sources), lines)
            found.setdefault(each.function or "", []).append(problem)
        return found


def _is_finding(diagnostic: Diagnostic) -> bool:
    return diagnostic.severity is not Severity.ERROR  # those are `check`'s to report


def _with_copies_as_places(problem: Problem, lines: Lines) -> Problem:
    """The numbers of a job's lines mean nothing to the user, and places move with the text."""
    notes, related = [], list(problem.related)
    for note in problem.notes:
        if listed := _OTHER_LINES.search(note):
            for number in map(int, re.findall(r"\d+", listed[1])):
                start, end = lines.offset(number - 1, 0), lines.offset(number - 1, len(lines.text))
                place = TextRange(end - len(lines.text[start:end].lstrip()), end)
                related.append(Remark(place, "this has it too"))
        notes.append(_OTHER_LINES.sub("", note))
    return problem._replace(notes=tuple(notes), related=tuple(related))


class LintStep(NamedTuple):
    """A job, with the parts that it examines and those that its text is made of."""

    job: ModuleJob
    examined: Sequence[Part]
    included: Sequence[Part]

    def starts(self) -> dict[Piece, int]:
        """In the job's text."""
        offsets = accumulate((part.end - part.start for part in self.included), initial=0)
        return dict(zip((part.piece for part in self.included), offsets, strict=False))

    def failure(self, reason: str) -> dict[str, list[Problem]]:
        """What to report if the job could not be done."""
        found, starts = {}, self.starts()
        for part in self.examined:
            if (function := part.function) and (span := span_of(function.name, function)):
                shift = starts[part.piece] - part.piece.start
                place = TextRange(span.start + shift, span.end + shift)
                message = f"{quoted(function.name)} was not examined: {reason}"
                found[function.name] = [Problem(place, NOT_EXAMINED, Severity.WARNING, message)]
        return {} if NOT_EXAMINED in self.job.configuration.settings.ignore else found


class _Kept(NamedTuple):
    """A function's findings. Their offsets count in the pieces of `layout`, put in a row."""

    seen: tuple[Piece, ...]
    problems: Sequence[Problem]
    layout: Sequence[Piece]
    starts: Sequence[int]


class Linter:
    """The findings for one file under one configuration, and the jobs that are still to do."""

    def __init__(self, configuration: Configuration) -> None:
        self._configuration = configuration
        self._kept: dict[Piece, _Kept] = {}

    def problems(self, document: Document) -> list[Problem]:
        """Those that hold for this version. All others are forgotten."""
        sight = _Sight(document)
        views = {id(kept.seen): kept.seen for kept in self._kept.values()}  # most share one
        holding = {key for key, seen in views.items() if seen in (sight.shared, sight.with_callers)}
        self._kept = {
            part.piece: kept
            for part in document.parts
            if (kept := self._kept.get(part.piece)) and id(kept.seen) in holding
            if len(kept.seen) == len(sight(part))
        }
        starts = {part.piece: part.start for part in document.parts}
        return [each for kept in self._kept.values() for each in _in_document(kept, starts)]

    def steps(self, document: Document) -> Iterator[LintStep]:
        """For the functions that `problems` has nothing on."""
        sight, may_compile = _Sight(document), is_small(document.module)
        due = [part for part in document.parts if part.function and part.piece not in self._kept]
        shared = set(sight.shared)
        room = max(_JOB_SIZE, sum(each.end - each.start for each in shared))
        batches = [*_batches([part for part in due if part.piece not in shared], room)]
        functions = [part for part in due if part.piece in shared]
        for examined in (*batches, *[functions] * bool(functions)):
            pieces = {*sight(examined[0]), *(part.piece for part in examined)}
            included = _with_named_kernels(document, pieces)
            text = "".join(part.piece.text for part in included)
            names = frozenset(part.function.name for part in examined if part.function)
            job = ModuleJob(text, names, self._configuration, may_compile)
            yield LintStep(job, examined, included)

    def keep(self, document: Document, step: LintStep, found: Mapping[str, list[Problem]]) -> None:
        sight, starts = _Sight(document), step.starts()
        for part in step.examined:
            problems = found.get(part.function.name, []) if part.function else []
            seen = sight(part)
            # Other kernels must not be kept alive, and no finding points into them.
            layout = sorted({*seen, part.piece} if problems else (), key=starts.__getitem__)
            self._kept[part.piece] = _Kept(seen, problems, layout, [starts[e] for e in layout])


class _Sight:
    """The pieces that a function's findings depend on, beside its own."""

    def __init__(self, document: Document) -> None:
        self._parts = document.parts[:-1]
        self.shared = tuple(part.piece for part in self._parts if not _is_kernel(part))

    def __call__(self, part: Part) -> tuple[Piece, ...]:
        return self.shared if _is_kernel(part) else self.with_callers

    @cached_property
    def with_callers(self) -> tuple[Piece, ...]:
        """A function's lints may look at its callers."""
        if not any(part.function and not _is_kernel(part) for part in self._parts):
            return self.shared
        return tuple(p.piece for p in self._parts if not _is_kernel(p) or _may_call(p.piece))


def _is_kernel(part: Part) -> bool:
    return part.function is not None and part.function.is_kernel


def _may_call(piece: Piece) -> bool:
    return piece.source.text.find("call", piece.start, piece.end) >= 0


def _batches(kernels: Sequence[Part], room: int) -> Iterator[list[Part]]:
    batch, size = [], 0
    for part in kernels:
        batch.append(part)
        size += part.end - part.start
        if size >= room or part is kernels[-1]:
            yield batch
            batch, size = [], 0


def _with_named_kernels(document: Document, pieces: set[Piece]) -> list[Part]:
    """A kernel that is launched from another, or stands in a table, must be declared there."""
    left_out = {
        p.function.name: p.piece for p in document.parts if p.function and p.piece not in pieces
    }
    pending = list(pieces)
    while pending and left_out:
        named = left_out.keys() & re.findall(NAME, pending.pop().text, re.ASCII)
        pending += [left_out.pop(name) for name in named]
        pieces = pieces | set(pending)
    return [part for part in document.parts if part.piece in pieces]


def _in_document(kept: _Kept, starts: Mapping[Piece, int]) -> Iterator[Problem]:
    def move(place: TextRange) -> TextRange:
        at = max(bisect_right(kept.starts, place.start) - 1, 0)
        shift = starts[kept.layout[at]] - kept.starts[at]
        return TextRange(place.start + shift, place.end + shift)

    return (each.moved(move) for each in kept.problems)
