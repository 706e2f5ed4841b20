"""The table's files, indexed at once and read an instruction at a time."""

from __future__ import annotations

import os
import re
from functools import cache

from ptxkit.isa.model import Field, Opcode
from ptxkit.isa.notation import Heading, NotationError, Vocabulary, read_opcode, read_values

_FOLDER = os.path.join(os.path.dirname(__file__), "spec")
_COMMENT = re.compile(r"#.*")
_CONTINUATION = re.compile(r"\\\n\s*")
_ENTRY = re.compile(r"^(\w+) (.*)((?:\n(?: .*)?$)*)", re.MULTILINE)
_HEADING = re.compile(r'(\S+) +"(.*)": *(.*\S)')
_FIELD = re.compile(r"(\w+)(?:: *(\w+))?(?: *\+ *(\w+))?( +implied)? *(?:= *(.*))?")


class Index:
    """Every top-level entry of the table, by name."""

    def __init__(self) -> None:
        self.headings: dict[str, Heading] = {}
        self.fields: dict[str, Field] = {}
        self.macros: dict[str, str] = {}
        self.groups: dict[str, str] = {}
        self.enums: dict[str, str] = {}  # members that no instruction spells
        self.repeatable: set[str] = set()
        for name in sorted(os.listdir(_FOLDER)):
            if name.endswith(".isa"):
                with open(os.path.join(_FOLDER, name), encoding="utf-8") as file:
                    self._add(name.removesuffix(".isa"), file.read())
        self.vocabulary = Vocabulary(self.fields, self.macros, self.groups)

    def _add(self, family: str, text: str) -> None:
        sharing: list[tuple[str, ...]] = []  # headings in a row share the body that follows
        for word, rest, body in _ENTRY.findall(_CONTINUATION.sub("", _COMMENT.sub("", text))):
            if word == "instruction" and (heading := _HEADING.match(rest)):
                sharing.append(heading.groups())
                while sharing and body.strip():
                    name, summary, effects = sharing.pop(0)
                    self.headings[name] = Heading(name, summary, effects, family, body)
            elif word in ("field", "flag") and (field := _FIELD.match(rest)):
                name, enum, qualifier, implied, values = field.groups()
                choices = read_values(values or "") or (() if enum else (name,))
                self.fields[name] = Field(name, enum, choices, qualifier, bool(implied))
            elif word in ("define", "enum"):
                name, _, value = map(str.strip, rest.partition("="))
                (self.macros if word == "define" else self.enums)[name] = value
            elif word == "group":
                self.groups[rest.strip()] = body
            elif word == "repeatable":
                self.repeatable.update(rest.split())
            else:
                raise NotationError(f"{family}.isa: cannot read {word} {rest}")


@cache
def index() -> Index:
    return Index()


@cache
def opcode(name: str) -> Opcode:
    return read_opcode(index().headings[name], index().vocabulary)


def opcodes() -> list[Opcode]:
    return [opcode(name) for name in index().headings]


def opcode_of(mnemonic: str) -> Opcode | None:
    """The instruction whose name is the longest start of `mnemonic`."""
    ends = [found.start() for found in re.finditer(r"\.|::|$", mnemonic[:100])]
    names = (mnemonic[:end] for end in reversed(ends))
    return next((opcode(name) for name in names if name in index().headings), None)


def split_modifiers(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\.[^.]*|[^.]+", text))
