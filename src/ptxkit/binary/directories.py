"""The files under a directory."""

import os
import stat
from collections.abc import Iterator

from ptxkit.binary.magic import has_ptx_suffix


def identity(path: str) -> tuple[int, int | str]:
    """The same for all names of one file."""
    status = os.stat(path)
    return status.st_dev, status.st_ino or os.path.realpath(path)  # some systems number no files


def files_under(directory: str) -> Iterator[str | OSError]:
    """Regular files, depth first and by name. Links are followed, but nothing is seen twice."""
    seen = set()
    pending = [directory]
    while pending:
        path = pending.pop()
        try:
            # A name that is passed over must not hide one that is read.
            mode = os.stat(path).st_mode
            key = identity(path), stat.S_ISREG(mode) and has_ptx_suffix(path)
            if key in seen:
                continue
            seen.add(key)
            if stat.S_ISDIR(mode):
                names = sorted(os.listdir(path), reverse=True)
                pending += (os.path.join(path, name) for name in names)
            elif stat.S_ISREG(mode):
                yield path
        except OSError as error:
            is_dead_link = os.path.islink(path) and not os.path.exists(path)
            if has_ptx_suffix(path) or not is_dead_link:
                yield error
