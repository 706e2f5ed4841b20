"""Starts the server, and ends its process."""

from __future__ import annotations

import asyncio
import logging
import os
import sys
from threading import Event
from typing import BinaryIO, NoReturn

from pygls.exceptions import JsonRpcException
from pygls.io_ import StdinAsyncReader, StdoutWriter, run_async

from ptxkit.server import lookups, overviews, rewrites, searching, synchronization
from ptxkit.server.session import Session
from ptxkit.server.streams import take_streams

_TURN = 0.001  # seconds that a busy thread runs on while a message waits
_INTERRUPTED = 130


def serve() -> NoReturn:
    """The status is 0 only if the editor asked for a shutdown first, as the protocol says."""
    log = logging.StreamHandler()
    log.addFilter(_is_unexpected)
    logging.basicConfig(format="ptxkit: %(message)s", level=logging.ERROR, handlers=[log])
    sys.setswitchinterval(_TURN)
    streams, runner = take_streams(), asyncio.Runner()
    try:
        status = runner.run(_converse(*streams))
    except KeyboardInterrupt:
        status = _INTERRUPTED
    sys.stderr.flush()
    os._exit(status)  # Python would wait for the threads, which may be deep in a large file


async def _converse(incoming: BinaryIO, outgoing: BinaryIO) -> int:
    session = Session(Event())
    for feature in (synchronization, lookups, overviews, rewrites, searching):
        feature.register(session)
    session.protocol.set_writer(StdoutWriter(outgoing))
    try:
        await run_async(session.has_ended, StdinAsyncReader(incoming), session.protocol)
    finally:
        await session.close()
    return 0 if session.is_shut_down else 1


def _is_unexpected(record: logging.LogRecord) -> bool:
    """A refused request has had its answer, and an editor that has gone needs none."""
    fault = record.exc_info[1] if record.exc_info else None
    is_malformed = record.name.startswith("pygls") and record.funcName == "structure_message"
    return not (is_malformed or isinstance(fault, JsonRpcException | BrokenPipeError))
