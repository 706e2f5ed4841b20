"""Runs a command's work on each module, in order, and goes on past unreadable ones."""

from __future__ import annotations

import gc
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Generic, TypeVar

from ptxkit.binary import Input
from ptxkit.binary.loader import find_inputs
from ptxkit.cli import console
from ptxkit.cli.console import FINE, UNUSABLE
from ptxkit.limits import InputError

if TYPE_CHECKING:
    from argparse import Namespace

    from ptxkit.binary.loader import Wanted

T = TypeVar("T")
Failure = InputError | OSError
_MOST_UNCOLLECTED = 100_000  # objects


class Outcome(Generic[T]):
    """The result of the work on one module. It is sent between processes, so it holds no tree."""

    def __init__(self, value: T | None = None, messages: str = "", status: int = FINE) -> None:
        self.value = value
        self.messages = messages  # for stderr
        self.status = status


class Batch(Generic[T]):
    """Iterates over the values that `work` gives. `status` is then the worst of all outcomes.

    `work` must pickle: a module's function, or a `partial` of one. It must write no file.
    """

    def __init__(
        self, arguments: Namespace, work: Callable[[Input], Outcome[T]], *, wanted: Wanted = "ptx"
    ) -> None:
        self.jobs: int = arguments.jobs
        self.work = work
        self.status = FINE
        sources = getattr(arguments, "sources", None)  # of `add_sources`
        self._inputs = list(find_inputs(arguments.files, arguments.arch, wanted, sources))

    @staticmethod
    def of(path: str, arch: str | None, work: Callable[[Input], Outcome[T]]) -> Batch[T]:
        """For a command that takes one path."""
        from argparse import Namespace

        return Batch(Namespace(files=[path], arch=arch, jobs=1), work)

    def inputs(self) -> list[Input]:
        return [each for each in self._inputs if isinstance(each, Input)]

    def only_input(self) -> Input | None:
        """The one module, or None if there are several. Raises the error if there is only that."""
        first, *others = self._inputs
        if others:
            return None
        if isinstance(first, Input):
            return first
        raise first

    def fail(self, problem: Exception) -> None:
        """Reports a file that could not be read or written. The run goes on."""
        self.status = UNUSABLE
        console.complain(problem)

    def __iter__(self) -> Iterator[T]:
        inputs, attempt = self._inputs, partial(_attempt, self.work)
        if self.jobs == 1 or len(inputs) < 2:
            yield from self._values(map(attempt, inputs), len(inputs))
            return
        from ptxkit.cli.workers import in_processes

        with in_processes(attempt, inputs, self.jobs) as outcomes:
            yield from self._values(outcomes, len(inputs))

    def _values(self, outcomes: Iterator[Outcome[T] | Failure], total: int) -> Iterator[T]:
        if sys.stderr.isatty():
            from ptxkit.cli.progress import with_progress

            outcomes = with_progress(outcomes, total)
        for outcome in outcomes:
            if isinstance(outcome, Outcome):
                self.status = max(self.status, outcome.status)
                if outcome.messages:
                    console.note(outcome.messages)
                if outcome.value is not None:
                    yield outcome.value
            else:
                self.fail(outcome)


def _attempt(work: Callable[[Input], Outcome[T]], found: Input | Failure) -> Outcome[T] | Failure:
    if gc.get_count()[0] > _MOST_UNCOLLECTED:  # the process runs with the collector off
        gc.collect(0)
    try:
        return work(found) if isinstance(found, Input) else found
    except (InputError, OSError) as failure:
        return failure
