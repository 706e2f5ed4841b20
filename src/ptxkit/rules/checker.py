"""Applies all the rules to a module."""

from __future__ import annotations

from ptxkit.diagnostics import Diagnostic
from ptxkit.isa.targets import Arch, IsaVersion
from ptxkit.nodes import Module
from ptxkit.rules.context import Context
from ptxkit.rules.instructions import check_instructions
from ptxkit.syntax.collector import paused_collector


def check(module: Module) -> list[Diagnostic]:
    """Every problem of a module, those of parsing included, in the order of the text."""
    version = IsaVersion.parse(module.version) if module.version else None
    with paused_collector:
        context = Context(module, version, Arch.parse(module.target or ""))
        found = [*module.diagnostics, *check_instructions(context)]
    return sorted(found, key=lambda each: each.span.start if each.span else 0)
