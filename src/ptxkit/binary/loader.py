"""From the paths that a user names to the modules in them."""

import os
import sys
from collections.abc import Callable, Iterator
from io import BufferedIOBase

from ptxkit.binary import magic
from ptxkit.binary.directories import files_under
from ptxkit.binary.inputs import Input
from ptxkit.limits import InputError, check_module_size, read_module

_STDIN = "<stdin>"

_Found = Iterator[Input | InputError | OSError]


def load(
    *paths: str | os.PathLike[str],
    arch: str | None = None,
    on_error: Callable[[InputError | OSError], object] | None = None,
) -> Iterator[Input]:
    """The modules in files, directories, binaries, cuobjdump's listings and `-`, one at a time.

    A path may also be an embedded module's name, such as `libfoo.so#3`.

    `arch` (`sm_90a`, `compute_90a` or `90a`) picks among embedded modules; plain files always
    pass. A file or an entry that cannot be read raises `InputError` or `OSError`. Given
    `on_error`, the error is handed to it instead, and the rest go on.
    """
    for path in [os.fspath(path) for path in paths]:
        found = _at(path)
        for item in found if arch is None else _for_arch(found, arch, name_of(path)):
            if isinstance(item, Input):
                yield item
            elif on_error:
                on_error(item)
            else:
                raise item


def _at(path: str) -> _Found:
    if path != "-" and os.path.isdir(path):
        return _in_directory(path)
    stem, _, number = path.rpartition("#")
    if number.isdecimal() and not os.path.exists(path):
        # An archive's member stands in parentheses, which a file's name may hold too.
        for file in (stem, *(stem[:at] for at, char in enumerate(stem) if char == "(")):
            if os.path.isfile(file):
                return _named_module(file, path)
    return _in_file(path, required=True)


def _named_module(file: str, name: str) -> _Found:
    items = list(_in_file(file, required=True))
    named = [each for each in items if isinstance(each, Input) and each.name == name]
    errors = [each for each in items if not isinstance(each, Input)]
    yield from named or errors or [InputError(f"{name}: {file} holds no module of this name")]


def name_of(path: str) -> str:
    return _STDIN if path == "-" else path


def _for_arch(found: _Found, arch: str, name: str) -> _Found:
    wanted = "sm_" + arch.removeprefix("sm_").removeprefix("compute_")
    others = set()
    matched = False
    for item in found:
        if isinstance(item, Input) and item.arch not in (None, wanted):
            others.add(str(item.arch))
        else:
            matched |= isinstance(item, Input)
            yield item
    if others and not matched:
        present = sorted(others, key=lambda other: (len(other.rstrip("af")), other))
        yield InputError(f"{name}: no PTX for {wanted}; it has PTX for {', '.join(present)}")


def _in_directory(directory: str) -> _Found:
    empty = True
    for file in files_under(directory):
        items = _in_file(file, required=file.endswith(".ptx")) if isinstance(file, str) else [file]
        for item in items:
            empty = False
            yield item
    if empty:
        yield InputError(f"{directory}: no .ptx file, and no binary with PTX, in this directory")


def _in_file(path: str, *, required: bool) -> _Found:
    """Unless it is `required` to hold PTX, a file counts only if it is a binary that does."""
    try:
        if path == "-":
            yield from _in_stream(_standard_input(), path)
            return
        with open(path, "rb") as file:
            # Resolved now: in another process, /dev/stdin or a relative path may be another file.
            location = os.path.realpath(path)
            if not os.path.isfile(location):
                yield from _in_stream(file, path)
                return
            head = file.read(magic.HEAD_SIZE)
            if magic.is_binary(head) or (required and magic.is_listing(head)):
                from mmap import ACCESS_READ, mmap

                from ptxkit.binary.containers import embedded_inputs

                with mmap(file.fileno(), 0, access=ACCESS_READ) as data:
                    yield from embedded_inputs(
                        data, path, path, location=location, required=required
                    )
            elif required:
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


def _in_stream(stream: BufferedIOBase, path: str) -> _Found:
    data = read_module(stream, name_of(path))
    head = data[: magic.HEAD_SIZE]
    if magic.is_binary(head) or magic.is_listing(head):
        from ptxkit.binary.containers import embedded_inputs

        yield from embedded_inputs(data, name_of(path), path, location=None, required=True)
    else:
        yield _plain(head, path, len(data), data)


def _plain(head: bytes, path: str, size: int, store: str | bytes) -> Input:
    name = name_of(path)
    if magic.is_cuda_source(head, path):
        raise InputError(f"{name}: CUDA or C++ source, not PTX (nvcc -ptx compiles it to PTX)")
    check_module_size(size, name)
    return Input(name, path, size, store)
