"""Collects garbage between pieces of work, since the automatic collector is off.

Analyses have cycles, and an old one holds on to its version of the text. A collection goes over
only what is not frozen, so trees are frozen once they make it slow.
"""

from __future__ import annotations

import asyncio
import gc
import time

_PAUSE = 0.05  # seconds after some work, so that its answer goes first
_IDLE = 0.3  # seconds without an edit
_SLOW = 0.01  # seconds of one collection
_MOST_FREEZES = 8  # each may freeze what will soon be garbage


class Sweeper:
    def __init__(self) -> None:
        self._timer: asyncio.TimerHandle | None = None
        self._when_idle: asyncio.TimerHandle | None = None
        self._freezes = 0

    def sweep_when_idle(self) -> None:
        """Checking leaves little garbage, and a sweep would hold up the next keystroke."""
        if self._when_idle:
            self._when_idle.cancel()
        self._when_idle = asyncio.get_running_loop().call_later(_IDLE, self.sweep_soon)

    def sweep_soon(self, *, thoroughly: bool = False) -> None:
        if thoroughly:
            self._freezes = _MOST_FREEZES
        self._timer = self._timer or asyncio.get_running_loop().call_later(_PAUSE, self._sweep)

    def _sweep(self) -> None:
        self._timer = None
        if self._freezes >= _MOST_FREEZES:
            self._freezes = 0
            gc.unfreeze()
        start = time.thread_time()
        gc.collect()
        if time.thread_time() - start > _SLOW:
            self._freezes += 1
            gc.freeze()
