"""Demangles in a child process, since a name of 300 bytes can spell terabytes.

The demangler has no limits of its own, and cannot be interrupted.
"""

from __future__ import annotations

import atexit
import os
import sys
from contextlib import suppress
from functools import cache
from subprocess import DEVNULL, PIPE, Popen
from threading import Lock

_SECONDS = 0.5  # a real name takes under a millisecond
_LONGEST_DEMANGLED = 1 << 16

_CHILD = f"""
import faulthandler, sys, pycxxfilt
for line in sys.stdin:
    faulthandler.dump_traceback_later({_SECONDS}, exit=True)
    try:
        plain = pycxxfilt.demangle(line[:-1]) or ""
    except ValueError:
        plain = ""
    faulthandler.cancel_dump_traceback_later()
    print(plain if len(plain) <= {_LONGEST_DEMANGLED} else "", flush=True)
"""
_lock = Lock()


def demangle_in_child(name: str) -> str | None:
    """None if the name is not valid, or takes too long, or spells too much."""
    with _lock:
        child, answer = _child(os.getpid()), ""
        assert child.stdin and child.stdout
        try:
            with suppress(OSError):
                print(name, file=child.stdin, flush=True)
                answer = child.stdout.readline()
        finally:
            if not answer:
                _stop(child)
                _child.cache_clear()
        return answer.rstrip("\n") or None


@cache
def _child(parent: int) -> Popen[str]:
    """One for each process, so that forked workers do not read each other's answers."""
    command = [sys.executable, "-P", "-c", _CHILD]
    child = Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, text=True)
    atexit.register(_stop, child)
    return child


def _stop(child: Popen[str]) -> None:
    with suppress(OSError), child:
        child.kill()
