"""The records of completion."""

from enum import StrEnum, auto
from typing import NamedTuple


class CompletionKind(StrEnum):
    OPCODE = auto()
    MODIFIER = auto()
    DIRECTIVE = auto()
    TYPE = auto()
    TARGET = auto()
    CONSTANT = auto()
    REGISTER = auto()
    SPECIAL_REGISTER = auto()
    VARIABLE = auto()
    LABEL = auto()
    FUNCTION = auto()


class Completion(NamedTuple):
    """`detail` is a few words of plain text. `documentation(subject)` may say more."""

    label: str
    kind: CompletionKind
    detail: str = ""
    subject: str = ""


class Completions(NamedTuple):
    """The likeliest come first, and each replaces the text from `start` to `end`."""

    start: int
    end: int
    items: list[Completion]
    is_partial: bool = False  # typing on may bring others
