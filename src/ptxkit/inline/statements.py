"""What the readers find in a source file, whatever its language."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple

from ptxkit.inline.traced import Traced
from ptxkit.isa.targets import ARCHS, Arch

TARGETS = frozenset(each for each in ARCHS if each.number >= 20)
"""The targets that a statement may be meant for."""

HOLE = "\ufffc"
"""Stands for text that a program puts in as it runs, such as `{name}` in an f-string."""

Range = tuple[int, int]


class Reach(NamedTuple):
    """The targets that code may be compiled for, and those of them that it surely is."""

    possible: frozenset[Arch] = TARGETS
    certain: frozenset[Arch] = TARGETS

    def in_doubt(self) -> Reach:
        return Reach(self.possible, frozenset())


class Dialect(Enum):
    """By the sign before an operand's number."""

    CUDA = "%"
    LLVM = "$"  # Triton and the CuTe DSL


class Binding(NamedTuple):
    """An operand: `"=r"(x)`. `value` is that of a constant, where the file tells it."""

    constraint: Traced
    is_output: bool
    value: int | None = None

    @property
    def letter(self) -> str:
        return self.constraint.text.lstrip("=+&")

    @property
    def is_read(self) -> bool:
        return not self.is_output or "+" in self.constraint.text


class SourcePlace(NamedTuple):
    """Where a statement stands. `use` is the use of the macro that it came out of."""

    range: Range
    use: Range | None = None
    function: str | None = None


class Asm(NamedTuple):
    """An `asm` statement, with its macros expanded.

    `doubt` says why the compiler may see other text; an error then only makes it a skipped one.
    """

    place: SourcePlace
    text: Traced
    bindings: tuple[Binding, ...] = ()
    clobbers: tuple[Traced, ...] = ()
    is_volatile: bool = False
    reach: Reach = Reach()
    is_in_device_code: bool = False  # for certain; otherwise its text must show that it is PTX
    dialect: Dialect = Dialect.CUDA
    doubt: str | None = None


class ModuleString(NamedTuple):
    """A string that holds a whole module."""

    place: SourcePlace
    text: Traced
    doubt: str | None = None


class Unread(NamedTuple):
    """A statement that cannot be judged. `known_text` is what could be read of its PTX."""

    place: SourcePlace
    reason: str
    known_text: str = ""


Variant = Asm | ModuleString | Unread


class AsmSite(NamedTuple):
    """One statement of a file, in each form that the `#if`s around its pieces can give it.

    If `is_guessed`, a macro from elsewhere chooses the form, and some may never be compiled.
    """

    variants: tuple[Variant, ...]
    is_guessed: bool = False


class CannotKnow(Exception):
    """The file does not say enough. The argument is the reason, for `--verbose`."""
