"""When a file's diagnostics are made and published: `check` at once, and `lint` after a pause."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Callable
from functools import partial

from ptxkit.diagnostics import Severity
from ptxkit.ide.buffers import HostBuffer, PtxBuffer, Revision
from ptxkit.ide.configuration import Configuration
from ptxkit.ide.inline_ptx import SourceJob
from ptxkit.ide.linting import Linter
from ptxkit.ide.positions import TextRange
from ptxkit.ide.problems import Problem
from ptxkit.limits import InputError
from ptxkit.lints.engine import NOT_EXAMINED
from ptxkit.server.lint_process import JobFailure, LintProcess
from ptxkit.server.open_file import Lane, OpenFile

PAUSE = 0.4  # seconds without an edit, before a file is linted
_BETWEEN_BATCHES = 1.0  # seconds between publications, while a large file is linted


class Diagnosis:
    """Follows one file. Each revision cancels the work for the last, so nothing stale is sent."""

    def __init__(
        self,
        file: OpenFile,
        lints: LintProcess,
        publish: Callable[[OpenFile, list[Problem]], None],
    ) -> None:
        self._file, self._lints, self._publish = file, lints, publish
        self._task: asyncio.Task[None] | None = None
        self._linter: tuple[Configuration, Linter] | None = None
        self._problems: list[Problem] = []
        self._is_current = asyncio.Event()

    def restart(self) -> None:
        self.stop()
        self._is_current.clear()
        self._task = asyncio.create_task(self._follow(self._file.revision))

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._problems = []
        self._is_current.set()

    async def problems(self) -> list[Problem]:
        """Those of the present revision, once it has been checked."""
        await self._is_current.wait()
        return self._problems

    def _show(self, problems: list[Problem]) -> None:
        problems = sorted(dict.fromkeys(problems), key=lambda each: each.range)
        if not self._is_current.is_set() or problems != self._problems:
            self._problems = problems
            self._is_current.set()
            self._publish(self._file, problems)

    async def _follow(self, revision: Revision) -> None:
        buffer = self._file.buffer
        try:
            if isinstance(buffer, PtxBuffer):
                await self._follow_ptx(buffer, revision)
            else:
                await self._follow_source(buffer, revision)
        except InputError as fault:
            self._show([_not_examined(str(fault))])
        except Exception as fault:
            logging.exception("could not examine %s", self._file.uri)
            self._show([*self._problems, _not_examined(f"ptxkit failed on it with {fault!r}")])

    async def _follow_ptx(self, buffer: PtxBuffer, revision: Revision) -> None:
        document, checked = await self._file.start(Lane.CHECK, partial(buffer.checked, revision))
        if self._linter is None or self._linter[0] is not revision.configuration:
            self._linter = revision.configuration, Linter(revision.configuration)
        linter = self._linter[1]
        self._show([*checked, *linter.problems(document)])
        await asyncio.sleep(PAUSE)
        steps, shown_at = linter.steps(document), 0.0
        while step := await self._file.start(Lane.CHECK, lambda: next(steps, None)):
            try:
                found = await self._lints.run(step.job.run)
            except JobFailure as failure:
                found = step.failure(str(failure))
            linter.keep(document, step, found)
            if found and time.monotonic() - shown_at > _BETWEEN_BATCHES:
                self._show([*checked, *linter.problems(document)])
                shown_at = time.monotonic()
        self._show([*checked, *linter.problems(document)])

    async def _follow_source(self, buffer: HostBuffer, revision: Revision) -> None:
        checked, has_ptx = await self._file.start(Lane.CHECK, partial(buffer.checked, revision))
        self._show(checked)
        if has_ptx:
            await asyncio.sleep(PAUSE)
            job = SourceJob(revision.lines.text, buffer.name, revision.configuration)
            try:
                self._show([*checked, *await self._lints.run(job.run)])
            except JobFailure as failure:
                self._show([*checked, _not_examined(str(failure))])


def _not_examined(reason: str) -> Problem:
    message = f"the file was not examined: {reason}"
    return Problem(TextRange(0, 0), NOT_EXAMINED, Severity.WARNING, message)
