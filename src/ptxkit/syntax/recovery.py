"""After an error, finds where the next statement starts, so that one mistake is one message."""

from __future__ import annotations

import re

from ptxkit.isa import table
from ptxkit.syntax.cursor import Cursor
from ptxkit.syntax.declarations import DECLARATION_STARTS, LINKAGES
from ptxkit.syntax.directives import BODY_DIRECTIVES, MODULE_DIRECTIVES
from ptxkit.syntax.tokens import TOKEN

SECTIONS = (".section", ".nv_intermediate_source_section", ".metadata_section")
MODULE_WORDS = frozenset(
    {*MODULE_DIRECTIVES, *LINKAGES, *DECLARATION_STARTS, *SECTIONS, ".entry", ".func", "@@DWARF"}
)
BODY_WORDS = frozenset({*BODY_DIRECTIVES, *DECLARATION_STARTS, ".func", ".extern"})

_FUNCTION_ONLY = frozenset({".reg", ".param", ".local", ".pragma", ".align"})
_CONTINUES = frozenset(",([|=+")
_opens_block = re.compile(r"\{[^{};]*+[;{]").match  # and not a vector
_FOLLOWS_OPERAND = frozenset(",;|]")


def skip_in_block(cursor: Cursor, start: int, failed_at: int) -> None:
    """Passes a bad statement: to its `;`, the block's `}`, or a line that starts another."""
    cursor.seek(start)
    braces, previous = 0, ""
    while cursor.kind != "end":
        if previous and cursor.start >= failed_at:
            if cursor.token == "}" and not braces and cursor.peek() not in _FOLLOWS_OPERAND:
                return
            is_apart = cursor.starts_line() or _opens_block(cursor.text, cursor.start)
            if is_apart and previous not in _CONTINUES and _starts_statement(cursor):
                return
        if cursor.token in ("{", "}"):
            braces = braces + 1 if cursor.token == "{" else max(braces - 1, 0)
        previous = cursor.advance()
        if previous == ";":
            return


def lacks_colon(cursor: Cursor) -> bool:
    """Whether the present name is no opcode, and has a line to itself before a statement."""
    if cursor.text.startswith(".", cursor.end) or table.opcode_of(cursor.token):
        return False
    position = cursor.last_end
    cursor.advance()
    # A `{` may start a vector.
    is_alone = cursor.starts_line() and cursor.token != "{" and _starts_statement(cursor)
    cursor.seek(position)
    return is_alone


def _starts_statement(cursor: Cursor) -> bool:
    if cursor.kind != "name":
        return cursor.kind == "dot_word" or cursor.token in ("@", "{")
    following = cursor.peek()
    mnemonic = cursor.text[cursor.start : cursor.start + 100].split(maxsplit=1)[0].rstrip(";")
    return following == ":" or (following != "," and table.opcode_of(mnemonic) is not None)


def skip_in_module(cursor: Cursor, start: int, failed_at: int) -> bool:
    """Passes all up to the next top-level directive. True if it stops at a function's body."""
    cursor.seek(start)
    braces, previous, in_heading = 0, "", False
    while cursor.kind != "end":
        token = cursor.token
        if previous and cursor.start >= failed_at:
            lacks_brace = in_heading and cursor.start == failed_at
            if lacks_brace and (end := find_closing_brace(cursor.text, failed_at)) >= 0:
                cursor.seek(end)
                return False
            if token == "{" and in_heading:
                return True
            is_apart = previous in (";", "}") or (
                cursor.starts_line() and previous not in _CONTINUES
            )
            is_local = token in _FUNCTION_ONLY or (braces and token in DECLARATION_STARTS)
            if is_apart and token in MODULE_WORDS and not is_local:
                return False
        if token in ("{", "}"):
            braces = braces + 1 if token == "{" else max(braces - 1, 0)
        in_heading = token in (".entry", ".func") or (in_heading and token not in (";", "{"))
        previous = cursor.advance()
    return False


def skip_block(cursor: Cursor, start: int) -> None:
    """Passes the block that opens at `start`, however deep it is."""
    cursor.seek(start)
    braces = 0
    while cursor.kind != "end":
        token = cursor.advance()
        braces += (token == "{") - (token == "}")
        if not braces:
            return


def find_closing_brace(text: str, position: int) -> int:
    """Where the block open at `position` closes; -1 if a function or the end comes first."""
    braces = 0
    for found in TOKEN.finditer(text, position):
        token = found[found.lastgroup or 0]
        braces += (token == "{") - (token == "}")
        if braces < 0 or token in (".entry", ".func"):
            return found.end() if braces < 0 else -1
    return -1
