"""What a module that is being built declares, as its functions see it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import NamedTuple

from ptxkit.builder.checking import verify
from ptxkit.builder.passing import Member
from ptxkit.builder.shapes import variable_shape
from ptxkit.core_enums import Linkage
from ptxkit.edit.declared import declared_by, declared_in
from ptxkit.edit.ordering import prototype_of
from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.nodes import Alias, Function, MetadataSection, Statement, Variable
from ptxkit.nodes.access import spell_out
from ptxkit.nodes.literals import check_name
from ptxkit.nodes.trivia import in_house_layout
from ptxkit.nodes.words import Words
from ptxkit.syntax import parse

_METADATA = ".metadata_section"  # any code may need it, for the labels that `trace.mark` names


class Unfinished(NamedTuple):
    """A function with a builder, whose heading may still grow."""

    heading: Callable[[], Function]
    members: list[Member]  # of its result
    order: int  # how many such functions came before it


class OuterNames:
    def __init__(self, header: str, address_size: int) -> None:
        self.header, self.address_size = header, address_size
        self.added: list[Statement] = []
        self.unfinished: dict[str, Unfinished] = {}
        self.used: set[str] = set()  # the unfinished functions that some code names
        self.used_early: set[str] = set()  # those of them that need a prototype
        self.inner: set[str] = set()  # what functions declare, which would hide a new name
        self.numbers: dict[str, Iterator[int]] = {}  # for the next inner name, by its stem
        self._declaring: dict[str, list[int]] = {}  # positions in `added`

    def __contains__(self, name: str) -> bool:
        return name in self._declaring or name in self.unfinished or name in SPECIAL_REGISTERS

    def refuse_taken(self, name: str) -> None:
        check_name(name)
        if name in self:
            raise ValueError(f"the module already declares `{name}`")
        self.refuse_hidden(name)

    def refuse_hidden(self, name: str) -> None:
        if name in self.inner:
            raise ValueError(f"a function has a `{name}` of its own, which would hide the new one")

    def fresh(self, stem: str) -> str:
        names = (f"{stem}{number}" for number in count(len(self.added)))
        return next(name for name in names if name not in self and name not in self.inner)

    def add(self, text: str) -> None:
        """Checks some top-level statements, and keeps them."""
        words = Words(text).words
        verify(self.context_for(words), text)
        statements = parse(text).directives
        for each in declared_in(statements):
            self.refuse_hidden(each.name)
        for word in words:
            self.note_use(word)
        for statement in statements:
            for name in _keys_of(statement):
                self._declaring.setdefault(name, []).append(len(self.added))
            self.added.append(in_house_layout(statement))

    def add_extern(self, function: Function) -> None:
        self.add(
            spell_out(
                prototype_of(function).replace(linkage=Linkage.EXTERN, written_punctuation=())
            )
        )

    def note_use(self, name: str, user: int = -1) -> None:
        """`user` is the order of the function that names it. All that was added comes first."""
        if name in self.unfinished:
            self.used.add(name)
            if user < self.unfinished[name].order:
                self.used_early.add(name)

    def declaration(self, name: str) -> Function | Variable | None:
        if name in self.unfinished:
            return self.unfinished[name].heading()
        declared = (e for at in self._declaring.get(name, ()) for e in declared_by(self.added[at]))
        return next(
            (e for e in declared if isinstance(e, Function | Variable) and e.name == name), None
        )

    def shape_of(self, name: str) -> str | None:
        declaration = self.declaration(name)
        if isinstance(declaration, Variable):
            return variable_shape(declaration, "module")
        return f"<{spell_out(declaration)}>" if declaration else None

    def context_for(self, words: Iterable[str]) -> str:
        """The header, and the declarations of some names and of what those name in turn."""
        pending, seen, texts = [*words, _METADATA], set(), {}
        while pending:
            if (name := pending.pop()) in seen:
                continue
            seen.add(name)
            if name in self.unfinished:
                heading, _, order = self.unfinished[name]
                texts[0, order] = _outline(heading())
            for at in self._declaring.get(name, ()):
                texts[1, at] = _outline(self.added[at])
                pending += Words(texts[1, at]).words
        return "\n".join([self.header, *(texts[each] for each in sorted(texts)), ""])


def _keys_of(statement: Statement) -> list[str]:
    """The names by which code comes to need a statement."""
    if isinstance(statement, Alias):
        return [statement.alias.name]
    if isinstance(statement, MetadataSection):
        return [_METADATA]
    return [each.name for each in declared_by(statement)]


def _outline(statement: Statement) -> str:
    if isinstance(statement, Function) and statement.body:
        return f"{spell_out(statement)} {{}}"
    return str(statement)
