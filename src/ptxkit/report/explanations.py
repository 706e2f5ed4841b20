"""What the reference says of the forms and special registers in a module, and of its codes."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.isa.table import opcode_of
from ptxkit.lints.codes import rules_by_code
from ptxkit.nodes import Instruction
from ptxkit.nodes.access import match_of
from ptxkit.reference import Entry, entries_named, instruction_entry
from ptxkit.reference.opcode_entries import opcode_entry
from ptxkit.report.packing import Record, plain


class Explanations:
    """`records` are by a key that means the same in every module, so a page holds each once."""

    def __init__(self) -> None:
        self.records: dict[str, Record] = {}
        self._keys: dict[object, str | None] = {}

    def of_instruction(self, inst: Instruction) -> str | None:
        """The key of its form, or of its opcode if it fits none. None if that is unknown too."""
        if not (form := match_of(inst)):
            opcode = opcode_of(inst.opcode + "".join(inst.modifiers))
            return self._keep(opcode.name, opcode_entry(opcode)) if opcode else None
        if form not in self._keys:
            entry = instruction_entry(inst, with_example=False)
            self._keys[form] = entry and self._keep(" ".join(entry.syntax[:1]) or entry.name, entry)
        return self._keys[form]

    def note_name(self, name: str) -> None:
        """A special register is kept under its own name."""
        if name in SPECIAL_REGISTERS:
            for entry in entries_named(name)[:1]:
                self._keep(name, entry)

    def _keep(self, key: str, entry: Entry) -> str:
        self.records[key] = _record(entry)
        return key


@lru_cache(maxsize=1024)
def _record(entry: Entry) -> Record:
    return {
        "name": entry.name,
        "summary": entry.summary,
        "text": entry.text,
        "syntax": entry.syntax,
        "items": plain([*entry.modifiers, *entry.operands, *entry.properties]),
        "support": entry.support and str(entry.support),
        "notes": entry.notes,
        "manual": entry.manual,
    }


def code_explanations(codes: Iterable[str]) -> dict[str, str]:
    known = rules_by_code()
    return {code: known[code][0].explanation for code in sorted(set(codes)) if code in known}
