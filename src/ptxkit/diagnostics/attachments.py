"""The related places and fixes of a diagnostic. Parsing a sound module does without them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from ptxkit.diagnostics.wording import Suggestion, quoted
from ptxkit.source import Span, word_in

if TYPE_CHECKING:
    from ptxkit.analysis.source_lines import SourceLine
    from ptxkit.nodes import Node


class Related(NamedTuple):
    """Another place that a diagnostic speaks of, such as a declaration or the other access."""

    span: Span | None
    label: str
    node: Node | None = None
    source_line: SourceLine | None = None


class TextEdit(NamedTuple):
    """Puts `text` in the place of what `span` covers. An empty span inserts."""

    span: Span
    text: str


class Fix(NamedTuple):
    """Edits that mend a fault together. A safe fix is no guess, and may be applied unseen."""

    message: str
    edits: tuple[TextEdit, ...]
    is_safe: bool = False

    def apply(self, text: str) -> str:
        """The mended text, given the text that the edits' spans count in."""
        for span, new in sorted(self.edits, key=lambda edit: edit.span.start, reverse=True):
            text = text[: span.start] + new + text[span.end :]
        return text


def fixes_of(suggestion: Suggestion, span: Span) -> Iterator[Fix]:
    if word := word_in(span, suggestion.written):
        for choice in suggestion.choices:
            yield Fix(f"write {quoted(choice)}", (TextEdit(word, choice),))
