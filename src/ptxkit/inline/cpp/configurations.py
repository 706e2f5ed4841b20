"""Ways through a file's `#if`s, and the macros that nvcc defines for each target."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple, TypeVar

from ptxkit.inline.statements import TARGETS, CannotKnow, Reach
from ptxkit.isa.targets import Arch

T = TypeVar("T")

HOST = Arch(0)
"""nvcc's pass over the file for the CPU, which is taken for one more target."""
PASSES = TARGETS | {HOST}
MOST_CONFIGURATIONS = 64

_FEATURE = re.compile(r"__CUDA_ARCH_FEAT_SM(\d+)_ALL|__CUDA_ARCH_HAS_FEATURE__\(SM(\d+)_ALL\)")
_OF_OTHER_COMPILERS = re.compile(r"__HIP(CC|_\w+)?__|__AMDGCN__|__AMDGPU__|__gfx\w+__")


def predefined(name: str, target: Arch) -> int | None:
    """The value that nvcc gives a macro: 0 if it leaves it undefined, None if it has no say."""
    number = target.number * 10
    match name:
        case "__CUDA_ARCH__":
            return number
        case "__CUDA_ARCH_SPECIFIC__":
            return number * (target.suffix == "a")
        case "__CUDA_ARCH_FAMILY_SPECIFIC__":
            return number * bool(target.suffix)
        case "__CUDACC__" | "__NVCC__":
            return 1
    if found := _FEATURE.fullmatch(name):
        return int(str(target) == f"sm_{found[1] or found[2]}a")
    return 0 if _OF_OTHER_COMPILERS.fullmatch(name) else None


class Test:
    """The condition of an `#if`. For the passes in neither set, it is unknown."""

    def __init__(self, true_for: frozenset[Arch], false_for: frozenset[Arch]) -> None:
        self.true_for = true_for
        self.false_for = false_for


Branch = tuple[tuple[Test, bool], ...]
"""What each test must give for a stretch of the file to be compiled."""


class _Undecided(Exception):
    def __init__(self, test: Test) -> None:
        self.test = test


class Configuration(NamedTuple):
    """The outcomes that some tests are taken to have, and the passes for which they can."""

    outcomes: Mapping[Test, bool] = {}
    possible: frozenset[Arch] = PASSES
    certain: frozenset[Arch] = PASSES
    is_guessed: bool = False  # `explore` had to try both outcomes of an unknown test

    @property
    def reach(self) -> Reach:
        return Reach(self.possible - {HOST}, self.certain - {HOST})

    def taking(self, branch: Branch) -> Configuration:
        outcomes, possible, certain = dict(self.outcomes), self.possible, self.certain
        for test, outcome in branch:
            if outcomes.setdefault(test, outcome) != outcome:
                possible = frozenset()
            possible -= test.false_for if outcome else test.true_for
            certain &= test.true_for if outcome else test.false_for
        return Configuration(outcomes, possible, certain & possible, self.is_guessed)

    def compiles(self, branch: Branch) -> bool:
        """Only for work under `explore`, which starts it again if the answer could be either."""
        undecided = None
        for test, wanted in branch:
            outcome = self._outcome(test)
            if outcome is None:
                undecided = undecided or test
            elif outcome != wanted:
                return False
        if undecided:
            raise _Undecided(undecided)
        return True

    def explore(self, work: Callable[[Configuration], T]) -> Iterator[tuple[Configuration, T]]:
        """Does some work once for each outcome of the open tests that it runs into."""
        pending = [self]
        for _ in range(2 * MOST_CONFIGURATIONS):
            configuration = pending.pop()
            try:
                yield configuration, work(configuration)
            except _Undecided as undecided:
                pending += configuration._both_ways(undecided.test)
            if not pending:
                return
        raise CannotKnow(f"`#if`s give it more than {MOST_CONFIGURATIONS} forms")

    def _outcome(self, test: Test) -> bool | None:
        if test in self.outcomes:
            return self.outcomes[test]
        if self.possible <= test.true_for:
            return True
        return False if self.possible <= test.false_for else None

    def _both_ways(self, test: Test) -> list[Configuration]:
        is_unknown = not self.possible <= test.true_for | test.false_for
        forked = self._replace(is_guessed=self.is_guessed or is_unknown)
        return [forked.taking(((test, outcome),)) for outcome in (False, True)]
