"""What the checks of one instruction are given, and how they report its first error."""

from __future__ import annotations

import re
from typing import NamedTuple

from ptxkit.analysis.scopes import Declaring, Scope
from ptxkit.diagnostics import Diagnostic, error, quoted
from ptxkit.isa.matching import FormMatch
from ptxkit.isa.model import OperandSpec
from ptxkit.nodes import Function, Instruction, Name, Operand
from ptxkit.nodes.access import text_as_parsed
from ptxkit.nodes.operands import part_of
from ptxkit.rules.context import Context
from ptxkit.source import Span, source_of

_COMMENT_OR_WORD = re.compile(
    r"//.*|/\*(?s:.*?)\*/|@[\s!]*+[\w$%]++|(\.const\[\w+\]|\.?\w+(?::+\w+)*)"
)


class Refusal(Exception):
    """Ends the judging of an instruction: its first error is the only one reported."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        self.diagnostic = diagnostic


class Undeclared(Exception):
    def __init__(self, name: Name) -> None:
        self.name = name


class Reading(NamedTuple):
    """An instruction taken as one form, with the names in its reach."""

    context: Context
    function: Function
    scope: Scope
    inst: Instruction
    match: FormMatch
    operands: tuple[Operand, ...]

    def operand(self, name: str) -> Operand:
        place = self.match.places[name]
        return part_of(self.operands[place.operand], place.part)

    def declaration(self, name: Name) -> Declaring:
        symbol = self.scope[name.name]
        if symbol is None:
            raise Undeclared(name)
        return symbol.declaration

    def fault(
        self, code: str, spec: OperandSpec, culprit: Operand, predicate: str, *notes: str
    ) -> Refusal:
        """An error about an operand. `predicate` ends the sentence "operand `d` of `add` ..."."""
        subject = f"operand `{spec.name}` of {self.title}" if spec.name else "a guard"
        return Refusal(error(code, f"{subject} {predicate}", culprit.span, *notes))

    @property
    def title(self) -> str:
        """The mnemonic if it is short, and otherwise the opcode."""
        mnemonic = self.match.mnemonic
        return quoted(mnemonic if len(mnemonic) <= 32 else self.match.opcode.name)

    def span_of(self, culprit: str | None) -> Span | None:
        """The place of an operand, given its name; of a modifier; or else of the mnemonic."""
        if culprit in self.match.places:
            return self.operand(culprit).span or self.inst.span
        whole, words = self.inst.span, self.words()
        if not words or not whole:
            return whole
        first, last = words[0], words[-1]
        for word in reversed(words):
            if culprit and word[0].endswith(culprit):
                end = whole.start + word.end()
                return Span(source_of(whole), end - len(culprit), end)
        return Span(source_of(whole), whole.start + first.start(), whole.start + last.end())

    def words(self) -> list[re.Match[str]]:
        """The parts of the mnemonic in the statement's text; none if it was built or edited."""
        found = (
            each for each in _COMMENT_OR_WORD.finditer(text_as_parsed(self.inst) or "") if each[1]
        )
        parts = range(self.match.mnemonic.count(".") + 1)
        return [word for _, word in zip(parts, found, strict=False)]
