"""The files under a directory."""

import os
import stat
from collections.abc import Iterator


def files_under(directory: str) -> Iterator[str | OSError]:
    """Regular files, depth first and by name. Links are followed, but nothing is seen twice."""
    seen = set()
    pending = [directory]
    while pending:
        path = pending.pop()
        try:
            status = os.stat(path)
            # Some file systems number no files.
            identity = (status.st_dev, status.st_ino or os.path.realpath(path))
            if identity in seen:
                continue
            seen.add(identity)
            if stat.S_ISDIR(status.st_mode):
                names = sorted(os.listdir(path), reverse=True)
                pending += (os.path.join(path, name) for name in names)
            elif stat.S_ISREG(status.st_mode):
                yield path
        except OSError as error:
            is_dead_link = os.path.islink(path) and not os.path.exists(path)
            if path.endswith(".ptx") or not is_dead_link:
                yield error
