"""What a rule about the whole module may look at."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from copy import copy
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, cast

from ptxkit.analysis import ModuleAnalyses
from ptxkit.analysis.scopes import Scope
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


class Context:
    """A module, indexed by kind of statement, and the version and target that it is judged under.

    Where `version` or `arch` is None, nothing is asked of it. `overridden` has `Version` or
    `Target` if the caller has put another in the place of the module's own.
    """

    def __init__(self, analyses: ModuleAnalyses, overridden: Collection[type] = ()) -> None:
        self.analyses = analyses
        self.module = analyses.module
        self.symbols = analyses.symbols
        self.overridden = overridden
        self.version: IsaVersion | None = None
        self.arch: Arch | None = None
        targets = (each for each in self.module.directives if isinstance(each, Target))
        self.target_options = frozenset(name for target in targets for name in target.names)
        self.stretches: list[Stretch] = []
        self._results: dict[object, object] = {}
        self._forms: dict[Function, set[FormMatch]] = {}
        self._in_order: list[tuple[Sequence[Statement], Scope, Function | None]] = []
        self._by_class: defaultdict[type, list[Any]] = defaultdict(list)
        for scope, statements in self.symbols.top_level.runs:
            # A block at the top level is the body of a heading that could not be read.
            for statement in statements if scope.level.block is None else ():
                self._by_class[type(statement)].append((statement, scope, None))
                self._in_order.append(((statement,), scope, None))
                if isinstance(statement, Function) and statement.body:
                    self._enter(statement)

    def _enter(self, function: Function) -> None:
        by_class = self._by_class
        for scope, statements in self.symbols.scoped(function).runs:
            self.stretches.append(Stretch(function, scope, statements))
            self._in_order.append((statements, scope, function))
            for each in statements:
                if not isinstance(each, Instruction) or type(each) is Call:
                    by_class[type(each)].append((each, scope, function))

    def placed(self, cls: type[S]) -> Sequence[tuple[S, Scope, Function | None]]:
        """Every statement of a class, with its scope and the function that it is in."""
        is_indexed = cls is Call or not (issubclass(cls, Instruction) or cls.__subclasses__())
        if is_indexed:
            return self._by_class.get(cls, ())
        return [
            (each, scope, function)
            for statements, scope, function in self._in_order
            for each in statements
            if isinstance(each, cls)
        ]

    def every(self, cls: type[S]) -> list[S]:
        return [statement for statement, _, _ in self.placed(cls)]

    def forms_in(self, function: Function) -> set[FormMatch]:
        """The forms of a function's instructions: a quick test for a rule that seldom applies."""
        if function not in self._forms:
            runs = self.symbols.scoped(function).runs
            code = [s for _, statements in runs for s in statements if isinstance(s, Instruction)]
            self._forms[function] = set(filter(None, map(match_of, code)))
        return self._forms[function]

    def once(self, compute: Callable[[Context], T]) -> T:
        """Keeps a result that several rules need. It must not depend on version or target."""
        if compute not in self._results:
            self._results[compute] = compute(self)
        return cast(T, self._results[compute])

    def under(self, version: IsaVersion | None, arch: Arch | None) -> Context:
        """The same module, as if it had another header."""
        other = copy(self)
        other.version, other.arch = version, arch
        return other

    def may_be_declared(self, name: str) -> bool:
        """Whether a statement with a syntax error could have declared a name."""
        words = (name, name.rstrip("0123456789"))
        return self.lacks_brace or not self._unread_words.isdisjoint(words)

    @cached_property
    def lacks_brace(self) -> bool:
        """Then labels and declarations may be cut off, or lie in the wrong block."""
        return any(each.body and not each.body.closed for each in self.every(Function))

    @cached_property
    def _unread_words(self) -> frozenset[str]:
        texts = (each.text for each in self.every(BadStatement))
        words = (word for text in texts for word in re.findall(r"[\w$%]+>?", text))
        # `%r8>` is `%r<8>` without its `<`.
        return frozenset(each.rstrip("0123456789>") if ">" in each else each for each in words)
