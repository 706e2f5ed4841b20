"""Debug information: source files and lines, DWARF sections, embedded source and trace metadata."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self

from ptxkit.core_enums import Type
from ptxkit.nodes.base import Node, node
from ptxkit.nodes.blocks import Block, Headed
from ptxkit.nodes.comments import weave
from ptxkit.nodes.folding import Folded, FoldedLines, unfolded
from ptxkit.nodes.literals import (
    check_choice,
    check_name,
    check_section_name,
    check_some,
    check_string,
    check_word,
    spell,
)
from ptxkit.nodes.operands import Operand, String, placed, spell_all
from ptxkit.nodes.printing import INDENT, Printer
from ptxkit.nodes.statement import Statement


@node
class File(Statement):
    """`.file 1 "a.cu", timestamp, size`."""

    __slots__ = ()
    _group = "files"
    index: int
    path: str
    timestamp: int | None = None
    size: int | None = None

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_string(fields["path"])
        if fields["timestamp"] is None and fields["size"] is not None:
            raise ValueError("a file with a size needs a timestamp, which stands before it")

    def _spell(self) -> str:
        more = "".join(f", {spell(n)}" for n in (self.timestamp, self.size) if n is not None)
        return f'.file {spell(self.index)} "{self.path}"{more}'

    if TYPE_CHECKING:

        def replace(
            self,
            *,
            index: int = ...,
            path: str = ...,
            timestamp: int | None = ...,
            size: int | None = ...,
        ) -> Self: ...


@node
class Loc(Statement):
    """`.loc 1 20 5`: the source position of the instructions that follow.

    In inlined code, `function_name` (plus `function_name_offset`) is the label of the function's
    name in `.debug_str`, and `inlined_at` is the file, line and column of the call.
    """

    __slots__ = ()
    file: int
    line: int
    column: int
    function_name: str | None = None
    function_name_offset: int | None = None
    inlined_at: tuple[int, ...] | None = None

    def _normalize(self, fields: dict[str, Any]) -> None:
        call = fields["inlined_at"]
        if (call is None) != (fields["function_name"] is None) or (
            call is not None and len(call) != 3
        ):
            raise ValueError("inlined code has a function_name, and an inlined_at of three numbers")
        if (label := fields["function_name"]) is not None:
            (check_section_name if label.startswith(".") else check_name)(label)

    def _spell(self) -> str:
        text = f".loc {spell(self.file)} {spell(self.line)} {spell(self.column)}"
        if self.inlined_at is None:
            return text
        offset = "" if self.function_name_offset is None else f"+{spell(self.function_name_offset)}"
        call = " ".join(map(spell, self.inlined_at))
        return f"{text}, function_name {self.function_name}{offset}, inlined_at {call}"

    if TYPE_CHECKING:

        def __init__(
            self,
            file: int,
            line: int,
            column: int,
            function_name: str | None = ...,
            function_name_offset: int | None = ...,
            inlined_at: Iterable[int] | None = ...,
        ) -> None: ...
        def replace(
            self,
            *,
            file: int = ...,
            line: int = ...,
            column: int = ...,
            function_name: str | None = ...,
            function_name_offset: int | None = ...,
            inlined_at: Iterable[int] | None = ...,
        ) -> Self: ...


@node
class IntermediateLoc(Statement):
    """`.loc_intermediate 2 137 23`: a position in embedded intermediate source."""

    __slots__ = ()
    file: int
    line: int
    column: int

    def _spell(self) -> str:
        return f".loc_intermediate {' '.join(map(spell, self._values))}"

    if TYPE_CHECKING:

        def replace(self, *, file: int = ..., line: int = ..., column: int = ...) -> Self: ...


@node
class Section(Headed):
    """`.section .debug_info { ... }`. Its body has `Data` and `Label` statements."""

    __slots__ = ()
    _shared_fields = ("body",)
    name: str
    body: Block

    def _spell(self) -> str:
        return f".section {self.name}"

    def _placed_values(self) -> tuple[Any, ...]:
        body = self._values[1]
        statements, closed = body._values
        if type(statements) is Folded:  # in place, since copies of the section share the body
            body._values = tuple(unfolded(statements, Data)), closed
        return self._values

    def _key(self) -> tuple[Any, ...]:
        return self._placed_values()

    def _body_for(self, printer: Printer) -> Block:
        stored: Block = self._values[1]
        runs = (each for each in stored if isinstance(each, FoldedLines))
        moves_comments = not printer.keep_spacing and any(each.has_comments() for each in runs)
        return stored if printer.takes_folded_lines and not moves_comments else self.body

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_section_name(fields["name"])

    if TYPE_CHECKING:

        def __init__(self, name: str, body: Iterable[Statement]) -> None: ...
        def replace(self, *, name: str = ..., body: Iterable[Statement] = ...) -> Self: ...


@node
class Data(Statement):
    """`.b8 1, 17` or `.b32 end - start`, in a section."""

    __slots__ = ()
    _shared_fields = ("values",)
    type: Type
    values: tuple[Operand, ...]

    def _spell(self) -> str:
        return f".{self._values[0]} {spell_all(self._values[1])}"

    def _placed_values(self) -> tuple[Any, ...]:
        return self._values[0], placed(self._values[1], self)

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_choice("type", fields["type"], ("b8", "b16", "b32", "b64"))
        check_some("a line of data", fields["values"])

    if TYPE_CHECKING:

        def __init__(self, type: Type | str, values: Iterable[Operand]) -> None: ...
        def replace(self, *, type: Type | str = ..., values: Iterable[Operand] = ...) -> Self: ...


@node
class Dwarf(Statement):
    """`@@DWARF .byte 0x2b, 0x00`: debug data before PTX 2.0. The directive has no dot."""

    __slots__ = ()
    directive: str
    values: tuple[Operand, ...]

    def _spell(self) -> str:
        return f"@@DWARF .{self.directive} {spell_all(self.values)}"

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_word(fields["directive"])
        check_some("a line of data", fields["values"])

    if TYPE_CHECKING:

        def __init__(self, directive: str, values: Iterable[Operand]) -> None: ...
        def replace(self, *, directive: str = ..., values: Iterable[Operand] = ...) -> Self: ...


@node
class SourceSection(Headed):
    """`.nv_intermediate_source_section { ... }`. Its body has `CodeBlock` statements."""

    __slots__ = ()
    body: Block

    def _spell(self) -> str:
        return ".nv_intermediate_source_section"

    if TYPE_CHECKING:

        def __init__(self, body: Iterable[Statement]) -> None: ...
        def replace(self, *, body: Iterable[Statement] = ...) -> Self: ...


@node
class CodeBlock(Statement):
    """`.code_block { ... }`. `text` is all between `.source_begin` and `.source_end`."""

    __slots__ = ()
    ir_name: str
    file: int
    text: str

    def _spell(self) -> str:
        return self._spell_with_comments("\n")

    def _spell_with_comments(self, line_break: str) -> str:
        # The source must keep its own line ends, so a stand-in of its length takes the comments.
        stand_in = "x" * sum(map(len, self.text.split()))
        lines = [".code_block {", f'.ir_name: "{self.ir_name}"']
        lines += [f".sourceFileName: {spell(self.file)}", f".source_begin{stand_in}.source_end"]
        woven = weave(f"\n{INDENT}".join(lines) + "\n}", self._comments_inside(), line_break)
        before, _, after = woven.partition(lines[-1])
        if after.startswith(" "):  # not even a comment may follow `.source_end` on its line
            after = line_break + INDENT + after[1:]
        return f"{before}.source_begin{self.text}.source_end{after}"

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_string(fields["ir_name"])

    if TYPE_CHECKING:

        def replace(self, *, ir_name: str = ..., file: int = ..., text: str = ...) -> Self: ...


@node
class MetadataSection(Headed):
    """`.metadata_section { ... }`, for `trace.mark`: `MetadataDomain` and `Metadata` statements."""

    __slots__ = ()
    body: Block

    def _spell(self) -> str:
        return ".metadata_section"

    if TYPE_CHECKING:

        def __init__(self, body: Iterable[Statement]) -> None: ...
        def replace(self, *, body: Iterable[Statement] = ...) -> Self: ...


@node
class MetadataDomain(Statement):
    """`.metadata_domain 1`."""

    __slots__ = ()
    index: int

    def _spell(self) -> str:
        return f".metadata_domain {spell(self.index)}"

    if TYPE_CHECKING:

        def replace(self, *, index: int = ...) -> Self: ...


@node
class MetadataItem(Node):
    """`.b32 4`, `.metadata_label "tick"` or `.metadata_index 1`. The kind has no dot."""

    __slots__ = ()
    kind: str
    value: Operand

    def __str__(self) -> str:
        return f".{self.kind} {self.value}"

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_word(fields["kind"])

    if TYPE_CHECKING:

        def replace(self, *, kind: str = ..., value: Operand = ...) -> Self: ...


@node
class Metadata(Statement):
    """`.metadata 1 {"event", .b32 4}`."""

    __slots__ = ()
    index: int
    items: tuple[String | MetadataItem, ...]

    def _spell(self) -> str:
        return f".metadata {spell(self.index)} {{{spell_all(self.items)}}}"

    def _normalize(self, fields: dict[str, Any]) -> None:
        check_some("`.metadata`", fields["items"])

    if TYPE_CHECKING:

        def __init__(self, index: int, items: Iterable[String | MetadataItem]) -> None: ...
        def replace(
            self, *, index: int = ..., items: Iterable[String | MetadataItem] = ...
        ) -> Self: ...
