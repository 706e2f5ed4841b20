"""A function's name as a reader wants it first: without namespaces, apart from its arguments."""

from __future__ import annotations

import re

from ptxkit.explore.demangling import demangle
from ptxkit.explore.selection import stems_of
from ptxkit.explore.wording import cut

_NAMESPACE = re.compile(r"(?<![\w$])[\w$]+::|\(anonymous namespace\)::")
_WIDEST_TITLE, _WIDEST_ARGUMENTS = 100, 300


def title_and_arguments(name: str) -> tuple[str, str]:
    """Of `void lib::sum<lib::Half>(float*)`: `sum` and `<Half>(float*)`."""
    plain = _NAMESPACE.sub("", demangle(name))
    title = _NAMESPACE.sub("", stems_of(name)[1]).rpartition(" ")[2] or plain
    return cut(title, _WIDEST_TITLE), cut(plain.partition(title)[2], _WIDEST_ARGUMENTS)
