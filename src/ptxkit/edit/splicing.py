"""Changes one sequence of statements, and lays out what is new like its neighbours."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Generic, TypeVar, cast

from ptxkit.edit.fragments import Piece
from ptxkit.edit.trivia import (
    closed_up,
    split_at_line_end,
    transplanted,
    with_leading,
    without_last_line,
)
from ptxkit.nodes import Block, Label, Module, Statement
from ptxkit.nodes.comments import comments_in, ends_line
from ptxkit.nodes.printing import indent_step, indentation, outdented, stand_apart, starts_line
from ptxkit.nodes.statement import Trivia, comments_of

Container = TypeVar("Container", bound=Block | Module)


class Splicer(Generic[Container]):
    """Takes changes in the order of their positions.

    Trivia belongs to the statement after it, so whatever a change leaves between two statements
    waits here until the next old one, or the container's end, takes it over.
    """

    def __init__(self, container: Container, newline: str) -> None:
        self._container: Container = container
        self._old: tuple[Statement, ...] = container._values[0]
        self._newline = newline
        self._new: list[Statement] = []
        self._position = 0
        self._inserted: list[tuple[Statement, str]] = []  # each with its indentation
        self._comments: list[str] = []  # that need a line of their own
        self._before_gap: str | None = None  # the trivia before the statement just deleted
        self._gap_ends_line = False  # with a `//` comment
        self._left_over: list[str] = []  # the trivia of those deleted before that one

    def insert(self, position: int, pieces: Sequence[Piece]) -> None:
        self._keep_until(position)
        is_first = position == 0 or isinstance(self._old[position - 1], Label)
        self._insert(pieces, position if is_first else position - 1)

    def replace(self, position: int, pieces: Sequence[Piece]) -> None:
        """The statement itself, or else an edited copy, among the pieces stays in its place."""
        self._keep_until(position)
        self._position += 1
        old = self._old[position]
        if len(pieces) == 1 and _is_version_of(pieces[0], old):
            self._keep(pieces[0])  # type: ignore[arg-type]
        elif versions := [at for at, each in enumerate(pieces) if _is_version_of(each, old)]:
            at = next((at for at in versions if pieces[at] is old), versions[0])
            self._insert(pieces[:at], position)
            self._keep(pieces[at])  # type: ignore[arg-type]
            self._insert(pieces[at + 1 :], position)
        elif all(isinstance(each, str) for each in pieces):
            self._delete(old)
            self._insert(pieces, position)
        else:
            self._substitute(position, pieces)

    def result(self) -> Container:
        self._keep_until(len(self._old))
        closing = self._take_over(self._container._closing)
        result = cast(Container, self._container._copy())
        result._values = (tuple(self._new), *result._values[1:])
        result._closing = closing
        return result

    def _keep_until(self, position: int) -> None:
        if self._position < position:
            self._keep(self._old[self._position])
            self._new += self._old[self._position + 1 : position]
            self._position = position

    def _keep(self, statement: Statement) -> None:
        if self._is_waiting():
            statement = with_leading(statement, self._take_over(statement._leading))
        self._new.append(statement)

    def _is_waiting(self) -> bool:
        return bool(self._inserted or self._comments) or self._before_gap is not None

    def _insert(self, pieces: Sequence[Piece], beside: int) -> None:
        for piece in pieces:
            if isinstance(piece, str):
                self._comments.append(piece)
                continue
            indent = self._indent(beside)
            indent = outdented(indent) if isinstance(piece, Label) else indent
            copy = transplanted(piece, self._newline, indent)
            if beside < len(self._old) and _is_version_of(piece, self._old[beside]):
                copy._leading, copy._trailing = (), ""  # the original keeps the comments
            copy._leading = (*self._comments, *copy._leading)
            self._comments.clear()
            self._inserted.append((copy, indent))

    def _delete(self, old: Statement) -> None:
        leading = old._leading
        if isinstance(leading, str):
            self._before_gap = self._close_gap(leading) + old._trailing.lstrip()
            self._gap_ends_line = bool(old._trailing) and ends_line(old._trailing)
            self._comments += (comment for _, comment in old._comments_inside())
        else:
            self._comments += old.comments

    def _substitute(self, position: int, pieces: Sequence[Piece]) -> None:
        """The first new statement takes the old one's place, and the last the comment after it."""
        old = self._old[position]
        leading = self._take_over(old._leading)
        self._comments += (comment for _, comment in old._comments_inside())
        self._insert(pieces, position)
        last = self._inserted[-1][0]
        if last._trailing:
            self._comments += comments_in(old._trailing)
        else:
            last._trailing = old._trailing
        first, indent = self._inserted.pop(0)
        if isinstance(leading, str):
            above = without_last_line(leading)
            if above is not None and isinstance(first, Label) != isinstance(old, Label):
                leading = above + self._newline + indent
            lines = (comment + self._newline + indent for comment in first._leading)
            first._leading = leading + "".join(lines)
        else:
            first._leading = (*leading, *first._leading)
        self._new.append(first)

    def _close_gap(self, trivia: str) -> str:
        if self._before_gap is not None:
            if self._gap_ends_line and not starts_line(trivia):
                trivia = self._newline + trivia
            done, trivia = closed_up(self._before_gap, trivia)
            self._left_over.append(done)
            self._before_gap = None
        return trivia

    def _take_over(self, trivia: Trivia) -> Trivia:
        """Places all that waits before some old trivia, and returns what that has become."""
        if not self._is_waiting():
            return trivia
        if isinstance(trivia, str):
            trivia = self._close_gap(trivia)
            trivia = self._lay_out("".join(self._left_over) + trivia)
        else:  # built, so the printer lays it out
            self._new += (statement for statement, _ in self._inserted)
            left_over = comments_of("".join(self._left_over) + (self._before_gap or ""))
            trivia = (*left_over, *self._comments, *trivia)
        self._inserted, self._comments, self._left_over, self._before_gap = [], [], [], None
        return trivia

    def _lay_out(self, trivia: str) -> str:
        if not (self._inserted or self._comments):
            return trivia
        is_top_level = isinstance(self._container, Module)
        shares_line = "\n" not in trivia and not is_top_level
        at_start = is_top_level and not self._new
        line_end, trivia = ("", trivia) if at_start else split_at_line_end(trivia)
        for statement, indent in self._inserted:
            line_break = self._newline + indent
            leading = "".join(line_break + each for each in statement._leading) + line_break
            if is_top_level and not self._new:
                leading = leading.removeprefix(self._newline)
            elif is_top_level and stand_apart(self._new[-1], statement):
                leading = self._newline + leading
            elif shares_line and not statement._leading:
                leading = " "
            statement._leading, line_end = line_end + leading, ""
            self._new.append(statement)
        line_break = self._newline + (self._indent(self._position - 1) if self._comments else "")
        if (self._comments or (is_top_level and trivia)) and not starts_line(trivia):
            trivia = line_break + trivia.lstrip(" \t")
        return line_end + "".join(line_break + each for each in self._comments) + trivia

    def _indent(self, position: int) -> str:
        shown = _shown_indent(self._old[position]) if 0 <= position < len(self._old) else None
        return self._indents[position] if shown is None else shown

    @cached_property
    def _indents(self) -> list[str]:
        """For each position, that of the next statement that starts a line, or else of the last."""
        shown = [*map(_shown_indent, self._old), None]
        indent = next((each for each in reversed(shown) if each is not None), None)
        if isinstance(self._container, Module):
            indent = ""
        elif indent is None:
            closing = self._container._closing
            outer = indentation(closing) if isinstance(closing, str) and "\n" in closing else ""
            indent = outer + indent_step([self._container])
        return [indent := indent if each is None else each for each in reversed(shown)][::-1]


def _shown_indent(statement: Statement) -> str | None:
    leading = statement._leading
    is_model = isinstance(leading, str) and "\n" in leading and not isinstance(statement, Label)
    return indentation(leading) if is_model else None  # type: ignore[arg-type]


def _is_version_of(piece: Piece, old: Statement) -> bool:
    """Whether it has the place and the trivia of `old`, as the result of `old.replace()` does."""
    return (
        not isinstance(piece, str)
        and piece._source is old._source
        and piece._start == old._start
        and piece._leading == old._leading
        and piece._trailing == old._trailing
    )
