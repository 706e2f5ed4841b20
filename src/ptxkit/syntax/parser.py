"""The parser's entry points."""

from __future__ import annotations

import os
from collections.abc import Callable

from ptxkit.diagnostics import Diagnostic, ParseError
from ptxkit.limits import check_module_size, read_module
from ptxkit.nodes import Instruction, Module, Operand, Statement
from ptxkit.nodes.base import N
from ptxkit.nodes.comments import comments_in
from ptxkit.source import Source, decode
from ptxkit.syntax.collector import paused_collector
from ptxkit.syntax.cursor import Cursor, Fault, explained
from ptxkit.syntax.instructions import read_instruction
from ptxkit.syntax.operands import read_call_operand, read_operand
from ptxkit.syntax.statements import ModuleReader
from ptxkit.syntax.tokens import tokenize


def parse(text: str | bytes, *, tolerant: bool = False, file: str = "<text>") -> Module:
    """Reads a module, or raises `ParseError` with every problem.

    With `tolerant`, the problems are in `module.diagnostics`, and their text stays in the tree.
    `file` is the name that spans and messages give.
    """
    if not isinstance(text, str | bytes | bytearray):
        raise TypeError(f"parse() takes text, not {type(text).__name__}: parse_file() takes a path")
    check_module_size(len(text), file)
    text = text if isinstance(text, str) else decode(text)  # which may free the bytes
    with paused_collector:
        module = ModuleReader(Source(text, file)).module()
    if module._diagnostics and not tolerant:
        raise ParseError(module._diagnostics)
    return module


def parse_file(path: str | os.PathLike[str], *, tolerant: bool = False) -> Module:
    """`parse` for a file of PTX text. `load` also reads binaries and directories."""
    name = os.fspath(path)
    with open(name, "rb") as file:
        check_module_size(os.fstat(file.fileno()).st_size, name)
        text = decode(read_module(file, name))
    return parse(text, tolerant=tolerant, file=name)


def parse_instruction(text: str) -> Instruction:
    """Reads one instruction, whose `;` may be left out."""
    problems: list[Diagnostic] = []
    tokens = [token for token in tokenize(text) if token.kind != "comment"]
    if tokens and tokens[-1].text != ";":
        text = f"{text[: tokens[-1].span.end]};{text[tokens[-1].span.end :]}"
    instruction = _whole(text, lambda cursor: read_instruction(cursor, problems))
    if problems:
        raise ParseError(problems)
    instruction._leading = comments_in(text[: instruction._start])
    instruction._trailing = "".join(
        f" {each}" for each in comments_in(text[instruction._end :])[:1]
    )
    return instruction


def parse_operand(text: str) -> Operand:
    """Reads one operand. Parentheses are a call's list, unless they hold a constant expression."""
    try:
        return _whole(text, read_operand)
    except ParseError:
        if not text.lstrip().startswith("("):
            raise
    return _whole(text, read_call_operand)


def parse_body(text: str) -> tuple[tuple[Statement, ...], tuple[str, ...]]:
    """Reads statements as they stand in a function. Also gives the comments after the last."""
    reader = ModuleReader(Source(text, "<text>"))
    statements = reader.body()
    if reader.problems:
        raise ParseError(reader.problems)
    end = statements[-1]._end + len(statements[-1]._trailing) if statements else 0
    return statements, comments_in(text[end:])


def _whole(text: str, read: Callable[[Cursor], N]) -> N:
    cursor = Cursor(Source(text, "<text>"))
    try:
        node = read(cursor)
        if cursor.kind != "end":
            raise cursor.expected("nothing more")
    except Fault as fault:
        raise ParseError([explained(fault.diagnostic, 0)]) from None
    return node
