"""A module that has been found but not yet read, and a file name to write it under."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator

from ptxkit.limits import InputError, check_module_size, read_module

TYPE_CHECKING = False  # importing typing would slow every start
if TYPE_CHECKING:
    from ptxkit.binary.entries import CodeEntry
    from ptxkit.nodes import Module

_LONGEST_STEM = 160


class NoPtxError(InputError):
    """The input could be read, but has no PTX. It may have machine code."""


class Input:
    """Where one module is. It pickles, so that another process can read and parse it."""

    __slots__ = ("_entry", "_store", "name", "path", "size")

    def __init__(
        self, name: str, path: str, size: int, store: str | bytes, entry: CodeEntry | None = None
    ) -> None:
        self.name = name
        """What messages call it: `kernel.ptx`, `<stdin>` or `libfoo.a(bar.o)#3`."""
        self.path = path
        """The file that holds it, or `-`."""
        self.size = size
        """Its length in bytes, with the NULs that end an embedded module."""
        # The file to open again or, since a pipe cannot be, the module's stored bytes.
        self._store = store
        self._entry = entry

    @property
    def embedded(self) -> bool:
        """Whether it is a part of a binary or a listing, rather than a whole file."""
        return self._entry is not None

    @property
    def arch(self) -> str | None:
        """The architecture that its container lists it under, as in `sm_90a`."""
        return self._entry.arch if self._entry else None

    def read(self) -> bytes:
        """A plain file's bytes as they are, or an embedded module's, decompressed."""
        if self._entry:
            return self._unpacked(self._entry).rstrip(b"\0")
        if isinstance(self._store, bytes):
            return self._store
        with open(self._store, "rb") as file:
            return read_module(file, self.name)

    def parse(self, *, tolerant: bool = False) -> Module:
        from ptxkit.syntax import parse

        return parse(self.read(), file=self.name, tolerant=tolerant)

    def _unpacked(self, entry: CodeEntry) -> bytes:
        from ptxkit.binary.entries import Damage
        from ptxkit.binary.unpacking import read_extent

        check_module_size(max(each.size for each in entry.extent.layers()), self.name)
        try:
            return read_extent(self._store, entry.extent)
        except Damage as damage:
            raise InputError(f"{self.name}: {damage}") from None

    def __repr__(self) -> str:
        return f"<Input {self.name!r}>"


class SourceInput(Input):
    """A file of CUDA C++ or Python, whose PTX `ptxkit.inline` finds."""

    __slots__ = ()


class SourceError(InputError):
    """The input is a source file, which only some commands read."""

    def __init__(self, message: str, source: SourceInput) -> None:
        super().__init__(message)
        self.source = source

    def __reduce__(self) -> tuple[object, ...]:
        return InputError, self.args


def entry_of(found: Input) -> CodeEntry | None:
    """What its container says of it; None for a plain file."""
    return found._entry


def is_ptx(found: Input) -> bool:
    return found._entry is None or found._entry.kind == "PTX"


def place_in(name: str, members: tuple[str, ...]) -> str:
    """As in `pkg.whl(libfoo.a(bar.o))`."""
    return "(".join((name, *members)) + ")" * len(members)


def with_file_names(inputs: Iterable[Input]) -> Iterator[tuple[Input, str]]:
    """Each input with a name such as `libfoo_a_bar_o_3.sm_90a.ptx`.

    The names differ even where case is ignored, and are safe to join to a directory on any
    system: of the input's own name, only ASCII letters, digits and underscores are kept.
    """
    uses: dict[str, int] = {}
    for item in inputs:
        label = os.path.basename(item.path) + item.name.removeprefix(item.path)
        words = re.findall(r"\w+", re.sub(r"(?i)\.ptx\Z", "", label), re.ASCII)
        stem = "_".join(words)[-_LONGEST_STEM:]
        if re.fullmatch(r"|aux|con|nul|prn|com\d|lpt\d", stem.lower()):  # devices on Windows
            stem += "_"
        suffix = f".{item.arch}.ptx" if item.arch else ".ptx"
        key = stem.lower() + suffix
        uses[key] = count = uses.get(key, 0) + 1
        yield item, stem + (f"-{count}" if count > 1 else "") + suffix
