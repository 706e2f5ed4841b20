"""The process that lints may fail, die or take too long. The next job is done all the same."""

import asyncio
import os
import time
from functools import partial

import pytest

from ptxkit.server import lint_process
from ptxkit.server.lint_process import JobFailure, LintProcess


def test_no_job_spoils_the_next(monkeypatch):
    async def jobs():
        process = LintProcess()
        first = await process.run(os.getpid)
        assert await process.run(partial(print, "not a message")) is None
        with pytest.raises(JobFailure, match="ptxkit failed on it with ValueError"):
            await process.run(partial(int, "x"))
        assert await process.run(os.getpid) == first

        unwanted = asyncio.create_task(process.run(partial(time.sleep, 600)))
        await asyncio.sleep(0.01)
        unwanted.cancel()
        assert await process.run(os.getpid) != first
        with pytest.raises(JobFailure, match="has ended"):
            await process.run(partial(os._exit, 1))
        monkeypatch.setattr(lint_process, "MAX_LINT_SECONDS", 0.01)
        with pytest.raises(JobFailure, match=r"more than 0\.01 seconds"):
            await process.run(partial(time.sleep, 600))

    asyncio.run(jobs())
