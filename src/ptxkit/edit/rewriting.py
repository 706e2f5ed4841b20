"""Replaces, deletes and inserts statements at any depth."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import TypeAlias

from ptxkit.analysis.dependencies import find_function
from ptxkit.edit.declared import NameSet, declared_in
from ptxkit.edit.fragments import Code, FragmentReader, Piece
from ptxkit.edit.site import Site
from ptxkit.edit.splicing import Splicer, statements_in
from ptxkit.nodes import Block, Function, Instruction, Module, Statement
from ptxkit.nodes.blocks import Headed, body_of, with_body
from ptxkit.nodes.printing import newline_of
from ptxkit.nodes.trivia import Container
from ptxkit.syntax.collector import paused_collector

Change: TypeAlias = Callable[[Statement, Site], Code | None]
_NESTING = (Block, Headed)


def rewrite(module: Module, change: Change, *, within: Function | str | None = None) -> Module:
    """Calls `change(statement, site)` on each statement in order, and puts the result there.

    The result is None to keep the statement, `[]` to delete it, or a node, PTX text or a list of
    both. A body is visited after its owner, if the result still has it; new code is not visited.
    """
    positions: Iterable[int] = range(len(module.directives))
    if within is not None:
        positions = [module.directives.index(find_function(module, within))]
    return _Rewriter(module, change).sequence(module, positions, None)


def apply(module: Module, changes: Mapping[Statement, Code], within: Function | None) -> Module:
    """`rewrite`, with the results worked out beforehand."""
    with paused_collector:
        return rewrite(module, lambda statement, _: changes.get(statement), within=within)


class _Rewriter:
    def __init__(self, module: Module, change: Change) -> None:
        self.change = change
        self.newline = newline_of(module)
        self.module_names = cache(lambda: NameSet(declared_in(module.directives)))
        self.top_level = Site(None, self.module_names, FragmentReader(module))

    def sequence(self, old: Container, positions: Iterable[int], inside: Site | None) -> Container:
        statements, change = statements_in(old), self.change
        splicer = None
        for at in positions:
            statement = statements[at]
            site = inside or self._site_of(statement)
            code = change(statement, site)
            if code is None and not isinstance(statement, _NESTING):
                continue
            pieces: list[Piece] = [statement]
            if inside and isinstance(code, Instruction):  # the common case: it declares nothing
                pieces = [code]
            elif code is not None and code is not statement:
                pieces = (inside or self.top_level)._reader.read(code)
                if inside and inside.function:
                    inside._reserve([each for each in pieces if each is not statement])
            if pieces and isinstance(statement, _NESTING) and (body := body_of(statement)):
                self._descend(body, pieces, site, is_outermost=inside is None)
            if pieces != [statement]:
                splicer = splicer or Splicer(old, self.newline)
                splicer.replace(at, pieces)
        return splicer.result() if splicer else old

    def _site_of(self, directive: Statement) -> Site:
        if not isinstance(directive, Headed):
            return self.top_level
        function = directive if isinstance(directive, Function) else None
        return Site(function, self.module_names, FragmentReader(directive))

    def _descend(self, body: Block, pieces: list[Piece], site: Site, *, is_outermost: bool) -> None:
        rewritten = None
        for at, piece in enumerate(pieces):
            if isinstance(piece, str) or not (own := body_of(piece)):
                continue
            new = own
            if own is body:
                new = rewritten = rewritten or self.sequence(body, range(len(body)), site)
            if is_outermost and (own is body or _is_named_as(piece, site.function)):
                new = site._finish(new, self.newline)
            if new is not own:
                pieces[at] = with_body(piece, new)


def _is_named_as(statement: Statement, function: Function | None) -> bool:
    return isinstance(statement, Function) and bool(function and function.name == statement.name)
