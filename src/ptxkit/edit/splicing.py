"""Changes one sequence of statements, and lays out what is new like its neighbours."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Generic, NamedTuple

from ptxkit.edit.fragments import Piece
from ptxkit.nodes import Block, Label, Module, Statement
from ptxkit.nodes.comments import comments_in, ends_line
from ptxkit.nodes.printing import indent_step, indentation, outdented, stand_apart, starts_line
from ptxkit.nodes.statement import Trivia, comments_of
from ptxkit.nodes.trivia import (
    Container,
    comments_by_place,
    is_version_of,
    line_end_comment,
    transplanted,
    trivia_at_end,
    trivia_before,
    with_statements,
    with_trivia,
)

_REST_OF_LINE = re.compile(r"(?:[ \t]++|/\*(?:[^*\n]++|\*(?!/))*+\*/|//[^\r\n]*+)*+(?=\r?\n)").match


class _Inserted(NamedTuple):
    """A new statement that waits to be laid out."""

    statement: Statement
    indent: str
    above: tuple[str, ...]  # its comments
    line_end: str

    def after(self, trivia: Trivia) -> Statement:
        return with_trivia(self.statement, trivia, self.line_end)


def statements_in(container: Block | Module) -> tuple[Statement, ...]:
    return container.directives if isinstance(container, Module) else container.statements


class Splicer(Generic[Container]):
    """Makes a changed copy of a block or module. Give it the changes from first to last.

    The white space and comments between two statements belong to the second. So what a change
    inserts or leaves over waits here until the next old statement, or the end, is reached.
    """

    def __init__(self, container: Container, newline: str) -> None:
        self._container: Container = container
        self._old = statements_in(container)
        self._newline = newline
        self._new: list[Statement] = []
        self._position = 0
        self._inserted: list[_Inserted] = []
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
        if len(pieces) == 1 and not isinstance(only := pieces[0], str) and is_version_of(only, old):
            self._keep(only)  # the common case, for speed
            return
        versions = {
            at: each
            for at, each in enumerate(pieces)
            if not isinstance(each, str) and is_version_of(each, old)
        }
        if versions:
            at = next((at for at in versions if versions[at] is old), min(versions))
            self._insert(pieces[:at], position)
            self._keep(versions[at])
            self._insert(pieces[at + 1 :], position)
        elif all(isinstance(each, str) for each in pieces):
            self._delete(old)
            self._insert(pieces, position)
        else:
            self._substitute(position, pieces)

    def result(self) -> Container:
        self._keep_until(len(self._old))
        at_end = self._take_over(trivia_at_end(self._container))
        return with_statements(self._container, self._new, at_end)

    def _keep_until(self, position: int) -> None:
        if self._position < position:
            self._keep(self._old[self._position])
            self._new += self._old[self._position + 1 : position]
            self._position = position

    def _keep(self, statement: Statement) -> None:
        if self._is_waiting():
            before = self._take_over(trivia_before(statement))
            if before != trivia_before(statement):
                statement = with_trivia(statement, before, line_end_comment(statement))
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
            above, line_end = comments_of(trivia_before(copy)), line_end_comment(copy)
            if beside < len(self._old) and is_version_of(piece, self._old[beside]):
                above, line_end = (), ""  # the original keeps the comments
            self._inserted.append(_Inserted(copy, indent, (*self._comments, *above), line_end))
            self._comments.clear()

    def _delete(self, old: Statement) -> None:
        before, line_end = trivia_before(old), line_end_comment(old)
        if isinstance(before, str):
            self._before_gap = self._close_gap(before) + line_end.lstrip()
            self._gap_ends_line = bool(line_end) and ends_line(line_end)
            self._comments += (comment for _, comment in comments_by_place(old).inside)
        else:
            self._comments += old.comments

    def _substitute(self, position: int, pieces: Sequence[Piece]) -> None:
        """The first new statement takes the old one's place, and the last the comment after it."""
        old = self._old[position]
        before = self._take_over(trivia_before(old))
        self._comments += (comment for _, comment in comments_by_place(old).inside)
        self._insert(pieces, position)
        if self._inserted[-1].line_end:
            self._comments += comments_in(line_end_comment(old))
        else:
            self._inserted[-1] = self._inserted[-1]._replace(line_end=line_end_comment(old))
        first = self._inserted.pop(0)
        if isinstance(before, str):
            line_break, above = self._newline + first.indent, _without_last_line(before)
            if above is not None and isinstance(first.statement, Label) != isinstance(old, Label):
                before = above + line_break
            before += "".join(comment + line_break for comment in first.above)
        else:
            before = (*before, *first.above)
        self._new.append(first.after(before))

    def _close_gap(self, trivia: str) -> str:
        if self._before_gap is not None:
            if self._gap_ends_line and not starts_line(trivia):
                trivia = self._newline + trivia
            done, trivia = _closed_up(self._before_gap, trivia)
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
            self._new += (each.after(each.above) for each in self._inserted)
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
        for new in self._inserted:
            line_break = self._newline + new.indent
            before = "".join(line_break + each for each in new.above) + line_break
            if is_top_level and not self._new:
                before = before.removeprefix(self._newline)
            elif is_top_level and stand_apart(self._new[-1], new.statement):
                before = self._newline + before
            elif shares_line and not new.above:
                before = " "
            self._new.append(new.after(line_end + before))
            line_end = ""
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
            closing = trivia_at_end(self._container)
            outer = indentation(closing) if isinstance(closing, str) and "\n" in closing else ""
            indent = outer + indent_step([self._container])
        return [indent := indent if each is None else each for each in reversed(shown)][::-1]


def _shown_indent(statement: Statement) -> str | None:
    """None for a label, and for a statement that does not start a line of parsed text."""
    before = trivia_before(statement)
    if isinstance(before, str) and "\n" in before and not isinstance(statement, Label):
        return indentation(before)
    return None


def split_at_line_end(trivia: str) -> tuple[str, str]:
    """What still belongs to the line before, and the rest."""
    found = _REST_OF_LINE(trivia)
    return (found[0], trivia[found.end() :]) if found else ("", trivia)


def _without_last_line(trivia: str) -> str | None:
    """None unless the last line is indentation alone."""
    above, newline, last = trivia.rpartition("\n")
    return above.removesuffix("\r") if newline and not last.strip(" \t") else None


def _closed_up(before: str, after: str) -> tuple[str, str]:
    """The trivia on both sides of a statement, once that is gone. Its line goes if left empty."""
    if not starts_line(after):
        after = after.lstrip(" \t")
        return (before, after) if after else ("", before)
    above = _without_last_line(before)
    return (before.rstrip(" \t"), after) if above is None else (above, after.lstrip(" \t"))
