"""Lints one module of a run, with all that the project and the other modules say about it."""

from __future__ import annotations

import os
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from ptxkit.analysis import Analyses
from ptxkit.binary import Input, load
from ptxkit.binary.inputs import SourceInput
from ptxkit.core_enums import Linkage
from ptxkit.diagnostics import Diagnostic, Severity, counted, one_of, quoted
from ptxkit.isa.gpus import Shape
from ptxkit.limits import InputError
from ptxkit.lints.codes import codes_named
from ptxkit.lints.definition import LintRun
from ptxkit.lints.engine import Coverage, Examination
from ptxkit.nodes import Function, Module, Variable
from ptxkit.review.baseline import Accepted, Baseline, entry_for, not_in
from ptxkit.review.launches import launches
from ptxkit.review.reporting import Formatted, report, sources_of, unsilenced
from ptxkit.review.settings import Settings

if TYPE_CHECKING:
    from ptxkit.review.sources import Tally


class Request(NamedTuple):
    """With `accepts_all`, findings are gathered for a new baseline, and only errors reported."""

    settings: Settings
    blocks: Mapping[str, Shape]  # those of the command line
    baseline: Baseline
    accepts_all: bool = False
    defined_elsewhere: Container[str] = ()
    format: str = "full"
    color: bool = False


class Linted(NamedTuple):
    """What came of one module. It holds no tree, so that it can pass between processes."""

    name: str
    report: Formatted
    codes: list[str]  # of what is reported
    accepted: list[Accepted]
    in_baseline: int
    coverage: Coverage
    matched_blocks: set[str]
    notices: list[str]
    tally: Tally | None = None  # of a source file


def lint_input(request: Request, found: Input) -> Linted:
    if isinstance(found, SourceInput):
        return _lint_source(request, found)
    return ModuleLinting(request, found).result()


class ModuleLinting:
    """For those who want more of a module than its findings, and share the analyses in `run`."""

    def __init__(self, request: Request, found: Input) -> None:
        self._request, self._found = request, found
        module = found.parse(tolerant=True)
        self.launches = launches(found, module, request.blocks, request.settings.block)
        self.run = LintRun(module, self.launches.shapes, request.defined_elsewhere)

    def result(
        self,
        only: Container[str] | None = None,
        visit: Callable[[Analyses, bool], None] | None = None,
    ) -> Linted:
        """The arguments are those of `Examination`."""
        settings, module, name = self._request.settings, self.run.module, self._found.name
        _, matched, notices = self.launches
        if any(each.body for each in module.functions) and not module.kernels:
            notices = [*notices, f"{name} has no kernel, so what its threads do was not examined"]
        done = Examination(
            self.run, settings.select, settings.ignore, keep_going=True, only=only, visit=visit
        )
        linted = _reported(self._request, self._found, done.diagnostics)
        return linted._replace(coverage=done.coverage, matched_blocks=matched, notices=notices)


def _lint_source(request: Request, found: SourceInput) -> Linted:
    wanted, matched, tally = source_findings(request, found)
    return _reported(request, found, wanted)._replace(matched_blocks=matched, tally=tally)


def source_findings(request: Request, found: Input) -> tuple[list[Diagnostic], set[str], Tally]:
    """Its `asm` statements get the lints for those, and a module in a string gets all others."""
    from ptxkit.review.sources import examine_source

    select, ignore = request.settings.select, request.settings.ignore
    selected = None if select is None else codes_named(select)
    matched: set[str] = set()

    def lint(module: Module) -> list[Diagnostic]:
        shapes, names, _ = launches(found, module, request.blocks, request.settings.block)
        matched.update(names)
        return Examination(LintRun(module, shapes), select, ignore, keep_going=True).diagnostics

    every, tally = examine_source(found, lint=lint)
    wanted = [
        each
        for each in every
        if each.code not in ignore
        and (selected is None or each.code in selected or each.severity is Severity.ERROR)
    ]
    return wanted, matched, tally


def _reported(request: Request, found: Input, diagnostics: list[Diagnostic]) -> Linted:
    sources = sources_of(found)
    errors = [each for each in diagnostics if each.severity is Severity.ERROR]
    findings = unsilenced((d for d in diagnostics if d.severity is not Severity.ERROR), sources)
    accepted = [entry_for(each, sources) for each in findings] if request.accepts_all else []
    new = [] if request.accepts_all else findings
    if request.baseline:
        new = not_in(request.baseline, found.name, new, sources)
    return Linted(
        found.name,
        report([*errors, *new], found.name, sources, request.format, color=request.color),
        [each.code for each in (*errors, *new)],
        accepted,
        len(findings) - len(new),
        Coverage(0, (), (), 0, {}),
        set(),
        [],
    )


def coverage_in_words(linted: Linted) -> Iterator[str]:
    """What `--verbose` says of a module."""
    if linted.tally:
        return
    functions, _, _, resolved, unresolved = linted.coverage
    total = resolved + sum(unresolved.values())
    accesses = f", {resolved:,} of {_accesses(total)} resolved" if total else ""
    yield f"{linted.name}: {counted(functions, 'function')} examined{accesses}"
    width = len(f"{max(unresolved.values(), default=0):,}")
    yield from (f"  {count:>{width},} not resolved: {why}" for why, count in unresolved.items())


def not_examined(results: Sequence[Linted], *, hint: bool = False) -> Iterator[str]:
    """What a run cannot vouch for, beside the functions that have a `not-examined` warning."""
    for each in results:
        yield from dict.fromkeys(each.notices)
        if broken := each.coverage.broken:
            more = f" and {len(broken) - 1:,} more" * (len(broken) > 1)
            yield f"{each.name}: not linted, because of errors: {quoted(broken[0])}{more}"
    if any(each.tally for each in results):
        yield "what the threads of a source file's kernels do was not examined: lint its PTX too"
    if unresolved := sum(sum(each.coverage.unresolved.values()) for each in results):
        total = unresolved + sum(each.coverage.resolved for each in results)
        yield (
            f"{unresolved:,} of {_accesses(total)} could not be examined"
            + ": --verbose says why" * hint
        )
    if codes := dict.fromkeys(code for each in results for code in each.coverage.without_ptxas):
        yield f"not examined: {one_of(codes)} (it needs ptxas, and runs if --select names it)"


def _accesses(count: int) -> str:
    return f"{count:,} access{'es' * (count != 1)}"


class OtherModules:
    """The names that the modules of a run offer each other. They are read when first asked for.

    It is sent to a worker with every job, and so holds paths rather than the many modules in them.
    """

    def __init__(self, paths: Iterable[str], arch: str | None, inputs: Sequence[Input]) -> None:
        self._piped = [each for each in inputs if not os.path.isfile(each.path)]
        self._paths = [each for each in paths if all(each != p.path for p in self._piped)]
        self._arch = arch
        self._run = os.urandom(8)

    def __contains__(self, name: object) -> bool:
        return name in _names(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, OtherModules) and self._run == other._run

    def __hash__(self) -> int:
        return hash(self._run)

    def inputs(self) -> Iterator[Input]:
        yield from self._piped
        if self._paths:
            yield from load(*self._paths, arch=self._arch, on_error=lambda _: None)


@lru_cache(maxsize=1)
def _names(neighbours: OtherModules) -> frozenset[str]:
    names: set[str] = set()
    for found in neighbours.inputs():
        with suppress(InputError, OSError):  # its own turn in the run reports that
            module = found.parse(tolerant=True)
            defined: list[Function | Variable] = [*module.functions, *module.variables]
            names.update(e.name for e in defined if e.linkage not in (None, Linkage.EXTERN))
    return frozenset(names)
