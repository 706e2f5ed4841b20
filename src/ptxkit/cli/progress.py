"""A progress bar on a terminal, once a run has turned out to be long."""

from __future__ import annotations

import time
from collections.abc import Iterator
from threading import Timer
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from rich.progress import Progress

T = TypeVar("T")
_QUIET_SECONDS = 1.0
_LEAST_WAIT = 0.05  # so that quick modules do not make it flicker


class _Step:
    """What the work on the present module has come to. The bar reads it each time it is drawn."""

    words = ""

    def __str__(self) -> str:
        return self.words


_STEP = _Step()


def say(words: str) -> None:
    """For work on one module that takes long. In a worker's process it has no effect."""
    _STEP.words = words


def with_progress(results: Iterator[T], total: int) -> Iterator[T]:
    """The bar shows only while a result is awaited, so it never mixes with other output."""
    started = time.monotonic()
    for done in range(total):
        bars: list[Progress] = []
        wait = max(started + _QUIET_SECONDS - time.monotonic(), _LEAST_WAIT)
        timer = Timer(wait, _show, (bars, done, total))
        say("")
        timer.start()
        try:
            result = next(results)
        finally:
            timer.cancel()
            timer.join()
            for bar in bars:
                bar.stop()
        yield result


def _show(bars: list[Progress], done: int, total: int) -> None:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn

    columns = (
        SpinnerColumn("line"),
        BarColumn(),
        MofNCompleteColumn(),
        "modules  {task.fields[step]}",
    )
    bar = Progress(
        *columns,
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task("", total=total, completed=done, step=_STEP)
    bars.append(bar)
    bar.start()
