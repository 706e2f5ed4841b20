"""Pauses the garbage collector, which would otherwise go over a growing tree again and again."""

import gc
from _thread import allocate_lock


class _Pause:
    """Counts the threads inside it: the last to leave puts the collector back as it was found."""

    def __init__(self) -> None:
        self._lock = allocate_lock()
        self._users = 0
        self._was_enabled = False

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._was_enabled = gc.isenabled()
                gc.disable()
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users and self._was_enabled:
                gc.enable()


paused_collector = _Pause()
