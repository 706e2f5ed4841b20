"""Numbers registers and labels in order of first use."""

from __future__ import annotations

from collections.abc import Iterable

from ptxkit.analysis.references import names_used
from ptxkit.analysis.scopes import Declaring, Scope, Symbol
from ptxkit.analysis.symbols import SymbolTable
from ptxkit.core_enums import Space
from ptxkit.edit.declared import (
    DIGITS,
    LABELLED,
    declared_in,
    is_range,
    locals_of,
    registers_in_dwarf,
)
from ptxkit.edit.rewriting import apply
from ptxkit.edit.substitution import Substitution, labels_in, statements_of
from ptxkit.nodes import (
    Declaration,
    Dwarf,
    Function,
    Instruction,
    Module,
    Parameter,
    Section,
    Statement,
    Variable,
)
from ptxkit.nodes.access import text_as_parsed
from ptxkit.nodes.respelling import names_in_text
from ptxkit.syntax.collector import paused_collector

# As nvcc names and orders them. Another type gets a stem that spells it out.
_STEMS = {"pred": "%p", "b16": "%rs", "f32": "%f", "b32": "%r", "f64": "%fd", "b64": "%rd"}
_RANKS = {stem: rank for rank, stem in enumerate(_STEMS.values())}


def rename_canonically(module: Module) -> Module:
    """Modules that differ only in how they name and declare registers and labels become the same.

    A function's registers are declared at its start, one range for each type. Declarations of
    registers that DWARF names stay as they are.
    """
    with paused_collector:
        numbering = _Renumbering(SymbolTable(module))
        return apply(module, numbering.changes, None)


class _Renumbering:
    """Works out `changes`. A *stem* is a name without its number: the `%r` of `%r12`."""

    def __init__(self, symbols: SymbolTable) -> None:
        self.symbols = symbols
        self.names: dict[Symbol, str] = {}
        self.changes: dict[Statement, Statement | list[Statement]] = {}
        module = symbols.module
        self.pinned = registers_in_dwarf(module)
        self.outer = _stems(declared_in(module.directives))
        self.outer |= {name.rstrip(DIGITS) for name in self.pinned.single}
        debug_data = [each for each in module.directives if isinstance(each, Section | Dwarf)]
        if debug_data:
            self._name_debug_labels(debug_data)
        for function in module.functions:
            hoisted = self._register_declarations(function)
            self.changes |= {each: [] for each in hoisted}
            ranges = self._name_locals(function, hoisted)
            self._rename(function)
            self._declare(function, hoisted, ranges)
        for each in debug_data:
            self._rename(each)

    def _name_debug_labels(self, debug_data: list[Section | Dwarf]) -> None:
        """Debug data sees into every function, so these are numbered through the module."""
        functions = self.symbols.module.functions
        inner = (each for function in functions for each in locals_of(function))
        stem = self._free(
            "$L__debug", _stems(each for each in inner if not isinstance(each, LABELLED))
        )
        labels = [each for data in debug_data for each in self.symbols.used_by(data)]
        labels += [each for data in debug_data if type(data) is Section for each in labels_in(data)]
        for label in labels:
            if isinstance(label.declaration, LABELLED):
                self.names.setdefault(label, f"{stem}{len(self.names)}")

    def _register_declarations(self, function: Function) -> list[Declaration]:
        return [
            each
            for run in self.symbols.scoped(function).runs
            for each in run.statements
            if type(each) is Declaration and all(map(self._is_numbered, each.variables))
        ]

    def _is_numbered(self, declaration: Declaring) -> bool:
        if not isinstance(declaration, Variable):
            return isinstance(declaration, LABELLED)
        if isinstance(declaration, Parameter) and (
            declaration.name == "_" or is_range(declaration)
        ):
            return False
        return declaration.space is Space.REG and not self.pinned.collides(declaration)

    def _name_locals(self, function: Function, hoisted: list[Declaration]) -> list[Variable]:
        """Chooses a function's new names. Returns the ranges that declare its registers."""
        declarations = locals_of(function)
        numbered = {d for d in declarations if type(d) is not Variable and self._is_numbered(d)}
        numbered |= set(declared_in(hoisted))
        kept = _stems(each for each in declarations if each not in numbered)
        mentioned: dict[Symbol, None] = {}
        for scope, statements in self.symbols.scoped(function).runs:
            for name in dict.fromkeys(_names_in_order(statements, scope)):
                if symbol := scope[name]:
                    mentioned[symbol] = None
                else:
                    kept.add(name.rstrip(DIGITS))

        groups: dict[str, list[Symbol]] = {}
        for stem, parameters in (("%result", function.returns), ("%arg", function.params)):
            groups[stem] = [Symbol(each.name, each) for each in parameters if each in numbered]
        stems = {each: _stem(each) for each in numbered if not isinstance(each, Parameter)}
        for symbol in mentioned:
            if symbol.declaration in stems and symbol not in self.names:
                groups.setdefault(stems[symbol.declaration], []).append(symbol)

        ranges = []
        for wanted in sorted(groups, key=lambda stem: (_RANKS.get(stem, len(_RANKS)), stem)):
            stem, group = self._free(wanted, kept), groups[wanted]
            self.names |= {symbol: f"{stem}{number}" for number, symbol in enumerate(group)}
            if group and type(model := group[0].declaration) is Variable:
                fields = (Space.REG, model.type, model.vec, model.align)
                ranges.append(Variable(stem, *fields, count=len(group)))
        return ranges

    def _free(self, stem: str, inner: set[str]) -> str:
        while stem in self.outer or stem in inner:
            stem += "_"
        return stem

    def _rename(self, directive: Statement) -> None:
        substitution = Substitution(self.symbols, self.names.get)
        for scope, statement in statements_of(self.symbols, [directive]):
            if statement not in self.changes:
                renamed = substitution.renamed(statement, scope)
                if renamed is not statement:
                    self.changes[statement] = renamed

    def _declare(self, function: Function, old: list[Declaration], ranges: list[Variable]) -> None:
        new: list[Statement] = [Declaration((each,)) for each in ranges]
        body = function.body.statements if function.body else ()
        if tuple(old) == body[: len(new)] and all(map(Statement.same_as, old, new)):
            for each in old:
                del self.changes[each]
        else:
            first = self.changes.get(body[0], body[0])
            self.changes[body[0]] = new + (first if isinstance(first, list) else [first])


def _names_in_order(statements: list[Statement], scope: Scope) -> list[str]:
    names = []
    for statement in statements:
        if isinstance(statement, Instruction) and (text := text_as_parsed(statement)):
            names += names_in_text(text)
            continue
        if isinstance(statement, LABELLED):
            names.append(statement.name)
        names += names_used(statement, scope)
    return names


def _stem(declaration: Declaring) -> str:
    if not isinstance(declaration, Variable):
        return "$L"
    align = f"a{declaration.align}" if declaration.align else ""
    kind = f"{declaration.vec or ''}{declaration.type}{align}"
    return _STEMS.get(kind, f"%{kind}_")


def _stems(declarations: Iterable[Declaring]) -> set[str]:
    """The stems that these declarations occupy: a number after one might collide with them."""
    return {
        each.name.rstrip(DIGITS)
        for each in declarations
        if is_range(each) or each.name[-1] in DIGITS
    }
