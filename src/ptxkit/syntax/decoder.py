"""Makes an instruction's guard and operands when they are first asked for.

The fast path only proves that their text is well formed, since most programs look at few of them.
"""

from __future__ import annotations

from typing import Any

from ptxkit.isa.matching import FormMatch
from ptxkit.nodes.operands import Operand, shapes_of
from ptxkit.syntax.operands import read_call_operand
from ptxkit.syntax.shared_operands import SharedGuards, SharedOperands, split_operands


class InstructionDecoder:
    """Makes fields from an instruction's text.

    One serves a whole parse, and each instruction holds it until its fields are needed.
    """

    def __init__(self) -> None:
        self._operands: Any = SharedOperands(read_call_operand, in_code=True)
        self._guards = SharedGuards()
        self._last: tuple[int, tuple[Operand, ...]] = (-1, ())

    def decode(self, text: str, match: FormMatch) -> tuple[Any, ...]:
        """An instruction's fields, with shared operands."""
        guard = self._guards[text.split(None, 1)[0]] if text[0] == "@" else None
        operands = tuple(map(self._operands.__getitem__, _pieces(text, match)[1]))
        return guard, match.opcode.name, match.modifiers, operands

    def placed(self, instruction: Any) -> tuple[Operand, ...]:
        """An instruction's operands, with their spans.

        Only the last instruction's are kept: kept for all, they would have the garbage collector
        take longer than making them does.
        """
        start, (last_start, last) = instruction._start, self._last
        if start == last_start:
            return last
        text, source, operands = instruction._text, instruction._source, []
        at, pieces = _pieces(text, instruction._match)
        for piece in pieces:
            at = text.index(piece, at)
            operands.append(self._operands[piece]._moved(source, start + at))
            at += len(piece)
        self._last = start, (made := tuple(operands))
        return made

    def shapes(self, listed: str) -> tuple[str, ...]:
        return shapes_of(tuple(map(self._operands.__getitem__, split_operands(listed))))

    def spell(self, text: str) -> str | None:
        """What the fields would print as, if that is the text with its spaces evened out."""
        spelled = " ".join(text.split())
        commas, words = spelled.count(","), 2 if text[0] == "@" else 1  # before the operands
        is_tight = spelled.count(" ") <= words + commas and spelled.count(", ") == commas
        return spelled if is_tight and spelled[-2] != " " else None


def _pieces(text: str, match: FormMatch) -> tuple[int, list[str]]:
    """Where an instruction's mnemonic ends, and the text of each operand."""
    start = len(text) - len(text.split(None, 1)[1]) if text[0] == "@" else 0
    end = start + len(match.mnemonic)
    listed = text[end:-1].strip()
    pieces = listed.split(", ")
    is_spaced_evenly = listed.isprintable() and "  " not in listed
    if len(pieces) != match.operand_count or not is_spaced_evenly or "{" in listed or "(" in listed:
        pieces = split_operands(listed)
    return end, pieces
