"""Reads ordinary statements with one regular expression match each, and no tokens.

It knows no grammar of its own: the general parser reads each distinct operand, `.loc` and simple
declaration once, and they are shared from then on. Whatever it cannot take, every error included,
it leaves to the general parser, which must give the same tree for all of it.
"""

from __future__ import annotations

import re
from operator import attrgetter
from typing import Any

from ptxkit.isa.matching import Match, find_match
from ptxkit.nodes.blocks import Label
from ptxkit.nodes.debug import Data, Loc
from ptxkit.nodes.declarations import Declaration, Variable
from ptxkit.nodes.instruction import Instruction, class_of
from ptxkit.nodes.literals import NAME, RESERVED_WORDS
from ptxkit.nodes.operands import Immediate
from ptxkit.nodes.statement import Statement
from ptxkit.source import Source
from ptxkit.syntax.cursor import Cursor, Fault
from ptxkit.syntax.declarations import read_declaration
from ptxkit.syntax.directives import BODY_DIRECTIVES
from ptxkit.syntax.initializers import read_initial_value
from ptxkit.syntax.operands import read_guard, read_operand
from ptxkit.syntax.sections import DATA_TYPES, read_data_value
from ptxkit.syntax.shared_operands import SharedOperands
from ptxkit.syntax.tokens import TRAILING_COMMENT, TRIVIA

_LABEL = rf"{NAME}:(?!{TRIVIA}(?:\#|\.(?:call|branch)))"
_ENDS_HERE = rf"(?={TRIVIA}[^-+,\#])"  # for statements with no semicolon

CODE = re.compile(
    rf"""({TRIVIA})(
        (?:@!?{NAME}[ \t]++)?[a-z][\w.:]*+(?:[ \t][-+\w%$,.|!\[\]{{}} \t]*+)?;
      | {_LABEL}
      | \.loc(?:[ \t]++[\w$,+]++)++{_ENDS_HERE}
      | \.(?:reg|param)[ \t][\w%$.<>\[\] \t]*+;
    )({TRAILING_COMMENT})""",
    re.ASCII | re.VERBOSE,
)
DATA = re.compile(
    rf"""({TRIVIA})(
        \.b\d++[ \t]++[-+\w$.]++(?:,[ \t]*+\w++)*+{_ENDS_HERE}
      | {NAME}:
    )({TRAILING_COMMENT})""",
    re.ASCII | re.VERBOSE,
)
_OPERAND = re.compile(r"(?:[^,{\[]++|\{[^}]*+\}?|\[[^\]]*+\]?)++|(?<=,)(?=,|$)|^(?=,)")
_shape = attrgetter("_shape")

# A statement's class, fields, form (if it is an instruction) and text.
_Template = tuple[type[Statement], tuple[Any, ...], Match | None, str]


class FastPath:
    """It lives for one parse, and so do its tables."""

    def __init__(self, source: Source, text: str) -> None:
        self.source = source
        self.text = text
        self.initial_values = SharedOperands(read_initial_value)
        self._operands = SharedOperands(read_operand, in_code=True)
        self._guards = SharedOperands(read_guard)
        self._data_values = SharedOperands(read_data_value)
        self._templates: dict[str, _Template] = {}
        self._forms: dict[tuple[str, ...], tuple[type[Instruction], Match]] = {}
        self._trivia: dict[str, str] = {}

    def read(self, pattern: re.Pattern[str], position: int, statements: list[Statement]) -> int:
        """Appends statements for as long as it can, and returns where it stopped."""
        text, source, match = self.text, self.source, pattern.match
        known, same_trivia = self._templates.get, self._trivia.setdefault
        new, append = object.__new__, statements.append
        while found := match(text, position):
            leading, written, trailing = found.groups()
            template = known(written) or self._learn(written)
            if template is None:
                break
            cls, values, form, written = template
            statement: Any = new(cls)
            statement._source = source
            statement._start = start = position + len(leading)
            statement._end = position = start + len(written)
            statement._values = values
            statement._text = written
            statement._leading = same_trivia(leading, leading)
            statement._inside = ()
            statement._trailing = trailing
            if form:
                statement._match = form
            elif cls is Declaration:  # its variable has an identity, and so cannot be shared
                (each,) = values[0]
                own = Variable._parsed(each._values, source, start + each._start, start + each._end)
                statement._values = ((own,),)
            if trailing:
                position += len(trailing)
            append(statement)
        return position

    def _learn(self, written: str) -> _Template | None:
        if written[0] == ".":
            template = self._data(written) if written[1] == "b" else self._directive(written)
        elif written[-1] == ";":
            template = self._instruction(written)
        else:
            name = written[:-1]
            template = None if name in RESERVED_WORDS else (Label, (name,), None, written)
        if template:
            self._templates[written] = template
        return template

    def _instruction(self, written: str) -> _Template | None:
        guard = None
        words = written[:-1].split(None, 1)
        if written[0] == "@":
            guard = self._guards[words[0]]
            if guard is None:
                return None
            words = words[1].split(None, 1)
        operands: tuple[Any, ...] = ()
        if len(words) > 1:
            listed, operand = words[1], self._operands.__getitem__
            operands = () if "{" in listed else tuple(map(operand, listed.split(", ")))
            if not (operands and all(operands)):
                operands = tuple(map(operand, map(str.strip, _OPERAND.findall(listed))))
                if not all(operands):
                    return None
        key = (words[0], *map(_shape, operands))
        known = self._forms.get(key)
        if known is None:
            match = find_match(key[0], key[1:])
            if match is None:
                return None
            known = self._forms[key] = class_of(match), match
        cls, match = known
        return cls, (guard, match.opcode.name, match.modifiers, operands), match, written

    def _data(self, written: str) -> _Template | None:
        directive, listed = written.split(None, 1)
        values = tuple(map(self._data_values.__getitem__, map(str.strip, listed.split(","))))
        is_valid = all(values) if len(values) == 1 else all(type(v) is Immediate for v in values)
        if directive not in DATA_TYPES or not is_valid:
            return None
        return Data, (DATA_TYPES[directive], values), None, written

    def _directive(self, written: str) -> _Template | None:
        cursor = Cursor(Source(written, ""), shared=True)
        try:
            is_loc = cursor.take(".loc")
            statement = (
                BODY_DIRECTIVES[".loc"](cursor, 0) if is_loc else read_declaration(cursor, None)
            )
        except Fault:
            return None
        if cursor.kind != "end":
            return None
        return Loc if is_loc else Declaration, statement._values, None, written
