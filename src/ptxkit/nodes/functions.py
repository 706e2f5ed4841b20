"""Kernels and functions, and the tables that indirect calls and branches go through."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Self

from ptxkit.core_enums import Linkage
from ptxkit.nodes.base import Node, node
from ptxkit.nodes.blocks import Block, Headed
from ptxkit.nodes.declarations import Attribute, Parameter, spell_attributes
from ptxkit.nodes.instruction import Instruction
from ptxkit.nodes.literals import check_name, check_some, check_string, check_word, spell
from ptxkit.nodes.operands import Name, spell_all
from ptxkit.nodes.printing import INDENT
from ptxkit.nodes.statement import Statement

# Punctuation that a heading may have or lack without a change of meaning.
EMPTY_RETURNS = "empty-returns"
NO_PARAMS = "no-params"
NO_SEMICOLON = "no-semicolon"


@node
class FunctionDirective(Node):
    """`.maxntid 256, 1, 1` or `.noreturn`, between parameters and body. The name has no dot."""

    __slots__ = ()
    name: str
    values: tuple[int | str, ...] = ()

    def __str__(self) -> str:
        values = (f'"{each}"' if isinstance(each, str) else spell(each) for each in self.values)
        text = f".{self.name} {', '.join(values)}".rstrip()
        return f"{text};" if self.name == "pragma" else text

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_word(fields["name"])
        for value in fields["values"]:
            check_string(str(value))

    if TYPE_CHECKING:

        def __init__(self, name: str, values: Iterable[int | str] = ...) -> None: ...
        def replace(self, *, name: str = ..., values: Iterable[int | str] = ...) -> Self: ...


@node
class Function(Headed):
    """A kernel (`.entry`) or a function (`.func`). A prototype has no body.

    `written_punctuation` notes `empty-returns` for `()`, `no-params` and `no-semicolon`.
    """

    __slots__ = ()
    _spellings: ClassVar = {"written_punctuation": ()}
    name: str
    is_kernel: bool = False
    linkage: Linkage | None = None
    attributes: tuple[Attribute, ...] = ()
    returns: tuple[Parameter, ...] = ()
    params: tuple[Parameter, ...] = ()
    directives: tuple[FunctionDirective, ...] = ()
    body: Block | None = None
    written_punctuation: tuple[str, ...] = ()

    def instructions(self) -> Iterator[Instruction]:
        """The instructions in order, those of nested blocks too."""
        return self.body.instructions() if self.body else iter(())

    def _set_fields(self, fields: dict[str, Any]) -> None:
        was_prototype = self._text is not None and self.body is None
        super()._set_fields(fields)
        if self._text is not None and was_prototype != (self.body is None):
            self._drop_text()  # it gains or loses its semicolon

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_name(fields["name"])
        if fields["is_kernel"] and fields["returns"]:
            raise ValueError("a kernel has no results")

    def _summary(self) -> str:
        return self.name

    def _spell(self) -> str:
        words = [
            f".{self.linkage}" if self.linkage else "",
            ".entry" if self.is_kernel else ".func",
            spell_attributes(self.attributes),
            _spell_returns(self.returns, self.written_punctuation),
            self.name,
        ]
        heading = " ".join(filter(None, words))
        if self.params:
            heading += "(" + ",".join(f"\n{INDENT}{each}" for each in self.params) + "\n)"
        elif NO_PARAMS not in self.written_punctuation:
            heading += "()"
        heading = "\n".join([heading, *map(str, self.directives)])
        return heading if self.body or NO_SEMICOLON in self.written_punctuation else f"{heading};"

    if TYPE_CHECKING:

        def __init__(
            self,
            name: str,
            is_kernel: bool = ...,
            linkage: Linkage | str | None = ...,
            attributes: Iterable[Attribute] = ...,
            returns: Iterable[Parameter] = ...,
            params: Iterable[Parameter] = ...,
            directives: Iterable[FunctionDirective] = ...,
            body: Iterable[Statement] | None = ...,
            written_punctuation: Iterable[str] = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            name: str = ...,
            is_kernel: bool = ...,
            linkage: Linkage | str | None = ...,
            attributes: Iterable[Attribute] = ...,
            returns: Iterable[Parameter] = ...,
            params: Iterable[Parameter] = ...,
            directives: Iterable[FunctionDirective] = ...,
            body: Iterable[Statement] | None = ...,
            written_punctuation: Iterable[str] = ...,
        ) -> Self: ...


@node
class CallPrototype(Statement):
    """`name: .callprototype (.param .b32 _) _ (.param .b64 _);`: an indirect call's signature."""

    __slots__ = ()
    _spellings: ClassVar = {"written_punctuation": ()}
    name: str
    returns: tuple[Parameter, ...] = ()
    params: tuple[Parameter, ...] = ()
    directives: tuple[FunctionDirective, ...] = ()
    written_punctuation: tuple[str, ...] = ()

    def _spell(self) -> str:
        has_params = self.params or NO_PARAMS not in self.written_punctuation
        returns = _spell_returns(self.returns, self.written_punctuation)
        words = [returns, "_", f"({spell_all(self.params)})" if has_params else ""]
        signature = " ".join(filter(None, [*words, *map(str, self.directives)]))
        return f"{self.name}: .callprototype {signature};"

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_name(fields["name"])

    if TYPE_CHECKING:

        def __init__(
            self,
            name: str,
            returns: Iterable[Parameter] = ...,
            params: Iterable[Parameter] = ...,
            directives: Iterable[FunctionDirective] = ...,
            written_punctuation: Iterable[str] = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            name: str = ...,
            returns: Iterable[Parameter] = ...,
            params: Iterable[Parameter] = ...,
            directives: Iterable[FunctionDirective] = ...,
            written_punctuation: Iterable[str] = ...,
        ) -> Self: ...


@node
class CallTargets(Statement):
    """`name: .calltargets f, g;`: all that an indirect call may reach."""

    __slots__ = ()
    name: str
    targets: tuple[Name, ...]

    def _spell(self) -> str:
        return f"{self.name}: .calltargets {spell_all(self.targets)};"

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_name(fields["name"])
        check_some("a list of targets", fields["targets"])

    if TYPE_CHECKING:

        def __init__(self, name: str, targets: Iterable[Name]) -> None: ...
        def replace(self, *, name: str = ..., targets: Iterable[Name] = ...) -> Self: ...


@node
class LabelRange(Node):
    """`L<3>` among branch targets: `L0`, `L1` and `L2`."""

    __slots__ = ()
    name: str
    count: int

    def __str__(self) -> str:
        return f"{self.name}<{spell(self.count)}>"

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_name(fields["name"])

    if TYPE_CHECKING:

        def replace(self, *, name: str = ..., count: int = ...) -> Self: ...


@node
class BranchTargets(Statement):
    """`name: .branchtargets a, b;`: the labels that `brx.idx` chooses among."""

    __slots__ = ()
    name: str
    targets: tuple[Name | LabelRange, ...]

    def _spell(self) -> str:
        return f"{self.name}: .branchtargets {spell_all(self.targets)};"

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_name(fields["name"])
        check_some("a list of targets", fields["targets"])

    if TYPE_CHECKING:

        def __init__(self, name: str, targets: Iterable[Name | LabelRange]) -> None: ...
        def replace(
            self, *, name: str = ..., targets: Iterable[Name | LabelRange] = ...
        ) -> Self: ...


def _spell_returns(returns: tuple[Parameter, ...], punctuation: tuple[str, ...]) -> str:
    return f"({spell_all(returns)})" if returns or EMPTY_RETURNS in punctuation else ""
