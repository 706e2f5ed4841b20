"""Takes the names out of an instruction's text, which is quicker than making its operands."""

from __future__ import annotations

import re

from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.nodes.instruction import Instruction

# The text has been parsed, so these need not check it. They match quicker without `\w` and `?`.
_FIRST, _NEXT = "%$_A-Za-z", "$_A-Za-z0-9"
_NAME = f"[{_FIRST}][{_NEXT}]*+"
_GUARD = rf"@!?({_NAME})[ \t]++"
_MNEMONIC = rf"[a-z][{_NEXT}.:]*+[ \t]*+"
_REST = rf"[-+%{_NEXT} \t,\[\]{{}}]*+"
_match_plain = re.compile(rf"(?:{_GUARD}|){_MNEMONIC}(?:({_NAME})(?=[,;])|)({_REST});").fullmatch
# Neither the `x1` of `0x1` nor the operator `%` is a name.
_find_names = re.compile(rf"[{_FIRST}](?<![{_NEXT}].)[{_NEXT}]*+(?<!%)").findall
_has_no_special_register = frozenset(SPECIAL_REGISTERS).isdisjoint


def skim(inst: Instruction) -> tuple[str | None, str | None, list[str]] | None:
    """The guard's name, the first operand if it is only a name, and the other names in order.

    None unless it is as parsed, and has only names, numbers, addresses and vectors, on one line.
    """
    if not (found := _match_plain(inst._text or "")):
        return None
    guard, first, rest = found.groups()
    others = _find_names(rest)
    is_plain = first not in SPECIAL_REGISTERS and _has_no_special_register(others)
    return (guard, first, others) if is_plain else None
