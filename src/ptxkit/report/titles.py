"""A function's name as a reader wants it first: without namespaces, apart from its arguments."""

from __future__ import annotations

import re
from functools import lru_cache

from ptxkit.explore.demangling import demangle
from ptxkit.explore.wording import cut, outside_brackets

_CLUTTER = re.compile(
    r"(?<![\w$])[\w$]+::(?!operator|~)|\(anonymous namespace\)::|\[abi:[^\]]*\]", re.ASCII
)
_LAST_NAME = re.compile(r"(?:\S*operator )?\S*\Z")
_WIDEST_TITLE, _WIDEST_ARGUMENTS = 100, 300


@lru_cache(maxsize=4096)
def title_and_arguments(name: str) -> tuple[str, str]:
    """Of `void lib::sum<lib::Half>(float*)`: `sum` and `<Half>(float*)`."""
    plain = _CLUTTER.sub("", demangle(name))
    pieces = outside_brackets(plain)
    calls = [at for at, (_, end) in enumerate(pieces) if plain.startswith("(", end)]
    named = [(start, end) for start, end in pieces[: calls[-1] + 1] if start < end] if calls else []
    if not named:
        return cut(plain, _WIDEST_TITLE), ""
    words = "".join(plain[start:end] for start, end in named).rstrip()
    title = _LAST_NAME.findall(words[-_WIDEST_ARGUMENTS:])[0]
    return cut(title, _WIDEST_TITLE), cut(plain[named[-1][1] :], _WIDEST_ARGUMENTS)


def brief_name(name: str, width: int) -> str:
    """Its title, with as much of its arguments as there is room for."""
    return cut("".join(title_and_arguments(name)), width)
