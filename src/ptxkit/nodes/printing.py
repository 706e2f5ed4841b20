"""Lays statements out: as they were parsed, or in the house layout."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ptxkit.nodes.comments import comments_in, ends_line
from ptxkit.nodes.statement import Statement, Trivia, comments_of

INDENT = "    "
_STARTS_LINE = re.compile(r"[ \t\r]*\n").match
_INDENTATION = re.compile(r"[ \t]*")


class Printer:
    """With `keep_spacing`, only what was built or changed is laid out, after its neighbours."""

    def __init__(self, *, keep_spacing: bool, newline: str = "\n") -> None:
        self.keep_spacing = keep_spacing
        self.newline = newline
        self.parts: list[str] = []
        self.indent = ""  # of the statement being printed
        self.line_is_over = False  # a `//` comment would swallow whatever came next

    def result(self) -> str:
        return "".join(self.parts)

    def text(self, statement: Statement) -> None:
        text = statement._text
        if text is None or not self.keep_spacing:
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
        previous = None
        for at, statement in enumerate(statements):
            leading = statement._leading
            if keep_spacing and type(leading) is str:
                if self.line_is_over or not leading:
                    self._separate(previous, leading, indent)
                parts.append(leading)
                self.indent = indent
            else:
                if keep_spacing and models is None:
                    models = _models(statements)
                self._lay_out(previous, statement, indent, models[at] if models else None)
            self.line_is_over = False
            statement._print(self)
            if statement._trailing:
                self.comment(statement._trailing)
            if statement._ends_line:
                self.line_is_over = True
            previous = statement

    def trivia(self, trivia: Trivia, comment_indent: str, then: str) -> None:
        """What stands before a brace or the end of the file, which is indented by `then`."""
        if self.keep_spacing and isinstance(trivia, str):
            self._separate(None, trivia, then)
            self.parts.append(trivia)
        else:
            self._lines(comments_of(trivia), comment_indent, then)
        self.line_is_over = False

    def _separate(self, previous: Statement | None, leading: str, indent: str) -> None:
        """Starts a line where an edit has brought together what cannot share one."""
        joins = previous is not None and type(previous._leading) is tuple and not leading
        if (self.line_is_over and not _STARTS_LINE(leading)) or joins:
            self.parts.append(self.newline + ("" if leading else indent))

    def _lay_out(
        self, previous: Statement | None, statement: Statement, indent: str, model: str | None
    ) -> None:
        comments = comments_of(statement._leading)
        if model is not None and "\n" in model:
            indent = _INDENTATION.match(model.rpartition("\n")[2])[0]  # type: ignore[index]
        elif model is not None and indent and not (comments or self.line_is_over):
            self.parts.append(" ")
            return
        if statement._group == "label":
            indent = indent.removesuffix(INDENT if indent.endswith(INDENT) else "\t")
        if previous and (model is None or not indent) and _stand_apart(previous, statement):
            self.parts.append(self.newline)
        self._lines(comments, indent, indent)
        self.indent = indent

    def _lines(self, comments: tuple[str, ...], comment_indent: str, then: str) -> None:
        for comment in comments:
            self.parts += (self.newline if self.parts else "", comment_indent, comment)
        if self.parts:
            self.parts.append(self.newline + then)


def _stand_apart(first: Statement, second: Statement) -> bool:
    if first._group == "label":
        return False
    return first._group != second._group or first._group == "alone"


def _models(statements: Sequence[Statement]) -> list[str | None]:
    """For each statement, the leading trivia of the next parsed one, or else of the last."""
    own = [
        each._leading if isinstance(each._leading, str) and each._group != "label" else None
        for each in statements
    ]
    model = next((leading for leading in reversed(own) if leading is not None), None)
    for at in reversed(range(len(own))):
        model = own[at] = model if own[at] is None else own[at]
    return own
