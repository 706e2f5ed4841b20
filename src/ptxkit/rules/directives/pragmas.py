"""The strings of `.pragma`."""

from __future__ import annotations

import re

from ptxkit.diagnostics import Severity, did_you_mean, quoted
from ptxkit.nodes import Function, Node, Pragma
from ptxkit.rules.availability import Findings, uses
from ptxkit.rules.context import Context
from ptxkit.rules.rule import PARTS, Finding, explains, rule

_ANYWHERE = "nounroll"
_IN_BODIES = {
    "used_bytes_mask": "ptx 8.3, sm_50",
    "enable_smem_spilling": "ptx 8.7, sm_75",
    "frequency": "ptx 9.0",
    "mma_throughput": "ptx 9.3",
}
_ARGUMENTS = {
    "used_bytes_mask": ("an integer", r"[-+]?(?:0[xX][0-9a-fA-F]+|[0-9]+)"),
    "frequency": ("a positive integer", r"\+?(?:0[xX]0*+[0-9a-fA-F]+|0*+[0-9]+)"),
}


@rule("bad-pragma", runs_on=PARTS)
def pragmas(context: Context) -> Findings:
    """All pragmas but `nounroll` stand in a function's body. `frequency` and `used_bytes_mask` take
    an integer.

    Wrong:
        .pragma "frequency";
    Right:
        .pragma "frequency 32";
    """
    for pragma, _, function in context.placed(Pragma):
        yield uses(pragma, "`.pragma`", "ptx 2.0")
        for text in pragma.strings:
            yield from _check_string(pragma, text, in_body=function is not None)
    for function in context.every(Function):
        for directive in function.directives:
            for value in directive.values if directive.name == "pragma" else ():
                yield from _check_string(directive, str(value), in_body=False)


def _check_string(node: Node, text: str, *, in_body: bool) -> Findings:
    if text == _ANYWHERE:
        return
    name = next(filter(text.startswith, _IN_BODIES), None)
    if name is None:
        yield _unknown(node, text)
    elif not in_body:
        yield Finding(node, f"the pragma `{name}` is only for a function's body")
    elif name in _ARGUMENTS and not re.fullmatch(rf"{name}\s*{_ARGUMENTS[name][1]}", text):
        yield Finding(node, f"the pragma `{name}` takes {_ARGUMENTS[name][0]}")
    else:
        yield uses(node, f"the pragma `{name}`", _IN_BODIES[name])


@explains("unknown-pragma", severity=Severity.WARNING)
def _unknown(node: Node, text: str) -> Finding:
    """The pragma is none that PTX documents. ptxas ignores one that it does not know in a function,
    and fails on it elsewhere when it generates code.

    Wrong:
        .pragma "no_unroll";
    Right:
        .pragma "nounroll";
    """
    notes = did_you_mean(text, [_ANYWHERE, *_IN_BODIES])
    return Finding(node, f"unknown pragma {quoted(text)}", notes, code="unknown-pragma")
