"""Source files as inputs, for the commands that read the PTX inside them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator

from ptxkit.binary import magic
from ptxkit.binary.inputs import Input, NoPtxError, SourceError, SourceInput
from ptxkit.limits import InputError

Found = Input | InputError | OSError


def with_sources(found: Iterable[Found], path: str, *, always: bool) -> Iterator[Found]:
    """What a path holds, with source files: a directory's only if it has no PTX, or `always`."""
    is_directory = path != "-" and os.path.isdir(path)
    nothing: list[Found] = []
    for item in found:
        if is_directory and isinstance(item, NoPtxError) and str(item).startswith(f"{path}: "):
            nothing.append(item)
        else:
            yield item.source if isinstance(item, SourceError) else item
    if is_directory and (always or nothing):
        yield from [*_sources_under(path)] or nothing


def _sources_under(directory: str) -> Iterator[Found]:
    """Hidden folders, such as `.venv`, hold other people's code."""
    from ptxkit.binary.directories import files_under

    for file in files_under(directory):
        if isinstance(file, str) and magic.has_source_suffix(file):
            *folders, _ = os.path.relpath(file, directory).split(os.sep)
            if not any(each.startswith(".") for each in folders):
                try:
                    yield SourceInput(file, file, os.path.getsize(file), os.path.realpath(file))
                except OSError as error:
                    yield error
