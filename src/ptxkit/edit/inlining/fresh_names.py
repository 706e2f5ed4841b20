"""Names for what inlining declares."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ptxkit.analysis.scopes import Declaring
from ptxkit.edit.declared import declared_in, locals_of
from ptxkit.nodes import Module, Section

_OURS = re.compile(r"[%$]?inl([0-9]{1,20})(?![0-9])").match
_SIGILS = "%$"


class InlinedNames:
    """Each new name starts with `inl` and a number that none of these declarations has there."""

    def __init__(self, declarations: Iterable[Declaring]) -> None:
        found = (_OURS(each.name) for each in declarations)
        self._last = max((int(each[1]) for each in found if each), default=0)

    def upcoming(self) -> str:
        return f"inl{self._last + 1}"

    def take(self) -> str:
        """A tag, such as `inl1`. Copied names follow it with `_`, and new ones with a letter."""
        self._last += 1
        return f"inl{self._last}"


def tagged(tag: str, name: str) -> str:
    """`%r1` becomes `%inl1_r1`. The end of a name stays, so ranges such as `%r<8>` still work."""
    return f"{name[0]}{tag}_{name[1:]}" if name[0] in _SIGILS else f"{tag}_{name}"


def all_declarations(module: Module) -> list[Declaring]:
    """Those of the top level, of sections and of every function."""
    sections = [each.body for each in module.directives if isinstance(each, Section)]
    local = (each for function in module.functions for each in locals_of(function))
    return [*declared_in([*module.directives, *sections]), *local]
