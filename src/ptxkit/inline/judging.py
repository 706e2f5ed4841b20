"""Judges one `asm` statement: for a given target, or for any that it may be compiled for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ptxkit.diagnostics import Diagnostic, Severity
from ptxkit.inline import operands
from ptxkit.inline.fragments import Fragment
from ptxkit.inline.neighbours import Neighbours
from ptxkit.inline.statements import Asm, CannotKnow
from ptxkit.inline.unknowns import excuse_for, guesses_for, is_about_a_guess
from ptxkit.isa.targets import Arch, IsaVersion
from ptxkit.rules.checker import problems_of
from ptxkit.source import Source

TARGET_CODES = frozenset({"needs-target", "needs-version", "removed-feature"})
# These are about a whole kernel, and the one around a statement is made up.
_OF_THE_WRAPPER = frozenset({"depends-on-options", "too-few-registers", "undefined-function"})


class Attempt(NamedTuple):
    """The problems of a statement for one target, with their places in the fragment."""

    target: Arch
    fragment: Fragment
    problems: list[Diagnostic]
    excuse: str | None = None  # why a part of it could not be judged

    @property
    def errors(self) -> list[Diagnostic]:
        return [each for each in self.problems if each.severity is Severity.ERROR]


class Trial:
    """One statement whose operands the compiler accepts. Its modules are kept between targets."""

    def __init__(
        self, asm: Asm, source: Source, neighbours: Neighbours, version: IsaVersion | None = None
    ) -> None:
        self.asm = asm
        self.neighbours = neighbours
        self._source = source
        self._version = version
        self._declarations = neighbours.declarations_for(asm)
        self._has_floats = any(each.letter in ("f", "d") for each in asm.bindings)
        self._likely: Mapping[int, int] = {}
        self._fragments: dict[object, Fragment] = {}

    def guess_as_in(self, passed: Fragment) -> None:
        """Statements in a row tend to end with the same constants, so this saves most attempts."""
        shift = len(self.asm.bindings) - len(passed.asm.bindings)
        self._likely = {number + shift: value for number, value in passed.guesses.items()}

    def with_asm(self, asm: Asm) -> Trial:
        return Trial(asm, self._source, self.neighbours, self._version)

    def for_target(self, target: Arch) -> Attempt:
        """Where a constant is unknown, only an error that every guess gives is one."""
        first = self._attempt(target, self._likely)
        if not (first.errors and first.fragment.guessed):
            return first
        attempts = [self._attempt(target, each) for each in guesses_for(first.fragment)]
        if passed := [each for each in attempts if not each.errors]:
            return passed[0]
        low, high = attempts
        again = {high.fragment.moved(each)[:4] for each in high.errors}
        lasting = [
            each
            for each in low.errors
            if low.fragment.moved(each)[:4] in again and not is_about_a_guess(each, low.fragment)
        ]
        excuse = None if lasting else "it depends on a constant whose value is not known"
        return low._replace(problems=lasting, excuse=excuse)

    def for_some_target(self, targets: Iterable[Arch]) -> Attempt:
        """The first that passes. If none does, the one whose errors are least about its target."""
        attempts = []
        for attempt in self._promising(targets):
            if not attempt.errors:
                return attempt
            attempts.append(attempt)
        if not attempts:
            raise CannotKnow(f"it is compiled for no target that PTX {self._version} has")
        return min(attempts, key=lambda each: (_target_errors(each), len(each.errors)))

    def _promising(self, targets: Iterable[Arch]) -> Iterator[Attempt]:
        hopeless: set[bool] = set()  # another target helps only by what "f" is
        for target in targets:
            if (kind := self._has_typed_floats(target)) not in hopeless:
                yield (attempt := self.for_target(target))
                if not _target_errors(attempt):
                    hopeless.add(kind)

    def _has_typed_floats(self, target: Arch) -> bool:
        return self._has_floats and operands.has_typed_floats(self.asm, target)

    def _attempt(self, target: Arch, guesses: Mapping[int, int]) -> Attempt:
        is_typed = self._has_typed_floats(target)
        if (key := (is_typed, *guesses.items())) not in self._fragments:
            self._fragments[key] = Fragment(
                self.asm, self._source, self._declarations, guesses, has_typed_floats=is_typed
            )
        fragment = self._fragments[key]
        problems, excuse = [], None
        for each in problems_of(fragment.analyses, self._version, target):
            is_error = each.severity is Severity.ERROR
            if each.code in _OF_THE_WRAPPER or "on the kernel" in each.message:
                continue
            if is_error and (reason := excuse_for(each, fragment, self.neighbours)):
                excuse = excuse or reason
            elif is_error or (each.span and fragment.is_written(each.span)):
                problems += [] if not is_error and is_about_a_guess(each, fragment) else [each]
        return Attempt(target, fragment, problems, excuse)


def _target_errors(attempt: Attempt) -> int:
    return sum(each.code in TARGET_CODES for each in attempt.errors)
