"""Gives each statement of a source file its verdict."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ptxkit.diagnostics import Diagnostic, Related, Severity
from ptxkit.inline import operands
from ptxkit.inline.fragments import WRAPPER, Embedded
from ptxkit.inline.hazards import hazards
from ptxkit.inline.judging import TARGET_CODES, Attempt, Trial
from ptxkit.inline.neighbours import Neighbours
from ptxkit.inline.recognition import is_ptx
from ptxkit.inline.side_effects import not_volatile
from ptxkit.inline.statements import (
    HOLE,
    TARGETS,
    Asm,
    AsmSite,
    CannotKnow,
    ModuleString,
    SourcePlace,
    Unread,
    Variant,
)
from ptxkit.inline.traced import Traced
from ptxkit.inline.wording import in_users_terms
from ptxkit.isa.targets import ARCHS, Arch, IsaVersion
from ptxkit.nodes import Module
from ptxkit.rules.checker import problems_of
from ptxkit.rules.requirements import describe_targets
from ptxkit.source import Source, Span
from ptxkit.syntax.collector import paused_collector

_PYTHON_SUFFIXES = (".py", ".pyi", ".pyw")
_LONE_CR = re.compile(r"\r(?!\n)")
_USUAL_TARGETS = (Arch(90, "a"), Arch(100, "a"), Arch(120, "a"))  # between them, nearly all passes


class AsmVerdict(NamedTuple):
    """What came of one statement. `skipped` says why it has not been checked, or not whole."""

    place: SourcePlace
    diagnostics: Sequence[Diagnostic] = ()
    skipped: str | None = None

    @property
    def has_errors(self) -> bool:
        return any(each.severity is Severity.ERROR for each in self.diagnostics)


class SourceFile:
    """The statements of a file. Its name tells Python from C++."""

    def __init__(self, text: str, name: str) -> None:
        if name.lower().endswith(_PYTHON_SUFFIXES):
            from ptxkit.inline.python.reader import sites_in
        else:
            from ptxkit.inline.cpp.reader import sites_in
        text = _LONE_CR.sub("\n", text)  # compilers take it for a line's end
        self.source = Source(text, name)
        with paused_collector:
            self.sites = sites_in(Traced.whole(text))
        variants = (each for site in self.sites for each in site.variants)
        self.neighbours = Neighbours(e for e in variants if not isinstance(e, Asm) or is_ptx(e))

    def trial(self, asm: Asm, version: IsaVersion | None = None) -> Trial | list[Diagnostic]:
        """Or else the errors that the compiler gives before ptxas runs. Raises `CannotKnow`."""
        if HOLE not in asm.text.text and not is_ptx(asm):
            raise CannotKnow("it is not PTX" if asm.text.text.strip() else "its text is empty")
        return operands.refusals(asm, self.source) or Trial(
            asm, self.source, self.neighbours, version
        )


class SourceExamination:
    """With `lint`, which gives the findings of a whole module, the statements are linted too."""

    def __init__(
        self,
        file: SourceFile,
        targets: Sequence[Arch] = (),
        version: IsaVersion | None = None,
        lint: Callable[[Module], list[Diagnostic]] | None = None,
    ) -> None:
        self._file = file
        self._targets = targets
        self._version = version
        self._lint = lint
        self._last_passed: Attempt | None = None  # the next statement tends to be like it

    def verdicts(self) -> list[AsmVerdict]:
        with paused_collector:
            return [self._of_site(site) for site in self._file.sites]

    def _of_site(self, site: AsmSite) -> AsmVerdict:
        verdicts = [self._of_variant(each) for each in site.variants]
        checked = [each for each in verdicts if each.has_errors or not each.skipped]
        if site.is_guessed:  # no program may ever compile the forms that fail
            checked = [each for each in checked if not each.has_errors] or checked
        if not checked:
            return verdicts[0]
        found = (diagnostic for each in checked for diagnostic in each.diagnostics)
        return AsmVerdict(
            checked[0].place, [self._placed(each, checked[0].place) for each in found]
        )

    def _of_variant(self, variant: Variant) -> AsmVerdict:
        if isinstance(variant, Unread):
            return AsmVerdict(variant.place, skipped=variant.reason)
        try:
            verdict = (
                self._of_asm(variant) if isinstance(variant, Asm) else self._of_module(variant)
            )
        except CannotKnow as problem:
            return AsmVerdict(variant.place, skipped=str(problem))
        if verdict.has_errors:
            doubt = variant.doubt or (isinstance(variant, Asm) and operands.doubt_about(variant))
            return AsmVerdict(variant.place, skipped=doubt) if doubt else verdict
        return verdict

    def _of_module(self, string: ModuleString) -> AsmVerdict:
        embedded = Embedded(string.text, self._file.source)
        if self._lint:
            found = self._lint(embedded.module)
        else:
            targets: Sequence[Arch | None] = self._targets or [None]
            found = [p for t in targets for p in problems_of(embedded.analyses, self._version, t)]
        return AsmVerdict(string.place, list(map(embedded.moved, found)))

    def _of_asm(self, asm: Asm) -> AsmVerdict:
        if is_ptx(asm) and self._targets and asm.reach.possible.isdisjoint(self._targets):
            raise CannotKnow(f"it is not compiled for {' or '.join(map(str, self._targets))}")
        trial = self._file.trial(asm, self._version)
        if not isinstance(trial, Trial):
            return AsmVerdict(asm.place, trial)
        if self._last_passed:
            trial.guess_as_in(self._last_passed.fragment)
        certain = [each for each in self._targets if each in asm.reach.certain]
        attempts = [*map(trial.for_target, certain)] or [
            trial.for_some_target(self._candidates(asm))
        ]
        found = [each for attempt in attempts for each in in_users_terms(trial, attempt)]
        if not certain:
            found = [_for_no_target(each, asm) for each in found]
        verdict = AsmVerdict(asm.place, found, attempts[0].excuse)
        if verdict.has_errors or verdict.skipped:
            return verdict
        self._last_passed, fragment = attempts[0], attempts[0].fragment
        found += hazards(fragment, self._file.neighbours)
        return AsmVerdict(asm.place, [*found, *(not_volatile(fragment) if self._lint else ())])

    def _candidates(self, asm: Asm) -> Iterator[Arch]:
        last = [self._last_passed.target] if self._last_passed else []
        likely = (*self._targets, *last, *_USUAL_TARGETS)
        for target in dict.fromkeys([*likely, *sorted(asm.reach.possible, reverse=True)]):
            if target in asm.reach.possible and ARCHS[target] <= (self._version or ARCHS[target]):
                yield target

    def _placed(self, diagnostic: Diagnostic, place: SourcePlace) -> Diagnostic:
        """With its C++ function and, for a fault in a macro's body, the use that it came from."""
        span, related = diagnostic.span, diagnostic.related
        if place.use and span and not place.use[0] <= span.start < place.use[1]:
            related += (Related(Span(self._file.source, *place.use), "in this use of the macro"),)
        is_own = diagnostic.function not in (None, WRAPPER)
        function = diagnostic.function if is_own else place.function
        return diagnostic._replace(related=related, function=function)


def _for_no_target(diagnostic: Diagnostic, asm: Asm) -> Diagnostic:
    """The target that a message names was not the user's choice."""
    if diagnostic.code not in TARGET_CODES - {"needs-version"}:
        return diagnostic
    if asm.reach.possible == TARGETS:
        cause = "no target has all that the statement uses"
    else:
        cause = f"its `#if` is true only for {describe_targets(sorted(asm.reach.possible))}"
    need, has_target, _ = diagnostic.message.partition(", and the target is ")
    if has_target:
        return diagnostic._replace(message=f"{need}, but {cause}")
    return diagnostic._replace(notes=(*diagnostic.notes, cause))
