"""Reads what stands in sections: debug data, embedded source and trace metadata."""

from __future__ import annotations

import re

from ptxkit.core_enums import Type
from ptxkit.isa.types import REGISTER_TYPES
from ptxkit.nodes.addresses import Offset
from ptxkit.nodes.blocks import Label
from ptxkit.nodes.debug import CodeBlock, Data, Dwarf, Metadata, MetadataDomain, MetadataItem
from ptxkit.nodes.expressions import Binary
from ptxkit.nodes.folding import PLAIN_RUN, FoldedLines
from ptxkit.nodes.operands import Immediate, Operand, SectionName, String
from ptxkit.nodes.statement import Statement
from ptxkit.syntax.cursor import Cursor
from ptxkit.syntax.operands import read_name

DATA_TYPES = {f".{type}": type for type in (Type.B8, Type.B16, Type.B32, Type.B64)}
_DWARF_DIRECTIVES = (".section", ".byte", ".4byte", ".quad")


def read_data_or_run(cursor: Cursor) -> Statement:
    """As `read_data`, but it takes a run of plain lines at once, as text."""
    if run := re.compile(PLAIN_RUN).match(cursor.text, cursor.start):  # `re` keeps it
        return FoldedLines._parsed((), cursor.source, *run.span())
    return read_data(cursor)


def read_data(cursor: Cursor) -> Statement:
    start = cursor.start
    if cursor.kind == "name":
        name = cursor.name()
        cursor.expect(":")
        return cursor.made(Label, start, name)
    if cursor.token not in DATA_TYPES:
        raise cursor.expected("`.b8`, `.b16`, `.b32`, `.b64`, a label or `}`")
    type = DATA_TYPES[cursor.advance()]
    first = read_data_value(cursor)
    rest = cursor.separated(_integer) if isinstance(first, Immediate) and cursor.take(",") else ()
    return cursor.made(Data, start, type, (first, *rest))


def read_data_value(cursor: Cursor) -> Operand:
    start = cursor.start
    if cursor.kind not in ("name", "dot_word") or cursor.token == "WARP_SZ":
        return _integer(cursor)
    if cursor.token in DATA_TYPES:
        raise cursor.expected("a number, a label or a section")
    symbol: Operand
    if cursor.kind == "dot_word":
        symbol = cursor.made(SectionName, start, cursor.advance())
    else:
        symbol = read_name(cursor)
        if cursor.take("-"):
            other = read_name(cursor, "a label")
            return cursor.made(Binary, start, symbol, "-", other)
    if not cursor.take("+"):
        return symbol
    if cursor.token == "-":
        raise cursor.expected("an integer")
    offset = _integer(cursor)
    return cursor.made(Offset, start, symbol, offset.value, offset)


def _integer(cursor: Cursor) -> Immediate:
    start, sign = cursor.start, "-" if cursor.take("-") else ""
    text = cursor.token
    value = int(cursor.integer())
    return cursor.made(Immediate, start, -value if sign else value, sign + text)


def read_dwarf(cursor: Cursor) -> Dwarf:
    start = cursor.start
    cursor.expect("@@DWARF")
    if cursor.token not in _DWARF_DIRECTIVES:
        raise cursor.expected("`.section`, `.byte`, `.4byte` or `.quad`")
    directive = cursor.advance()[1:]
    return cursor.made(Dwarf, start, directive, cursor.separated(_dwarf_value))


def _dwarf_value(cursor: Cursor) -> Operand:
    start = cursor.start
    if cursor.kind == "string":
        return cursor.made(String, start, cursor.string())
    if cursor.take("@"):
        return cursor.made(SectionName, start, "@" + cursor.name("`progbits`"))
    return read_data_value(cursor)


def read_code_block(cursor: Cursor) -> Statement:
    start = cursor.start
    for token in (".code_block", "{", ".ir_name", ":"):
        cursor.expect(token)
    ir_name = cursor.string()
    cursor.expect(".sourceFileName")
    cursor.expect(":")
    file = cursor.integer("a file's number")
    if cursor.kind != "embedded_source":
        raise cursor.expected("`.source_begin`")
    if not cursor.token.endswith(".source_end"):
        raise cursor.fault("syntax", "this source has no `.source_end`")
    text = cursor.advance().removeprefix(".source_begin").removesuffix(".source_end")
    cursor.expect("}")
    return cursor.made(CodeBlock, start, ir_name, file, text)


def read_metadata(cursor: Cursor) -> Statement:
    start = cursor.start
    if cursor.take(".metadata_domain"):
        return cursor.made(MetadataDomain, start, cursor.integer())
    cursor.expect(".metadata", "`.metadata`, `.metadata_domain` or `}`")
    index = cursor.integer()
    cursor.expect("{")
    name = cursor.made(String, cursor.start, cursor.string())
    cursor.expect(",", "`,` and a value")
    items = cursor.separated(_metadata_item)
    cursor.expect("}", "`,` or `}`")
    return cursor.made(Metadata, start, index, (name, *items))


def _metadata_item(cursor: Cursor) -> String | MetadataItem:
    start = cursor.start
    if cursor.kind == "string":
        return cursor.made(String, start, cursor.string())
    if cursor.take(".metadata_label"):
        label = cursor.made(String, cursor.start, cursor.string())
        return cursor.made(MetadataItem, start, "metadata_label", label)
    if cursor.kind != "dot_word" or cursor.token[1:] not in ("metadata_index", *REGISTER_TYPES):
        raise cursor.expected("a string, a typed value, `.metadata_label` or `.metadata_index`")
    kind = cursor.advance()[1:]
    if cursor.token == "-":
        raise cursor.expected("an integer")
    return cursor.made(MetadataItem, start, kind, _integer(cursor))
