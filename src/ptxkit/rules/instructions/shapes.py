"""The shape of an instruction: its form, with the kind and type of each word for the word itself.

`add.s32 %r1, %r2, 1` and `add.s32 %r3, %r3, 5` have one shape, and so get one verdict. A module of
a million instructions has a few hundred shapes. They are read off the text, which spares making
the operands; many instructions at a time, and as bytes, which are much quicker to split into words.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import repeat

from ptxkit.analysis.scopes import Declared, Declaring, Level, Scope
from ptxkit.core_enums import Space
from ptxkit.nodes import Instruction, Label, Parameter, Variable
from ptxkit.nodes.access import content_id
from ptxkit.nodes.literals import NAME
from ptxkit.rules.context import Stretch

LIKE_NO_OTHER = "?"  # in a shape, it stands for a piece of an expression or a comment
numbers_outside_addresses = re.compile(r"(?<![\w$%.])-?\d[\w.]*+(?!\s*\])").findall

_SEPARATORS = bytes.maketrans(b",;[]{}|@", b" " * 8)  # the form and the order tell these
_NEXT = "\0"  # a word between instructions: no statement has this character
_NAMED = re.compile(rf"([!(]*+)({NAME})([\w.:]*+\)*+)", re.ASCII).fullmatch
_NUMBER = re.compile(r"(\+?)(?:-?\d++|0x[\da-fA-F]++U?|(0[fd])[\da-fA-F]++)").fullmatch
_LABEL = "<label>"
_DIGITS = "0123456789"
_NAMES_AHEAD = 8  # for each statement of a function: a larger range is looked up name by name


class WordShapes(dict[bytes, str]):
    """The shape of each word of one function, as seen from the statements in hand."""

    _scope: Scope

    def __init__(self, code: Sequence[Stretch], numbered: dict[str, list[bytes]]) -> None:
        """`numbered` keeps the names of ranges, such as `%r0` and `%r1`, for later functions."""
        self._results = set(code[0].function.returns)
        self._declared: dict[object, str] = {}
        self[_NEXT.encode()] = _NEXT
        *_, entry = _within_function(code[0], _first_scope(code))
        levels = {run.scope.level for run in code}

        # These may mean different things within the function, and so are soon forgotten.
        self._passing: list[bytes] = []
        self._changing: set[str] = set()
        self._changing_stems: set[str] = set()
        for level in levels:
            first = entry.size if level is entry.level else -1
            self._changing.update(_declared_from(first, level.names))
            if level.ranges:
                self._changing_stems.update(_declared_from(first, level.ranges))
        room = _NAMES_AHEAD * sum(len(run.statements) for run in code)
        self._learn_ranges(entry.level, room, numbered)

    def of_texts(self, texts: Sequence[str], scope: Scope) -> list[str]:
        """The words' shapes in each of some instructions."""
        self._scope = scope
        while self._passing:
            del self[self._passing.pop()]
        joined = f" {_NEXT} ".join(texts).encode("ascii", "replace")
        words = joined.translate(_SEPARATORS).replace(b"+", b" +").split()
        return " ".join(map(self.__getitem__, words)).split(f" {_NEXT} ")

    def _learn_ranges(self, level: Level, room: int, numbered: dict[str, list[bytes]]) -> None:
        """Most names come up just twice or so, and learning all of `%r<N>` at once is quicker."""
        for stem, (variable, _) in level.ranges.items():
            count = variable.count or 0 if isinstance(variable, Variable) else 0
            if count <= room and stem not in self._changing_stems and stem[-1] not in _DIGITS:
                room -= count
                names = numbered.setdefault(stem, [])
                names += [f"{stem}{index}".encode() for index in range(len(names), count)]
                self.update(zip(names, repeat(self._of_declaration(variable), count), strict=False))
        for name, (declaration, _) in level.names.items():
            self.pop(word := name.encode(), None)
            if type(declaration) is Label and name.rstrip(_DIGITS) not in self._changing_stems:
                self[word] = _LABEL
        for name in self._changing:
            self.pop(name.encode(), None)

    def __missing__(self, written: bytes) -> str:
        prefix, name, suffix = _parts_of(written)
        if not name:
            return self.setdefault(written, prefix)
        symbol = self._scope[name]
        shape = prefix + (self._of_declaration(symbol[1]) if symbol else name) + suffix
        self[written] = shape
        if name in self._changing or name.rstrip(_DIGITS) in self._changing_stems:
            self._passing.append(written)
        return shape

    def _of_declaration(self, declaration: Declaring) -> str:
        if type(declaration) is Label:
            return _LABEL
        key = declaration if declaration in self._results else content_id(declaration)
        if key not in self._declared:
            self._declared[key] = f"<{' '.join(map(str, self._facts(declaration)))}>"
        return self._declared[key]

    def _facts(self, declaration: Declaring) -> Sequence[object]:
        if not isinstance(declaration, Variable):
            return type(declaration).__name__, getattr(declaration, "is_kernel", "")
        shape = declaration.type, declaration.vec
        if declaration.space is Space.REG:
            return shape
        role = isinstance(declaration, Parameter), declaration in self._results
        attributes = (each.name for each in declaration.attributes)
        return declaration.space, *shape, bool(declaration.dims), *role, *attributes


@lru_cache(maxsize=4096)
def _parts_of(written: bytes) -> tuple[str, str, str]:
    """A word's name, and what stands before and after it. With no name, the first is its shape."""
    word = written.decode()
    if named := _NAMED(word):
        return named[1], named[2], named[3]
    if number := _NUMBER(word):
        return f"{number[1]}{number[2] or 0}", "", ""
    return word if word.strip("()") in ("", "_") else LIKE_NO_OTHER, "", ""


def _declared_from(order: int, table: dict[str, Declared]) -> list[str]:
    return [name for name, each in table.items() if each.order >= order]


def _first_scope(code: Sequence[Stretch]) -> Scope:
    having = (run for run in code if any(isinstance(each, Instruction) for each in run.statements))
    return next(having, code[0]).scope


def _within_function(code: Stretch, scope: Scope) -> Iterator[Scope]:
    """A scope and those around it, up to the function's own."""
    yield scope
    while scope.level.block is not code.function.body and scope.level.outer is not None:
        scope = scope.level.outer
        yield scope
