"""What changed between two modules, function by function."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable
from operator import eq
from typing import Literal, NamedTuple

from ptxkit.analysis import SymbolTable
from ptxkit.explore.compare.correspondence import corresponding_lines
from ptxkit.explore.compare.function_pairs import pair_by_name
from ptxkit.explore.compare.listings import NO_CODE, ComparedCode, function_code, module_code
from ptxkit.explore.compare.lookalikes import notes_on_lookalikes
from ptxkit.explore.compare.patches import hunks
from ptxkit.explore.compare.templates import Patterns
from ptxkit.explore.selection import functions_by_name
from ptxkit.nodes import Function, Instruction, Module, Node
from ptxkit.nodes.access import text_as_parsed
from ptxkit.syntax.collector import paused_collector

_CONTEXT = 2


class Change(NamedTuple):
    """A removed line has no `new`, an added one no `old`, and a line of context has both."""

    old: Node | None
    new: Node | None


class Difference(NamedTuple):
    """How one function differs; with no `function`, how the header and the variables do."""

    function: str | None
    status: Literal["added", "removed", "changed"]
    hunks: tuple[tuple[Change, ...], ...]
    mix: dict[str, int]  # how many more, or fewer, instructions there are of each mnemonic
    notes: dict[Node, str]  # why a removed and an added line differ, though they read alike

    @property
    def old_function(self) -> str | None:
        """Its name in the old module: not `function`, if a new signature changed the name."""
        if self.status == "added" or self.function is None:
            return None
        changes = [change for hunk in self.hunks for change in hunk]
        old, new = (next(filter(None, side), None) for side in zip(*changes, strict=True))
        has_headings = isinstance(new, Function) and new.name == self.function
        return old.name if has_headings and isinstance(old, Function) else self.function


def diff(old: Module, new: Module, *, functions: Collection[str] | None = None) -> list[Difference]:
    """Empty if the two differ only in local names, layout, comments and debug information.

    With `functions`, only those are compared that have one of these names on either side.
    """
    olds, news = ([*functions_by_name(each).values()] for each in (old, new))
    tables = dict.fromkeys(olds, SymbolTable(old)) | dict.fromkeys(news, SymbolTable(new))
    seen: Patterns = {}
    differences = []
    with paused_collector:
        if functions is None:
            differences.append(_difference(None, module_code(old), module_code(new)))
        for i, j in pair_by_name(olds, news, lambda e: function_code(e, tables[e], seen).code):
            pair = None if i is None else olds[i], None if j is None else news[j]
            names = [each.name for each in pair if each]
            is_wanted = functions is None or any(name in functions for name in names)
            if is_wanted and not _has_the_same_text(*pair):
                sides = (function_code(e, tables[e], seen) if e else NO_CODE for e in pair)
                differences.append(_difference(names[-1], *sides))
    return [each for each in differences if each.hunks]


def _has_the_same_text(old: Function | None, new: Function | None) -> bool:
    """Printing takes long, so it is left until no statement has shown a difference."""
    if not (old and new):
        return False
    texts = (map(text_as_parsed, each.body or ()) for each in (old, new))
    return all(map(eq, *texts)) and str(old) == str(new)


def _difference(function: str | None, old: ComparedCode, new: ComparedCode) -> Difference:
    pairs = corresponding_lines(old.code, new.code)
    olds, news = old.nodes, new.nodes
    found = tuple(
        tuple(
            [
                Change(None if i is None else olds[i], None if j is None else news[j])
                for _, i, j in hunk
            ]
        )
        for hunk in hunks(pairs, len(olds), len(news), _CONTEXT)
    )
    mix = _mnemonics(after for hunk in found for before, after in hunk if before is None)
    mix.subtract(_mnemonics(before for hunk in found for before, after in hunk if after is None))
    changed = {mnemonic: count for mnemonic, count in sorted(mix.items()) if count}
    notes = notes_on_lookalikes(old, new, pairs)
    if function is None or (olds and news):
        return Difference(function, "changed", found, changed, notes)
    return Difference(function, "added" if news else "removed", found, changed, notes)


def _mnemonics(nodes: Iterable[Node | None]) -> Counter[str]:
    instructions = (node for node in nodes if isinstance(node, Instruction))
    return Counter(inst.opcode + "".join(inst.modifiers) for inst in instructions)
