"""`check` for a document that keeps changing. It gives what a fresh `check` would.

Instructions, and the rules that run on `PARTS`, are judged once for each top-level statement, and
again only when something that they could see has changed. All other rules run on the whole module
every time, over indexes that each function keeps.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

from ptxkit.analysis import ModuleAnalyses
from ptxkit.analysis.scoping import Scoped
from ptxkit.diagnostics import Diagnostic, Severity
from ptxkit.ide.declarations import DeclaredNames
from ptxkit.ide.document import Document, Part
from ptxkit.ide.stretches import still_to_judge
from ptxkit.limits import MAX_FUNCTION_ERRORS, MAX_PRINTED_DIAGNOSTICS
from ptxkit.lints.engine import NOT_EXAMINED
from ptxkit.nodes import Function
from ptxkit.rules.availability import Feature
from ptxkit.rules.checker import distinct_by_place, first_uses, results_of, under_header
from ptxkit.rules.context import Context, FunctionIndex, Stretch
from ptxkit.rules.instructions.traversal import InstructionWalk, check_instructions
from ptxkit.rules.parsing import parse_problems
from ptxkit.rules.rule import PARTS, RULES, Rule
from ptxkit.source import Span
from ptxkit.syntax.collector import paused_collector
from ptxkit.syntax.pieces import Piece

T = TypeVar("T")
_Ranked = tuple[int, Diagnostic | Feature]  # by its rule, since the first error at a place stays
_INSTRUCTIONS = -1  # the rank of their findings
_MOST_SHAPES = 50_000


class _Questioned(Context):
    """Notes what a statement's checks ask about the rest of the module."""

    doubts: dict[str, bool]  # the undeclared names, and whether bad text may declare them
    facts: dict[Callable[[Context], Any], object] | None = None

    def may_be_declared(self, name: str) -> bool:
        self.doubts[name] = answer = super().may_be_declared(name)
        return answer

    def once(self, compute: Callable[[Context], T]) -> T:
        result = super().once(compute)
        if self.facts is not None:
            self.facts[compute] = result
        return result


class _Judged(NamedTuple):
    """What came of one top-level statement, and what that depended on."""

    results: list[_Ranked]
    doubts: dict[str, bool]
    undeclared: set[tuple[Function, str]]
    undeclared_before: int  # only the first so many of a module get hints
    sound: Sequence[Stretch]  # of the function's last version whose instructions all passed

    def holds(self, document: Document, context: Context, undeclared_before: int) -> bool:
        fewer, more = sorted((self.undeclared_before, undeclared_before))
        has_same_hints = (
            fewer == more
            or not self.undeclared
            or fewer >= MAX_PRINTED_DIAGNOSTICS
            or more + len(self.undeclared) <= MAX_PRINTED_DIAGNOSTICS
        )
        return (
            has_same_hints
            and all(Context.may_be_declared(context, n) == was for n, was in self.doubts.items())
            and all(map(document.part_of, _spans(each for _, each in self.results)))
        )


class Checker:
    """Checks one version of a document after another. It is for one thread."""

    def __init__(self) -> None:
        self.rejudged: list[Part] = []  # in the last call
        self._rules = [*RULES]
        self._ranks = {id(rule): rank for rank, rule in enumerate(self._rules)}
        self._local = [each for each in self._rules if each.runs_on is PARTS]
        self._global = [each for each in self._rules if each.runs_on not in (None, PARTS)]
        self._names = DeclaredNames()
        self._scoped: dict[Function, Scoped] = {}
        self._indexes: dict[Function, FunctionIndex] = {}
        self._start_over(None)

    def check(self, document: Document) -> list[Diagnostic]:
        """In the order of the text, with spans that count in it. They have no node or function."""
        # What is known of the functions that an unclosed comment hides is kept for its end.
        return (self._fork() if document.has_open_comment else self)._check(document)

    def _fork(self) -> Checker:
        other = copy(self)
        other._names, other._facts = copy(self._names), copy(self._facts)
        return other

    def _check(self, document: Document) -> list[Diagnostic]:
        with paused_collector:
            context, early = under_header(self._context(document))
            context.doubts = {}
            header = context.version, context.arch, context.target_options
            # A fact that the walk changes as it goes never equals a fresh one, and so is not kept.
            if header != self._header or any(f(context) != was for f, was in self._facts.items()):
                self._start_over(header)
            ranked = [*self._of_parts(document, context), *self._ranked(self._global, context)]
            results = [each for _, each in sorted(ranked, key=itemgetter(0))]
            features = first_uses(
                (each for each in results if isinstance(each, Feature)),
                lambda node: document.range_of(node).start if node.span else 0,
            )
            unmet = (each.problem(context.version, context.arch) for each in features)
            problems = (each for each in results if isinstance(each, Diagnostic))
            found = [*early, *problems, *filter(None, unmet)]
            every = [*parse_problems(document.module), *map(document.placed, found)]
            return distinct_by_place(every)

    def _start_over(self, header: object) -> None:
        self._header = header
        self._facts: dict[Callable[[Context], Any], object] = {}
        self._walk = InstructionWalk()
        self._judged: dict[Piece, _Judged] = {}
        self._sound: list[Sequence[Stretch]] = []  # for each function, in order

    def _context(self, document: Document) -> _Questioned:
        """Drops what a changed declaration may have spoilt, and builds on the rest."""
        is_any_changed, affected = self._names.update(document)
        self._judged = {
            part.piece: judged
            for part in document.parts
            if (judged := self._judged.get(part.piece)) and part.piece not in affected
            if not (is_any_changed and judged.doubts)  # any name may be the one that was meant
        }
        self._sound = [] if is_any_changed else self._sound
        # Not the document's own analyses: these scopes are changed in place for the next version.
        analyses, indexes = ModuleAnalyses(document.module), {}
        functions = {part.function: part.piece for part in document.parts if part.function}
        for function, piece in functions.items():
            if function in self._scoped and piece not in affected:
                analyses.symbols.adopt(function, self._scoped[function])
                indexes[function] = self._indexes[function]
        context = _Questioned(analyses, (), indexes)
        self._scoped = {each: analyses.symbols.scoped(each) for each in functions}
        self._indexes = indexes
        if leaked := analyses.symbols.whole_module.level.leaked:
            leaked.owners = [each for each in functions if Function in indexes[each].by_class]
        return context

    def _of_parts(self, document: Document, context: _Questioned) -> Iterator[_Ranked]:
        if sum(map(len, self._walk.sound.values())) > _MOST_SHAPES:
            self._walk = InstructionWalk()
        undeclared, self.rejudged = self._walk.undeclared, []
        undeclared.clear()
        earlier, self._sound = iter(self._sound), []
        for part in document.parts[:-1]:
            judged, sound = self._judged.get(part.piece), next(earlier, ()) if part.function else ()
            if not (judged and judged.holds(document, context, len(undeclared))):
                judged = self._judged[part.piece] = self._judge(part, context, sound)
                self.rejudged.append(part)
            if part.function:
                self._sound.append(judged.sound)
            undeclared |= judged.undeclared
            yield from judged.results

    def _judge(self, part: Part, context: _Questioned, sound: Sequence[Stretch]) -> _Judged:
        context.doubts, walk = {}, self._walk
        own, before = context.narrowed(*part.statements), len(walk.undeclared)
        context.facts = self._facts
        found = check_instructions(context, None, walk, still_to_judge(own.stretches, sound))
        results: list[_Ranked] = [(_INSTRUCTIONS, each) for each in _up_to_limit(found)]
        context.facts = None
        sound = sound if results or context.doubts else own.stretches
        results += _without_repeated_features(self._ranked(self._local, own))
        doubts, context.doubts = context.doubts, {}
        asked = {(part.function, name) for name in doubts if part.function}
        return _Judged(results, doubts, asked & walk.undeclared, before, sound)

    def _ranked(self, rules: Sequence[Rule], context: Context) -> list[_Ranked]:
        return [(self._ranks[id(rule)], each) for rule, each in results_of(rules, context)]


def _up_to_limit(found: Iterable[Diagnostic]) -> Iterator[Diagnostic]:
    """A slip in `.reg .b32 %r<9000>` makes thousands of errors, which nobody would read."""
    errors = 0
    for each in found:
        errors += each.severity is Severity.ERROR
        if errors > MAX_FUNCTION_ERRORS:
            message = f"the rest of this function was not examined, after {errors - 1} errors"
            yield Diagnostic(NOT_EXAMINED, Severity.WARNING, message, each.span)
            return
        yield each


def _without_repeated_features(results: list[_Ranked]) -> list[_Ranked]:
    features = (each for _, each in results if isinstance(each, Feature))
    firsts = set(map(id, first_uses(features, lambda node: node.span.start if node.span else 0)))
    return [(n, each) for n, each in results if isinstance(each, Diagnostic) or id(each) in firsts]


def _spans(results: Iterable[Diagnostic | Feature]) -> Iterator[Span]:
    """Those that may lie in other statements."""
    for each in results:
        if isinstance(each, Diagnostic):
            yield from filter(None, (each.span, *(place.span for place in each.related)))
