"""The stretches of a document that an editor can fold away."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from ptxkit.ide.document import Document
from ptxkit.ide.outline import is_landmark
from ptxkit.ide.sites import body_of
from ptxkit.nodes import Block, Declaration, Function, Section, Statement
from ptxkit.nodes.comments import EMBEDDED_SOURCE

_COMMENTS = re.compile(
    rf'(^[ \t]*+//.*+(?:\n[ \t]*+//.*+)++|/\*(?s:.*?)\*/)|//.*+|"[^"\n]*+"|{EMBEDDED_SOURCE}',
    re.MULTILINE,
)


class Fold(NamedTuple):
    """The lines after that of `start`, up to and with that of `end`, are hidden."""

    start: int
    end: int
    kind: Literal["region", "comment"] = "region"


def folds(document: Document) -> list[Fold]:
    """Functions, sections, blocks, initialisers, comments, and the code under each label."""
    text = document.text
    comments = (Fold(*each.span(), "comment") for each in _COMMENTS.finditer(text) if each[1])
    found = [*_regions(document, document.module.directives), *comments]
    return sorted(each for each in found if text.find("\n", each.start, each.end) >= 0)


def _regions(document: Document, statements: Sequence[Statement]) -> Iterator[Fold]:
    for each in statements:
        if isinstance(each, Section):  # it may be very large, and has nothing to fold in it
            yield Fold(*document.range_of(each))
        elif body := body_of(each):
            yield Fold(*document.range_of(each))
            yield from _regions(document, body.statements)
            yield from _under_labels(document, body)
        elif isinstance(each, Declaration | Function):
            yield Fold(*document.range_of(each))


def _under_labels(document: Document, block: Block) -> Iterator[Fold]:
    statements = block.statements
    labels = [at for at, each in enumerate(statements) if is_landmark(each)]
    for first, after in pairwise([*labels, len(statements)]):
        start, end = (document.range_of(statements[at]) for at in (first, after - 1))
        yield Fold(start.start, end.end)
