"""Which of the table's rules apply to an instruction."""

from __future__ import annotations

from collections.abc import Iterator

from ptxkit.isa.matching import FormMatch, Names
from ptxkit.isa.model import Clause
from ptxkit.isa.targets import Arch, IsaVersion


def applicable_rules(
    match: FormMatch, version: IsaVersion | None, arch: Arch | None
) -> Iterator[tuple[Clause, str | None]]:
    """Each rule that applies, with the modifier or operand that brings it into play, if one does.

    Tables must all have a row (`match.is_listed`), as conditions may use what the rows define.
    Where the version or the target is None, no rule applies whose condition asks about it.
    """
    names = Names(match.names, ptx=version, sm=arch and arch.chip, target=str(arch))
    unknown = {*(() if version else ("ptx",)), *(() if arch else ("sm", "target"))}
    for table, row in match.rows:
        if row and row.needs:
            culprit = None if table.inputs[1:] else culprit_among(match, table.inputs)
            yield Clause("needs", str(row.needs), row.origin, row.needs), culprit
    for rule in match.form.rules:
        is_decidable = not rule.condition or unknown.isdisjoint(rule.condition.names)
        if is_decidable and match.brings_into_play(rule, names):
            written = next((each for each in match.modifiers if each in rule.modifiers), None)
            yield rule, culprit_among(match, rule.condition.names) if rule.condition else written


def culprit_among(match: FormMatch, names: tuple[str, ...]) -> str | None:
    """The first of some names that the instruction has: as a modifier, or an operand's name."""
    qualified = {field.qualifier: name for name, field in match.opcode.fields.items()}
    for name in names:
        if name in match.places:
            return name
        if name in match.values:
            return match.written[qualified.get(name, name)]
    return None
