"""A snapshot of a PTX text that is being edited."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import NamedTuple

from ptxkit.analysis import Analyses, ModuleAnalyses, SymbolTable
from ptxkit.diagnostics import Diagnostic, TextEdit
from ptxkit.ide.positions import TextRange
from ptxkit.isa.targets import Arch, IsaVersion
from ptxkit.limits import check_module_size
from ptxkit.nodes import Block, Function, Module, Node, Statement
from ptxkit.nodes.blocks import Headed
from ptxkit.rules.header import known_arch, known_version
from ptxkit.source import Source, Span, source_of
from ptxkit.syntax.pieces import Layouts, Piece, joined, read_pieces, reread_pieces, starts_of

BlockShapes = Sequence[int] | Mapping[str, Sequence[int]]
_KEPT_ANALYSES = 4  # each holds on to the version of the module that it was made for


class Part(NamedTuple):
    """A top-level statement, such as a function, with the comments around it.

    The parts of a document cover its text. The last has no statement. One that an edit did not
    touch has the same `piece`, and so the same nodes, in the next document.
    """

    start: int
    end: int
    piece: Piece

    @property
    def statements(self) -> tuple[Statement, ...]:
        return (self.piece.statement,) if self.piece.statement else ()

    @property
    def function(self) -> Function | None:
        """Its statement, if that is a kernel or function with a body."""
        statement = self.piece.statement
        return statement if isinstance(statement, Function) and statement.body else None

    @property
    def shift(self) -> int:
        """What to add to the offsets of its spans, for those in the document."""
        return self.start - self.piece.start


class Document:
    """A text, its tree and its analyses. It does not change: `edited` makes the next one.

    Nodes outlive edits, so their spans do not count in `text`. `range_of` and `line_of` do.
    `block` is the shape that kernels are launched with, or maps their names to shapes. `path` is
    the file, if the text has one.
    """

    def __init__(
        self,
        text: str,
        name: str = "<text>",
        block: BlockShapes | None = None,
        *,
        path: str | None = None,
        previous: Document | None = None,
    ) -> None:
        check_module_size(len(text), name)
        self.text, self.name, self.block, self.path = text, name, block, path
        self.source = Source(text, name)
        self._layouts: Layouts = previous._layouts if previous else {}
        basis = previous and (previous._before_comment or previous)
        if basis is None:
            pieces = read_pieces(self.source, self._layouts)
        elif basis.text == text:
            pieces = [each.piece for each in basis.parts]
        else:
            old = [each.piece for each in basis.parts]
            pieces = reread_pieces(old, basis.text, self.source, self._layouts)
        # All that an unclosed comment hides will be back when its end is typed.
        self.has_open_comment = len(pieces) > 1 and pieces[-2].has_open_comment
        self._before_comment: Document | None = basis if self.has_open_comment else None
        self._starts = starts_of(pieces)
        self.parts: tuple[Part, ...] = tuple(
            Part(start, start + piece.end - piece.start, piece)
            for start, piece in zip(self._starts, pieces, strict=True)
        )
        self._by_source: dict[Source, list[Part]] = {}
        for part in self.parts:
            self._by_source.setdefault(part.piece.source, []).append(part)
        problems = (self.placed(each, part) for part in self.parts for each in part.piece.problems)
        self.module: Module = joined(pieces, self.source, problems)
        self._analyse_after(previous)

    def _analyse_after(self, earlier: Document | None) -> None:
        self.analyses = ModuleAnalyses(self.module, block=self.block)
        self._recent: dict[Function, Analyses] = {}
        if earlier is not None and earlier.block == self.block:
            self._recent = self._still_right(earlier)

    def _still_right(self, earlier: Document) -> dict[Function, Analyses]:
        """Nothing that a kernel does depends on the body of another kernel."""
        recent = dict(earlier._recent)
        ours, theirs = ({part.piece for part in each.parts} for each in (self, earlier))
        changed = [piece.statement for piece in ours ^ theirs if piece.statement]
        names = [each.name for each in changed if isinstance(each, Function) and each.is_kernel]
        if not recent or len(names) < len(changed) or len(names) > _KEPT_ANALYSES:
            return {}
        return {
            kernel: analyses
            for kernel, analyses in recent.items()
            if (part := self.part_of(kernel)) and not any(name in part.piece.text for name in names)
        }

    def edited(self, text: str) -> Document:
        """The document for a new text. Only what the change can have touched is parsed again."""
        return Document(text, self.name, self.block, path=self.path, previous=self)

    def apart(self, block: BlockShapes | None, earlier: Document | None = None) -> Document:
        """The same tree with analyses of its own, for another thread or other shapes of block.

        It keeps those of `earlier`, from the same thread, that still hold.
        """
        other = copy(self)
        other.block = block
        other._analyse_after(earlier)
        return other

    @property
    def symbols(self) -> SymbolTable:
        return self.analyses.symbols

    def analyses_of(self, function: Function) -> Analyses:
        """Those of the kernels last asked for outlive edits of other kernels."""
        analyses = self._recent.pop(function, None) or self.analyses.of(function)
        if function.is_kernel:
            self._recent = dict([*self._recent.items(), (function, analyses)][-_KEPT_ANALYSES:])
        return analyses

    @cached_property
    def version(self) -> IsaVersion | None:
        """None if the header has none, or an unknown one."""
        try:
            return known_version(self.module.version or "")
        except ValueError:
            return None

    @cached_property
    def arch(self) -> Arch | None:
        """None if the header has no target, or an unknown one."""
        try:
            return known_arch(self.module.target or "")
        except ValueError:
            return None

    def part_at(self, offset: int) -> Part:
        """Where two parts meet, it is the first: the cursor is then at the end of a statement."""
        return self.parts[max(bisect_right(self._starts, offset - 1) - 1, 0)]

    def statement_at(self, offset: int) -> Statement | None:
        """The innermost statement that has an offset in it or at either end."""
        part = self.parts[max(bisect_right(self._starts, offset) - 1, 0)]
        return _innermost(part, offset) or _innermost(self.part_at(offset), offset)

    def part_of(self, place: Node | Span) -> Part | None:
        """None for a place that is not in this document."""
        span = place.span if isinstance(place, Node) else place
        parts = self._by_source.get(source_of(span), []) if span else []
        at = bisect_right(parts, span.start, key=lambda each: each.piece.start) if span else 0
        return parts[at - 1] if span and at and span.start <= parts[at - 1].piece.end else None

    def range_of(self, place: Node | Span) -> TextRange:
        """Raises ValueError for a node with no span, or a place that is not in this document."""
        span = place.span if isinstance(place, Node) else place
        if span and source_of(span) is self.source:
            return TextRange(span.start, span.end)
        if not (span and (part := self.part_of(span))):
            raise ValueError(f"{place!r} is not in this document")
        return TextRange(span.start + part.shift, span.end + part.shift)

    def line_of(self, place: Node | Span) -> int:
        """From 1, as messages give it."""
        return self.text.count("\n", 0, self.range_of(place).start) + 1

    def placed(self, diagnostic: Diagnostic, part: Part | None = None) -> Diagnostic:
        """With its spans, and the lines that it names, counted in this document's text.

        The parser's own are given with their `part`, since they may point just past it.
        """

        def span_here(span: Span) -> Span:
            if part is None:
                return Span(self.source, *self.range_of(span))
            return Span(self.source, span.start + part.shift, span.end + part.shift)

        return _moved(diagnostic, span_here, self.line_of)


def _moved(
    diagnostic: Diagnostic, move: Callable[[Span], Span], line_of: Callable[[Span], int]
) -> Diagnostic:
    notes, related = diagnostic.notes, []
    for old in diagnostic.related:
        span, label = old.span and move(old.span), old.label
        if old.span and span and "on line " in label and source_of(span) is not source_of(old.span):
            label = label.replace(f"on line {old.span.line}", f"on line {line_of(span)}")
            notes = tuple(label if each == old.label else each for each in notes)
        related.append(old._replace(span=span, label=label))
    fixes = (
        fix._replace(edits=tuple(TextEdit(move(each.span), each.text) for each in fix.edits))
        for fix in diagnostic.fixes
    )
    span = diagnostic.span and move(diagnostic.span)
    return diagnostic._replace(span=span, notes=notes, related=tuple(related), fixes=tuple(fixes))


def _innermost(part: Part, offset: int) -> Statement | None:
    found, offset = None, offset - part.shift
    statements: Sequence[Statement] = part.statements
    while at := bisect_right(statements, offset, key=_start):
        statement = statements[at - 1]
        if not statement.span or offset > statement.span.end:
            break
        found = statement
        body = statement.body if isinstance(statement, Headed) else statement
        statements = body.statements if isinstance(body, Block) else ()
    return found


def _start(statement: Statement) -> int:
    return statement.span.start if statement.span else 0
