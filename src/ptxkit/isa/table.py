"""The table's files, indexed at once and read an instruction at a time."""

from __future__ import annotations

import os
import re
from functools import cache
from typing import TypeVar

from ptxkit.isa.model import Field, Opcode, Origin
from ptxkit.isa.notation import Heading, Passage, Vocabulary, read_opcode, read_values

_Entry = TypeVar("_Entry")

_FOLDER = os.path.join(os.path.dirname(__file__), "spec")
_COMMENT = re.compile(r"#.*")
_CONTINUATION = re.compile(r"\\\n *")
_ENTRY_BREAK = re.compile(r"\n(?=[^ \n])")
_HEADING = re.compile(r'(\S+) +"(.*)": *(.*\S) *')
_FIELD = re.compile(r"(\w+)(?:: *(\w+))?(?: *\+ *(\w+))?( +implied)? *(?:= *(.*))?")


class Index:
    """Every top-level entry of the table, by name."""

    def __init__(self, folder: str = _FOLDER) -> None:
        self.headings: dict[str, Heading] = {}
        self.fields: dict[str, Field] = {}
        self.macros: dict[str, str] = {}
        self.groups: dict[str, Passage] = {}
        self.enums: dict[str, str] = {}  # members that no instruction spells
        self.repeatable: set[str] = set()
        for name in sorted(os.listdir(folder)):
            if name.endswith(".isa"):
                self._add_file(os.path.join(folder, name), name.removesuffix(".isa"))
        self.vocabulary = Vocabulary(self.fields, self.macros, self.groups)

    def _add_file(self, path: str, family: str) -> None:
        with open(path, encoding="utf-8") as file:
            text = _CONTINUATION.sub("", _COMMENT.sub("", file.read()))
        waiting: list[Heading] = []  # headings in a row share the body that follows
        number = 1
        for entry in _ENTRY_BREAK.split(text):
            first, _, body = entry.partition("\n")
            word, _, rest = first.partition(" ")
            try:
                if word == "instruction":
                    waiting.append(_heading(rest, family, Origin(path, number)))
                elif waiting:
                    raise ValueError(f"the instruction before this, `{waiting[0].name}`, is empty")
                if word == "group":
                    _declare(self.groups, rest.strip(), Passage(body, Origin(path, number + 1)))
                elif body.strip():
                    self._add_instructions(waiting, Passage(body, Origin(path, number + 1)))
                    waiting = []
                elif word and not waiting:
                    self._add_declaration(word, rest)
            except ValueError as fault:
                raise Origin(path, number).error(str(fault)) from None
            number += entry.count("\n") + 1
        if waiting:
            raise waiting[0].origin.error(f"`{waiting[0].name}` is empty")

    def _add_instructions(self, headings: list[Heading], body: Passage) -> None:
        if not headings:
            raise ValueError("only an `instruction` or a `group` has lines indented under it")
        names = tuple([heading.name for heading in headings])
        for heading in headings:
            heading.body, heading.sharing = body, names
            _declare(self.headings, heading.name, heading)

    def _add_declaration(self, word: str, rest: str) -> None:
        if word in ("field", "flag") and (field := _FIELD.fullmatch(rest)):
            name, enum, qualifier, implied, values = field.groups()
            choices = read_values(values or "") or (() if enum else (name,))
            _declare(self.fields, name, Field(name, enum, choices, qualifier, bool(implied)))
        elif word in ("define", "enum") and "=" in rest:
            name, _, value = rest.partition("=")
            _declare(self.macros if word == "define" else self.enums, name.strip(), value.strip())
        elif word == "repeatable":
            self.repeatable.update(rest.split())
        else:
            raise ValueError(f"cannot read `{word} {rest}`")


def _heading(text: str, family: str, origin: Origin) -> Heading:
    if not (found := _HEADING.fullmatch(text)):
        raise ValueError('a heading reads `instruction NAME "Summary": CATEGORY, PHRASE...`')
    return Heading(found[1], found[2], found[3], family, origin)


def _declare(declared: dict[str, _Entry], name: str, entry: _Entry) -> None:
    if declared.setdefault(name, entry) is not entry:
        raise ValueError(f"`{name}` is declared twice")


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
