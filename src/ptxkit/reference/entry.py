"""The records that the reference hands out. In their text, `backticks` mark code."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from ptxkit.isa.targets import ARCHS, VERSIONS, Arch, IsaVersion


class Topic(StrEnum):
    INSTRUCTION = "instruction"
    REGISTER = "special register"
    DIRECTIVE = "directive"
    SPACE = "state space"
    TYPE = "type"
    TARGET = "target"
    MODIFIER = "modifier"


class Item(NamedTuple):
    """An operand, a modifier or a property, and what it means."""

    name: str
    text: str
    detail: str = ""  # from the table: an operand's type, or a modifier's choices


def merged(items: Iterable[Item]) -> Iterator[Item]:
    """Neighbours with the same words share a line."""
    for (text, detail), group in groupby(items, key=lambda each: (each.text, each.detail)):
        yield Item(", ".join(each.name for each in group), text, detail)


class Support(NamedTuple):
    """The versions and the targets that have something."""

    first: IsaVersion
    targets: tuple[Arch, ...]
    last: IsaVersion | None = None  # if a later version dropped it
    is_of_example: bool = False  # other uses of the name may need less, or more
    delayed: tuple[tuple[Arch, IsaVersion], ...] = ()  # targets that got it after `first`

    def __str__(self) -> str:
        versions = "any PTX version" if self.first == VERSIONS[0] else f"PTX {self.first} or later"
        if self.last:
            versions = f"PTX {self.first} to {self.last}"
        delays = "".join(f"; {arch} needs PTX {version}" for arch, version in self.delayed)
        return f"{versions}; {self.targets_in_words()}{delays}"

    def targets_in_words(self) -> str:
        every, targets = tuple(ARCHS), self.targets
        if targets == every:
            return "any target"
        if len(targets) > 3 and targets == every[-len(targets) :]:
            return f"{targets[0]} or later"
        start = every.index(targets[0])
        if len(targets) > 3 and targets == every[start : start + len(targets)]:
            return f"{targets[0]} to {targets[-1]}"
        return ", ".join(map(str, targets))


class Entry(NamedTuple):
    kind: Topic
    name: str
    summary: str  # a few words, for a title or a list
    text: str
    syntax: tuple[str, ...] = ()
    modifiers: tuple[Item, ...] = ()
    operands: tuple[Item, ...] = ()
    properties: tuple[Item, ...] = ()
    example: str = ""
    support: Support | None = None
    is_general: bool = False  # it covers many forms, and `support` is that of the least demanding
    manual: str | None = None  # a link; None if the manual has no section on it
    notes: tuple[str, ...] = ()  # warnings: it is undocumented, or these modifiers are refused
