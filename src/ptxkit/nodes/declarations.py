"""Variables and parameters."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Self

from ptxkit.core_enums import Linkage, Space, Type, Vec
from ptxkit.nodes.base import Node, node
from ptxkit.nodes.literals import check_choice, check_name, check_some, spell
from ptxkit.nodes.operands import Operand, check_parts
from ptxkit.nodes.statement import Statement


@node
class Attribute(Node):
    """`.managed` or `.unified(19, 95)`, in `.attribute(...)`. The name has no dot."""

    __slots__ = ()
    name: str
    arguments: tuple[int, ...] = ()

    def __str__(self) -> str:
        arguments = ", ".join(map(spell, self.arguments))
        return f".{self.name}({arguments})" if arguments else f".{self.name}"

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_choice("name", fields["name"], ("managed", "unified"))
        if len(fields["arguments"]) != (2 if fields["name"] == "unified" else 0):
            raise ValueError("`.unified` has two arguments, and `.managed` none")

    if TYPE_CHECKING:

        def __init__(self, name: str, arguments: Iterable[int] = ...) -> None: ...
        def replace(self, *, name: str = ..., arguments: Iterable[int] = ...) -> Self: ...


def spell_attributes(attributes: tuple[Attribute, ...]) -> str:
    return f".attribute({', '.join(map(str, attributes))})" if attributes else ""


@node
class Pointer(Node):
    """`.ptr .global .align 16`: what a kernel's parameter points to.

    `opaque` is the type in `.ptr .texref`. `explicit` is false where `.ptr` itself is left out.
    """

    __slots__ = ()
    space: Space | None = None
    align: int | None = None
    opaque: Type | None = None
    explicit: bool = True

    def __str__(self) -> str:
        pointee = self.space or self.opaque
        words = [".ptr" if self.explicit or pointee else "", f".{pointee}" if pointee else ""]
        return " ".join(filter(None, [*words, _spell_align(self.align)]))

    if TYPE_CHECKING:

        def __init__(
            self,
            space: Space | str | None = ...,
            align: int | None = ...,
            opaque: Type | str | None = ...,
            explicit: bool = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            space: Space | str | None = ...,
            align: int | None = ...,
            opaque: Type | str | None = ...,
            explicit: bool = ...,
        ) -> Self: ...


@node
class Variable(Node):
    """One name of a declaration. Variables compare by identity.

    `dims` has None for `[]`; `count` is the 8 of `%r<8>`; `bank` is the 2 of `.const[2]`.
    `written_qualifiers` has the space, attributes and alignment if they were in an unusual order.
    """

    __slots__ = ()
    _spellings: ClassVar = {"written_qualifiers": ("space", "align", "attributes", "bank")}
    name: str
    space: Space
    type: Type
    vec: Vec | None = None
    align: int | None = None
    dims: tuple[int | None, ...] = ()
    count: int | None = None
    attributes: tuple[Attribute, ...] = ()
    linkage: Linkage | None = None
    initializer: Operand | None = None
    bank: int | None = None
    written_qualifiers: tuple[str, ...] = ()

    def children(self) -> Iterator[Node]:
        """Its span starts at its name, so the attributes are its declaration's children."""
        return iter((self.initializer,) if self.initializer else ())

    def __str__(self) -> str:
        return f"{self._specifiers()} {self._declarator()}"

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_name(fields["name"])
        if fields["count"] is not None and (fields["dims"] or fields["initializer"]):
            raise ValueError("a variable with a count has no dimensions and no initialiser")
        if fields["initializer"]:
            check_parts(self, (fields["initializer"],))
        if None in fields["dims"][1:]:
            raise ValueError("only the first dimension may be None")

    def _specifiers(self) -> str:
        """All that stands before the name, which the variables of a declaration share."""
        qualifiers = self.written_qualifiers or usual_qualifiers(
            self.space, self.bank, self.attributes, self.align
        )
        linkage = f".{self.linkage} " if self.linkage else ""
        vec = f" .{self.vec}" if self.vec else ""
        return f"{linkage}{' '.join(qualifiers)}{vec} .{self.type}"

    def _declarator(self) -> str:
        text = self.name if self.count is None else f"{self.name}<{spell(self.count)}>"
        text += "".join("[]" if size is None else f"[{spell(size)}]" for size in self.dims)
        return f"{text} = {self.initializer}" if self.initializer else text

    if TYPE_CHECKING:

        def __init__(
            self,
            name: str,
            space: Space | str,
            type: Type | str,
            vec: Vec | str | None = ...,
            align: int | None = ...,
            dims: Iterable[int | None] = ...,
            count: int | None = ...,
            attributes: Iterable[Attribute] = ...,
            linkage: Linkage | str | None = ...,
            initializer: Operand | None = ...,
            bank: int | None = ...,
            written_qualifiers: Iterable[str] = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            name: str = ...,
            space: Space | str = ...,
            type: Type | str = ...,
            vec: Vec | str | None = ...,
            align: int | None = ...,
            dims: Iterable[int | None] = ...,
            count: int | None = ...,
            attributes: Iterable[Attribute] = ...,
            linkage: Linkage | str | None = ...,
            initializer: Operand | None = ...,
            bank: int | None = ...,
            written_qualifiers: Iterable[str] = ...,
        ) -> Self: ...


@node
class Parameter(Variable):
    """A function's parameter or result."""

    __slots__ = ()
    ptr: Pointer | None = None

    def children(self) -> Iterator[Node]:
        return Node.children(self)

    def _specifiers(self) -> str:
        return super()._specifiers() + (f" {self.ptr}" if self.ptr else "")

    def _normalize(self, fields: dict[str, Any]) -> None:
        if fields["name"] != "_":
            check_name(fields["name"])
        if fields["linkage"] or fields["initializer"] or fields["count"] or fields["dims"][1:]:
            raise ValueError("a parameter has no linkage, initialiser, count or second dimension")

    if TYPE_CHECKING:

        def __init__(
            self,
            name: str,
            space: Space | str,
            type: Type | str,
            vec: Vec | str | None = ...,
            align: int | None = ...,
            dims: Iterable[int | None] = ...,
            count: int | None = ...,
            attributes: Iterable[Attribute] = ...,
            linkage: Linkage | str | None = ...,
            initializer: Operand | None = ...,
            bank: int | None = ...,
            written_qualifiers: Iterable[str] = ...,
            ptr: Pointer | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            name: str = ...,
            space: Space | str = ...,
            type: Type | str = ...,
            vec: Vec | str | None = ...,
            align: int | None = ...,
            dims: Iterable[int | None] = ...,
            count: int | None = ...,
            attributes: Iterable[Attribute] = ...,
            linkage: Linkage | str | None = ...,
            initializer: Operand | None = ...,
            bank: int | None = ...,
            written_qualifiers: Iterable[str] = ...,
            ptr: Pointer | None = ...,
        ) -> Self: ...


@node
class Declaration(Statement):
    """`.reg .b32 a, b;`. Its variables differ only in name, size and initialiser."""

    __slots__ = ()
    _group = "declarations"
    variables: tuple[Variable, ...]

    def children(self) -> Iterator[Node]:
        return iter((*self.variables[0].attributes, *self.variables))

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_some("a declaration", fields["variables"])
        if len({variable._specifiers() for variable in fields["variables"]}) != 1:
            raise ValueError("a declaration needs variables of one space, type and alignment")

    def _spell(self) -> str:
        declarators = ", ".join(variable._declarator() for variable in self.variables)
        return f"{self.variables[0]._specifiers()} {declarators};"

    if TYPE_CHECKING:

        def __init__(self, variables: Iterable[Variable]) -> None: ...
        def replace(self, *, variables: Iterable[Variable] = ...) -> Self: ...


def usual_qualifiers(
    space: Space, bank: int | None, attributes: tuple[Attribute, ...], align: int | None
) -> tuple[str, ...]:
    written_space = f".{space}" if bank is None else f".{space}[{spell(bank)}]"
    return tuple(filter(None, [written_space, spell_attributes(attributes), _spell_align(align)]))


def _spell_align(align: int | None) -> str:
    return "" if align is None else f".align {spell(align)}"
