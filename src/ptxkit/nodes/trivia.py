"""Reads and changes trivia: the white space and comments around statements.

A statement owns the trivia before it and the comment that ends its line. A block or a module also
owns the trivia after its last statement.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import NamedTuple, TypeVar, cast

from ptxkit.nodes.base import Node
from ptxkit.nodes.blocks import Block, body_of
from ptxkit.nodes.comments import Inside, comments_in
from ptxkit.nodes.debug import CodeBlock
from ptxkit.nodes.declarations import Declaration
from ptxkit.nodes.module import Module
from ptxkit.nodes.printing import indentation, newline_of
from ptxkit.nodes.statement import S, Statement, Trivia, comments_of

Container = TypeVar("Container", bound=Block | Module)

trivia_before: Callable[[Statement], Trivia] = attrgetter("_leading")

line_end_comment: Callable[[Statement], str] = attrgetter("_trailing")
"""The comment after a statement, with the space before it; empty if there is none."""

trivia_at_end: Callable[[Block | Module], Trivia] = attrgetter("_closing")
"""What stands before a block's `}`, or after a module's last statement."""


class Comments(NamedTuple):
    """A node's comments, by their places. The names are also those of the JSON format."""

    before: tuple[str, ...] = ()
    inside: Inside = ()
    after: tuple[str, ...] = ()  # at most one: it ends the line
    opening: tuple[str, ...] = ()  # at most one: it ends the line of a block's `{`
    closing: tuple[str, ...] = ()


def comments_by_place(node: Statement | Module) -> Comments:
    if isinstance(node, Module):
        return Comments(closing=comments_of(node._closing))
    own = comments_of(node._leading), node._comments_inside(), comments_in(node._trailing)
    if isinstance(node, Block):
        return Comments(*own, comments_in(node._opening), comments_of(node._closing))
    return Comments(*own)


def attach_comments(built: Node, comments: Comments) -> None:
    """Changes a node in place, so only for one that was just built."""
    if isinstance(built, Statement):
        built._leading, built._inside = comments.before, comments.inside
        built._trailing = "".join([f" {each}" for each in comments.after])
    if isinstance(built, Block):
        built._opening = "".join([f" {each}" for each in comments.opening])
    if isinstance(built, Block | Module):
        built._closing = comments.closing


def with_trivia(statement: S, before: Trivia, line_end: str) -> S:
    copy = statement._copy()
    copy._leading, copy._trailing = before, line_end
    return copy


def in_house_layout(statement: S, more_comments: Iterable[str] = ()) -> S:
    """A copy that the printer gives a line and an indentation. Its comments stay."""
    comments = (*more_comments, *comments_of(statement._leading))
    return with_trivia(statement, comments, statement._trailing)


def with_statements(old: Container, statements: Iterable[Statement], at_end: Trivia) -> Container:
    """A copy with other contents. Unlike `replace`, it does not check them."""
    copy = cast(Container, old._copy())
    copy._values, copy._closing = (tuple(statements), *old._values[1:]), at_end
    return copy


def without_encoding_marks(module: Module) -> Module:
    """Without a byte order mark or final NULs, which ptxas refuses. It is itself if it has none."""
    at_end = module._closing
    at_end = at_end.replace("\0", "") if isinstance(at_end, str) else at_end
    if not module._opening and at_end == module._closing:
        return module
    copy = with_statements(module, module.directives, at_end)
    copy._opening = ""
    return copy


def is_version_of(new: Statement, old: Statement) -> bool:
    """Whether `new` has the place and the trivia of `old`, as `old.replace(...)` has."""
    return (
        new._source is old._source
        and new._start == old._start
        and new._leading == old._leading
        and new._trailing == old._trailing
    )


def transplanted(statement: S, newline: str, indent: str) -> S:
    """A deep copy to insert elsewhere, with its inner lines moved to that place's indentation."""
    old = indentation(statement._leading) if isinstance(statement._leading, str) else ""
    return _reindented(statement, re.compile(rf"\r?\n(?:{old})?"), newline, indent)


def with_line_ends(module: Module, newline: str) -> Module:
    """A deep copy whose lines end so. It is itself if they do already."""
    if newline_of(module) == newline:
        return module
    line_break, at_end = re.compile(r"\r?\n"), module._closing
    directives = (_reindented(each, line_break, newline, "") for each in module.directives)
    at_end = line_break.sub(newline, at_end) if isinstance(at_end, str) else at_end
    return with_statements(module, directives, at_end)


def _reindented(statement: S, line_break: re.Pattern[str], newline: str, indent: str) -> S:
    def moved(text: str) -> str:
        if "\n" not in text:
            return text
        first, *middle, last = line_break.split(text)
        return newline.join([first, *(line and indent + line for line in middle), indent + last])

    if isinstance(statement, Block):
        inside = [_reindented(each, line_break, newline, indent) for each in statement]
        at_end = statement._closing
        at_end = moved(at_end) if isinstance(at_end, str) else at_end
        copy = cast(S, with_statements(statement, inside, at_end))
    elif body := body_of(statement):
        copy = statement.replace(body=_reindented(body, line_break, newline, indent))
    else:
        copy = statement._copy()
    if isinstance(copy, Declaration):  # a variable has an identity, and so cannot be in two places
        copy._values = (tuple(each._copy() for each in copy.variables),)
    if isinstance(copy._leading, str):
        copy._leading = moved(copy._leading)
    if copy._text and not isinstance(copy, CodeBlock):  # its lines are its value
        copy._text = moved(copy._text)
    return copy
