"""Demangles in a child process, since a name of 300 bytes can spell terabytes.

The demangler has no limits of its own, and cannot be interrupted.
"""

from __future__ import annotations

import atexit
import os
import sys
import time
from collections import deque
from contextlib import suppress
from functools import cache
from subprocess import DEVNULL, PIPE, Popen
from threading import Lock

from ptxkit.explore.demangling import native

_PROCESSOR_SECONDS = 0.1  # a real name takes under a millisecond, however busy the machine is
_CLOCK_SECONDS = 1.0  # on Windows, which has no timer of processor time
_LONGEST_DEMANGLED = 1 << 16
_MOST_FAILURES_A_MINUTE = 10  # so that many bad names do not add up to a hang

# It ends when a name is past a limit.
_CHILD = f"""
import sys
sys.path[:] = sys.argv[2:]
import faulthandler, runpy, signal
demangle = runpy.run_path(sys.argv[1])["demangle_natively"]
demangle("_Z1fv")  # loads it before the clock starts
signal.signal(signal.SIGINT, signal.SIG_IGN)
for line in sys.stdin:
    if sys.platform == "win32":
        faulthandler.dump_traceback_later({_CLOCK_SECONDS}, exit=True)
    else:
        signal.setitimer(signal.ITIMER_PROF, {_PROCESSOR_SECONDS})
    plain = demangle(line[:-1]) or ""
    faulthandler.cancel_dump_traceback_later()
    if len(plain) > {_LONGEST_DEMANGLED}:
        break
    print(plain, flush=True)
"""
_lock = Lock()
_failures: deque[float] = deque(maxlen=_MOST_FAILURES_A_MINUTE)  # when the latest ones were


def demangle_in_child(name: str) -> str | None:
    """None if the name is not valid, or takes too long, or spells too much."""
    with _lock:
        if len(_failures) == _failures.maxlen and time.monotonic() - _failures[0] < 60:
            return None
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
                _failures.append(time.monotonic())
        return answer.rstrip("\n") or None


@cache
def _child(parent: int) -> Popen[str]:
    """One for each process, so that forked workers do not read each other's answers."""
    command = [sys.executable, "-I", "-S", "-c", _CHILD, native.__file__, *map(str, sys.path)]
    child = Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, text=True)
    atexit.register(_stop, child)
    return child


def _stop(child: Popen[str]) -> None:
    with suppress(OSError), child:
        child.kill()
