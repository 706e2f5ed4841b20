"""Keeps what the file does not tell, a constant's value or a C++ symbol, from giving an error."""

from __future__ import annotations

import re

from ptxkit.diagnostics import Diagnostic, quoted
from ptxkit.inline.fragments import Fragment
from ptxkit.inline.neighbours import Neighbours
from ptxkit.isa.matching import UNBOUNDED
from ptxkit.isa.meaning import Control
from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.nodes import Instruction, Operand
from ptxkit.nodes.access import match_of
from ptxkit.nodes.operands import part_of

_LOW, _HIGH = 1, 32  # for a constant that the table does not limit
_WHATEVER_THE_VALUE = ("operand-kind", "operand-type", "vector-length", "needs-target")
_COMPILERS_REGISTER = re.compile(r"%(?:p|rs|r|rd|rq|f|fd)\d+|%SPL?")
_INCLUDE = re.compile(r"#\s*include\b|#\s*pragma\s+once")


def guesses_for(fragment: Fragment) -> list[dict[int, int]]:
    """The least and the greatest value that the table allows for each unknown constant."""
    allowed: dict[int, list[range]] = {}
    for inst in fragment.instructions():
        match = match_of(inst)
        for place in match.places.values() if match else ():
            span = part_of(inst.operands[place.operand], place.part).span
            if match and span and span.start in fragment.guessed and match.is_listed:
                number = fragment.guessed[span.start]
                allowed[number] = allowed.get(number) or match.allowed_values(place.spec)
    low, high = (dict.fromkeys(fragment.guessed.values(), each) for each in (_LOW, _HIGH))
    for number, ranges in allowed.items():
        if ranges:
            first, last = ranges[0][0], ranges[-1][-1]
            low[number] = first if first > -UNBOUNDED else last
            high[number] = last if last < UNBOUNDED else low[number] + _HIGH
    return [low, high]


def is_about_a_guess(error: Diagnostic, fragment: Fragment) -> bool:
    span = error.span
    is_on_one = span and any(span.start <= each < span.end for each in fragment.guessed)
    return bool(is_on_one) and error.code not in _WHATEVER_THE_VALUE


def excuse_for(error: Diagnostic, fragment: Fragment, neighbours: Neighbours) -> str | None:
    """Why an error may be none once the rest of the program is there."""
    span = error.span
    if span and span.start < fragment.start and error.code != "needs-version":
        return "it uses a declaration of another statement, which could not be read"
    if error.code != "undeclared-name" or not span:
        return None
    name = fragment.ptx.text[span.start : span.end]
    if neighbours.may_declare(name):
        return f"{quoted(name)} may be declared by a statement that could not be read"
    if _COMPILERS_REGISTER.fullmatch(name):
        return f"{quoted(name)} may be one of the compiler's own registers"
    if name[0] == "%" or f"%{name}" in SPECIAL_REGISTERS:
        return None
    is_symbol = isinstance(error.node, Instruction) and _takes_symbol(error.node, span.start)
    if is_symbol and _may_be_in_program(name, fragment):
        return f"{quoted(name)} may be a variable or a function of the program"
    return None


def _takes_symbol(inst: Instruction, offset: int) -> bool:
    def holds(operand: Operand) -> bool:
        return bool(operand.span and operand.span.start <= offset < operand.span.end)

    match = match_of(inst)
    if match is None or match.opcode.control is Control.JUMPS:
        return False
    return any(
        place.spec.kind == "address" or not {"symbol", "names"}.isdisjoint(place.spec.options)
        for place in match.places.values()
        if holds(part_of(inst.operands[place.operand], place.part))
    )


def _may_be_in_program(name: str, fragment: Fragment) -> bool:
    """In a whole program, a symbol is mangled, is made by the compiler, or is named outside."""
    text, (start, end) = fragment.source.text, fragment.asm.place.range
    is_whole_program = fragment.source.name.endswith(".cu") and not _INCLUDE.search(text)
    if not is_whole_program or name[0] in "_$" or "_param_" in name:
        return True
    return bool(re.search(rf"\b{re.escape(name)}\b", f"{text[:start]} {text[end:]}"))
