"""What every rule may look at."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from ptxkit.analysis.scopes import Scope
from ptxkit.analysis.symbols import SymbolTable
from ptxkit.families.control import Call
from ptxkit.isa.targets import Arch, IsaVersion
from ptxkit.nodes import BadStatement, Function, Instruction, Module, Statement, Target

S = TypeVar("S", bound=Statement)


class Code(NamedTuple):
    """Statements of a function, in a row, that see the same names."""

    function: Function
    scope: Scope
    statements: Sequence[Statement]


class Context:
    """Where `version` or `arch` is None, nothing is asked of it."""

    def __init__(
        self, module: Module, version: IsaVersion | None = None, arch: Arch | None = None
    ) -> None:
        self.module = module
        self.version = version
        self.arch = arch
        self.symbols = SymbolTable(module)
        targets = (each for each in module.directives if isinstance(each, Target))
        self.target_options = frozenset(name for target in targets for name in target.names)
        self.code: list[Code] = []
        self._by_class: defaultdict[type, list[Any]] = defaultdict(list)
        for scope, statements in self.symbols.top_level.runs:
            # A block at the top level is the body of a heading that could not be read.
            for statement in statements if scope.level.block is None else ():
                self._by_class[type(statement)].append((statement, scope, None))
                if isinstance(statement, Function) and statement.body:
                    self._enter(statement)

    def _enter(self, function: Function) -> None:
        by_class = self._by_class
        for scope, statements in self.symbols.scoped(function).runs:
            self.code.append(Code(function, scope, statements))
            for each in statements:
                if not isinstance(each, Instruction) or type(each) is Call:
                    by_class[type(each)].append((each, scope, function))

    def placed(self, cls: type[S]) -> Sequence[tuple[S, Scope, Function | None]]:
        """The calls, or the directives of one class, each with its scope and function."""
        return self._by_class.get(cls, ())

    def every(self, cls: type[S]) -> list[S]:
        return [statement for statement, _, _ in self.placed(cls)]

    def under(self, version: IsaVersion | None, arch: Arch | None) -> Context:
        """The same module, as if it had another header."""
        other = copy(self)
        other.version, other.arch = version, arch
        return other

    def may_be_declared(self, name: str) -> bool:
        """Whether a statement with a syntax error could have declared a name."""
        words = (name, name.rstrip("0123456789"))
        return self._lacks_brace or not self._unread_words.isdisjoint(words)

    @cached_property
    def _lacks_brace(self) -> bool:
        """Then labels and declarations may be cut off, or lie in the wrong block."""
        return any(each.body and not each.body.closed for each in self.every(Function))

    @cached_property
    def _unread_words(self) -> frozenset[str]:
        texts = (each.text for each in self.every(BadStatement))
        words = (word for text in texts for word in re.findall(r"[\w$%]+>?", text))
        # `%r8>` is `%r<8>` without its `<`.
        return frozenset(each.rstrip("0123456789>") if ">" in each else each for each in words)
