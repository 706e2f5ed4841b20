"""Which source files a page may quote.

A page is passed on, and the `.file` lines that choose what goes into it are input like any other.
So a file is quoted only if its name is that of GPU code, or of other source code that lies where
the user's own does.
"""

from __future__ import annotations

import os
import sysconfig
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from ptxkit.analysis import SourceLine
from ptxkit.explore.source_files import SourceFiles

_FOR_GPUS = {".cu", ".cuh", ".cuf", ".cl", ".hip", ".ttir", ".ttgir"}
_FOR_ANYTHING = {
    *(".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx", ".inl", ".ipp", ".tcc"),
    *(".py", ".jl", ".rs", ".mojo", ".zig", ".d", ".f", ".f90", ".f95", ".f03"),
    *(".ll", ".mlir", ".slang", ".ptx"),
}
_SAME_CHECKOUT = 10  # seconds between files that were written together

_NOT_FOUND = "it was not found, or is no regular file under 16 MiB"
_NOT_SOURCE = "its name is not that of source code"
_OUTSIDE = "it lies outside the project (`--source-dir` lets it in)"


class SourceUse(NamedTuple):
    """What became of the source files of a module or a run, by their paths."""

    embedded: dict[str, set[int]]  # a number for each line
    withheld: dict[str, str]  # the reason


def project_folders(paths: Iterable[str]) -> tuple[Path, ...]:
    """The working directory, the inputs' folders, the repositories of those, and site-packages.

    The home directory, and those above it, hold more than any project, and do not count.
    """
    starts = {Path(each).resolve() for each in (".", *paths) if each != "-"}
    folders = {each if each.is_dir() else each.parent for each in starts}
    for folder in [*folders]:
        roots = (each for each in folder.parents if os.path.exists(each / ".git"))
        folders.add(next(roots, folder))
    folders.add(Path(sysconfig.get_path("purelib")).resolve())
    home = Path(os.path.expanduser("~")).resolve()
    return tuple(each for each in folders if not home.is_relative_to(each))


class QuotableSources:
    """The source files of the module at a path. `folders` is None where nothing may be quoted."""

    def __init__(
        self, module: str, folders: Sequence[Path] | None, searched: Sequence[Path]
    ) -> None:
        self.use = SourceUse({}, {})
        self._module, self._folders = module, folders
        self._readers = [SourceFiles(str(each)) for each in (os.path.dirname(module), *searched)]
        self._found: dict[str, tuple[SourceFiles, str] | None] = {}

    def text(self, path: str, number: int) -> str | None:
        """A line that goes into the page. None if its file may not be quoted, or is shorter."""
        if not (found := self._reader(path)):
            return None
        text = found[0].text(SourceLine(path, number, 0))
        if text is not None:
            self.use.embedded.setdefault(found[1], set()).add(number)
        return text

    def is_newer(self, path: str) -> bool:
        """Whether it was saved after the module was, so that its lines may have moved."""
        if not ((found := self._reader(path)) and os.path.isfile(self._module)):
            return False
        return os.path.getmtime(found[1]) > os.path.getmtime(self._module) + _SAME_CHECKOUT

    def beginning(self, path: str, count: int) -> list[str]:
        """A file's first lines, for working out colours. They do not go into the page."""
        found = self._reader(path)
        lines = (found[0].text(SourceLine(path, n + 1, 0)) for n in range(count) if found)
        return [each or "" for each in lines]

    def _reader(self, path: str) -> tuple[SourceFiles, str] | None:
        if path not in self._found:
            self._found[path] = None if self._folders is None else self._find(path, self._folders)
        return self._found[path]

    def _find(self, path: str, folders: Sequence[Path]) -> tuple[SourceFiles, str] | None:
        """It is judged by where its links lead."""
        reason = _NOT_FOUND
        for reader in self._readers:
            if shown := reader.find(SourceLine(path, 1, 0)):
                reason = _objection(Path(shown).absolute(), folders)
                if not reason:
                    return reader, shown
        self.use.withheld[path] = reason
        return None


def is_named_as_source(real: Path) -> bool:
    return real.suffix.lower() in _FOR_GPUS | _FOR_ANYTHING


def _objection(real: Path, folders: Sequence[Path]) -> str:
    if not is_named_as_source(real):
        return _NOT_SOURCE
    is_let_in = real.suffix.lower() in _FOR_GPUS or any(map(real.is_relative_to, folders))
    return "" if is_let_in else _OUTSIDE
