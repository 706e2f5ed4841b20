"""Runs the lints on a module, and puts their findings in order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from operator import attrgetter, itemgetter
from typing import NamedTuple

from ptxkit.analysis import Analyses
from ptxkit.diagnostics import Diagnostic, Severity, one_of, quoted, warning
from ptxkit.lints.codes import codes_named, lints_named
from ptxkit.lints.definition import LINTS, Examined, LintRun, NotExamined
from ptxkit.lints.ignoring import is_silenced_in_ptx
from ptxkit.lints.merging import as_one, merged
from ptxkit.lints.register_pressure import is_worth_compiling
from ptxkit.nodes import Function, Instruction, Module
from ptxkit.nodes.module import check_is_module
from ptxkit.rules.checker import problems_of
from ptxkit.rules.places import own_source_line, with_source_lines
from ptxkit.rules.rule import FUNCTIONS, Finding, Rule, span_of
from ptxkit.syntax.collector import paused_collector

NOT_EXAMINED = "not-examined"


class Coverage(NamedTuple):
    """How much of a module the lints could see. `unresolved` counts accesses by reason."""

    functions: int
    broken: tuple[str, ...]  # the functions that were passed over for their errors
    without_ptxas: tuple[str, ...]  # the lints that need ptxas, and did not run it
    resolved: int
    unresolved: Mapping[str, int]


def lint(
    module: Module,
    *,
    block: Sequence[int] | Mapping[str, Sequence[int]] | None = None,
    select: Iterable[str] | None = None,
    ignore: Iterable[str] = (),
) -> list[Diagnostic]:
    """The errors that `check` finds, then the lints' warnings on the functions that have none.

    Findings inside loops come first. `block` is the shape that kernels are launched with, or maps
    their names to shapes. `select` and `ignore` take codes and groups. Raises ValueError for an
    unknown code or an impossible shape.
    """
    check_is_module(module, "lint")
    selected = None if select is None else lints_named(select)
    return Examination(LintRun(module, block), selected, codes_named(ignore)).diagnostics


class Examination:
    """One run of the selected codes and groups, or of all lints, on one module.

    With `keep_going`, an exception in a lint leaves that function not examined by it. `visit` is
    given each kernel's analyses before they are freed, and whether it and its callees are sound.
    With `only`, the other functions are there to be looked into, and are not examined themselves.
    """

    def __init__(
        self,
        run: LintRun,
        selected: Container[str] | None = None,
        ignored: Container[str] = (),
        *,
        keep_going: bool = False,
        visit: Callable[[Analyses, bool], None] | None = None,
        only: Container[str] | None = None,
    ) -> None:
        self._visit = visit
        self._run, run.asked_for = run, selected or ()
        self._defined = {each.name: each for each in run.module.functions if each.body}
        self._lints = [
            each
            for each in LINTS
            if each.runs_on
            and each.code not in ignored
            and (selected is None or each.code in selected or each.group in selected)
        ]
        self._accesses: dict[Instruction, str | None] = {}  # why each was passed over, if it was
        self._examined, self._ignored = 0, ignored
        with paused_collector:
            errors = [each for each in problems_of(run) if each.severity is Severity.ERROR]
            shown = [each for each in errors if each.code not in ignored]
            self._keep_going = keep_going or bool(errors)  # names may be missing anywhere
            self._broken = {each.function for each in errors}
            self._explained = {each.function for each in shown}
            # A function's lints may look at its callers, so kernels are examined and freed last.
            functions = sorted(self._defined.values(), key=attrgetter("is_kernel"))
            functions = [each for each in functions if only is None or each.name in only]
            findings = [each for function in functions for each in self._findings_in(function)]
            self.diagnostics = [*shown, *(each for _, each in sorted(findings, key=itemgetter(0)))]

    @property
    def coverage(self) -> Coverage:
        reasons = Counter(filter(None, self._accesses.values()))
        return Coverage(
            self._examined,
            tuple(name for name in self._defined if name in self._broken),
            tuple(each.code for each in self._lints if self._is_left_out(each)),
            len(self._accesses) - reasons.total(),
            dict(reasons.most_common()),
        )

    def _findings_in(self, function: Function) -> list[tuple[tuple[bool, int], Diagnostic]]:
        """Merged, each with its rank: those in loops first, and then by place."""
        found = (
            self._in_source(each._replace(function=function.name))
            for each in self._examine(function)
            if each.code not in self._ignored and not is_silenced_in_ptx(each, function)
        )
        ranked = []
        for copies in merged(found):
            start = min(each.span.start if each.span else 0 for each in copies)
            ranked.append(((not any(map(self._is_in_loop, copies)), start), as_one(copies)))
        if function.is_kernel:  # or memory would grow with the module, not with its largest kernel
            if self._visit:
                self._visit(self._run.of(function), not self._obstacle(function))
            self._run.forget(function)
        return ranked

    def _in_source(self, finding: Diagnostic) -> Diagnostic:
        """Compilers give line 0 to a load that they hoist. It then takes that of its first use."""
        run, node = self._run, finding.node
        finding = with_source_lines(finding, run)
        if finding.source_line or not isinstance(node, Instruction):
            return finding
        owner = self._sound_owner(node) if run.source_lines.position(node) else None
        uses = owner.definitions.uses(node) if owner else ()
        if not (line := next(filter(None, (own_source_line(each, run) for each in uses)), None)):
            return finding
        note = "the compiler moved this instruction: the source line is that of its first use"
        return finding._replace(source_line=line, notes=(*finding.notes, note))

    def _examine(self, function: Function) -> Iterator[Diagnostic]:
        lints = [each for each in self._lints if function.is_kernel or each.runs_on is FUNCTIONS]
        if not lints or function.name in self._explained:
            return
        if obstacle := self._obstacle(function):
            yield _not_examined(function, obstacle, [])
            return
        self._examined += 1
        passed_over: dict[str, list[str]] = {}
        for rule in lints:
            for result in self._results(rule, function):
                if isinstance(result, Finding):
                    yield rule.report(result)
                elif isinstance(result, Examined):
                    self._accesses.setdefault(result.node, None)
                elif isinstance(result.node, Instruction):
                    self._accesses[result.node] = self._accesses.get(result.node) or result.reason
                else:
                    passed_over.setdefault(result.reason, []).append(rule.code)
        for reason, codes in passed_over.items():
            yield _not_examined(function, reason, codes)

    def _is_left_out(self, rule: Rule) -> bool:
        """ptxas is slow, so it runs only when asked for, or where it is likely to find a spill."""
        return rule.needs_ptxas and not (rule.code in self._run.asked_for or self._expects_spills)

    @cached_property
    def _expects_spills(self) -> bool:
        return not self._broken and is_worth_compiling(self._run) and bool(self._run.ptxas)

    def _obstacle(self, function: Function) -> str | None:
        if function.name in self._broken:
            return "it has errors"
        reached = self._run.calls.reachable(function) if self._broken else ()
        broken = (each.name for each in reached if each.name in self._broken)
        return next((f"it calls {quoted(name)}, which has errors" for name in broken), None)

    def _results(
        self, rule: Rule, function: Function
    ) -> Iterator[Finding | Examined | NotExamined]:
        if self._is_left_out(rule):
            return
        if rule.needs_ptxas and not self._run.ptxas:
            yield NotExamined(function, "that needs ptxas: pip install 'ptxkit[ptxas]'")
            return
        assert rule.function
        try:
            yield from rule.function(self._run.of(function))
        except Exception as fault:
            if not self._keep_going or isinstance(fault, MemoryError):
                raise
            yield NotExamined(function, f"ptxkit failed on it with {fault!r}")

    def _is_in_loop(self, finding: Diagnostic) -> bool:
        node = finding.node
        if not (isinstance(node, Instruction) and (owner := self._sound_owner(node))):
            return False
        return owner.flow.loop_of(node) is not None

    def _sound_owner(self, inst: Instruction) -> Analyses | None:
        """The analyses of its function, unless that has errors."""
        function = self._owners[inst]
        return None if function.name in self._broken else self._run.of(function)

    @cached_property
    def _owners(self) -> dict[Instruction, Function]:
        """A finding about a kernel may lie in a function that it calls."""
        return {inst: each for each in self._run.module.functions for inst in each.instructions()}


def _not_examined(function: Function, reason: str, codes: list[str]) -> Diagnostic:
    """`lint` could not examine a function, and so cannot vouch for it.

    The function is past the budget of an analysis, or calls one that has errors. To accept that,
    ignore this code for the function, or put the finding in a baseline.

    Wrong:
        .func f() { add.s32 %r1, 1; }
        .entry k() { call f; }
    Right:
        .func f() { ret; }
        .entry k() { call f; }
    """
    sought = f" for {one_of(dict.fromkeys(codes))}" if codes else ""
    message = f"{quoted(function.name)} was not examined{sought}: {reason}"
    return warning(NOT_EXAMINED, message, span_of(function.name, function))._replace(node=function)


LINTS.defining(Rule(NOT_EXAMINED, "", severity=Severity.WARNING, group="lint"))(_not_examined)
