"""Characters that the parser takes, since files have them, and ptxas refuses."""

from __future__ import annotations

from ptxkit.diagnostics import error, quoted
from ptxkit.nodes import (
    File,
    Function,
    LineMarker,
    MetadataSection,
    Pragma,
    SourceSection,
    Statement,
)
from ptxkit.nodes.access import ends_with_nul, has_byte_order_mark, spell_out
from ptxkit.rules.context import Context
from ptxkit.rules.findings import Findings
from ptxkit.source import Span, source_of


def check_encoding(context: Context) -> Findings:
    module = context.module
    source = module.span and source_of(module.span)
    if has_byte_order_mark(module):
        message = "the file starts with a byte order mark, which ptxas refuses"
        span = Span(source, 0, 1) if source else None
        yield error("byte-order-mark", message, span, "save it as UTF-8 without one")
    if ends_with_nul(module):
        at = source.text.find("\0") if source else -1
        message = "the file ends with a NUL character, which ptxas refuses"
        note = "NVRTC counts its string's terminator in the size: write one byte less"
        span = Span(source, at, at + 1) if source and at >= 0 else None
        yield error("trailing-nul", message, span, note)
    for statement in _with_strings(context):
        if not (text := spell_out(statement)).isascii():
            stray = next(char for char in text if not char.isascii())
            message = f"{quoted(stray)} is not ASCII, which ptxas allows only in comments"
            yield error("non-ascii", message, statement.span)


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
