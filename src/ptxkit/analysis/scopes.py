"""What a name means at a point in a module."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from ptxkit.core_enums import Space, Type
from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.nodes import (
    Block,
    BranchTargets,
    CallPrototype,
    CallTargets,
    Function,
    Label,
    Parameter,
    Variable,
)

Declaring = Variable | Function | Label | BranchTargets | CallTargets | CallPrototype
LONGEST_INDEX = 20  # digits
_REG = Space.REG  # quicker to fetch from here
_new = tuple.__new__  # makes a named tuple in half the time


class SymbolKind(StrEnum):
    REGISTER = "register"
    VARIABLE = "variable"
    PARAMETER = "parameter"  # a function's own, in `.param`; one in `.reg` is a register
    FUNCTION = "function"
    KERNEL = "kernel"
    LABEL = "label"
    BRANCH_TARGETS = "branchtargets"
    CALL_TARGETS = "calltargets"
    CALL_PROTOTYPE = "callprototype"


_KINDS: dict[type, SymbolKind] = {
    Label: SymbolKind.LABEL,
    BranchTargets: SymbolKind.BRANCH_TARGETS,
    CallTargets: SymbolKind.CALL_TARGETS,
    CallPrototype: SymbolKind.CALL_PROTOTYPE,
}


class Symbol(NamedTuple):
    """A declared name. Each name of `%r<8>` is a symbol of its own, with the same declaration.

    Of a prototype and its definition, or `.extern` and its definition, it has the definition.
    """

    name: str
    declaration: Declaring

    @property
    def kind(self) -> SymbolKind:
        declaration = self.declaration
        if self.is_register:
            return SymbolKind.REGISTER
        if isinstance(declaration, Variable):
            is_parameter = isinstance(declaration, Parameter)
            return SymbolKind.PARAMETER if is_parameter else SymbolKind.VARIABLE
        if isinstance(declaration, Function):
            return SymbolKind.KERNEL if declaration.is_kernel else SymbolKind.FUNCTION
        return _KINDS[type(declaration)]

    @property
    def type(self) -> Type | None:
        """Of a register, variable or parameter, or of its elements. Others have none."""
        return self.declaration.type if isinstance(self.declaration, Variable) else None

    @property
    def is_register(self) -> bool:
        declaration = self.declaration
        return isinstance(declaration, Variable) and declaration.space is _REG

    def __str__(self) -> str:
        return self.name


class Declared(NamedTuple):
    declaration: Declaring
    order: int  # how many declarations its level had before it; -1 if known throughout


class Level:
    """The names that the module, or one block, declares."""

    def __init__(self, outer: Scope | None, block: Block | None) -> None:
        self.outer = outer
        self.block = block
        self.names: dict[str, Declared] = {}
        self.ranges: dict[str, Declared] = {}  # by the `%r` of `%r<8>`
        self.size = 0
        self.leaked: LeakedPrototypes | None = None  # only the module has them

    def declare(self, declaration: Declaring, *, throughout: bool = False) -> Declaring | None:
        """Returns the earlier declaration of the same name, if there is one."""
        is_range = isinstance(declaration, Variable) and declaration.count is not None
        table, name = self.ranges if is_range else self.names, declaration.name
        new = _new(Declared, (declaration, -1 if throughout else self.size))
        self.size += not throughout
        old = table.setdefault(name, new)
        if old is new:
            return None
        if is_forward(old.declaration) and not is_forward(declaration):
            table[name] = Declared(declaration, old.order)
        return old.declaration

    def hides_data_or_code(self, name: str) -> bool:
        """Whether a name means a variable or a function outside. It leaves no mark in a scope."""
        outer = self.outer
        while outer is not None:
            if symbol := outer.level.find(name, outer.size):
                return isinstance(symbol.declaration, Variable | Function)
            outer = outer.level.outer
        return False

    def find(self, name: str, size: int) -> Symbol | None:
        """What a name means among the first `size` declarations of this block."""
        if name in self.names and (found := self.names[name]).order < size:
            return _new(Symbol, (name, found.declaration))
        stem = name.rstrip("0123456789")
        if stem not in self.ranges or not (digits := name[len(stem) :]):
            return None
        declaration, order = self.ranges[stem]
        if digits[0] == "0":  # `%r07` is `%r7`
            name = stem + (digits := digits.lstrip("0") or "0")
        count: int = declaration.count  # type: ignore[union-attr, assignment]
        is_declared = order < size and len(digits) <= LONGEST_INDEX and int(digits) < count
        return _new(Symbol, (name, declaration)) if is_declared else None


class LeakedPrototypes:
    """ptxas gives a prototype in a body to the rest of the module.

    The bodies are searched only once a name is missing, which in most modules none is.
    """

    def __init__(self, sizes: dict[Function, int]) -> None:
        self._sizes = sizes  # of the module's level, as each function sees it
        self.owners: Iterable[Function] = sizes  # one who knows which have any may narrow this

    def find(self, name: str, size: int) -> Symbol | None:
        found = None if name in SPECIAL_REGISTERS else self._prototypes.get(name)
        return Symbol(name, found.declaration) if found and found.order < size else None

    @cached_property
    def _prototypes(self) -> dict[str, Declared]:
        definitions = {each.name: each for each in self._sizes if each.body}
        found: dict[str, Declared] = {}
        for owner in self.owners:
            size = self._sizes[owner]
            for prototype, block in prototypes_in(owner):
                # One in a nested block serves the rest of its own function too.
                order = size if block is owner.body else size - 1
                declaration = definitions.get(prototype.name, prototype)
                found.setdefault(prototype.name, Declared(declaration, order))
        return found


class Scope(dict[str, Symbol | None]):
    """The names in reach at some statements: `scope[name]` is a `Symbol`, or None.

    A variable or function is in reach from its declaration on, and a label throughout its block;
    but a label hides a variable or function only from where it stands.
    """

    __slots__ = ("level", "size")
    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__
    __ne__ = object.__ne__

    def __init__(self, level: Level) -> None:
        self.level = level
        self.size = level.size

    def __bool__(self) -> bool:
        return True

    def __missing__(self, name: str) -> Symbol | None:
        scope, symbol = self, self.level.find(name, self.size)
        while symbol is None and scope.level.outer is not None:
            scope = scope.level.outer
            symbol = scope.get(name) or scope.level.find(name, scope.size)
        if symbol is None and scope.level.leaked:
            symbol = scope.level.leaked.find(name, scope.size)
        self[name] = symbol
        return symbol


def prototypes_in(function: Function) -> Iterator[tuple[Function, Block]]:
    """Those in its body, each with its block."""
    pending = [function.body] if function.body else []
    while pending:
        for statement in (block := pending.pop()).statements:
            if type(statement) is Block:
                pending.append(statement)
            elif type(statement) is Function:
                yield statement, block


def is_forward(declaration: Declaring) -> bool:
    if isinstance(declaration, Function):
        return declaration.body is None
    return isinstance(declaration, Variable) and declaration.linkage == "extern"
