"""C++ names as their source spells them."""

from __future__ import annotations

import re
from functools import lru_cache

from ptxkit.explore.demangling.native import demangle_natively

_LONGEST_MANGLED = 8192  # the demangler recurses once a character, in C

# Each reference to an earlier part of a name can double the result, and each expansion of a pack
# can multiply it. A short name with few of them is harmless.
_REFERENCE = re.compile(r"[ST][0-9A-Z]*_")
_PACK = re.compile("Dp|sp|sZ|f[lrLR]")
_LONGEST_HARMLESS = 256
_MOST_HARMLESS_GROWTH = 1 << 12


@lru_cache(maxsize=4096)
def demangle(name: str) -> str:
    """A C++ name as its source spells it. Any other, or one past the limits, comes back as is."""
    if not (name.startswith("_Z") and name.isascii() and name.isprintable()):
        return name
    if not _is_harmless(name):
        from ptxkit.explore.demangling.child_process import demangle_in_child

        return (len(name) <= _LONGEST_MANGLED and demangle_in_child(name)) or name
    return demangle_natively(name) or name


def _is_harmless(name: str) -> bool:
    if len(name) > _LONGEST_HARMLESS:
        return False
    growth: int = 2 ** len(_REFERENCE.findall(name)) * len(name) ** len(_PACK.findall(name))
    return growth <= _MOST_HARMLESS_GROWTH
