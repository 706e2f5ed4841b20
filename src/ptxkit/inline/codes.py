"""The codes that only inline PTX can have. The examples in their explanations are CUDA."""

from __future__ import annotations

from collections.abc import Callable

from ptxkit.diagnostics import Severity
from ptxkit.rules.rule import F, Registry, Rule

ASM_RULES = Registry("ptxkit.inline")


def explains(code: str, *, severity: Severity = Severity.ERROR) -> Callable[[F], F]:
    """Marks the function that finds the faults of a code. Its docstring is the explanation."""
    return ASM_RULES.defining(Rule(code, "", None, None, severity))
