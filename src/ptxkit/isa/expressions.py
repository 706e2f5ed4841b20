"""The table's conditions and formulas: Python expressions in which `.f32` is a modifier."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache, cached_property
from types import CodeType
from typing import Any

from ptxkit.isa.types import bits, count, extent

_MODIFIER = r"(?<![\w)\]])\.(\w+(?:::\w+)*)"
_VERSION = r"\b(\d+)\.(\d)\b"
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

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def _code(self) -> CodeType:
        return _compiled(self.text)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The fields, operands and variables that it mentions, in order."""
        mentioned = (name for name in self._code.co_names if name not in FUNCTIONS)
        return tuple(name for name in mentioned if f".{name}(" not in self.text)

    @property
    def modifiers(self) -> list[str]:
        return re.findall(_MODIFIER, self.text)

    def __call__(self, names: Mapping[str, object]) -> Any:
        if self.text.isdigit():  # a process's first `compile` would cost `parse` 3% of its start-up
            return int(self.text)
        return eval(self._code, _GLOBALS, names)


@cache
def _compiled(text: str) -> CodeType:
    python = re.sub(_MODIFIER, r'"\1"', re.sub(_VERSION, r"(\1, \2)", text))
    return compile(python, "<instruction table>", "eval")
