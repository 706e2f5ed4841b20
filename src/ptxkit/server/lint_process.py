"""The process that lints. It takes no time from hover or `check`, and can be stopped at once."""

from __future__ import annotations

import asyncio
import gc
import os
import pickle
import signal
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from ptxkit.limits import MAX_LINT_SECONDS
from ptxkit.server.streams import take_streams

T = TypeVar("T")
_LENGTH = 8  # bytes before each message
_PATIENCE = 0.3  # seconds for a job that nobody waits for: about what a new process costs
_NICENESS = 10
_Outcome = tuple[Any, str | None]  # a result, or why there is none


class JobFailure(Exception):
    """The argument says why, in words for the user."""


class LintProcess:
    """Does one job at a time. It starts with the first, and again after it had to be stopped."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._process: Process | None = None
        self._running: asyncio.Task[_Outcome] | None = None

    async def run(self, job: Callable[[], T]) -> T:
        """Raises `JobFailure`. The job and its result must pickle."""
        async with self._turn:
            if self._running and not (await asyncio.wait([self._running], timeout=_PATIENCE))[0]:
                await self.stop()
            self._running = running = asyncio.create_task(self._exchange(pickle.dumps(job)))
            if not (await asyncio.wait([running], timeout=MAX_LINT_SECONDS))[0]:
                await self.stop()
                raise JobFailure(f"that takes more than {MAX_LINT_SECONDS} seconds")
            self._running = None
            result, failure = running.result()
            if failure:
                raise JobFailure(failure)
            return cast(T, result)

    async def stop(self) -> None:
        running, self._running = self._running, None
        if running:
            running.cancel()
        await self._end_process()
        if running:
            await asyncio.wait([running])

    async def _end_process(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()  # which closes its pipes

    async def _exchange(self, job: bytes) -> _Outcome:
        try:
            if self._process is None or self._process.returncode is not None:
                # Without `-P`, Python would import from the folder that the editor has open.
                command = sys.executable, "-P", "-m", __name__
                self._process = await asyncio.create_subprocess_exec(
                    *command, stdin=PIPE, stdout=PIPE
                )
            jobs, results = self._process.stdin, self._process.stdout
            assert jobs and results
            jobs.write(_framed(job))
            await jobs.drain()
            size = int.from_bytes(await results.readexactly(_LENGTH))
            return cast(_Outcome, pickle.loads(await results.readexactly(size)))
        except (OSError, EOFError):
            await self._end_process()
            return None, "the process that lints has ended, perhaps for its memory"


def _framed(message: bytes) -> bytes:
    return len(message).to_bytes(_LENGTH) + message


def _work() -> None:
    """Ends when the server does, which closes both pipes."""
    jobs, results = take_streams()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    gc.disable()
    outcome: _Outcome
    with suppress(BrokenPipeError):
        while size := int.from_bytes(jobs.read(_LENGTH)):
            try:
                outcome = pickle.loads(jobs.read(size))(), None
            except Exception as fault:
                outcome = None, f"ptxkit failed on it with {fault!r}"
            results.write(_framed(pickle.dumps(outcome)))
            results.flush()
            gc.collect()
    os._exit(0)


if __name__ == "__main__":
    _work()
