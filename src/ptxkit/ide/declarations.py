"""Which statements an edit reaches through the names that it declares."""

from __future__ import annotations

from collections.abc import Container, Iterator

from ptxkit.analysis.scopes import prototypes_in
from ptxkit.ide.document import Document
from ptxkit.nodes import Declaration, Function, Statement
from ptxkit.nodes.access import text_as_parsed
from ptxkit.syntax.pieces import Piece

_MOST_SEARCHED = 50  # for more names, it is quicker to take all statements for affected
_Declared = tuple[str, object]  # a name, and all that another statement can see of its declaration


class DeclaredNames:
    """Follows the module-level declarations from one version of a document to the next."""

    def __init__(self) -> None:
        self._declared: dict[Piece, list[_Declared]] = {}

    def update(self, document: Document) -> tuple[bool, set[Piece]]:
        """Whether any has changed, and the pieces whose text has the name of one that has."""
        old = self._declared
        self._declared = new = {
            piece: old[piece] if piece in old else [*_declarations(piece.statement)]
            for _, _, piece in document.parts
        }
        gone, come = [*_only_in(old, new)], [*_only_in(new, old)]
        if gone == come:
            return False, set()
        # If the others have changed places, a name may now come before one that it followed.
        same = set(gone) & set(come)
        is_in_order = [e for e in gone if e in same] == [e for e in come if e in same]
        names = {each[0] for each in (*gone, *come) if not (is_in_order and each in same)}
        if len(names) > _MOST_SEARCHED:
            return True, set(new)
        affected = set()
        for piece, own in new.items():
            if piece in old and any(_mentions(piece, name) for name in names):
                affected.add(piece)
                if isinstance(piece.statement, Declaration):  # a table that calls go through
                    names.update(name for name, _ in own)
        return True, affected


def _only_in(
    declared: dict[Piece, list[_Declared]], others: Container[Piece]
) -> Iterator[tuple[str, object, int]]:
    """Each with the number of common pieces before it, since a name is seen only from there on."""
    common = 0
    for piece, own in declared.items():
        if piece in others:
            common += 1
        else:
            yield from ((*each, common) for each in own)


def _mentions(piece: Piece, name: str) -> bool:
    """Or has it within a longer word, as `%r1` has the `%r` of `%r<4>`."""
    return piece.source.text.find(name, piece.start, piece.end) >= 0


def _declarations(statement: Statement | None) -> Iterator[_Declared]:
    if isinstance(statement, Declaration):
        yield from ((each.name, text_as_parsed(statement)) for each in statement.variables)
    elif isinstance(statement, Function):
        yield statement.name, (text_as_parsed(statement), statement.body is None)
        for prototype, block in prototypes_in(statement):  # ptxas gives them to the module
            place = statement.name, block is statement.body
            yield prototype.name, (text_as_parsed(prototype), place)
