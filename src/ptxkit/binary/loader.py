"""From the paths that a user names to the modules in them."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from io import BufferedIOBase
from typing import TYPE_CHECKING, Literal

from ptxkit.binary import magic
from ptxkit.binary.inputs import Input, NoPtxError, SourceError, SourceInput, is_ptx
from ptxkit.limits import InputError, check_module_size, read_module

if TYPE_CHECKING:
    Wanted = Literal["text", "ptx", "all"]
    """Of a directory, only its files of PTX text; PTX wherever it is; or machine code too."""
    Sources = Literal["alone", "all"] | None
    """Source files that are named, and a directory's if it has no PTX; or those of any."""
    _Found = Iterator[Input | InputError | OSError]

_STDIN = "<stdin>"
_C_ARRAY = rb"(?i)(?:0x[0-9a-f]++[ul]*+,\s*+){64}"


def load(
    *paths: str | os.PathLike[str],
    arch: str | None = None,
    on_error: Callable[[InputError | OSError], object] | None = None,
) -> Iterator[Input]:
    """The modules in files, directories, binaries, wheels, cuobjdump's listings and `-`, in turn.

    A path may also be an embedded module's name, such as `libfoo.so#3`.

    `arch` (`sm_90a`, `compute_90a` or `90a`) picks among embedded modules; plain files always
    pass. A file or an entry that cannot be read raises `InputError` or `OSError`. Given
    `on_error`, the error is handed to it instead, and the rest go on.
    """
    for item in find_inputs([os.fspath(path) for path in paths], arch):
        if isinstance(item, Input):
            yield item
        elif on_error:
            on_error(item)
        else:
            raise item


def find_inputs(
    paths: Iterable[str], arch: str | None = None, wanted: Wanted = "ptx", sources: Sources = None
) -> _Found:
    """As `load`, with the errors among the inputs."""
    for path in paths:
        if path != "-" and os.path.isdir(path):
            found = _in_directory(path, wanted)
        elif file := _holder_of(path):
            found = _named_module(file, path)
        else:
            found = _in_file(path, wanted, named=True)
        if sources and not magic.has_ptx_suffix(path):
            from ptxkit.binary.sources import with_sources

            found = with_sources(found, path, always=sources == "all")
        yield from found if arch is None else _for_arch(found, arch, name_of(path))


def files_read(paths: Iterable[str]) -> Iterator[str]:
    """The files that these paths stand for, whether or not their modules turn out readable."""
    from ptxkit.binary.directories import files_under

    for path in paths:
        if path == "-" or not os.path.isdir(path):
            yield _holder_of(path) or path
            continue
        for name in (each for each in files_under(path) if isinstance(each, str)):
            with suppress(OSError), open(name, "rb") as file:
                is_named = magic.has_ptx_suffix(name) or magic.has_source_suffix(name)
                if is_named or magic.is_binary(file.read(magic.HEAD_SIZE), name):
                    yield name


def name_of(path: str) -> str:
    return _STDIN if path == "-" else path


def _holder_of(path: str) -> str | None:
    """The file, if the path is the name of a module in one: `libfoo.a(bar.o)#3`."""
    stem, _, number = path.rpartition("#")
    if not number.isdecimal() or os.path.exists(path):
        return None
    # An archive's member stands in parentheses, which a file's name may hold too.
    files = (stem, *(stem[:at] for at, char in enumerate(stem) if char == "("))
    return next(filter(os.path.isfile, files), None)


def _named_module(file: str, name: str) -> _Found:
    items = list(_in_file(file, "ptx", named=True))
    named = [each for each in items if isinstance(each, Input) and each.name == name]
    errors = [each for each in items if not isinstance(each, Input)]
    advice = "`ptxkit dump` lists them"
    yield from (
        named or errors or [InputError(f"{name}: {file} holds no module of this name; {advice}")]
    )


def _for_arch(found: _Found, arch: str, name: str) -> _Found:
    from ptxkit.isa.gpus import target_name

    wanted = target_name(arch)
    others = set()
    matched = False
    for item in found:
        if not isinstance(item, Input) or item.arch in (None, wanted):
            matched |= isinstance(item, Input) and is_ptx(item)
            yield item
        elif is_ptx(item):
            others.add(str(item.arch))
    if others and not matched:
        present = sorted(others, key=lambda other: (len(other.rstrip("af")), other))
        yield NoPtxError(f"{name}: no PTX for {wanted}; it has PTX for {', '.join(present)}")


def _in_directory(directory: str, wanted: Wanted) -> _Found:
    from ptxkit.binary.directories import files_under

    empty = True
    for file in files_under(directory):
        if isinstance(file, OSError):
            items: Iterable[Input | InputError | OSError] = [file]
        elif (named := magic.has_ptx_suffix(file)) or wanted != "text":
            items = _in_file(file, wanted, named=named)
        else:
            continue
        for item in items:
            if not (wanted == "text" and isinstance(item, Input) and item.embedded):
                empty = empty and isinstance(item, Input) and not is_ptx(item)
                yield item
    if empty:
        binaries = "" if wanted == "text" else ", and no binary with PTX,"
        yield NoPtxError(f"{directory}: no .ptx file{binaries} in this directory")


def _in_file(path: str, wanted: Wanted, *, named: bool) -> _Found:
    """A file that is `named`, by the user or by its suffix, must hold PTX. Others may."""
    try:
        if path == "-":
            yield from _in_stream(_standard_input(), path, wanted)
            return
        with open(path, "rb") as file:
            # Resolved now: in another process, /dev/stdin or a relative path may be another file.
            location = os.path.realpath(path)
            if not os.path.isfile(location):
                yield from _in_stream(file, path, wanted)
                return
            head = file.read(magic.HEAD_SIZE)
            if magic.is_binary(head, None if named else path) or (named and magic.is_listing(head)):
                from mmap import ACCESS_READ, mmap

                from ptxkit.binary.embedded import embedded_inputs

                with mmap(file.fileno(), 0, access=ACCESS_READ) as data:
                    yield from embedded_inputs(
                        data, path, path, location=location, named=named, all_code=wanted == "all"
                    )
            elif named:
                yield _plain(head, path, os.fstat(file.fileno()).st_size, location)
    except InputError as error:
        yield error
    except OSError as error:
        error.filename = name_of(path)  # a failed read names no file
        yield error


def _standard_input() -> BufferedIOBase:
    if sys.stdin is None:
        raise InputError(f"{_STDIN}: standard input is closed")
    return sys.stdin.buffer  # type: ignore[return-value]


def _in_stream(stream: BufferedIOBase, path: str, wanted: Wanted) -> _Found:
    data = read_module(stream, name_of(path))
    head = data[: magic.HEAD_SIZE]
    if magic.is_binary(head) or magic.is_listing(head):
        from ptxkit.binary.embedded import embedded_inputs

        yield from embedded_inputs(
            data, name_of(path), path, location=None, named=True, all_code=wanted == "all"
        )
    else:
        yield _plain(head, path, len(data), data)


def _plain(head: bytes, path: str, size: int, store: str | bytes) -> Input:
    name = name_of(path)
    check_module_size(size, name)
    if magic.is_source(head, path):
        kind, advice = "CUDA or C++", "nvcc -ptx compiles it to PTX"
        if path.lower().endswith(".py"):
            kind, advice = "Python", "`ptxkit check` reads the PTX in its strings"
        elif magic.has_fatbin_array(head) or re.search(_C_ARRAY, head):
            advice = "it may hold device code as a C array, which ptxkit does not read"
        message = f"{name}: {kind} source, not PTX ({advice})"
        if magic.has_ptx_suffix(path):
            raise InputError(message)
        raise SourceError(message, SourceInput(name, path, size, store))
    return Input(name, path, size, store)
