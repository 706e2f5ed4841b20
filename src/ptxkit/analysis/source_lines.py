"""The source position of each instruction, from `.file` and `.loc`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ptxkit.isa.types import bits
from ptxkit.nodes import (
    Block,
    Data,
    File,
    Function,
    Immediate,
    Instruction,
    Label,
    Loc,
    Module,
    Section,
    Statement,
)
from ptxkit.nodes.access import bare_elements

_ESCAPE = re.compile(rb'\\([0-3][0-7]{2}|[\\"])')


class SourceLine(NamedTuple):
    """`path` is None if no `.file` gives it, and `function` is known only for inlined code.

    A `line` of 0 is how compilers mark code that belongs to no one line.
    """

    path: str | None
    line: int
    column: int
    function: str | None = None

    def __str__(self) -> str:
        path = self.path or "?"
        return f"{path}:{self.line}:{self.column}" if self.line else f"{path} (no line)"


class _Link:
    """A `.loc`, that of the call that it was inlined at, and the last of that chain."""

    __slots__ = ("call", "loc", "outermost_call")

    def __init__(self, loc: Loc, call: _Link | None) -> None:
        self.loc, self.call = loc, call
        self.outermost_call: _Link | None = call and (call.outermost_call or call)


class SourceLines:
    """`lines[inst]` is an instruction's position, then each call that it was inlined at.

    It is empty if no `.loc` comes before the instruction in its function.
    """

    def __init__(self, module: Module) -> None:
        self._module = module
        self._paths: dict[int, str] = {}
        self._links: dict[Instruction, _Link | None] = {}
        latest: dict[tuple[int, ...], _Link] = {}  # `inlined_at` means the last `.loc` there
        for directive in module.directives:
            link = None
            for statement in _flattened(directive):
                if isinstance(statement, Instruction):
                    self._links[statement] = link
                elif isinstance(statement, Loc):
                    at = statement.inlined_at
                    call = latest.get(at) or _Link(Loc(at[0], at[1], at[2]), None) if at else None
                    position = statement.file, statement.line, statement.column
                    link = latest[position] = _Link(statement, call)
                elif isinstance(statement, File):
                    self._paths.setdefault(statement.index, unescaped_path(statement.path))

    def __getitem__(self, instruction: Instruction) -> tuple[SourceLine, ...]:
        chain, link = [], self._link(instruction)
        while link:
            chain.append(self._line(link.loc))
            link = link.call
        return tuple(chain)

    def position(self, instruction: Instruction) -> SourceLine | None:
        """The first of its chain, in constant time."""
        link = self._link(instruction)
        return self._line(link.loc) if link else None

    def outermost_call(self, instruction: Instruction) -> SourceLine | None:
        """The last of its chain, in constant time; None if the instruction was not inlined."""
        link = self._link(instruction)
        return self._line(link.outermost_call.loc) if link and link.outermost_call else None

    def _link(self, instruction: Instruction) -> _Link | None:
        if instruction not in self._links:
            raise ValueError(f"{instruction!r} is not an instruction of this module")
        return self._links[instruction]

    def _line(self, loc: Loc) -> SourceLine:
        return SourceLine(self._paths.get(loc.file), loc.line, loc.column, self._function_name(loc))

    def _function_name(self, loc: Loc) -> str | None:
        if loc.function_name is None:
            return None
        strings, starts = self._debug_strings
        if loc.function_name not in starts:
            return None
        start = starts[loc.function_name] + (loc.function_name_offset or 0)
        return strings[start : strings.find(0, start)].decode(errors="surrogateescape") or None

    @cached_property
    def _debug_strings(self) -> tuple[bytearray, dict[str, int]]:
        """The bytes of `.debug_str`, and where its labels stand."""
        strings, starts = bytearray(), {".debug_str": 0}
        sections = (each for each in self._module.directives if isinstance(each, Section))
        for statement in (s for each in sections if each.name == ".debug_str" for s in each.body):
            if isinstance(statement, Label):
                starts.setdefault(statement.name, len(strings))
            elif isinstance(statement, Data):
                width = bits(statement.type)
                for value in bare_elements(statement):
                    number = value.value if isinstance(value, Immediate) else 0
                    number = number % (1 << width) if isinstance(number, int) else 0
                    strings += number.to_bytes(width // 8, "little")
        return strings + b"\0", starts


def outermost_line(lines: SourceLines, instruction: Instruction) -> SourceLine | None:
    """The line to show to the user: their own, not that of a header inlined there. Never 0."""
    line = lines.outermost_call(instruction) or lines.position(instruction)
    if line is None or line.line:
        return line
    return next((each for each in reversed(lines[instruction]) if each.line), None)


def _flattened(directive: Statement) -> Iterator[Statement]:
    pending = [directive.body or directive if isinstance(directive, Function) else directive]
    while pending:
        statement = pending.pop()
        if isinstance(statement, Block):
            pending += reversed(statement.statements)
        else:
            yield statement


def unescaped_path(path: str) -> str:
    """PTX has no escapes, but LLVM writes a path's backslashes and other bytes as C would."""

    def byte(escape: re.Match[bytes]) -> bytes:
        return bytes([int(escape[1], 8)]) if escape[1].isdigit() else escape[1]

    return _ESCAPE.sub(byte, path.encode(errors="surrogateescape")).decode(errors="surrogateescape")
