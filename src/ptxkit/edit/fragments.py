"""The code that users insert: nodes, PTX text, or a list of both."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeAlias

from ptxkit.nodes import Block, Function, Instruction, Label, Module, Statement
from ptxkit.nodes.blocks import Headed
from ptxkit.nodes.comments import comments_in
from ptxkit.nodes.statement import comments_of
from ptxkit.syntax.parser import parse, parse_body

Code: TypeAlias = Statement | str | Iterable[Statement | str]
Piece: TypeAlias = Statement | str  # a string is a comment that no statement follows


class FragmentReader:
    """Reads code as it would stand in `owner`. A text that comes again is not parsed again."""

    def __init__(self, owner: Module | Headed) -> None:
        self._owner = owner
        self._known: dict[str, list[Piece]] = {}

    def read(self, code: Code) -> list[Piece]:
        is_list = not isinstance(code, (Statement, str)) and isinstance(code, Iterable)
        pieces: list[Piece] = []
        for each in code if is_list else (code,):  # type: ignore[union-attr]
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
            return [*module.directives, *comments_of(module._closing)]
        if isinstance(self._owner, Function):
            statements = parse_body(text)
            end = statements[-1]._end + len(statements[-1]._trailing) if statements else 0
            return [*statements, *comments_in(text[end:])]
        section, *more = parse(f"{self._owner._spell()} {{{text}\n}}").directives
        if more or not (body := body_of(section)):
            raise ValueError(f"{text!r} closes the section that it stands in")
        return [*comments_in(body._opening), *body, *comments_of(body._closing)]


def body_of(statement: Statement) -> Block | None:
    if isinstance(statement, Headed):
        return statement.body
    return statement if isinstance(statement, Block) else None


def with_body(statement: Statement, body: Block) -> Statement:
    """A block is its own body."""
    return body if isinstance(statement, Block) else statement.replace(body=body)
