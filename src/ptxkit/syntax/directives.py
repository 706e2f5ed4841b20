"""Reads the directives of one line."""

from __future__ import annotations

import re
from collections.abc import Callable

from ptxkit.diagnostics import did_you_mean
from ptxkit.isa.targets import TARGET_OPTIONS
from ptxkit.nodes.debug import File, IntermediateLoc, Loc
from ptxkit.nodes.directives import (
    AddressSize,
    Alias,
    LineMarker,
    Pragma,
    Target,
    Version,
    is_version,
)
from ptxkit.nodes.literals import SpelledInt
from ptxkit.nodes.statement import Statement
from ptxkit.syntax.cursor import Cursor
from ptxkit.syntax.operands import read_name

_is_architecture = re.compile(r"(?:sm|compute)_\d{2,4}[a-z]?").fullmatch


def read_line_marker(cursor: Cursor) -> LineMarker:
    start, (before, path, after) = cursor.start, cursor.token.split('"')
    line, *flags = (
        int(text) if text == str(int(text)) else SpelledInt(int(text), text)
        for text in re.findall(r"\d+", f"{before} {after}")
    )
    cursor.seek(cursor.end)
    return cursor.made(LineMarker, start, line, path, tuple(flags), "line" in before)


def _version(cursor: Cursor, start: int) -> Statement:
    if not is_version(cursor.token):
        raise cursor.expected("a version such as `8.5`")
    return cursor.made(Version, start, cursor.advance())


def _target(cursor: Cursor, start: int) -> Statement:
    return cursor.made(Target, start, cursor.separated(_target_name))


def _target_name(cursor: Cursor) -> str:
    if not (_is_architecture(cursor.token) or cursor.token in TARGET_OPTIONS):
        near = did_you_mean(cursor.token, TARGET_OPTIONS)
        raise cursor.expected("a target such as `sm_80`, or one of its options", *near)
    return cursor.advance()


def _address_size(cursor: Cursor, start: int) -> Statement:
    if cursor.number("32 or 64") not in (32, 64):
        raise cursor.expected("32 or 64")
    return cursor.made(AddressSize, start, cursor.integer("32 or 64"))


def _pragma(cursor: Cursor, start: int) -> Statement:
    strings = cursor.separated(Cursor.string)
    cursor.semicolon()
    return cursor.made(Pragma, start, strings)


def _alias(cursor: Cursor, start: int) -> Statement:
    alias = read_name(cursor)
    cursor.expect(",")
    aliasee = read_name(cursor)
    cursor.semicolon()
    return cursor.made(Alias, start, alias, aliasee)


def _file(cursor: Cursor, start: int) -> Statement:
    index, path = cursor.integer("the file's number"), cursor.string()
    if cursor.kind == "string":
        raise cursor.expected("`,` or a new line", "PTX takes a file's whole path as one string")
    timestamp = cursor.integer("a timestamp") if cursor.take(",") else None
    size = cursor.integer("the file's size") if cursor.take(",") else None
    return cursor.made(File, start, index, path, timestamp, size)


def _position(cursor: Cursor) -> tuple[int, int, int]:
    return cursor.integer("a file's number"), cursor.integer("a line"), cursor.integer("a column")


def _loc(cursor: Cursor, start: int) -> Statement:
    position = _position(cursor)
    if not cursor.take(","):
        return cursor.made(Loc, start, *position, None, None, None)
    cursor.expect("function_name")
    label = cursor.advance() if cursor.kind == "dot_word" else cursor.name("a label")
    offset = cursor.integer() if cursor.take("+") else None
    cursor.expect(",", "`, inlined_at`")
    cursor.expect("inlined_at")
    return cursor.made(Loc, start, *position, label, offset, _position(cursor))


def _intermediate_loc(cursor: Cursor, start: int) -> Statement:
    return cursor.made(IntermediateLoc, start, *_position(cursor))


# Each reader starts after its directive's word, and is told where that began.
Reader = Callable[[Cursor, int], Statement]
_ANYWHERE: dict[str, Reader] = {".target": _target, ".pragma": _pragma, ".alias": _alias}
MODULE_DIRECTIVES = _ANYWHERE | {
    ".version": _version,
    ".address_size": _address_size,
    ".file": _file,
}
BODY_DIRECTIVES = _ANYWHERE | {".loc": _loc, ".loc_intermediate": _intermediate_loc}
