"""A module that has been found but not yet read."""

from __future__ import annotations

from ptxkit.limits import read_module

TYPE_CHECKING = False  # importing typing would slow every start
if TYPE_CHECKING:
    from ptxkit.binary.entries import Entry
    from ptxkit.nodes import Module


class Input:
    """Where one module is. It pickles, so that another process can read and parse it."""

    __slots__ = ("_entry", "_store", "name", "path", "size")

    def __init__(
        self, name: str, path: str, size: int, store: str | bytes, entry: Entry | None = None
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
        stored = self._stored()
        return self._entry.unpack(stored, self.name) if self._entry else stored

    def parse(self, *, tolerant: bool = False) -> Module:
        from ptxkit.syntax import parse

        return parse(self.read(), file=self.name, tolerant=tolerant)

    def _stored(self) -> bytes:
        if isinstance(self._store, bytes):
            return self._store
        with open(self._store, "rb") as file:
            if self._entry is None:
                return read_module(file, self.name)
            file.seek(self._entry.start)
            return file.read(self._entry.end - self._entry.start)

    def __repr__(self) -> str:
        return f"<Input {self.name!r}>"
