"""The symbol table: what a name means, and where it is used."""

from __future__ import annotations

from functools import cached_property

from ptxkit.analysis.references import DEBUG_STATEMENTS
from ptxkit.analysis.scopes import Symbol
from ptxkit.analysis.scoping import ModuleScopes
from ptxkit.nodes import (
    Module,
    Name,
    Statement,
    Variable,
)
from ptxkit.syntax.collector import paused_collector


class SymbolTable(ModuleScopes):
    """What each name in a module refers to. It looks into a function when first asked about it."""

    def __init__(self, module: Module) -> None:
        super().__init__(module)
        self.module = module

    def lookup(self, name: str | Name, at: Statement | Variable | None = None) -> Symbol | None:
        """What a name means in a statement, or else at the module's end; None if undeclared."""
        text = name if isinstance(name, str) else name.name
        if isinstance(at, DEBUG_STATEMENTS):
            return self.in_debug_data(text)
        return (self.whole_module if at is None else self.scope_at(at))[text]

    def used_by(self, user: Statement | Variable) -> tuple[Symbol, ...]:
        """The symbols that a statement, an initialiser or a whole body names, each once."""
        found = (symbol for scope, each in self.within(user) for symbol in self.named(each, scope))
        return tuple(dict.fromkeys(found))

    def uses(self, symbol: Symbol) -> tuple[Statement, ...]:
        """The statements that name a symbol, in order. Its declaration is not a use."""
        return tuple(self._uses.get(symbol, ()))

    @cached_property
    def _uses(self) -> dict[Symbol, dict[Statement, None]]:
        uses: dict[Symbol, dict[Statement, None]] = {}
        with paused_collector:
            for directive in self.module.directives:
                for scope, statement in self.within(directive):
                    assert isinstance(statement, Statement)
                    for symbol in self.named(statement, scope):
                        uses.setdefault(symbol, {})[statement] = None
        return uses
