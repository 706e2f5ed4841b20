"""The white space and comments around statements that move, come and go."""

from __future__ import annotations

import re

from ptxkit.edit.fragments import body_of, with_body
from ptxkit.nodes import Block, CodeBlock, Declaration, Statement
from ptxkit.nodes.printing import indentation, starts_line
from ptxkit.nodes.statement import Trivia, comments_of

_REST_OF_LINE = re.compile(r"(?:[ \t]++|/\*(?:[^*\n]++|\*(?!/))*+\*/|//[^\r\n]*+)*+(?=\r?\n)").match


def split_at_line_end(trivia: str) -> tuple[str, str]:
    """What still belongs to the line before, and the rest."""
    found = _REST_OF_LINE(trivia)
    return (found[0], trivia[found.end() :]) if found else ("", trivia)


def without_last_line(trivia: str) -> str | None:
    """None unless the last line is indentation alone."""
    above, newline, last = trivia.rpartition("\n")
    return above.removesuffix("\r") if newline and not last.strip(" \t") else None


def closed_up(before: str, after: str) -> tuple[str, str]:
    """The trivia on both sides of a statement, once that is gone. Its line goes if left empty."""
    if not starts_line(after):
        after = after.lstrip(" \t")
        return (before, after) if after else ("", before)
    above = without_last_line(before)
    return (before.rstrip(" \t"), after) if above is None else (above, after.lstrip(" \t"))


def with_leading(statement: Statement, leading: Trivia) -> Statement:
    if leading == statement._leading:
        return statement
    copy = statement._copy()
    copy._leading = leading
    return copy


def transplanted(statement: Statement, newline: str, indent: str) -> Statement:
    """A copy with an identity of its own, whose inner lines follow it to another indentation."""
    leading = statement._leading
    old = indentation(leading) if isinstance(leading, str) else ""
    copy = _reindented(statement, re.compile(rf"\r?\n(?:{old})?"), newline, indent)
    copy._leading = comments_of(copy._leading)
    return copy


def _reindented(
    statement: Statement, line_break: re.Pattern[str], newline: str, indent: str
) -> Statement:
    def moved(text: str) -> str:
        if "\n" not in text:
            return text
        first, *middle, last = line_break.split(text)
        return newline.join([first, *(line and indent + line for line in middle), indent + last])

    if isinstance(statement, Block):
        inside = [_reindented(each, line_break, newline, indent) for each in statement]
        statement = block = statement.replace(statements=tuple(inside))
        if isinstance(block._closing, str):
            block._closing = moved(block._closing)
    elif body := body_of(statement):
        body = _reindented(body, line_break, newline, indent)  # type: ignore[assignment]
        statement = with_body(statement, body)
    else:
        statement = statement._copy()
    if isinstance(statement, Declaration):
        statement._values = (tuple(each._copy() for each in statement.variables),)
    if isinstance(statement._leading, str):
        statement._leading = moved(statement._leading)
    if statement._text and not isinstance(statement, CodeBlock):  # its lines are its value
        statement._text = moved(statement._text)
    return statement
