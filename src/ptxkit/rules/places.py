"""Says where a diagnostic is: in which function and statement, and from which source line."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ptxkit.analysis import ModuleAnalyses
from ptxkit.diagnostics import Diagnostic, Fix, Related, TextEdit
from ptxkit.diagnostics.diagnostic import in_function
from ptxkit.nodes import Block, Function, Instruction, Module, Node, Statement, walk
from ptxkit.nodes.access import print_with_offsets
from ptxkit.nodes.blocks import Headed
from ptxkit.source import Span, source_of
from ptxkit.syntax import parse

if TYPE_CHECKING:
    from ptxkit.analysis import SourceLine


def located(diagnostic: Diagnostic, module: Module) -> Diagnostic:
    """With the statement and the function that its span lies in. The module is as parsed."""
    outermost, node = _statements_at(diagnostic.span, module)
    return diagnostic._replace(
        function=outermost.name if isinstance(outermost, Function) else None,
        node=node,
        related=tuple(
            each._replace(node=_statements_at(each.span, module)[1]) for each in diagnostic.related
        ),
    )


def _statements_at(span: Span | None, module: Module) -> tuple[Statement | None, Statement | None]:
    """The outermost and the innermost that hold the start of a span."""
    found: list[Statement] = []
    statements: Sequence[Statement] = module.directives
    while span and (at := bisect_right(statements, span.start, key=_start)):
        statement = statements[at - 1]
        if not statement.span or span.start > statement.span.end:
            break
        found.append(statement)
        body = statement.body if isinstance(statement, Headed) else statement
        statements = body.statements if isinstance(body, Block) else ()
    return (found[0], found[-1]) if found else (None, None)


def _start(statement: Statement) -> int:
    return statement.span.start if statement.span else 0


def _lies_within(inner: Span, outer: Span) -> bool:
    is_same_text = source_of(inner).text == source_of(outer).text
    return is_same_text and outer.start <= inner.start and inner.end <= outer.end


def with_source_lines(diagnostic: Diagnostic, analyses: ModuleAnalyses) -> Diagnostic:
    return diagnostic._replace(
        source_line=own_source_line(diagnostic.node, analyses),
        related=tuple(
            each._replace(source_line=own_source_line(each.node, analyses))
            for each in diagnostic.related
        ),
    )


def own_source_line(node: Node | None, analyses: ModuleAnalyses) -> SourceLine | None:
    """The line that the user wrote: for inlined code, that of the outermost call."""
    from ptxkit.analysis.source_lines import outermost_line  # a sound module does without

    found = outermost_line(analyses.source_lines, node) if isinstance(node, Instruction) else None
    return found if found and found.path else None  # a line of no known file helps nobody


class Reprint:
    """An edited or built tree, printed and parsed again.

    ptxas will see its text, so the text is what is judged: the verdict on a tree and on its
    file cannot differ. `moved` then takes each diagnostic back to the tree's own nodes.
    """

    def __init__(self, tree: Module) -> None:
        text, self._pieces = print_with_offsets(tree)
        self._tree = tree
        self._stored: dict[tuple[str, str], list[Span]] = {}
        for each in tree.diagnostics:
            if each.span and not source_of(each.span).text:
                self._stored.setdefault((each.code, each.message), []).append(each.span)
        self.module = parse(text, tolerant=True)

    def moved(self, diagnostic: Diagnostic) -> Diagnostic:
        span, node = self.place(diagnostic.span)
        if span and node and span == node.span:  # a stored tree has no text, but its parser's spans
            stored = self._stored.get((diagnostic.code, diagnostic.message), ())
            span = next((each for each in stored if span.start <= each.start <= span.end), span)
        notes, related = list(diagnostic.notes), []
        for old in diagnostic.related:
            new = self._moved_related(old)
            notes = [new.label if each == old.label else each for each in notes]
            related.append(new)
        if diagnostic.function and not self._is_in_own_file(span):
            notes.append(in_function(diagnostic.function))
        return diagnostic._replace(
            span=span,
            notes=tuple(notes),
            node=node,
            related=tuple(related),
            fixes=tuple(filter(None, map(self._moved_fix, diagnostic.fixes))),
        )

    def place(self, printed: Span | None) -> tuple[Span | None, Statement | None]:
        """The span in the tree of what stands at a span of the printed text, and its statement."""
        if printed is None or not (piece := self._piece_at(printed)):
            whole = self._tree.span
            return printed and whole and Span(source_of(whole), printed.start, printed.end), None
        statement = piece[1]
        if exact := self._exactly(printed):
            return exact, statement
        twin = _statements_at(printed, self.module)[1]
        own = statement.span
        if own and twin and type(twin) is type(statement) and not isinstance(twin, Headed):
            for theirs, ours in zip(walk(twin), walk(statement), strict=False):
                # An operand from another text, or another statement, would point there.
                if theirs.span == printed and ours.span and _lies_within(ours.span, own):
                    return ours.span, statement
        return own, statement

    def _piece_at(self, printed: Span) -> tuple[int, Statement] | None:
        at = bisect_right(self._pieces, printed.start, key=lambda piece: piece[0])
        return self._pieces[at - 1] if at else None

    def _exactly(self, printed: Span) -> Span | None:
        """The same characters in the text that was parsed, if no edit has touched them."""
        start, statement = self._piece_at(printed) or (0, None)
        if not (statement and (own := statement.span)):
            return None
        shift, source = own.start - start, source_of(own)
        through = max(printed.end, start + 1)
        if source.text.startswith(source_of(printed).text[start:through], own.start):
            return Span(source, printed.start + shift, printed.end + shift)
        return None

    def _is_in_own_file(self, span: Span | None) -> bool:
        whole = self._tree.span
        if not (span and whole):
            return False
        return (span.file, source_of(span).text) == (whole.file, source_of(whole).text)

    def _moved_related(self, old: Related) -> Related:
        span, node = self.place(old.span)
        line = f"on line {span.line}" if span and self._is_in_own_file(span) else "in added code"
        label = old.label.replace(f"on line {old.span.line}", line) if old.span else old.label
        return Related(span, label, node)

    def _moved_fix(self, fix: Fix) -> Fix | None:
        edits = [
            TextEdit(span, each.text) for each in fix.edits if (span := self._exactly(each.span))
        ]
        return fix._replace(edits=tuple(edits)) if len(edits) == len(fix.edits) else None
