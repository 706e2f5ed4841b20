"""What a lint is: a rule, as in `rules/rule.py`, that gives warnings and belongs to a group."""

from __future__ import annotations

import gc
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from ptxkit.analysis import Analyses, ModuleAnalyses
from ptxkit.diagnostics import Severity
from ptxkit.nodes import Function, Instruction, Module, Target
from ptxkit.rules.rule import KERNELS, F, Finding, Registry, Rule, Subject

CORRECTNESS, PERFORMANCE = GROUPS = ("correctness", "performance")
LINTS = Registry("ptxkit.lints")
_MOST_UNCOLLECTED = 20_000  # objects
Blocks = Sequence[int] | Mapping[str, Sequence[int]] | None


class Examined(NamedTuple):
    """An access whose address a lint could follow. Reports count these."""

    node: Instruction


class NotExamined(NamedTuple):
    """What a lint had to pass over, and why: `its address depends on a loaded value`, say.

    Accesses are counted by reason, so a reason names no register. A whole function is a warning.
    """

    node: Instruction | Function
    reason: str


Results = Iterator[Finding | Examined | NotExamined]


def lint(
    code: str, *, group: str, runs_on: Subject = KERNELS, needs_ptxas: bool = False
) -> Callable[[F], F]:
    """Makes a lint of a function that takes one function's `Analyses` and yields `Results`.

    Where findings are merged, that with the largest numbers in its `details` is kept, so give the
    figure that matters most first. One that `needs_ptxas` runs if selected by its code, or if
    the module is likely to spill.
    """
    return LINTS.defining(Rule(code, "", None, runs_on, Severity.WARNING, group, needs_ptxas))


class LintRun(ModuleAnalyses):
    """A module's analyses, and what lints know of the world around it.

    `defined_elsewhere` has the names that the other modules of the same run define. `asked_for`
    has the codes that the user selected by name: for those, a slow step is worth its time.
    """

    def __init__(
        self, module: Module, block: Blocks = None, defined_elsewhere: Container[str] = ()
    ) -> None:
        super().__init__(module, block=block)
        self.defined_elsewhere = defined_elsewhere
        self.asked_for: Container[str] = ()

    def forget(self, function: Function) -> None:
        """Frees a function's analyses. They have cycles, and the collector is paused in a run."""
        if analyses := self._functions.pop(function, None):
            vars(analyses).clear()  # `check` made it, so it is too old for the quick collection
        if gc.get_count()[0] > _MOST_UNCOLLECTED:
            gc.collect(0)

    @cached_property
    def target_options(self) -> frozenset[str]:
        """The words of its `.target`, such as `debug`."""
        targets = (each for each in self.module.directives if isinstance(each, Target))
        return frozenset(name for target in targets for name in target.names)

    @cached_property
    def instruction_classes(self) -> frozenset[type[Instruction]]:
        """Those that occur anywhere in the module."""
        return frozenset(map(type, self.module.instructions()))

    @cached_property
    def ptxas(self) -> str | None:
        """The path of ptxas: the one on PATH, or else that of NVIDIA's wheel."""
        from ptxkit.resources.ptxas import find_ptxas

        return next(iter(find_ptxas()), None)


def run_of(analyses: Analyses) -> LintRun:
    run = analyses.module_analyses
    assert isinstance(run, LintRun)
    return run
