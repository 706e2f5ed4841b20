"""What some functions need of their module, directly or not."""

from __future__ import annotations

from collections.abc import Iterable

from ptxkit.analysis.references import names_used
from ptxkit.analysis.scopes import Scope, prototypes_in
from ptxkit.analysis.symbols import SymbolTable
from ptxkit.diagnostics import did_you_mean
from ptxkit.nodes import (
    Alias,
    BadStatement,
    Block,
    CodeBlock,
    Declaration,
    Dwarf,
    File,
    Function,
    IntermediateLoc,
    Label,
    Loc,
    Module,
    Section,
    SourceSection,
    Statement,
    Target,
    Variable,
)


def find_function(module: Module, wanted: Function | str) -> Function:
    """Finds a function by its name, or by a node from before an edit. A definition comes first."""
    if isinstance(wanted, Function) and wanted.body and wanted in module.directives:
        return wanted
    name = wanted.name if isinstance(wanted, Function) else wanted
    if not isinstance(name, str):
        raise TypeError(f"a function is given as a node or by its name, not as {wanted!r:.60}")
    named = [each for each in module.functions if each.name == name]
    if not named:
        advice = did_you_mean(name, [each.name for each in module.functions])
        raise ValueError("; ".join([f"the module has no function `{name}`", *advice]))
    return next((each for each in named if each.body), named[0])


class Dependencies:
    """The names, source files and debug strings that some functions need, directly or not."""

    def __init__(self, symbols: SymbolTable, roots: Iterable[str]) -> None:
        self.symbols = symbols
        self.owners: dict[str, list[Statement | Variable]] = {}  # all that declare a name
        for directive in symbols.module.directives:
            if isinstance(directive, Alias):
                self.owners.setdefault(directive.alias.name, []).append(directive)
            elif isinstance(directive, Function):
                self.owners.setdefault(directive.name, []).append(directive)
            elif isinstance(directive, Declaration):
                for variable in directive.variables:
                    self.owners.setdefault(variable.name, []).append(variable)
        self.names: set[str] = set()
        self.files: set[int] = set()
        self.strings: set[str] = set()  # the labels and sections that `.loc` names
        self.counts_bytes = False  # some `.loc` has an offset, so that no string may move
        self.pending = [*roots]
        while self.pending:
            if (name := self.pending.pop()) not in self.names:
                self.names.add(name)
                for owner in self.owners.get(name, ()):
                    for scope, user in self.symbols.within(owner):
                        self._note(user, scope)

    def excerpt(self) -> Module:
        """The module, with only what is needed."""
        module = self.symbols.module
        if self.names >= self.owners.keys():
            return module
        return module.replace(
            directives=[kept for each in module.directives for kept in self.part_of(each)]
        )

    def _note(self, user: Statement | Variable, scope: Scope) -> None:
        if isinstance(user, Loc):
            self.files.update([user.file, *(user.inlined_at or ())[:1]])
            if user.function_name:
                self.strings.add(user.function_name)
                self.counts_bytes |= bool(user.function_name_offset)
        elif isinstance(user, IntermediateLoc):
            self.files.add(user.file)
        for name in names_used(user, scope):
            symbol = scope[name]
            if symbol is None or isinstance(symbol.declaration, Function):
                self.pending.append(name)
            elif symbol.declaration.name in self.owners and symbol == self.symbols.lookup(name):
                self.pending.append(symbol.declaration.name)

    def part_of(self, directive: Statement) -> list[Statement]:
        """What is needed of a top-level statement. The header, pragmas and metadata all are."""
        match directive:
            case Function() if directive.name in self.names:
                is_needed = True
            case Function():  # later functions may rely on the prototypes in its body
                return [each for each, _ in prototypes_in(directive) if each.name in self.names]
            case Alias():
                is_needed = directive.alias.name in self.names
            case File():
                is_needed = directive.index in self.files
            case BadStatement():  # it may be the declaration of a name that has none
                words = names_used(directive, self.symbols.whole_module)
                is_needed = any(each in self.names and each not in self.owners for each in words)
            case Declaration():
                variables = tuple(each for each in directive.variables if each.name in self.names)
                is_needed = bool(variables)
                if is_needed and variables != directive.variables:
                    directive = directive.replace(variables=variables)
            case Target():
                return [*without_debug_option(directive)]
            case Section():
                return _with_statements(directive, self._strings_in(directive))
            case SourceSection():
                blocks = (each for each in directive.body if isinstance(each, CodeBlock))
                return _with_statements(directive, [b for b in blocks if b.file in self.files])
            case _:
                is_needed = not isinstance(directive, Dwarf | Block)
        return [directive] if is_needed else []

    def _strings_in(self, section: Section) -> list[Statement]:
        if section.name in self.strings:
            return [*section.body]
        kept, is_needed, follows_label = [], False, False
        for statement in section.body if self.strings else ():
            if isinstance(statement, Label):
                is_needed = statement.name in self.strings or (is_needed and follows_label)
            follows_label = isinstance(statement, Label)
            if is_needed:
                kept.append(statement)
        return [*section.body] if kept and self.counts_bytes else kept


def _with_statements(section: Section | SourceSection, kept: list[Statement]) -> list[Statement]:
    return [section.replace(body=section.body.replace(statements=tuple(kept)))] if kept else []


def without_debug_option(target: Target) -> list[Target]:
    names = tuple(name for name in target.names if name != "debug")
    if names == target.names:
        return [target]
    return [target.replace(names=names)] if names else []
