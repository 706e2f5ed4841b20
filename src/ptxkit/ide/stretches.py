"""Which instructions of an edited function must be judged again."""

from __future__ import annotations

from collections.abc import Sequence

from ptxkit.nodes import BadStatement, Instruction, Loc, Statement
from ptxkit.rules.context import Stretch
from ptxkit.source import source_of

_DECLARING_NOTHING = Instruction, Loc, BadStatement


def still_to_judge(new: Sequence[Stretch], sound: Sequence[Stretch]) -> Sequence[Stretch]:
    """`new`, with the stretches emptied that a version with no findings had too.

    Both are of one function, under the same module-level declarations. All is to be judged if the
    edit has touched a block or a declaration of the function's own.
    """
    if _nesting(new) != _nesting(sound):
        return new
    left = []
    for ours, theirs in zip(new, sound, strict=True):
        if _text(ours.statements) == _text(theirs.statements):
            left.append(ours._replace(statements=()))
        elif _declarations(ours) == _declarations(theirs):
            left.append(ours)
        else:
            return new
    return left


def _nesting(stretches: Sequence[Stretch]) -> list[int]:
    """The number of each one's block."""
    numbers: dict[object, int] = {}
    return [numbers.setdefault(each.scope.level, len(numbers)) for each in stretches]


def _declarations(stretch: Stretch) -> list[str]:
    return [_text([e]) for e in stretch.statements if not isinstance(e, _DECLARING_NOTHING)]


def _text(statements: Sequence[Statement]) -> str:
    first, last = (statements[0].span, statements[-1].span) if statements else (None, None)
    return source_of(first).text[first.start : last.end] if first and last else ""
