"""Reads ordinary statements with one regular expression match each, and no tokens.

For an instruction, the match proves that the operands are well formed, and their punctuation is
enough to choose the form. decoder.py makes them into nodes later. A directive or a line of data is
read once, and its fields are used again wherever the same text comes.

Whatever the patterns do not take, every error included, is left to the general parser. Property
tests hold the two to the same tree.
"""

from __future__ import annotations

import re
from typing import Any

from ptxkit.isa.matching import FormMatch, find_match
from ptxkit.nodes.blocks import Label
from ptxkit.nodes.debug import Data, Loc
from ptxkit.nodes.declarations import Declaration, Variable
from ptxkit.nodes.instruction import Instruction, class_of
from ptxkit.nodes.literals import RESERVED_WORDS
from ptxkit.nodes.operands import Immediate
from ptxkit.nodes.statement import Statement
from ptxkit.source import Source
from ptxkit.syntax.cursor import Cursor, Fault
from ptxkit.syntax.declarations import read_declaration
from ptxkit.syntax.decoder import InstructionDecoder
from ptxkit.syntax.directives import BODY_DIRECTIVES
from ptxkit.syntax.initializers import read_initial_value
from ptxkit.syntax.sections import DATA_TYPES, read_data_value
from ptxkit.syntax.shared_operands import COMMON_NAME, COMMON_OPERAND, SharedOperands
from ptxkit.syntax.tokens import LINE_COMMENT

_TRIVIA = r"[ \t\r\n]*+(?://.*+[ \t\r\n]*+)*+"  # compilers seldom write `/* */`
_TRAILING_COMMENT = rf"(?![ \t]*+/)|[ \t]*+{LINE_COMMENT}"
_GUARD = rf"@!?{COMMON_NAME}[ \t]++"
_OPERANDS = rf"{COMMON_OPERAND}(?:, *+{COMMON_OPERAND})*+"
_INSTRUCTION = rf"(?:{_GUARD})?+([a-z][\w.:]*+)(?:[ \t]++({_OPERANDS}))?+ ?;"
_NO_INSTRUCTION = "(?!)()()"  # never matches, but has the same groups
_ENDS_HERE = rf"(?={_TRIVIA}[\w$%.@{{}}])"  # for statements with no semicolon
_has_reserved_word = re.compile("|".join(RESERVED_WORDS)).search  # each has an underscore
_NOT_PUNCTUATION = bytes(set(range(128)) - set(b",|[{}"))


def _statements(*alternatives: str) -> str:
    return rf"(?a)({_TRIVIA})({'|'.join(alternatives)})({_TRAILING_COMMENT})"


CODE = _statements(
    _INSTRUCTION,
    rf"{COMMON_NAME}:(?={_TRIVIA}(?:[\w$%@{{}}]|\.(?!call|branch)))",
    rf"\.loc(?:[ \t]++[\w$,+]++)++{_ENDS_HERE}",
    r"\.(?:reg|param)\b[\w%$.<>\[\] \t]*+;",
    r'\.pragma "[\w ]*+";',
)
DATA = _statements(
    rf"\.b\d++[ \t]++[-+\w$.]++(?:,[ \t]*+\w++)*+{_ENDS_HERE}", rf"{COMMON_NAME}:", _NO_INSTRUCTION
)

# A statement's class, fields and text.
_Template = tuple[type[Statement], tuple[Any, ...], str]


class FastPath:
    """Reads statements for one parse, and remembers what each distinct text turned out to be."""

    def __init__(self, source: Source, text: str) -> None:
        self.source = source
        self.text = text
        self.initial_values = SharedOperands(read_initial_value)
        self._decoder = InstructionDecoder()
        self._data_values = SharedOperands(read_data_value)
        self._templates: dict[str, _Template] = {}
        self._forms: dict[tuple[str, object], tuple[type[Instruction], FormMatch]] = {}
        self._trivia: dict[str, str] = {}

    def read(self, pattern: str, position: int, statements: list[Statement]) -> int:
        """Appends statements for as long as it can, and returns where it stopped."""
        match = re.compile(pattern).match  # on first use; `re` keeps it
        text, source, decoder = self.text, self.source, self._decoder
        forms, templates, same_trivia = self._forms, self._templates, self._trivia.setdefault
        new = object.__new__
        statement: Any
        while found := match(text, position):
            leading, written, mnemonic, operands, trailing = found.groups()
            start = position + len(leading)
            if mnemonic:
                if "_" in written and _has_reserved_word(written):
                    break
                key = mnemonic, operands and operands.encode().translate(None, _NOT_PUNCTUATION)
                form = forms.get(key) or self._learn_form(key, operands)
                if not form:
                    break
                statement = new(form[0])
                statement._match = form[1]
                statement._decoded = decoder
            else:
                template = templates.get(written) or self._learn_template(written)
                if not template:
                    break
                cls, values, written = template
                statement = new(cls)
                statement._values = (
                    _own_variable(values, source, start) if cls is Declaration else values
                )
            statement._source = source
            statement._start = start
            statement._end = position = start + len(written)
            statement._text = written
            statement._leading = same_trivia(leading, leading)
            statement._trailing = trailing
            if trailing:
                position += len(trailing)
            statements.append(statement)
        return position

    def _learn_form(
        self, key: tuple[str, object], operands: str | None
    ) -> tuple[type[Instruction], FormMatch] | None:
        match = find_match(key[0], self._decoder.shapes(operands or ""))
        return self._forms.setdefault(key, (class_of(match), match)) if match else None

    def _learn_template(self, written: str) -> _Template | None:
        template: _Template | None
        if written[0] == ".":
            template = self._data(written) if written[1] == "b" else _directive(written)
        else:
            template = None if _has_reserved_word(written) else (Label, (written[:-1],), written)
        return template and self._templates.setdefault(written, template)

    def _data(self, written: str) -> _Template | None:
        directive, listed = written.split(None, 1)
        values = tuple(map(self._data_values.__getitem__, map(str.strip, listed.split(","))))
        is_valid = all(values) if len(values) == 1 else set(map(type, values)) == {Immediate}
        if directive not in DATA_TYPES or not is_valid:
            return None
        return Data, (DATA_TYPES[directive], values), written


def _directive(written: str) -> _Template | None:
    words = written.split()
    if len(words) == 4 and words[0] == ".loc" and all(map(_is_plain_number, words[1:])):
        return Loc, (*map(int, words[1:]), None, None, None), written
    cursor = Cursor(Source(written, ""), shared=True)
    try:
        if cursor.token in BODY_DIRECTIVES:
            statement = BODY_DIRECTIVES[cursor.advance()](cursor, 0)
        else:
            statement = read_declaration(cursor, None)
    except Fault:
        return None
    return (type(statement), statement._values, written) if cursor.kind == "end" else None


_is_plain_number = re.compile(r"[1-9]\d{0,17}|0").fullmatch


def _own_variable(values: tuple[Any, ...], source: Source, start: int) -> tuple[Any, ...]:
    """Copies a remembered declaration: a variable has an identity, so two cannot share it."""
    (shared,) = values[0]
    return (
        (Variable._parsed(shared._values, source, start + shared._start, start + shared._end),),
    )
