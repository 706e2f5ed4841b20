"""A quick way to blank the local names of instructions: in their text, a function at a time.

What is left of an instruction's text is its template. Thousands of instructions share one, so only
one of them is taken apart by the `Blanker`, which also shows that the template can be trusted.
"""

from __future__ import annotations

import re
from collections.abc import Hashable
from itertools import accumulate, compress, repeat
from typing import NamedTuple, cast

from ptxkit.analysis import Symbol
from ptxkit.analysis.scopes import Scope
from ptxkit.analysis.scoping import Run
from ptxkit.explore.compare.lines import Blanker
from ptxkit.nodes import Instruction, Statement, UnknownInstruction
from ptxkit.nodes.access import text_as_parsed

_BETWEEN, _BLANK = "\0", "\1"  # outside comments, no instruction has these
# Neither an opcode, a modifier nor the end of a number is a name.
_split_at_names = re.compile(r"([%$_A-Za-z](?<![$_A-Za-z0-9.:\0].)[$_A-Za-z0-9]*+)").split

Patterns = dict[str, Hashable]
"""The pattern of each template; None if its instructions must be taken apart one by one."""


class Templated(NamedTuple):
    instructions: list[Instruction]
    templates: list[str]
    blanks: list[Symbol]  # what fills the blanks of them all
    ends: list[int]  # where in `blanks` each one's start, and then where the last one's end


def templated(runs: list[Run], blanker: Blanker, patterns: Patterns) -> Templated:
    """Of the instructions that are as parsed. `patterns` gains the templates that it lacked."""
    instructions: list[Instruction] = []
    scopes: list[Scope] = []
    pieces: list[str] = []  # text and names in turn
    symbols: list[Symbol | None] = []
    for scope, statements in runs:
        if plain := _plain_texts(statements):
            own = _split_at_names(_BETWEEN + _BETWEEN.join(plain.values()))
            symbols += map(scope.__getitem__, own[1::2])
            own[0] = pieces.pop() + own[0] if pieces else own[0]
            pieces += own
            instructions += plain
            scopes += repeat(scope, len(plain))
    marks = {each: f"{_BLANK}{kind}" for each, kind in blanker.kinds.items()}
    found = [symbol and marks.get(symbol.declaration) for symbol in symbols]
    pieces[1::2] = [mark or name for mark, name in zip(found, pieces[1::2], strict=True)]
    templates = "".join(pieces).split(_BETWEEN)[1:]
    blanks = cast("list[Symbol]", [*compress(symbols, found)])
    ends = [*accumulate(map(str.count, templates, repeat(_BLANK)), initial=0)]
    for template, at in dict(zip(templates, range(len(templates)), strict=True)).items():
        if template not in patterns:
            pattern, expected = blanker.line(instructions[at], scopes[at])
            patterns[template] = pattern if expected == blanks[ends[at] : ends[at + 1]] else None
    return Templated(instructions, templates, blanks, ends)


def _plain_texts(statements: list[Statement]) -> dict[Instruction, str]:
    """A slash may begin a comment, whose words are not names."""
    return {
        each: text
        for each in statements
        if isinstance(each, Instruction)
        and type(each) is not UnknownInstruction
        and (text := text_as_parsed(each))
        and "/" not in text
    }
