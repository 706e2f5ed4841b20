"""The table's conditions and formulas: Python expressions in which `.f32` is a modifier."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from ptxkit.isa.sizes import bits, count, extent

_MODIFIER = re.compile(r"(?<![\w)\]])\.(\w+(?:::\w+)*)")
_VERSION = re.compile(r"\b(\d+)\.(\d)\b")
FUNCTIONS: dict[str, Any] = {
    "bits": bits,
    "count": count,
    "extent": extent,
    "min": min,
    "max": max,
    "bool": bool,
}
_GLOBALS = {"__builtins__": {}, **FUNCTIONS}


class Expression:
    """Only the package's own table is ever compiled here, never a user's input."""

    __slots__ = ("_code", "names", "text")

    def __init__(self, text: str) -> None:
        self.text = text
        python = _MODIFIER.sub(r'"\1"', _VERSION.sub(r"(\1, \2)", text))
        self._code = compile(python, "<instruction table>", "eval")
        # The fields, operands and variables that it mentions, in order.
        self.names = tuple(
            name
            for name in self._code.co_names
            if name not in FUNCTIONS and f".{name}(" not in text
        )

    @property
    def modifiers(self) -> list[str]:
        return _MODIFIER.findall(self.text)

    def __call__(self, names: Mapping[str, object]) -> Any:
        return eval(self._code, _GLOBALS, names)
