"""Differences as hunks with context, and as a patch."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ptxkit.explore.compare.alignment import Pairs, align, gaps_between
from ptxkit.source import encode

Edit = tuple[str, int | None, int | None]
"""` `, `-` or `+`, and the item's position in the old and in the new sequence."""

_LINE = re.compile(r"[^\n]*\n|[^\n]+")


def hunks(pairs: Pairs, old_length: int, new_length: int, context: int) -> Iterator[list[Edit]]:
    hunk: list[Edit] = []
    i = j = 0  # where the last gap ended

    def unchanged(first_old: int, first_new: int, count: int) -> list[Edit]:
        return [(" ", first_old + n, first_new + n) for n in range(count)]

    for old, new in gaps_between(pairs, old_length, new_length):
        before = old.start - i
        if hunk and before > 2 * context:
            yield hunk + unchanged(i, j, context)
            hunk = []
        before = before if hunk else min(before, context)
        hunk += unchanged(old.start - before, new.start - before, before)
        hunk += [("-", at, None) for at in old]
        hunk += [("+", None, at) for at in new]
        i, j = old.stop, new.stop
    if hunk:
        yield hunk + unchanged(i, j, min(old_length - i, context))


def unified_diff(name: str, before: str, after: str) -> str:
    """A patch for `patch -p0` or `git apply -p0`."""
    old, new = _LINE.findall(before), _LINE.findall(after)
    lines = [f"{sign} {_in_heading(name)}\n" for sign in ("---", "+++")]
    for hunk in hunks(align(old, new), len(old), len(new), context=3):
        olds = [i for _, i, _ in hunk if i is not None]
        news = [j for _, _, j in hunk if j is not None]
        lines.append(f"@@ -{_extent(olds)} +{_extent(news)} @@\n")
        for sign, i, j in hunk:
            line = old[i] if i is not None else new[j or 0]
            lines.append(sign + line + "\n\\ No newline at end of file\n" * (line[-1] != "\n"))
    return "".join(lines)


def _in_heading(name: str) -> str:
    """As git writes a path: a tab ends one with spaces, and C's quotes hold any other odd one."""
    if name.isprintable() and name == name.strip() and '"' not in name:
        return name + "\t" * (" " in name)
    spelled = (chr(b) if 32 <= b < 127 and b not in b'"\\' else f"\\{b:03o}" for b in encode(name))
    return f'"{"".join(spelled)}"'


def _extent(positions: list[int]) -> str:
    return f"{positions[0] + 1},{len(positions)}" if positions else "0,0"
