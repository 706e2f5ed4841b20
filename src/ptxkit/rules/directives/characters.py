"""Characters that the parser takes, since files have them, and ptxas refuses."""

from __future__ import annotations

from ptxkit.diagnostics import Fix, TextEdit, quoted
from ptxkit.nodes import (
    File,
    Function,
    LineMarker,
    MetadataSection,
    Module,
    Pragma,
    SourceSection,
    Statement,
)
from ptxkit.nodes.access import ends_with_nul, has_byte_order_mark, spell_out
from ptxkit.rules.availability import Findings
from ptxkit.rules.context import Context
from ptxkit.rules.rule import MODULE, PARTS, Finding, rule
from ptxkit.source import Span, source_of


@rule("byte-order-mark", runs_on=MODULE)
def byte_order_mark(context: Context) -> Findings:
    """Some editors start a UTF-8 file with U+FEFF. It is invisible, and ptxas refuses it.

    Wrong:
        \ufeff.version 8.0
        .target sm_80
    Right:
        .version 8.0
        .target sm_80
    """
    if has_byte_order_mark(context.module):
        message = "the file starts with a byte order mark, which ptxas refuses"
        yield _stray(context.module, "\ufeff", message, "save it as UTF-8 without one")


@rule("trailing-nul", runs_on=MODULE)
def trailing_nul(context: Context) -> Findings:
    """The size that NVRTC reports counts the string's terminator. The driver stops at that NUL, but
    ptxas refuses a file that has it.

    Wrong:
        .version 8.0
        .target sm_80
        \0
    Right:
        .version 8.0
        .target sm_80
    """
    if ends_with_nul(context.module):
        message = "the file ends with a NUL character, which ptxas refuses"
        note = "NVRTC counts its string's terminator in the size: write one byte less"
        yield _stray(context.module, "\0", message, note)


def _stray(module: Module, char: str, message: str, note: str) -> Finding:
    assert module.span
    source = source_of(module.span)
    start = end = source.text.index(char)
    while source.text.startswith(char, end):
        end += 1
    fix = Fix("remove it", (TextEdit(Span(source, start, end), ""),), is_safe=True)
    return Finding(module, message, [note], fixes=[fix], span=Span(source, start, start + 1))


@rule("non-ascii", runs_on=PARTS)
def non_ascii(context: Context) -> Findings:
    """ptxas allows characters outside ASCII only in comments, and so not in a file's path.

    Wrong:
        .file 1 "caf\xe9.cu"
    Right:
        .file 1 "cafe.cu"
    """
    for statement in _with_strings(context):
        if not (text := spell_out(statement)).isascii():
            stray = next(char for char in text if not char.isascii())
            message = f"{quoted(stray)} is not ASCII, which ptxas allows only in comments"
            yield Finding(statement, message)


def _with_strings(context: Context) -> list[Statement]:
    sections = [*context.every(SourceSection), *context.every(MetadataSection)]
    return [
        *context.every(File),
        *context.every(Pragma),
        *context.every(LineMarker),
        *(each for each in context.every(Function) if _has_pragma(each)),
        *(each for section in sections for each in section.body or ()),
    ]


def _has_pragma(function: Function) -> bool:
    return any(each.name == "pragma" for each in function.directives)
