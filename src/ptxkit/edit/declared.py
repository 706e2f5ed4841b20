"""Questions about names that every edit asks: what is declared, and what would collide."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from ptxkit.analysis.scopes import Declaring, Symbol
from ptxkit.nodes import (
    Block,
    BranchTargets,
    CallPrototype,
    CallTargets,
    Data,
    Declaration,
    Function,
    Immediate,
    Label,
    Module,
    Section,
    Statement,
    Variable,
)
from ptxkit.nodes.access import bare_elements

DIGITS = "0123456789"
_LONGEST_NUMBER = 21  # digits: more than any count has
LABELLED = (Label, BranchTargets, CallTargets, CallPrototype)
DECLARING = (Declaration, Function, *LABELLED)
_DWARF_LOCATION = re.compile(rb"[\x90\x92](?=([\x80-\xff]{1,18}+[\x00-\x7f]))")


def declared_by(statement: Statement) -> tuple[Declaring, ...]:
    if isinstance(statement, Declaration):
        return statement.variables
    return (statement,) if isinstance(statement, (Function, *LABELLED)) else ()


def declared_in(statements: Iterable[Statement]) -> Iterator[Declaring]:
    """What some statements declare, in nested blocks too, but not inside functions."""
    pending = [statements]
    while pending:
        for statement in pending.pop():
            if isinstance(statement, Block):
                pending.append(statement)
            elif isinstance(statement, DECLARING):
                yield from declared_by(statement)


def locals_of(function: Function) -> list[Declaring]:
    return [*function.returns, *function.params, *declared_in(function.body or ())]


def is_range(declaration: Declaring) -> bool:
    return isinstance(declaration, Variable) and declaration.count is not None


def is_whole_range(symbol: Symbol) -> bool:
    """`%r<8>` itself, and not one of its registers."""
    return is_range(symbol.declaration) and symbol.name == symbol.declaration.name


class NameSet:
    """The names that some declarations declare, in any scope. `%r<1000>` is kept as one entry."""

    def __init__(self, declarations: Iterable[Declaring] = ()) -> None:
        self.single: set[str] = set()
        self.ranges: dict[str, int] = {}
        self._lowest: dict[str, int] = {}  # for each stem, the lowest number among single names
        self.add(declarations)

    def add(self, declarations: Iterable[Declaring]) -> None:
        for each in declarations:
            if isinstance(each, Variable) and each.count is not None:
                self.ranges[each.name] = max(each.count, self.ranges.get(each.name, 0))
            else:
                self.add_name(each.name)

    def add_name(self, name: str) -> None:
        self.single.add(name)
        stem, number = _split(name)
        if number is not None:
            self._lowest[stem] = min(number, self._lowest.get(stem, number))

    def __contains__(self, name: str) -> bool:
        stem, number = _split(name)
        return name in self.single or (number is not None and number < self.ranges.get(stem, 0))

    def collides(self, declaration: Declaring) -> bool:
        name = declaration.name
        if isinstance(declaration, Variable) and (count := declaration.count) is not None:
            return name in self.ranges or self._lowest.get(name, count) < count
        return name in self


def _split(name: str) -> tuple[str, int | None]:
    stem = name.rstrip(DIGITS)
    digits = name[len(stem) :]
    return stem, int(digits.lstrip("0")[:_LONGEST_NUMBER] or 0) if digits else None


def registers_in_dwarf(module: Module) -> NameSet:
    """The registers that debug data names, in any function. They cannot be renamed.

    A variable's location is `DW_OP_regx` or `DW_OP_bregx` and a LEB128 number, whose bytes spell a
    register. A name of another length would move all the data after it. ptxas reads these too, and
    keeps such a register alive. The bytes are searched, not parsed, so some names may be spurious.
    """
    names = NameSet()
    for section in module.directives:
        if isinstance(section, Section) and section.name in (".debug_info", ".debug_loc"):
            for encoded in set(_DWARF_LOCATION.findall(_bytes_of(section))):
                number = sum((byte & 0x7F) << 7 * at for at, byte in enumerate(encoded))
                names.add_name(number.to_bytes(len(encoded)).lstrip(b"\0").decode("latin-1"))
    return names


def _bytes_of(section: Section) -> bytes:
    return bytes(
        int(value.value) & 0xFF if data.type == "b8" and type(value) is Immediate else 0
        for data in section.body
        if isinstance(data, Data)
        for value in bare_elements(data)
    )
