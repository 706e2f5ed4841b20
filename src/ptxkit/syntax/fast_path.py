"""Reads a function's ordinary statements with no tokens, and mostly with no pattern either.

One regular expression takes a whole statement. For an instruction it proves that the operands are
well formed, and their punctuation is enough to choose the form; decoder.py makes them into nodes
later. What it found holds for every line with the same stencil (see stencils.py), so those lines
are only cut at the same places.

Whatever the pattern does not take, every error included, is left to the general parser. Property
tests hold the two to the same tree.
"""

from __future__ import annotations

import re
from typing import Any

from ptxkit.isa.matching import FormMatch, find_match
from ptxkit.nodes.blocks import Label
from ptxkit.nodes.comments import LINE_COMMENT
from ptxkit.nodes.debug import Loc
from ptxkit.nodes.declarations import Declaration, Variable
from ptxkit.nodes.instruction import IN_SOURCE, Instruction, class_of
from ptxkit.nodes.literals import RESERVED_WORDS, is_name
from ptxkit.nodes.statement import Statement
from ptxkit.source import Source
from ptxkit.syntax.cursor import Cursor, Fault
from ptxkit.syntax.declarations import read_declaration
from ptxkit.syntax.decoder import InstructionDecoder
from ptxkit.syntax.directives import BODY_DIRECTIVES
from ptxkit.syntax.initializers import read_initial_value
from ptxkit.syntax.shared_operands import COMMON_NAME, COMMON_OPERAND, SPACE, SharedOperands
from ptxkit.syntax.stencils import Stencils

_GUARD = rf"@!?{COMMON_NAME}[ \t]++"
_OPERANDS = rf"(?:{COMMON_OPERAND}(?:,{SPACE}*+(?!;)|(?= ?;)))++"
_STATEMENT = "|".join(
    [
        rf"{COMMON_NAME}:(?!:)",
        rf"(?:{_GUARD})?+([a-z][\w.:]*+)(?:{SPACE}++({_OPERANDS}))?+ ?;",
        r"\.loc(?:[ \t]++[\w$,+]++)++(?!\.)",
        r"\.(?:reg|param)\b[\w%$.<>\[\] \t]*+;",
        r'\.pragma "[\w ]*+";',
    ]
)
_TRAILING_COMMENT = rf"(?![ \t]*+/)|[ \t]*+{LINE_COMMENT}"  # compilers seldom write `/* */`
_LINE_END = r"[ \t\r]*+(?://.*+)?+\n"
_match_line = re.compile(
    rf"[ \t]*+(?:({_STATEMENT})({_TRAILING_COMMENT})(?:{_LINE_END})?+|{_LINE_END})", re.ASCII
).match
_WHOLE, _MNEMONIC = 1, 2  # of its groups

# What follows a label or a `.loc` that is complete. They have no semicolon to show it.
_starts_statement = re.compile(r"(?:[ \t\r\n]++|//.*+)*+(?:[\w$%@{}]|\.(?!call|branch))", re.ASCII)
_has_reserved_word = re.compile("|".join(RESERVED_WORDS)).search  # each has an underscore
_NOT_PUNCTUATION = bytes(set(range(128)) - set(b",|[{}()"))
_LONGEST_LINE = 2000  # a longer one is not looked up


class _Forms(dict[str, tuple[type[Instruction], FormMatch] | None]):
    """The class and the form of each mnemonic, where the operands have these shapes."""

    def __init__(self, shapes: tuple[str, ...]) -> None:
        self.shapes = shapes

    def __missing__(self, mnemonic: str) -> tuple[type[Instruction], FormMatch] | None:
        match = find_match(mnemonic, self.shapes)
        form = self[mnemonic] = (class_of(match), match) if match else None
        return form


# The lengths of a line, and of its indentation, statement and comment; the trivia before it, if it
# follows another at once; and an instruction's forms, and where its mnemonic starts and ends.
_Layout = tuple[int, int, int, int, str, _Forms | None, int, int]  # a named one unpacks slowly

# A statement's class, fields and text.
_Template = tuple[type[Statement], tuple[Any, ...], str]


class FastPath:
    """Reads statements for one parse, and remembers what each distinct text turned out to be."""

    def __init__(self, source: Source, text: str) -> None:
        self.source = source
        self.text = text
        self.initial_values = SharedOperands(read_initial_value)
        self._decoder = InstructionDecoder()
        self._stencils = Stencils(text)
        self._layouts: dict[bytes, _Layout] = {}
        self._forms: dict[bytes | None, _Forms] = {}
        self._templates: dict[str, _Template | None] = {}
        self._trivia: dict[str, str] = {}

    def share_layouts(self, known: dict[bytes, Any]) -> None:
        """With other parses, which pays where each reads only a function."""
        self._layouts = known

    def read(self, position: int, statements: list[Statement]) -> int:
        """Appends statements for as long as it can, and returns where it stopped."""
        text, source, decoder, new = self.text, self.source, self._decoder, object.__new__
        layouts, read_line, same = self._layouts, self._stencils.read_line, self._trivia.setdefault
        self._stencils.seek(line_start := position)
        statement: Any = None
        while layout := (
            layouts.get(line := read_line(_LONGEST_LINE)) or self._learn_layout(line, line_start)
        ):
            width, indent, length, comment, leading, forms, mnemonic_start, mnemonic_end = layout
            if not length:
                line_start += width
                continue
            start = line_start + indent
            if position + 1 != line_start:
                leading = same(leading := text[position:start], leading)
            if forms is None:
                if not (other := self._label_or_directive(start, length)):
                    break
                statement = other
                statement._leading = leading
                statement._trailing = text[start + length : start + length + comment]
            elif form := forms[text[line_start + mnemonic_start : line_start + mnemonic_end]]:
                # Python sets slots twice as fast where it sees one class, so the true one is last.
                statement = new(Instruction)
                statement._match = form[1]
                statement._decoded = decoder
                statement._written = IN_SOURCE
                statement._source = source
                statement._start = start
                statement._length = length
                statement._leading = leading
                statement._trailing = (
                    text[start + length : start + length + comment] if comment else ""
                )
                statement.__class__ = form[0]
            else:
                break
            statements.append(statement)
            position = start + length + comment
            line_start += width
        if type(statement) in (Label, Loc) and not _starts_statement.match(text, position):
            return statements.pop()._start - len(statement._leading)
        return position

    def _learn_layout(self, line: bytes, start: int) -> _Layout | None:
        """That of the statement or empty line at `start`; remembered if that is all of `line`."""
        if not (found := _match_line(self.text, start)):
            return None
        whole, mnemonic, listed, comment = found.groups("")
        if "_" in whole and (mnemonic or whole[0] != ".") and _has_reserved_word(whole):
            return None
        width, indent = found.end() - start, found.start(_WHOLE) - start
        leading = f"\n{self.text[start : start + indent]}" if whole else ""
        forms, at = self._forms_for(listed) if mnemonic else None, found.start(_MNEMONIC) - start
        shared = self._trivia.setdefault(leading, leading)
        layout = width, indent, len(whole), len(comment), shared, forms, at, at + len(mnemonic)
        if width == len(line) and line.endswith(b"\n"):
            self._layouts[line] = layout
        else:
            self._stencils.seek(found.end())
        return layout

    def _forms_for(self, listed: str) -> _Forms:
        punctuation = listed.encode().translate(None, _NOT_PUNCTUATION) if listed else None
        if punctuation not in self._forms:
            self._forms[punctuation] = _Forms(self._decoder.shapes(listed))
        return self._forms[punctuation]

    def _label_or_directive(self, start: int, length: int) -> Statement | None:
        """Without its trivia. A directive is read once, however often its text comes."""
        written = self.text[start : start + length]
        if written[0] != ".":
            template: _Template | None = Label, (written[:-1],), written
        elif not (template := self._templates.get(written)):
            template = self._templates[written] = _directive(written)
        if not template:
            return None
        statement = object.__new__(template[0])
        _, statement._values, statement._text = template
        statement._source, statement._start, statement._length = self.source, start, length
        if type(statement) is Declaration:  # a variable has an identity, so two cannot share it
            (shared,) = statement._values[0]
            at = start + shared._start
            own = Variable._parsed(shared._values, self.source, at, at + shared._length)
            statement._values = ((own,),)
        return statement


def _directive(written: str) -> _Template | None:
    if written.startswith(".loc") and (values := _plain_loc(written)):
        return Loc, values, written
    cursor = Cursor(Source(written, ""), shared=True)
    try:
        if cursor.token in BODY_DIRECTIVES:
            statement = BODY_DIRECTIVES[cursor.advance()](cursor, 0)
        else:
            statement = read_declaration(cursor, None)
    except Fault:
        return None
    return (type(statement), statement._values, written) if cursor.kind == "end" else None


def _plain_loc(written: str) -> tuple[Any, ...] | None:
    """The fields of a `.loc` whose numbers are in plain decimal, and whose label has no offset."""
    match written.split():
        case [_, *position] if len(position) == 3 and _are_plain(position):
            return *map(int, position), None, None, None
        case [_, file, line, column, "function_name", label, "inlined_at", *call]:
            position, label = [file, line, column.removesuffix(",")], label.removesuffix(",")
            if written.count(",") == 2 and len(call) == 3 and _are_plain(position + call):
                inlined = label, None, tuple(map(int, call))
                return (*map(int, position), *inlined) if is_name(label) else None
    return None


def _are_plain(numbers: list[str]) -> bool:
    return all(map(_is_plain_number, numbers))


_is_plain_number = re.compile(r"[1-9]\d{0,17}|0").fullmatch
