"""What a rule about the whole module may look at."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from copy import copy
from functools import cached_property
from typing import Any, NamedTuple, Self, TypeVar, cast

from ptxkit.analysis import ModuleAnalyses
from ptxkit.analysis.scopes import Scope
from ptxkit.analysis.scoping import Run
from ptxkit.families.control import Call
from ptxkit.isa.matching import FormMatch
from ptxkit.isa.targets import Arch, IsaVersion
from ptxkit.nodes import BadStatement, Function, Instruction, Statement, Target
from ptxkit.nodes.access import match_of

S = TypeVar("S", bound=Statement)
T = TypeVar("T")


class Stretch(NamedTuple):
    """Statements of a function, in a row, that see the same names."""

    function: Function
    scope: Scope
    statements: Sequence[Statement]


class FunctionIndex:
    """A function's statements by class. Of instructions, it has only the calls."""

    def __init__(self, function: Function, runs: Sequence[Run]) -> None:
        self.stretches = [Stretch(function, scope, statements) for scope, statements in runs]
        self.by_class: defaultdict[type, list[Any]] = defaultdict(list)
        by_class = self.by_class
        for scope, statements in runs:
            for each in statements:
                if not isinstance(each, Instruction) or type(each) is Call:
                    by_class[type(each)].append((each, scope, function))

    @cached_property
    def forms(self) -> set[FormMatch]:
        code = [s for run in self.stretches for s in run.statements if isinstance(s, Instruction)]
        return set(filter(None, map(match_of, code)))


class Context:
    """A module, indexed by kind of statement, and the version and target that it is judged under.

    Where `version` or `arch` is None, nothing is asked of it. `overridden` has `Version` or
    `Target` if the caller has put another in the place of the module's own. `indexes` is for a
    caller that keeps them, and the functions' scopes, from one version of a module to the next.
    """

    _whole: Context | None = None  # the one that this was narrowed from

    def __init__(
        self,
        analyses: ModuleAnalyses,
        overridden: Collection[type] = (),
        indexes: dict[Function, FunctionIndex] | None = None,
    ) -> None:
        self.analyses = analyses
        self.module = analyses.module
        self.symbols = analyses.symbols
        self.overridden = overridden
        self.version: IsaVersion | None = None
        self.arch: Arch | None = None
        targets = (each for each in self.module.directives if isinstance(each, Target))
        self.target_options = frozenset(name for target in targets for name in target.names)
        self._indexes = {} if indexes is None else indexes
        self._around: dict[Statement, Scope] = {}
        for scope, statements in self.symbols.top_level.runs:
            # A block at the top level is the body of a heading that could not be read.
            if scope.level.block is None:
                self._around.update(dict.fromkeys(statements, scope))
        self._enter(self._around)

    def _enter(self, statements: Iterable[Statement]) -> None:
        self.stretches: list[Stretch] = []
        self._results: dict[object, object] = {}
        self._in_order: list[tuple[Function | None, Scope, Sequence[Statement]]] = []
        self._by_class: defaultdict[type, list[Any]] = defaultdict(list)
        for statement in statements:
            scope = self._around[statement]
            self._by_class[type(statement)].append((statement, scope, None))
            self._in_order.append((None, scope, (statement,)))
            if isinstance(statement, Function) and statement.body:
                index = self._index(statement)
                self.stretches += index.stretches
                self._in_order += index.stretches
                for cls, placed in index.by_class.items():
                    self._by_class[cls] += placed

    def _index(self, function: Function) -> FunctionIndex:
        if function not in self._indexes:
            self._indexes[function] = FunctionIndex(function, self.symbols.scoped(function).runs)
        return self._indexes[function]

    def narrowed(self, statement: Statement) -> Self:
        """One that lists a single top-level statement, and what is in it."""
        other = copy(self)
        other._whole = self
        other._enter([statement] if statement in self._around else [])
        return other

    def placed(self, cls: type[S]) -> Sequence[tuple[S, Scope, Function | None]]:
        """Every statement of a class, with its scope and the function that it is in."""
        is_indexed = cls is Call or not (issubclass(cls, Instruction) or cls.__subclasses__())
        if is_indexed:
            return self._by_class.get(cls, ())
        return [
            (each, scope, function)
            for function, scope, statements in self._in_order
            for each in statements
            if isinstance(each, cls)
        ]

    def every(self, cls: type[S]) -> list[S]:
        return [statement for statement, _, _ in self.placed(cls)]

    def forms_in(self, function: Function) -> set[FormMatch]:
        """The forms of a function's instructions: a quick test for a rule that seldom applies."""
        return self._index(function).forms

    def once(self, compute: Callable[[Context], T]) -> T:
        """Keeps a result that several rules need. It must not depend on version or target."""
        if compute not in self._results:
            self._results[compute] = compute(self)
        return cast(T, self._results[compute])

    def under(self, version: IsaVersion | None, arch: Arch | None) -> Self:
        """The same module, as if it had another header."""
        other = copy(self)
        other.version, other.arch = version, arch
        return other

    def may_be_declared(self, name: str) -> bool:
        """Whether a statement with a syntax error could have declared a name."""
        whole, words = self._whole or self, (name, name.rstrip("0123456789"))
        return whole.lacks_brace or not whole._unread_words.isdisjoint(words)

    @cached_property
    def lacks_brace(self) -> bool:
        """Then labels and declarations may be cut off, or lie in the wrong block."""
        return any(each.body and not each.body.closed for each in self.every(Function))

    @cached_property
    def _unread_words(self) -> frozenset[str]:
        # After a stray `}` this is the rest of a function, and most of its words are repeated.
        distinct = set(" ".join(each.text for each in self.every(BadStatement)).split())
        words = re.findall(r"[\w$%]+>?", " ".join(distinct))
        # `%r8>` is `%r<8>` without its `<`.
        return frozenset(each.rstrip("0123456789>") if ">" in each else each for each in words)
