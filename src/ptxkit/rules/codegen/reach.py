"""Which functions ptxas generates code for. Without `-c`, it drops those that no kernel needs."""

from __future__ import annotations

from collections.abc import Iterable

from ptxkit.diagnostics import Severity, quoted
from ptxkit.nodes import Function
from ptxkit.rules.context import Context
from ptxkit.rules.rule import Finding, explains


def needed_by(context: Context, roots: Iterable[Function]) -> list[Function]:
    """Some functions, and all that they call or take the address of, at any depth."""
    from ptxkit.analysis.calls import definition_of, functions_named_by

    calls = context.analyses.calls
    found = [definition_of(calls, each) for each in roots]
    seen = set(found)
    for function in found:  # it grows
        for other in (*calls.callees(function), *functions_named_by(calls, function)):
            if other not in seen and not other.is_kernel:
                seen.add(other)
                found.append(other)
    return found


def kernels_of(context: Context) -> list[Function]:
    return [each for each in context.every(Function) if each.is_kernel and each.body]


def _names_needed(context: Context) -> set[str]:
    return {each.name for each in needed_by(context, kernels_of(context))}


@explains("depends-on-options", severity=Severity.WARNING)
def in_function(context: Context, function: Function, finding: Finding) -> Finding:
    """ptxas refuses the module under some of its options and not under others, and the message says
    which. With `-c` it compiles every function; without, only those that a kernel needs.

    Wrong:
        .visible .func unused(.param .u16 a) { ret; }
    Right:
        .visible .func unused(.param .b32 a) { ret; }
    """
    if function.is_kernel or function.name in context.once(_names_needed):
        return finding
    note = f"ptxas refuses this only with `-c`, since no kernel needs {quoted(function.name)}"
    return finding._replace(notes=[*finding.notes, note], code="depends-on-options")
