"""Comments that silence a finding: `// ptxkit: ignore[bank-conflict, shared-race]`."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ptxkit.diagnostics import Diagnostic
from ptxkit.lints.definition import LINTS
from ptxkit.nodes import Function, Statement
from ptxkit.source import source_of

_IGNORE = re.compile(r"(?://|/\*|#).*?\bptxkit: *ignore *\[([^\]\n]*)\]")


def is_silenced(code: str, lines: Iterable[str]) -> bool:
    """Whether a comment in one of some lines, of any language, names a code or its group."""
    listed = (each for line in lines for each in _IGNORE.findall(line))
    names = {name.strip() for each in listed for name in each.split(",")}
    return bool(names) and (
        code in names or any(e.code == code and e.group in names for e in LINTS)
    )


def is_silenced_in_ptx(finding: Diagnostic, function: Function | None = None) -> bool:
    """A comment counts on the statement's line or just above it; on a function's, for all of it."""
    owners = [each for each in (finding.node, function) if isinstance(each, Statement)]
    lines = [comment for each in owners for comment in each.comments]
    # The comments beside a variable, or after a function's `{`, belong to another node.
    for span in filter(None, (finding.span, function.span if function else None)):
        text = source_of(span).text
        end = text.find("\n", span.start)
        lines.append(text[span.start : end if end >= 0 else None])
    return is_silenced(finding.code, lines)
