"""Print one function's PTX as it is written, highlighted on a terminal.

examples:
  ptxkit show kernel.ptx saxpy
  ptxkit show kernel.ptx 'reduce<float*' --source
"""

from __future__ import annotations

import os.path
from argparse import ArgumentParser, Namespace
from itertools import pairwise

from ptxkit.cli import console
from ptxkit.cli.arguments import add_function
from ptxkit.cli.choosing import locate
from ptxkit.cli.display import Display
from ptxkit.diagnostics import printable, rest_note
from ptxkit.explore import demangle, interleave_source
from ptxkit.isa import table
from ptxkit.limits import MAX_PRINTED_DIAGNOSTICS
from ptxkit.nodes import Function, Module
from ptxkit.syntax.tokens import Token, TokenKind, tokenize

_STYLES = {
    TokenKind.COMMENT: "green",
    TokenKind.DOT_WORD: "blue",
    TokenKind.NUMBER: "magenta",
    TokenKind.STRING: "magenta",
}


def configure(parser: ArgumentParser) -> None:
    add_function(parser)
    parser.add_argument("--source", action="store_true", help="interleave the source lines")


def run(arguments: Namespace) -> int:
    found, module, (function,), status = locate(arguments.file, arguments.arch, arguments.function)
    text = _with_source(module, function, found.path) if arguments.source else str(function)
    if (plain := demangle(function.name)) != function.name:
        text = f"// {plain}\n{text}"
    lines = (line.removesuffix("\r").split("\t") for line in text.split("\n"))
    text = "\n".join("\t".join(map(printable, pieces)) for pieces in lines)
    display = Display()
    print(_highlighted(text, display) if display.has_color else text)
    return status


def _with_source(module: Module, function: Function, path: str) -> str:
    text, missing = interleave_source(module, function, directory=os.path.dirname(path))
    notes = [f"cannot read the source file {each}" for each in missing[:MAX_PRINTED_DIAGNOSTICS]]
    if text == str(function):
        notes.append("the function has no source lines: compile it with -lineinfo")
    for note in (*notes, *rest_note(len(missing))):
        console.note(printable(f"ptxkit: warning: {note}"))
    return text


def _highlighted(text: str, display: Display) -> str:
    tokens, end, parts = tokenize(text), 0, []
    opcodes = {name.partition(".")[0] for name in table.index().headings}
    for token, following in pairwise([*tokens, *tokens[-1:]]):
        style = _style(token, following, opcodes)
        parts += [text[end : token.span.start], display.paint(token.text, style)]
        end = token.span.end
    return "".join(parts) + text[end:]


def _style(token: Token, following: Token, opcodes: set[str]) -> str:
    if token.kind is not TokenKind.NAME:
        return _STYLES.get(token.kind, "")
    if following.text == ":":
        return "yellow"
    return "cyan" if token.text.startswith("%") else "bold" if token.text in opcodes else ""
