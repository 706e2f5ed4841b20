"""The module's header, and the other directives of one line."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self

from ptxkit.nodes.base import node
from ptxkit.nodes.literals import check_name, check_some, check_string, spell
from ptxkit.nodes.operands import Name
from ptxkit.nodes.statement import Statement

is_version = re.compile(r"[0-9]{1,3}\.[0-9]{1,3}").fullmatch


@node
class Version(Statement):
    """`.version 8.5`."""

    __slots__ = ()
    _group = "header"
    number: str

    def _normalize(self, fields: dict[str, Any]) -> None:
        if not is_version(fields["number"]):
            raise ValueError(f"{fields['number']!r} is not a version such as '8.5'")

    def _spell(self) -> str:
        return f".version {self.number}"

    if TYPE_CHECKING:

        def replace(self, *, number: str = ...) -> Self: ...


@node
class Target(Statement):
    """`.target sm_80, debug`: an architecture and options."""

    __slots__ = ()
    _group = "header"
    names: tuple[str, ...]

    @property
    def architecture(self) -> str | None:
        return next((name for name in self.names if name.startswith(("sm_", "compute_"))), None)

    def _spell(self) -> str:
        return f".target {', '.join(self.names)}"

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_some("`.target`", fields["names"])
        for name in fields["names"]:
            check_name(name)

    if TYPE_CHECKING:

        def __init__(self, names: Iterable[str]) -> None: ...
        def replace(self, *, names: Iterable[str] = ...) -> Self: ...


@node
class AddressSize(Statement):
    """`.address_size 64`."""

    __slots__ = ()
    _group = "header"
    bits: int

    def _spell(self) -> str:
        return f".address_size {spell(self.bits)}"

    if TYPE_CHECKING:

        def replace(self, *, bits: int = ...) -> Self: ...


@node
class Pragma(Statement):
    """`.pragma "nounroll";`."""

    __slots__ = ()
    strings: tuple[str, ...]

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_some("`.pragma`", fields["strings"])
        for string in fields["strings"]:
            check_string(string)

    def _spell(self) -> str:
        return ".pragma " + ", ".join(f'"{each}"' for each in self.strings) + ";"

    if TYPE_CHECKING:

        def __init__(self, strings: Iterable[str]) -> None: ...
        def replace(self, *, strings: Iterable[str] = ...) -> Self: ...


@node
class Alias(Statement):
    """`.alias other_name, function;`."""

    __slots__ = ()
    alias: Name
    aliasee: Name

    def _spell(self) -> str:
        return f".alias {self.alias}, {self.aliasee};"

    if TYPE_CHECKING:

        def replace(self, *, alias: Name = ..., aliasee: Name = ...) -> Self: ...


@node
class LineMarker(Statement):
    """`#line 40 "a.cu"`, or without the `keyword`, a preprocessor's `# 40 "a.cu" 1`."""

    __slots__ = ()
    _ends_line = True
    line: int
    path: str
    flags: tuple[int, ...] = ()
    keyword: bool = True

    def _spell(self) -> str:
        start = "#line" if self.keyword else "#"
        return " ".join([start, spell(self.line), f'"{self.path}"', *map(spell, self.flags)])

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_string(fields["path"])

    if TYPE_CHECKING:

        def __init__(
            self, line: int, path: str, flags: Iterable[int] = ..., keyword: bool = ...
        ) -> None: ...
        def replace(
            self,
            *,
            line: int = ...,
            path: str = ...,
            flags: Iterable[int] = ...,
            keyword: bool = ...,
        ) -> Self: ...
