"""What every statement has beside its fields: its text, and the white space and comments
around it, which are called trivia.
"""

from __future__ import annotations

from typing import Any, ClassVar, Self, TypeVar

from ptxkit.nodes.base import Node
from ptxkit.nodes.comments import Inside, comments_in, comments_inside, weave
from ptxkit.source import Source

_LONGEST_LINE = 100

Trivia = str | tuple[str, ...]
"""White space and comments as parsed; or the comments alone, for the printer to lay out."""


class Statement(Node):
    """Anything that stands in a module or a block. Statements compare by identity."""

    __slots__ = ("_inside", "_leading", "_text", "_trailing")

    _leading: Trivia
    _text: str | None  # as parsed, without a body; None prints the statement from its fields
    _inside: Inside  # only if there is no text: the comments that stood in it
    _trailing: str  # the comment that ends its line

    _group: ClassVar[str] = "code"  # the house layout puts a blank line between groups
    _ends_line: ClassVar[bool] = False  # nothing may follow it on its line

    def __init__(self, *arguments: object, **keywords: object) -> None:
        self._leading, self._text, self._inside, self._trailing = (), None, (), ""
        super().__init__(*arguments, **keywords)

    @classmethod
    def _parsed(
        cls, values: tuple[Any, ...], source: Source | str | None, start: int, end: int
    ) -> Self:
        statement = super()._parsed(values, source, start, end)
        statement._leading, statement._inside, statement._trailing = (), (), ""
        statement._text = source.text[start:end] if isinstance(source, Source) else None
        return statement

    @property
    def comments(self) -> tuple[str, ...]:
        """The comments before the statement, within it and at the end of its line."""
        inside = (comment for _, comment in self._comments_inside())
        return (*comments_of(self._leading), *inside, *comments_in(self._trailing))

    def replace(self, *_: Any, **changes: Any) -> Self:
        """A copy with some fields changed. It keeps this statement's span and comments."""
        copy = super().replace(*_, **changes)
        if changes.keys() - {"body", "statements"}:
            copy._drop_text()
        return copy

    def __str__(self) -> str:
        return self._spell_with_comments("\n") if self._text is None else self._text

    def _spell(self) -> str:
        """The statement in the house layout, without its body."""
        raise NotImplementedError

    def _spell_with_comments(self, line_break: str) -> str:
        text = self._spell()
        if inside := self._comments_inside():
            return weave(text, inside, line_break)
        return text.replace("\n", line_break)

    def _evened_line(self) -> str | None:
        """`_spell()`, if this is code that has no comments, and whose text tells it at once."""
        return None

    def _comments_inside(self) -> Inside:
        return self._inside if self._text is None else comments_inside(self._text)

    def _drop_text(self) -> None:
        # The tokens that they stood between may be gone, so they move to the front.
        self._inside = tuple((0, comment) for _, comment in self._comments_inside())
        self._text = None

    def _state(self) -> tuple[Any, ...]:
        inside = self._inside if self._text is None else ()
        return (*super()._state(), self._leading, self._text, inside, self._trailing)

    def _restore(self, state: tuple[Any, ...]) -> None:
        super()._restore(state[:3])
        self._leading, self._text, self._inside, self._trailing = state[3:]


S = TypeVar("S", bound=Statement)


def comments_of(trivia: Trivia) -> tuple[str, ...]:
    return comments_in(trivia) if isinstance(trivia, str) else trivia


def one_line(node: Node) -> str:
    """A node without its body or comments, cut if it is long, for a listing."""
    text = " ".join((node._spell() if isinstance(node, Statement) else str(node)).split())
    return text if len(text) <= _LONGEST_LINE else text[:_LONGEST_LINE] + "..."
