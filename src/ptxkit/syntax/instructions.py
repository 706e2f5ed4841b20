"""Reads an instruction, and finds its form."""

from __future__ import annotations

from ptxkit.diagnostics import Diagnostic, error, quoted
from ptxkit.isa import table
from ptxkit.isa.matching import find_match
from ptxkit.isa.model import Opcode
from ptxkit.nodes.instruction import Instruction, UnknownInstruction, class_of
from ptxkit.nodes.operands import Operand, shapes_of
from ptxkit.source import Span
from ptxkit.syntax.cursor import Cursor, explained
from ptxkit.syntax.operands import read_call_operand, read_guard, read_operand
from ptxkit.syntax.recovery import starts_code


def read_instruction(cursor: Cursor, problems: list[Diagnostic]) -> Instruction:
    """Reads an instruction, and finds its form.

    One that is well formed but fits no form is an `UnknownInstruction`, and a problem.
    """
    start = cursor.start
    guard = read_guard(cursor) if cursor.token == "@" else None
    words, opcode = _read_mnemonic(cursor)
    mnemonic = "".join(word for word, _ in words)
    operands: tuple[Operand, ...] = ()
    if cursor.token not in (";", "}", "") and not _lacks_semicolon(cursor, opcode):
        has_lists = opcode.takes_lists if opcode else cursor.token == "("
        operands = cursor.separated(read_call_operand if has_lists else read_operand)
    cursor.semicolon("`,` or `;`" if operands and not cursor.starts_line() else "`;`")

    if match := find_match(mnemonic, shapes_of(operands)):
        known = cursor.made(
            class_of(match), start, guard, match.opcode.name, match.modifiers, operands
        )
        known._match = match
        return known
    for operand in operands:
        if _starts_line(cursor.text, operand._start) and starts_code(cursor.text, operand._start):
            raise cursor.fault(
                "syntax", f"expected an operand, found {quoted(operand)}", span=operand.span
            )
    name = opcode.name if opcode else words[0][0]
    modifiers = table.split_modifiers(mnemonic[len(name) :])
    problems.append(explained(_mismatch(cursor, words, modifiers, operands), start))
    unknown = cursor.made(UnknownInstruction, start, guard, name, modifiers, operands)
    unknown._match = None
    return unknown


def _read_mnemonic(cursor: Cursor) -> tuple[list[tuple[str, int]], Opcode | None]:
    """The opcode's and modifiers' words, each with its position."""
    words = [(cursor.token, cursor.start)]
    cursor.name("an instruction")
    while cursor.kind == "dot_word" and cursor.start == cursor.last_end:
        words.append(_read_modifier(cursor))
    opcode = table.opcode_of("".join(word for word, _ in words))
    first_apart = len(words)
    while cursor.kind == "dot_word":
        if cursor.starts_line() and not (opcode and cursor.token in opcode.modifiers()):
            break  # more likely a directive, after a forgotten semicolon
        words.append(_read_modifier(cursor))
    if words[first_apart:] and table.opcode_of("".join(w for w, _ in words)) is not opcode:
        word, start = words[first_apart]
        message = f"`{word}` is part of the instruction's name, and cannot have a space before it"
        raise cursor.fault("syntax", message, span=cursor.span(start, len(word)))
    return words, opcode


def _read_modifier(cursor: Cursor) -> tuple[str, int]:
    start, word = cursor.start, cursor.advance()
    if word == ".const" and cursor.token == "[" and cursor.start == cursor.last_end:
        cursor.advance()
        bank = cursor.token
        cursor.integer("the number of a constant bank")
        cursor.expect("]")
        word += f"[{bank}]"
    return word, start


def _lacks_semicolon(cursor: Cursor, opcode: Opcode | None) -> bool:
    """Whether the line ends after an instruction that can do without operands."""
    if not cursor.starts_line() or opcode is None:
        return False
    return not any(form.operands for form in opcode.forms) or cursor.kind == "dot_word"


def _starts_line(text: str, position: int) -> bool:
    return text[max(position - 200, 0) : position].rstrip(" \t").endswith("\n")


def _mismatch(
    cursor: Cursor,
    words: list[tuple[str, int]],
    modifiers: tuple[str, ...],
    operands: tuple[Operand, ...],
) -> Diagnostic:
    from ptxkit.isa.mismatch import explain_mismatch

    mismatch = explain_mismatch("".join(word for word, _ in words), shapes_of(operands))
    span: Span | None
    if mismatch.operand is not None:
        span = operands[mismatch.operand].span
    elif mismatch.modifier is not None:
        word, start = words[mismatch.modifier - len(modifiers)]
        span = cursor.span(start, len(word))
    else:
        (_, start), (last, last_start) = words[0], words[-1]
        span = cursor.span(start, last_start + len(last) - start)
    return error(mismatch.code, mismatch.message, span, *mismatch.notes)
