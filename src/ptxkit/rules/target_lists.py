"""The lists of labels and functions that indirect branches and calls choose among."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ptxkit.analysis.scopes import Scope
from ptxkit.diagnostics import Diagnostic, error, quoted
from ptxkit.nodes import BranchTargets, CallTargets, Function, Label, LabelRange, Name
from ptxkit.rules.context import Context
from ptxkit.rules.findings import Findings, declared_at, uses


def check_target_lists(context: Context) -> Findings:
    for branches, scope, _ in context.placed(BranchTargets):
        yield uses(branches, "`.branchtargets`", "ptx 6.0, sm_30")
        for target in branches.targets:
            yield from _check_target(context, scope, target, Label)
    for calls, scope, _ in context.placed(CallTargets):
        yield uses(calls, "`.calltargets`", "ptx 2.1, sm_20")
        for target in calls.targets:
            yield from _check_target(context, scope, target, Function)


def _check_target(
    context: Context, scope: Scope, target: Name | LabelRange, wanted: type[Label | Function]
) -> Iterator[Diagnostic]:
    """It stops at the first fault, so that `L<2000000000>` costs nothing."""
    names: Iterable[str] = [target.name]
    if isinstance(target, LabelRange):
        names = (f"{target.name}{index}" for index in range(target.count))
    for name in names:
        symbol = scope[name]
        if symbol and isinstance(symbol.declaration, wanted):
            continue
        noun = wanted.__name__.lower()
        if symbol:
            message = f"{quoted(name)} is a {symbol.kind}, not a {noun}"
            notes = declared_at(name, symbol.declaration)
            yield error("bad-target-list", message, target.span, *notes)
        elif not context.may_be_declared(name):
            yield error("undeclared-name", f"no {noun} {quoted(name)} is in reach", target.span)
        return
