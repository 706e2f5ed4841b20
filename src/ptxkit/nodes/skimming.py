"""Takes the names out of an instruction's text, which is quicker than making its operands."""

from __future__ import annotations

import re

from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.nodes.instruction import Instruction
from ptxkit.nodes.literals import NAME

_GUARD = rf"@!?({NAME})\s++"
_PLAIN = rf"(?:{_GUARD})?+[a-z][\w.:]*+\s*+(?:({NAME})(?=[,;]))?+([-+\w$%\s,\[\]{{}}]*+);"
_match_plain = re.compile(_PLAIN, re.ASCII).fullmatch
_find_names = re.compile(rf"(?<![\w$]){NAME}", re.ASCII).findall
_has_no_special_register = frozenset(SPECIAL_REGISTERS).isdisjoint


def skim(inst: Instruction) -> tuple[str | None, str | None, list[str]] | None:
    """The guard's name, the first operand if it is only a name, and the other names in order.

    None unless it is as parsed, and has only names, numbers, addresses and vectors of those.
    """
    if not (found := _match_plain(inst._text or "")):
        return None
    guard, first, rest = found.groups()
    others = _find_names(rest)
    is_plain = first not in SPECIAL_REGISTERS and _has_no_special_register(others)
    return (guard, first, others) if is_plain else None
