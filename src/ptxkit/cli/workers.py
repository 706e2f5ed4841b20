"""Spreads work over processes."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from threading import Thread
from typing import TypeVar

from ptxkit.cli.console import CommandError

T = TypeVar("T")
U = TypeVar("U")
_MOST_ON_WINDOWS = 61  # it cannot wait on more processes at once


@contextmanager
def in_processes(work: Callable[[T], U], items: Sequence[T], jobs: int) -> Iterator[Iterator[U]]:
    """The results in order. Workers may be killed at any moment, so `work` must write no file."""
    pool = ProcessPoolExecutor(worker_count(jobs, len(items)), initializer=_start_worker)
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


def worker_count(jobs: int, items: int) -> int:
    return min(jobs, items, _MOST_ON_WINDOWS if sys.platform == "win32" else jobs)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """However the parent ends: a killed one has no chance to stop its workers."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
