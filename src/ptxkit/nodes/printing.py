"""Prints statements: with the spacing that they were parsed with, or in the layout of `format`."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ptxkit.nodes.base import Node
from ptxkit.nodes.comments import comments_in, ends_line
from ptxkit.nodes.statement import Statement, Trivia, comments_of
from ptxkit.source import Source

INDENT = "    "
starts_line = re.compile(r"[ \t\r]*\n").match
_FIRST_INDENTED_CODE = re.compile(r"\n([ \t])[ \t]*+[a-z@]")


class Nesting(Statement):
    """A statement with statements in it. Its text is put together from theirs."""

    __slots__ = ()

    def __str__(self) -> str:
        printer = Printer(keep_spacing=True, newline=newline_of(self))
        self._print(printer)
        return printer.result()

    def _summary(self) -> str:
        return self._spell()

    def _print(self, printer: Printer) -> None:
        raise NotImplementedError


class Printer:
    """With `keep_spacing`, parsed text is copied, and new code is indented like its neighbours."""

    takes_folded_lines = True  # else it is given each line of debug data as a statement

    def __init__(self, *, keep_spacing: bool, newline: str = "\n") -> None:
        self.keep_spacing = keep_spacing
        self.newline = newline
        self.parts: list[str] = []
        self.step: str | None = None if keep_spacing else INDENT  # one level of indentation
        self.outermost: Sequence[Statement] = ()
        self.level = ""  # the indentation of the statement being printed, unless it shows another
        self.leading = ""  # its trivia, if that is kept
        self.line_is_over = False  # a `//` comment would swallow whatever came next

    @property
    def indent(self) -> str:
        return indentation(self.leading) if "\n" in self.leading else self.level

    def result(self) -> str:
        return "".join(self.parts)

    def text(self, statement: Statement) -> None:
        text = statement._text if self.keep_spacing else None
        if text is None:
            text = statement._spell_with_comments(self.newline + self.indent)
        self.parts.append(text)

    def comment(self, trailing: str) -> None:
        """The comment that ends a line."""
        self.parts.append(trailing if self.keep_spacing else " " + comments_in(trailing)[0])
        self.line_is_over = ends_line(trailing)

    def sequence(self, statements: Sequence[Statement], indent: str) -> None:
        """Statements of one level, whose indentation is `indent` unless they show another."""
        parts, keep_spacing = self.parts, self.keep_spacing
        models: list[str | None] | None = None
        previous, self.outermost = None, self.outermost or statements
        is_in_code, line_break = False, self.newline + indent
        for at, statement in enumerate(statements):
            leading = statement._leading
            if keep_spacing and type(leading) is str:
                if self.line_is_over or not leading:
                    self._separate(previous, statement, leading, indent)
                parts.append(leading)
                self.level, self.leading = indent, leading
            elif is_in_code and not keep_spacing and (text := statement._evened_line()):
                parts += (line_break, text)  # nearly all that `format` does
                self.line_is_over, previous = False, statement
                continue
            else:
                if keep_spacing and models is None:
                    models = _models(statements)
                    self.step = self.step or indent_step(self.outermost)
                    indent = indent.replace(INDENT, self.step)
                self._lay_out(previous, statement, indent, models[at] if models else None)
            self.line_is_over = False
            if isinstance(statement, Nesting):
                statement._print(self)
            else:
                self.text(statement)
            if statement._trailing:
                self.comment(statement._trailing)
            if statement._ends_line:
                self.line_is_over = True
            previous, is_in_code = statement, statement._group == "code"

    def trivia(self, trivia: Trivia, comment_indent: str, then: str) -> None:
        """What stands before a brace or the end of the file, which is indented by `then`."""
        if self.keep_spacing and isinstance(trivia, str):
            self._end_line(trivia, then)
            self.parts.append(trivia)
        else:
            self._lines(comments_of(trivia), comment_indent, then)
        self.line_is_over = False

    def _separate(
        self, previous: Statement | None, statement: Statement, leading: str, indent: str
    ) -> None:
        """Starts a line where an edit has brought together what cannot share one."""
        if previous and not leading and not _may_touch(previous, statement):
            self.line_is_over = True
        self._end_line(leading, indent)

    def _end_line(self, next_trivia: str, indent: str) -> None:
        if self.line_is_over and not starts_line(next_trivia):
            self.parts.append(self.newline + ("" if next_trivia else indent))

    def _lay_out(
        self, previous: Statement | None, statement: Statement, indent: str, model: str | None
    ) -> None:
        comments, is_top_level = comments_of(statement._leading), not indent
        self.level, self.leading = indent, ""
        if model is not None and "\n" in model:
            indent = indentation(model)
        elif model is not None and indent and not (comments or self.line_is_over):
            self.parts.append(" ")
            return
        if statement._group == "label":
            indent = outdented(indent)
        if previous and (model is None or is_top_level) and stand_apart(previous, statement):
            self.parts.append(self.newline)
        self._lines(comments, indent, indent)
        self.level = indent

    def _lines(self, comments: tuple[str, ...], comment_indent: str, then: str) -> None:
        for comment in comments:
            self.parts += (self.newline if self.parts else "", comment_indent, comment)
        if self.parts:
            self.parts.append(self.newline + then)


def newline_of(node: Node) -> str:
    """The first line end of the text that a node was parsed from: LF or CRLF."""
    text = node._source.text if isinstance(node._source, Source) else ""
    return "\r\n" if text.endswith("\r", 0, max(text.find("\n"), 0)) else "\n"


def indentation(leading: str) -> str:
    """The indentation of the last line of some trivia."""
    line = leading.rpartition("\n")[2]
    return line[: len(line) - len(line.lstrip(" \t"))]


def outdented(indent: str) -> str:
    """Where a label stands, among instructions at `indent`."""
    return indent[:-1] if indent.endswith("\t") else indent[: -len(INDENT)]


def indent_step(statements: Sequence[Statement]) -> str:
    """A tab, if the text that these statements were parsed from indents its code with tabs."""
    parsed = [each for each in statements if each._source]
    if not parsed:
        return INDENT
    source = parsed[0]._source
    end = max(each._end for each in parsed if each._source is source)
    found = _FIRST_INDENTED_CODE.search(getattr(source, "text", ""), parsed[0]._start, end)
    return "\t" if found and found[1] == "\t" else INDENT


def _may_touch(first: Statement, second: Statement) -> bool:
    """Whether two statements still read as two with nothing between them."""
    if type(first._leading) is tuple:
        return False
    did_touch = first._source is second._source and first._end == second._start
    return did_touch or (first._text or "").endswith((";", ":", "{"))


def stand_apart(first: Statement, second: Statement) -> bool:
    """Whether a blank line goes between two statements."""
    if first._group == "label":
        return False
    return first._group != second._group or first._group == "alone"


def _models(statements: Sequence[Statement]) -> list[str | None]:
    """For each statement, the spacing to imitate: that of the next parsed one, or of the last."""
    own = [
        each._leading if isinstance(each._leading, str) and each._group != "label" else None
        for each in statements
    ]
    model = next((leading for leading in reversed(own) if leading is not None), None)
    for at in reversed(range(len(own))):
        model = own[at] = model if own[at] is None else own[at]
    return own
