"""Replaces calls with the code of their callee. `inliner.py` has the steps in order."""

from ptxkit.nodes import Function, Module
from ptxkit.nodes.module import check_is_module
from ptxkit.syntax.collector import paused_collector


def inline(
    module: Module, function: Function | str, *, within: Function | str | None = None
) -> Module:
    """Replaces each direct call of a function, or each in `within`, with a copy of its body.

    The function itself stays. ValueError if it is recursive, or a copy would not do the same.
    """
    from ptxkit.edit.inlining.inliner import inlined  # it imports classes of instructions

    check_is_module(module, "inline")
    with paused_collector:
        return inlined(module, function, within)
