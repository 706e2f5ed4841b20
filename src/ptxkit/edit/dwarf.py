"""The registers that DWARF names.

A variable's location is `DW_OP_regx` or `DW_OP_bregx` and a LEB128 number, whose bytes spell a PTX
register. A name of another length would move all the data after it, so these names cannot change.
ptxas reads them too, and keeps such a register alive for the debugger.
"""

from __future__ import annotations

import re

from ptxkit.edit.declared import Names
from ptxkit.nodes import Data, Immediate, Module, Section

_SECTIONS = (".debug_info", ".debug_loc")
_LOCATION = re.compile(rb"[\x90\x92](?=([\x80-\xff]{1,18}+[\x00-\x7f]))")


def registers_in_dwarf(module: Module) -> Names:
    """Of any function. The bytes are searched, not parsed, so there may be names that none has."""
    names = Names()
    for section in module.directives:
        if isinstance(section, Section) and section.name in _SECTIONS:
            for encoded in set(_LOCATION.findall(_bytes_of(section))):
                number = sum((byte & 0x7F) << 7 * at for at, byte in enumerate(encoded))
                names.add_name(number.to_bytes(len(encoded)).lstrip(b"\0").decode("latin-1"))
    return names


def _bytes_of(section: Section) -> bytes:
    return bytes(
        int(value.value) & 0xFF if data._values[0] == "b8" and type(value) is Immediate else 0
        for data in section.body
        if isinstance(data, Data)
        for value in data._values[1]
    )
