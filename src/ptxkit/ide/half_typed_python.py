"""Python's parser gives up at the first error, which must not hide the PTX in other functions."""

from __future__ import annotations

import re
from itertools import pairwise

from ptxkit.inline.python.reader import MAY_HAVE_PTX, tree_of

# No line of PTX in a long string starts like this. A decorator is a part of its own, and is lost.
_TOP_LEVEL = re.compile(r"^(?:@[\w.]++(?:\(.*)?\r?$|(?:async )?def |class |\w++ = )", re.MULTILINE)
_NOT_A_LINE_END = re.compile(r"[^\r\n]")


def without_broken_parts(code: str) -> str:
    """With spaces for each top-level definition that Python cannot read. Offsets stay."""
    if not MAY_HAVE_PTX.search(code) or _is_readable(code):
        return code
    starts = [0, *(each.start() for each in _TOP_LEVEL.finditer(code)), len(code)]
    parts = (code[start:end] for start, end in pairwise(starts))
    return "".join(each if _is_readable(each) else _NOT_A_LINE_END.sub(" ", each) for each in parts)


def _is_readable(code: str) -> bool:
    try:
        tree_of(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True
