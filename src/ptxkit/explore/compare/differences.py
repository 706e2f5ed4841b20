"""What changed between two modules, function by function."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from ptxkit.analysis import SymbolTable
from ptxkit.explore.compare.correspondence import corresponding_lines
from ptxkit.explore.compare.lines import CodeLine, function_lines, module_lines
from ptxkit.explore.compare.lookalikes import notes_on_lookalikes
from ptxkit.explore.compare.patches import hunks
from ptxkit.explore.selection import functions_by_name
from ptxkit.nodes import Instruction, Module, Node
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


def diff(old: Module, new: Module) -> list[Difference]:
    """Empty if the two differ only in local names, layout, comments and debug information."""
    old_functions, new_functions = functions_by_name(old), functions_by_name(new)
    old_symbols, new_symbols = SymbolTable(old), SymbolTable(new)
    with paused_collector:
        differences = [_difference(None, module_lines(old), module_lines(new))]
        for name in old_functions | new_functions:
            one, other = old_functions.get(name), new_functions.get(name)
            if str(one) != str(other):
                before = function_lines(one, old_symbols) if one else []
                after = function_lines(other, new_symbols) if other else []
                differences.append(_difference(name, before, after))
    return [each for each in differences if each.hunks]


def _difference(function: str | None, old: list[CodeLine], new: list[CodeLine]) -> Difference:
    pairs = corresponding_lines(old, new)
    found = tuple(
        tuple(
            Change(None if i is None else old[i].node, None if j is None else new[j].node)
            for _, i, j in hunk
        )
        for hunk in hunks(pairs, len(old), len(new), _CONTEXT)
    )
    mix = _mnemonics(change.new for hunk in found for change in hunk if not change.old)
    mix.subtract(_mnemonics(change.old for hunk in found for change in hunk if not change.new))
    changed = {mnemonic: count for mnemonic, count in sorted(mix.items()) if count}
    notes = notes_on_lookalikes(old, new, pairs)
    if function is None or (old and new):
        return Difference(function, "changed", found, changed, notes)
    return Difference(function, "added" if new else "removed", found, changed, notes)


def _mnemonics(nodes: Iterable[Node | None]) -> Counter[str]:
    instructions = (node for node in nodes if isinstance(node, Instruction))
    return Counter(inst.opcode + "".join(inst.modifiers) for inst in instructions)
