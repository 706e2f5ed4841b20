"""Turns the code that a user inserts (nodes, PTX text, or a list of both) into statements."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeAlias

from ptxkit.nodes import Block, Function, Instruction, Label, Module, Statement
from ptxkit.nodes.access import spell_out
from ptxkit.nodes.blocks import Headed, body_of
from ptxkit.nodes.trivia import comments_by_place
from ptxkit.syntax.parser import parse, parse_body

Code: TypeAlias = Statement | str | Iterable[Statement | str]
Piece: TypeAlias = Statement | str  # a string is a comment that no statement follows


class FragmentReader:
    """Reads code as it would stand in `owner`. A text that comes again is not parsed again."""

    def __init__(self, owner: Module | Headed) -> None:
        self._owner = owner
        self._known: dict[str, list[Piece]] = {}

    def read(self, code: Code) -> list[Piece]:
        listed: Iterable[object] = (code,)
        if not isinstance(code, (Statement, str)) and isinstance(code, Iterable):
            listed = code
        pieces: list[Piece] = []
        for each in listed:
            if isinstance(each, str):
                if each not in self._known:
                    self._known[each] = self._parse(each)
                pieces += self._known[each]
            elif not isinstance(each, Statement):
                raise TypeError(f"code is statements or PTX text, not {each!r}")
            elif self._fits(each):
                pieces.append(each)
            else:
                raise ValueError(f"{each!r} cannot stand directly in {self._owner!r}")
        return pieces

    def _fits(self, statement: Statement) -> bool:
        if isinstance(self._owner, Module):
            return not isinstance(statement, (Instruction, Label, Block))
        return not (isinstance(statement, Headed) and statement.body)

    def _parse(self, text: str) -> list[Piece]:
        if isinstance(self._owner, Module):
            module = parse(text)
            return [*module.directives, *comments_by_place(module).closing]
        if isinstance(self._owner, Function):
            statements, comments_after = parse_body(text)
            return [*statements, *comments_after]
        section, *more = parse(f"{spell_out(self._owner)} {{{text}\n}}").directives
        if more or not (body := body_of(section)):
            raise ValueError(f"{text!r} closes the section that it stands in")
        comments = comments_by_place(body)
        return [*comments.opening, *body, *comments.closing]
