"""What a rewrite can ask for: new registers and labels, and code at the function's entry."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

from ptxkit.core_enums import Space, Type, Vec
from ptxkit.edit.declared import NameSet, declared_in, locals_of
from ptxkit.edit.fragments import Code, FragmentReader, Piece
from ptxkit.edit.splicing import Splicer
from ptxkit.nodes import Block, Declaration, Function, Instruction, Loc, Name, Pragma, Variable


class Site:
    """`rewrite` makes one for each function, and passes it with the function and its statements.

    `function` is the function as it was, or None outside functions.
    """

    def __init__(
        self, function: Function | None, module_names: Callable[[], NameSet], reader: FragmentReader
    ) -> None:
        self.function = function
        self._module_names = module_names
        self._reader = reader
        self._next: dict[str, int] = {}
        self._keyed: dict[tuple[str, Type, Vec | None], Name] = {}
        self._declarations: list[Piece] = []
        self._prologue: list[Piece] = []

    def register(
        self, type: Type | str, *, vec: Vec | str | None = None, key: str | None = None
    ) -> Name:
        """A new register, declared for you. Calls with one key and type get the same one."""
        type, vec = Type(type), Vec(vec) if vec else None
        if key is not None and (key, type, vec) in self._keyed:
            return self._keyed[key, type, vec]
        name = self._fresh("%tmp")
        self._declarations.append(Declaration((Variable(name.name, Space.REG, type, vec),)))
        if key is not None:
            self._keyed[key, type, vec] = name
        return name

    def label(self) -> Name:
        """A new name for a label."""
        return self._fresh("$L__new")

    def prepend(self, code: Code) -> None:
        """Puts code at the function's entry: after its first declarations, before any label."""
        self._defined()
        pieces = self._reader.read(code)
        self._prologue += pieces
        self._reserve(pieces)

    def _defined(self) -> Function:
        if not (self.function and self.function.body):
            raise ValueError("only a function with a body can take registers, labels or code")
        return self.function

    @cached_property
    def _taken(self) -> NameSet:
        return NameSet(locals_of(self._defined()))

    def _reserve(self, pieces: list[Piece]) -> None:
        """Fresh names keep clear of what new code declares."""
        if others := [each for each in pieces if not isinstance(each, (str, Instruction))]:
            self._taken.add(declared_in(others))

    def _fresh(self, stem: str) -> Name:
        in_reach = (self._taken, self._module_names())
        while any(stem in names.ranges for names in in_reach):
            stem += "_"
        number = self._next.get(stem, 0)
        while any(f"{stem}{number}" in names.single for names in in_reach):
            number += 1
        self._next[stem] = number + 1
        return Name(f"{stem}{number}")

    def _finish(self, body: Block, newline: str) -> Block:
        if not (self._declarations or self._prologue):
            return body
        entry = 0
        for at, statement in enumerate(body):
            if isinstance(statement, Declaration):
                entry = at + 1
            elif not isinstance(statement, Loc | Pragma):
                break
        splicer = Splicer(body, newline)
        splicer.insert(entry, self._declarations + self._prologue)
        return splicer.result()
