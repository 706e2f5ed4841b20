"""Cuts functions out of a module, with all that they need."""

from __future__ import annotations

from ptxkit.analysis.references import names_used
from ptxkit.analysis.scopes import Scope, prototypes_in
from ptxkit.analysis.symbols import SymbolTable
from ptxkit.edit.declared import declared_by, find_function
from ptxkit.edit.stripping import without_debug_option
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
from ptxkit.nodes.trivia import without_encoding_marks


def extract(module: Module, *functions: Function | str) -> Module:
    """A module of some functions, and of what they name, directly or not.

    Source lines stay. DWARF describes the whole module, so it stays only if nothing else goes.
    """
    module = without_encoding_marks(module)
    needs = _Dependencies(module, [find_function(module, each).name for each in functions])
    if needs.names >= needs.owners.keys():
        return module
    return module.replace(
        directives=tuple(kept for each in module.directives for kept in needs.part_of(each))
    )


class _Dependencies:
    """The names, source files and debug strings that some functions need, directly or not."""

    def __init__(self, module: Module, roots: list[str]) -> None:
        self.symbols = SymbolTable(module)
        self.owners: dict[str, list[Statement | Variable]] = {}  # all that declare a name
        for directive in module.directives:
            if isinstance(directive, Alias):
                self.owners.setdefault(directive.alias.name, []).append(directive)
            for declaration in declared_by(directive):
                self.owners.setdefault(declaration.name, []).append(declaration)
        self.names: set[str] = set()
        self.files: set[int] = set()
        self.strings: set[str] = set()  # the labels and sections that `.loc` names
        self.counts_bytes = False  # some `.loc` has an offset, so that no string may move
        self.pending = roots
        while self.pending:
            if (name := self.pending.pop()) not in self.names:
                self.names.add(name)
                for owner in self.owners.get(name, ()):
                    for scope, user in self.symbols.within(owner):
                        self._note(user, scope)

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
