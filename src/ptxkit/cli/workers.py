"""Spreads work over processes."""

from __future__ import annotations

import multiprocessing
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from ptxkit.cli.console import CommandError

T = TypeVar("T")
U = TypeVar("U")


@contextmanager
def in_processes(work: Callable[[T], U], items: Sequence[T], jobs: int) -> Iterator[Iterator[U]]:
    """The results in order. Ctrl-C is the parent's to handle: it stops the workers as it leaves."""
    ignore_interrupts = (signal.SIGINT, signal.SIG_IGN)
    pool = ProcessPoolExecutor(min(jobs, len(items)), None, signal.signal, ignore_interrupts)
    try:
        futures = [pool.submit(work, item) for item in items][::-1]
        yield (futures.pop().result() for _ in items)
    except BrokenExecutor:
        raise CommandError(
            "a worker was killed, perhaps for its memory: try fewer --jobs"
        ) from None
    finally:
        for worker in multiprocessing.active_children():
            worker.terminate()
        pool.shutdown()
