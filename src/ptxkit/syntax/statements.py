"""Reads a module: sequences of statements, the blocks that hold them, and the trivia between."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

from ptxkit.diagnostics import Diagnostic, Mention, did_you_mean, error, quoted
from ptxkit.limits import MAX_DEPTH
from ptxkit.nodes.blocks import BadStatement, Block, Headed, Label
from ptxkit.nodes.debug import MetadataSection, Section, SourceSection
from ptxkit.nodes.folding import Folded
from ptxkit.nodes.functions import NO_SEMICOLON
from ptxkit.nodes.module import Module
from ptxkit.nodes.statement import Statement
from ptxkit.source import Source
from ptxkit.syntax import recovery
from ptxkit.syntax.cursor import Cursor, Fault, explained
from ptxkit.syntax.declarations import DECLARATION_STARTS, LINKAGES, read_declaration
from ptxkit.syntax.directives import BODY_DIRECTIVES, MODULE_DIRECTIVES, read_line_marker
from ptxkit.syntax.fast_path import FastPath
from ptxkit.syntax.functions import TABLE_DIRECTIVES, read_heading, read_table
from ptxkit.syntax.instructions import read_instruction
from ptxkit.syntax.sections import (
    read_code_block,
    read_data,
    read_data_or_run,
    read_dwarf,
    read_metadata,
)
from ptxkit.syntax.tokens import BYTE_ORDER_MARK, TRAILING_COMMENT

_TRAILING = re.compile(TRAILING_COMMENT)
_CODE_AFTER_BARE_CR = re.compile(r"\r[ \t]*+\.[a-z]").search
_OUTSIDE_FUNCTIONS = recovery.MODULE_WORDS - recovery.BODY_WORDS


class _Unclosed(Exception):
    """What stands here belongs at the top level, so the open blocks lack a `}`."""


class ModuleReader:
    """The general parser. Without `fast`, it reads every statement itself, for tests."""

    def __init__(self, source: Source, *, fast: bool = True) -> None:
        self.cursor = Cursor(source)
        self.text = self.cursor.text
        self.fast = FastPath(source, self.text) if fast else None
        self.problems: list[Diagnostic] = []
        self.depth = 0
        self.unclosed_at = -1  # where a missing `}` was last reported, or would be one too many
        self.closing_brace = -1  # the last that was looked ahead for
        self.body_follows = False  # the last statement was a heading with an error

    def module(self, until: Callable[[int], bool] | None = None) -> Module:
        """`until` is asked before each top-level statement whether to stop where the last ended."""
        source = self.cursor.source
        opening = BYTE_ORDER_MARK if self.text.startswith(BYTE_ORDER_MARK) else ""
        statements: list[Statement] = []
        if "\0" in self.text:
            statements.append(self._binary(len(opening)))
            position = len(self.text)
        else:
            position = self._sequence(statements, len(opening), self._top_level, until)
        is_one_comment = not statements and "\n" not in self.text.rstrip()
        if is_one_comment and (hidden := _CODE_AFTER_BARE_CR(self.text)):
            message = "lines end in CR alone, so a `//` comment swallows the rest of the file"
            span = self.cursor.span(hidden.start(), 1)
            self.problems.append(error("bad-character", message, span, "save it with LF or CRLF"))
        module = Module._parsed((tuple(statements),), source, 0, len(source.text))
        module._opening, module._closing = opening, source.text[position:]
        module._diagnostics, module._is_as_parsed = tuple(self.problems), True
        return module

    def body(self) -> tuple[Statement, ...]:
        """The whole text as the inside of a function."""
        statements: list[Statement] = []
        self.depth = 1
        self._sequence(statements, 0, self._in_function)
        if self.cursor.kind != "end":
            self.problems.append(self.cursor.expected("a statement of a function").diagnostic)
        return tuple(statements)

    def _binary(self, start: int) -> Statement:
        span = self.cursor.span(self.text.index("\0"), 1)
        message = "the text has a NUL character: the file may be binary, or UTF-16 and not UTF-8"
        self.problems.append(error("bad-character", message, span))
        whole = BadStatement._parsed((self.text[start:],), span._source, start, len(self.text))
        whole._leading = ""
        return whole

    def _sequence(
        self,
        statements: list[Statement],
        position: int,
        read: Callable[[Cursor], Statement],
        until: Callable[[int], bool] | None = None,
    ) -> int:
        """Appends statements up to the end of the block or file; returns where the last ended."""
        cursor, text = self.cursor, self.text
        fast = self.fast if read == self._in_function else None
        while True:
            if until and until(position):
                return position
            if fast:
                position = fast.read(position, statements)
            cursor.seek(position)
            start = cursor.start
            if cursor.kind == "end" or (self.depth and cursor.token == "}"):
                return position
            try:
                statement = (
                    read_line_marker(cursor) if cursor.kind == "line_marker" else read(cursor)
                )
            except Fault as fault:
                statement = self._bad_statement(fault.diagnostic, start)
            except _Unclosed:
                cursor.seek(position)
                return position
            statement._leading = text[position:start]
            statement._trailing = self._comment_after(statement._end)
            position = statement._end + len(statement._trailing)
            statements.append(statement)

    def _comment_after(self, position: int) -> str:
        found = _TRAILING.match(self.text, position)
        return found[0] if found else ""

    def _bad_statement(self, problem: Diagnostic, start: int) -> Statement:
        cursor = self.cursor
        failed_at = cursor.start
        if self.depth > MAX_DEPTH and self.text[start] == "{":
            recovery.skip_block(cursor, start)
        elif self.depth:
            recovery.skip_in_block(cursor, start, failed_at)
        else:
            self.body_follows = recovery.skip_in_module(cursor, start, failed_at)
        if cursor.kind == "end":
            self.unclosed_at = cursor.start
        text = self.text[start : cursor.last_end]
        # Recovery stopped at a new line, before the place where the parser gave up.
        beyond = problem.span.start - cursor.start if problem.span else -1
        if beyond >= 0 and cursor.starts_line() and not self.body_follows:
            message = f"{quoted(' '.join(text.split()))} is not finished"
            note = "the next line starts another statement" if beyond else problem.message
            problem = error("syntax", message, cursor.span(cursor.last_end, 0), note)
        self.problems.append(explained(problem, start))
        return cursor.made(BadStatement, start, text)

    def _block(self, read: Callable[[Cursor], Statement]) -> Block:
        cursor = self.cursor
        if cursor.token != "{":
            raise cursor.expected("`{`")
        if self.depth > MAX_DEPTH:  # a function's body is not counted
            raise cursor.too_deep("blocks are")
        block = Block._parsed((), cursor.source, cursor.start, cursor.end)
        block._opening = self._comment_after(cursor.end)
        statements: list[Statement] = []
        self.depth += 1
        position = self._sequence(statements, cursor.end + len(block._opening), read)
        self.depth -= 1
        closed = cursor.token == "}"
        block._values = (tuple(statements), closed)
        block._closing = self.text[position : cursor.start] if closed else ""
        block._end = cursor.end if closed else position
        if not closed and self.unclosed_at != cursor.start:
            self.unclosed_at = cursor.start
            opened = cursor.span(block._start, 1)
            note = Mention.of(
                opened, f"a `{{` is still open: the innermost is on line {opened.line}"
            )
            self.problems.append(
                cursor.expected("`}`", note).diagnostic._replace(code="unclosed-block")
            )
        return block

    def _with_body(self, heading: Headed, read: Callable[[Cursor], Statement]) -> Statement:
        body = self._block(read)
        body._leading = self.text[heading._end : body._start]
        values = list(heading._values)
        values[heading._fields.index("body")] = body
        heading._values, heading._end = tuple(values), body._end
        return heading

    def _top_level(self, cursor: Cursor) -> Statement:
        start, token = cursor.start, cursor.token
        if self.body_follows and token == "{":
            self.body_follows = False
            return self._block(self._in_function)
        if token in MODULE_DIRECTIVES:
            return MODULE_DIRECTIVES[cursor.advance()](cursor, start)
        if _at_function(cursor):
            heading, has_body = read_heading(cursor)
            if cursor.kind == "end" and NO_SEMICOLON in heading.written_punctuation:
                message = "the file ends after a function's heading, and may have been cut"
                span = cursor.span(cursor.last_end, 0)
                self.problems.append(error("open-prototype", message, span, "expected `{` or `;`"))
            return self._with_body(heading, self._in_function) if has_body else heading
        if token in LINKAGES or token in DECLARATION_STARTS:
            return self._declaration(cursor)
        if token == "@@DWARF":
            return read_dwarf(cursor)
        if cursor.take(".section"):
            return self._section(cursor, start)
        if cursor.take(".nv_intermediate_source_section"):
            embedded = cursor.made(SourceSection, start, None)
            return self._with_body(embedded, _or_unclosed(read_code_block))
        if cursor.take(".metadata_section"):
            metadata = cursor.made(MetadataSection, start, None)
            return self._with_body(metadata, _or_unclosed(read_metadata))
        raise cursor.expected("a directive", *_advice(token, recovery.MODULE_WORDS))

    def _section(self, cursor: Cursor, start: int) -> Statement:
        if cursor.kind != "dot_word":
            raise cursor.expected("a section's name, such as `.debug_info`")
        section = cursor.made(Section, start, cursor.advance(), None)
        self._with_body(section, _or_unclosed(read_data_or_run if self.fast else read_data))
        body = section._values[1]
        body._values = Folded(body.statements), body.closed
        return section

    def _in_function(self, cursor: Cursor) -> Statement:
        start, token = cursor.start, cursor.token
        if token == "{":
            return self._block(self._in_function)
        if cursor.kind == "name" and cursor.peek() == ":":
            name = cursor.name("a label")
            cursor.advance()
            if cursor.token in TABLE_DIRECTIVES:
                return read_table(cursor, start, name)
            return cursor.made(Label, start, name)
        if cursor.kind == "name" and recovery.lacks_colon(cursor):
            message = f"{quoted(token)} is not an instruction, and a label needs a `:` after it"
            raise cursor.fault("syntax", message)
        if cursor.kind == "name" or token == "@":
            return read_instruction(cursor, self.problems)
        if token in BODY_DIRECTIVES:
            return BODY_DIRECTIVES[cursor.advance()](cursor, start)
        if token in DECLARATION_STARTS:
            return self._declaration(cursor)
        if _at_function(cursor):
            heading, has_body = read_heading(cursor)
            if not (has_body or heading.is_kernel):
                return heading
            raise self._misplaced("a kernel or a function's definition", start)
        if token in _OUTSIDE_FUNCTIONS or token in LINKAGES:
            raise self._misplaced(f"`{token}`", start)
        words = [*recovery.BODY_WORDS, *TABLE_DIRECTIVES]
        raise cursor.expected("an instruction, a declaration or a label", *_advice(token, words))

    def _misplaced(self, what: str, start: int) -> Exception:
        """The error for a top-level statement that is met inside a function.

        Either it is in the wrong place, or the function before it lacks a `}`.
        """
        cursor = self.cursor
        if cursor.start > self.closing_brace:
            self.closing_brace = recovery.find_closing_brace(self.text, cursor.start)
        if cursor.start >= self.closing_brace:
            return _Unclosed()
        span = cursor.span(start, len(self.text[start : start + 40].split()[0]))
        return cursor.fault("syntax", f"{what} cannot stand inside a function", span=span)

    def _declaration(self, cursor: Cursor) -> Statement:
        return read_declaration(cursor, self.fast.initial_values if self.fast else None)


def _at_function(cursor: Cursor) -> bool:
    return (cursor.peek() if cursor.token in LINKAGES else cursor.token) in (".entry", ".func")


def _or_unclosed(read: Callable[[Cursor], Statement]) -> Callable[[Cursor], Statement]:
    def read_in_section(cursor: Cursor) -> Statement:
        if cursor.token in recovery.MODULE_WORDS:
            raise _Unclosed
        return read(cursor)

    return read_in_section


def _advice(token: str, words: Iterable[str]) -> tuple[str, ...]:
    if token in ("}", ";"):
        return (f"this `{token}` is one too many",)
    if token in TABLE_DIRECTIVES:
        return (f"`{token}` needs a label before it",)
    if token.startswith("__") or token in ("template", "typedef", "using", "namespace", "void"):
        return ("is this CUDA source? `nvcc -ptx` makes PTX of it",)
    return did_you_mean(token, words) if token.startswith(".") or f".{token}" in words else ()
