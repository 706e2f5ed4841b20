"""Blocks, labels, and the statements that have a block for a body."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Self

from ptxkit.nodes.base import node
from ptxkit.nodes.comments import Inside
from ptxkit.nodes.instruction import Instruction
from ptxkit.nodes.literals import check_name
from ptxkit.nodes.printing import INDENT, Nesting, Printer
from ptxkit.nodes.statement import Statement, Trivia


class _Braces(Nesting):
    __slots__ = ("_closing", "_opening")

    _opening: str  # the comment that ends the line of the `{`
    _closing: Trivia  # what stands before the `}`

    def __init__(self, *arguments: object, **keywords: object) -> None:
        self._opening, self._closing = "", ()
        super().__init__(*arguments, **keywords)

    def _state(self) -> tuple[Any, ...]:
        return (*super()._state(), self._opening, self._closing)

    def _restore(self, state: tuple[Any, ...]) -> None:
        super()._restore(state[:-2])
        self._opening, self._closing = state[-2:]


@node
class Block(_Braces):
    """`{ ... }`: a sequence of its statements. Only tolerant parsing leaves one not `closed`."""

    __slots__ = ()
    statements: tuple[Statement, ...] = ()
    closed: bool = True

    def instructions(self) -> Iterator[Instruction]:
        """The instructions in order, those of nested blocks too."""
        return instructions_in(self.statements)

    def __iter__(self) -> Iterator[Statement]:
        return iter(self.statements)

    def __len__(self) -> int:
        return len(self.statements)

    def __getitem__(self, index: int) -> Statement:
        return self.statements[index]

    def __bool__(self) -> bool:
        return True  # so that `if function.body` means that there is one

    def _spell(self) -> str:
        return "{"

    def _summary(self) -> str:
        return f"{len(self)} statements"

    def _print(self, printer: Printer) -> None:
        indent = printer.indent
        printer.parts.append("{")
        if self._opening:
            printer.comment(self._opening)
        printer.sequence(self.statements, indent + INDENT)
        if self.closed or self._closing:
            printer.trivia(self._closing, indent + INDENT, indent)
        if self.closed:
            printer.parts.append("}")

    if TYPE_CHECKING:

        def __init__(self, statements: Iterable[Statement] = ..., closed: bool = ...) -> None: ...
        def replace(self, *, statements: Iterable[Statement] = ..., closed: bool = ...) -> Self: ...


class Headed(Nesting):
    """A function or a section: a heading, and the block in its `body` field."""

    __slots__ = ()
    _group = "alone"

    if TYPE_CHECKING:

        @property
        def body(self) -> Block | None: ...

    def _conformed(self, given: dict[str, Any]) -> dict[str, Any]:
        """Statements given as the body go between the old braces, which may have comments."""
        body = given.get("body")
        if isinstance(body, Iterable) and not isinstance(body, Block):
            old = getattr(self, "body", None) or Block()  # a constructor has none yet
            given = given | {"body": old.replace(statements=body)}
        return super()._conformed(given)

    def _print(self, printer: Printer) -> None:
        printer.text(self)
        if body := self._body_for(printer):
            printer.trivia(body._leading, printer.indent, printer.indent)
            body._print(printer)

    def _body_for(self, printer: Printer) -> Block | None:
        return self.body


@node
class Label(Statement):
    """`name:`. It is a statement of its own, so what follows it can be deleted."""

    __slots__ = ()
    _group = "label"
    name: str

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_name(fields["name"])

    def _spell(self) -> str:
        return f"{self.name}:"

    if TYPE_CHECKING:

        def replace(self, *, name: str = ...) -> Self: ...


@node
class BadStatement(Statement):
    """Text that tolerant parsing could not read."""

    __slots__ = ()
    text: str

    def _spell(self) -> str:
        return self.text

    def _spell_with_comments(self, line_break: str) -> str:
        return self.text

    def _comments_inside(self) -> Inside:
        return ()

    if TYPE_CHECKING:

        def replace(self, *, text: str = ...) -> Self: ...


def instructions_in(statements: Iterable[Statement]) -> Iterator[Instruction]:
    open_blocks = [iter(statements)]
    while open_blocks:
        for statement in open_blocks[-1]:
            if isinstance(statement, Instruction):
                yield statement
            elif isinstance(statement, Block):
                open_blocks.append(iter(statement.statements))
                break
        else:
            open_blocks.pop()


def statements_under(*directives: Statement) -> Iterator[Statement]:
    """Some statements in order, with the contents of each block or body in its place."""
    pending = [*reversed(directives)]
    while pending:
        statement = pending.pop()
        if isinstance(statement, Block | Headed) and (body := body_of(statement)):
            pending += reversed(body.statements)
        else:
            yield statement


def body_of(statement: Statement) -> Block | None:
    """The statements in a function or a section. A block is its own body."""
    if isinstance(statement, Headed):
        return statement.body
    return statement if isinstance(statement, Block) else None


def with_body(statement: Statement, body: Block) -> Statement:
    return body if isinstance(statement, Block) else statement.replace(body=body)
