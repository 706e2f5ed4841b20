"""A difference as the text, or the JSON, that `ptxkit diff` prints."""

from __future__ import annotations

import os.path
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ptxkit.analysis import SourceLines
from ptxkit.analysis.source_lines import outermost_line
from ptxkit.diagnostics import counted
from ptxkit.explore.compare.differences import Change, Difference
from ptxkit.explore.compare.lines import spelled
from ptxkit.explore.demangling import demangle
from ptxkit.explore.wording import cut, spell_position
from ptxkit.nodes import Instruction, Node, Variable

NO_FUNCTION = "header and variables"
_WIDTH = 160
_MOST_MNEMONICS = 12


def difference_lines(difference: Difference, new_lines: SourceLines | None = None) -> Iterator[str]:
    """With the new module's source lines, a hunk says where in the user's code it is."""
    name = demangle(difference.function) if difference.function else NO_FUNCTION
    yield f"== {name}: {difference.status}"
    if (old_name := difference.old_function) and old_name != difference.function:
        yield f"was {demangle(old_name)}"
    if difference.status == "changed":
        for hunk in difference.hunks:
            lines = (_first_line([each[side] for each in hunk]) for side in (0, 1))
            place = _place(hunk, new_lines) if new_lines else ""
            yield "@@ line {} -> line {}{}".format(*lines, place)
            yield from _hunk_lines(hunk, difference.notes)
    if difference.mix:
        total = sum(difference.mix.values())
        largest = sorted(difference.mix.items(), key=lambda item: -abs(item[1]))
        change = f"{counted(abs(total), 'instruction')} {'more' if total > 0 else 'fewer'}"
        listed = [f"{mnemonic} {count:+}" for mnemonic, count in largest]
        listed[_MOST_MNEMONICS:] = ["..."] * (len(listed) > _MOST_MNEMONICS)
        yield f"mix: {change if total else 'as many instructions'}: {', '.join(listed)}"
    yield ""


def _place(hunk: tuple[Change, ...], lines: SourceLines) -> str:
    """That of the first added instruction or, if none is, of the first that stays."""
    nodes = (new for _, new in sorted(hunk, key=lambda change: change.old is not None))
    found = (outermost_line(lines, each) for each in nodes if isinstance(each, Instruction))
    return next((f"  // {spell_position(each)}" for each in found if each), "")


def _hunk_lines(hunk: tuple[Change, ...], notes: dict[Node, str]) -> Iterator[str]:
    nodes = [node for old, new in hunk if (node := new or old)]
    texts = list(map(spelled, nodes))
    tables = [text for node, text in zip(nodes, texts, strict=True) if isinstance(node, Variable)]
    shortened = _shortened(tables)
    for (old, new), node, text in zip(hunk, nodes, texts, strict=True):
        sign = " " if old and new else "-" if old else "+"
        note = f"  // {notes[node]}" if node in notes else ""
        yield f"{sign}   {shortened.get(text, text)}{note}"


def _shortened(texts: list[str]) -> dict[str, str]:
    """Cuts each long text around the first place where it differs from the most similar one."""
    alike = dict.fromkeys((text for text in texts if len(text) > _WIDTH), 0)
    for pair in pairwise(sorted(alike)):
        shared = len(os.path.commonprefix(pair))  # noqa: RUF071 (no paths)
        alike |= {text: max(alike[text], shared) for text in pair}
    margin = _WIDTH // 4
    return {
        text: cut(f"{text[:margin]} ... {text[at - margin :]}" if at > 2 * margin else text, _WIDTH)
        for text, at in alike.items()
    }


def _first_line(nodes: list[Node | None]) -> int | str:
    return next((node.span.line for node in nodes if node and node.span), "-")


def difference_record(
    difference: Difference, old: str | None, new: str | None
) -> dict[str, object]:
    def lines(nodes: list[Node]) -> list[dict[str, object]]:
        return [
            {"line": e.span and e.span.line, "text": spelled(e), "note": difference.notes.get(e)}
            for e in nodes
        ]

    changes = [change for hunk in difference.hunks for change in hunk]
    return {
        "old": old,
        "new": new,
        "function": difference.function,
        "old_function": difference.old_function,
        "status": difference.status,
        "removed": lines([old for old, new in changes if old and not new]),
        "added": lines([new for old, new in changes if new and not old]),
        "mix": difference.mix,
    }


class DiffStat(NamedTuple):
    """How large a difference is. Its fields are the keys of `diff --stat --json`."""

    old: str | None
    new: str | None
    function: str | None
    old_function: str | None
    status: str
    lines_removed: int
    lines_added: int
    mix: dict[str, int]

    @classmethod
    def of(cls, difference: Difference, old: str | None, new: str | None) -> DiffStat:
        function, status, hunks, mix, _ = difference
        removed = sum(change.new is None for hunk in hunks for change in hunk)
        added = sum(change.old is None for hunk in hunks for change in hunk)
        return cls(old, new, function, difference.old_function, status, removed, added, mix)
