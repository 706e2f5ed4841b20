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
_OPENS_BLOCK = r"\{[^{};]*+[;{]"  # and not a vector
_BRACE_ALONE = r"\{[ \t\r]*+(?:\n|//)[^{};]*+;"
_FOLLOWS_OPERAND = frozenset(",;|]")
_GUARD = r"@!?[\w$%]++\s++"
_CODE = r"@|[\w$%]++\s*+:(?!:)|(?P<mnemonic>[a-z][\w.:]*+)(?=[\s;]|\Z)(?!\s*+[,)\]}|])"
# Instructions with no brace, string, comment or heading in them, which a search may leap over.
_PLAIN_CODE = r"""(?:\s*+@?[!%a-z](?:[^;{}/"#.]++|\.(?!entry|func|source_begin))*+;)*+"""


def skip_in_block(cursor: Cursor, start: int, failed_at: int) -> None:
    """Passes a bad statement: to its `;`, the block's `}`, or a line that starts another.

    That line may come before the error: the parser reads on past the end of an unfinished line.
    """
    cursor.seek(start)
    is_c_loop = cursor.token == "for"
    guard = _at(_GUARD, cursor)
    opcode_at = guard.end() if guard else start
    braces, parentheses, previous = 0, 0, ""
    while cursor.kind != "end":
        token = cursor.token
        if previous and cursor.starts_line():
            is_own_opcode = cursor.start == opcode_at and cursor.peek() != ":"
            is_block = not braces and previous not in _CONTINUES and _at(_BRACE_ALONE, cursor)
            if is_block or (starts_code(cursor.text, cursor.start) and not is_own_opcode):
                return
        if previous and cursor.start >= failed_at:
            if token == "}" and not braces and cursor.peek() not in _FOLLOWS_OPERAND:
                return
            is_apart = cursor.starts_line() or _at(_OPENS_BLOCK, cursor)
            may_continue = previous in _CONTINUES and (parentheses or token not in BODY_WORDS)
            if is_apart and not may_continue and _starts_statement(cursor):
                return
        braces = max(braces + (token == "{") - (token == "}"), 0)
        parentheses = max(parentheses + (token == "(") - (token == ")"), 0)
        previous = cursor.advance()
        if previous == ";" and not (is_c_loop and parentheses):
            return


def starts_code(text: str, position: int) -> bool:
    """Whether a guard, a label or an opcode stands here, rather than an operand."""
    found = re.compile(_CODE).match(text, position)
    return bool(found and (not found["mnemonic"] or table.opcode_of(found["mnemonic"])))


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
    if cursor.kind == "name":
        return starts_code(cursor.text, cursor.start)
    return cursor.kind == "dot_word" or cursor.token in ("@", "{")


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
            is_parameter = in_heading and previous in _CONTINUES and token in DECLARATION_STARTS
            is_apart = previous in (";", "}") or (cursor.starts_line() and not is_parameter)
            is_local = token in _FUNCTION_ONLY or (braces and token in DECLARATION_STARTS)
            if is_apart and token in MODULE_WORDS and not is_local:
                return False
        if token in ("{", "}"):
            braces = braces + 1 if token == "{" else max(braces - 1, 0)
        in_heading = token in (".entry", ".func") or (in_heading and token not in (";", "{"))
        previous = cursor.advance()
        if previous == ";" and (end := _past_plain_code(cursor.text, cursor.start)) > cursor.start:
            cursor.seek(end)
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
    while (found := TOKEN.match(text, position)) and (token := found[found.lastgroup or 0]):
        braces += (token == "{") - (token == "}")
        if braces < 0 or token in (".entry", ".func"):
            return found.end() if braces < 0 else -1
        position = _past_plain_code(text, found.end()) if token == ";" else found.end()
    return -1


def _past_plain_code(text: str, position: int) -> int:
    found = re.compile(_PLAIN_CODE).match(text, position)
    return found.end() if found else position


def _at(pattern: str, cursor: Cursor) -> re.Match[str] | None:
    """Only errors need these patterns, and so they are compiled on first use."""
    return re.compile(pattern).match(cursor.text, cursor.start)
