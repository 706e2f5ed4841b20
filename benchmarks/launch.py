"""Runs a command, and prints its exit status, CPU seconds and peak memory on stderr.

A process's peak counts its parent's memory, so the parent has to be as small as this.
"""

import os
import sys

silence = (os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0)
_, status, usage = os.wait4(
    os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=[silence]), 0
)
mib = usage.ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))
print(os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime, mib, file=sys.stderr)
