"""A difference as the text, or the JSON, that `ptxkit diff` prints."""

from __future__ import annotations

import os.path
from collections.abc import Iterator
from itertools import pairwise

from ptxkit.diagnostics import counted
from ptxkit.explore.compare.differences import Change, Difference
from ptxkit.explore.compare.lines import spelled
from ptxkit.explore.demangling import demangle
from ptxkit.explore.wording import cut
from ptxkit.nodes import Node, Variable

_WIDTH = 160
_MOST_MNEMONICS = 12


def difference_lines(difference: Difference) -> Iterator[str]:
    name = demangle(difference.function) if difference.function else "header and variables"
    yield f"== {name}: {difference.status}"
    if difference.status == "changed":
        for hunk in difference.hunks:
            lines = (_first_line([each[side] for each in hunk]) for side in (0, 1))
            yield "@@ line {} -> line {}".format(*lines)
            yield from _hunk_lines(hunk, difference.notes)
    if difference.mix:
        total = sum(difference.mix.values())
        largest = sorted(difference.mix.items(), key=lambda item: -abs(item[1]))
        change = f"{counted(abs(total), 'instruction')} {'more' if total > 0 else 'fewer'}"
        listed = [f"{mnemonic} {count:+}" for mnemonic, count in largest]
        listed[_MOST_MNEMONICS:] = ["..."] * (len(listed) > _MOST_MNEMONICS)
        yield f"mix: {change if total else 'as many instructions'}: {', '.join(listed)}"
    yield ""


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
        "status": difference.status,
        "removed": lines([old for old, new in changes if old and not new]),
        "added": lines([new for old, new in changes if new and not old]),
        "mix": difference.mix,
    }
