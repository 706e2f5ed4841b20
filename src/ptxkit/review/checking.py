"""One module, judged for several targets."""

from __future__ import annotations

from collections.abc import Sequence

from ptxkit.diagnostics import Diagnostic
from ptxkit.nodes import Module
from ptxkit.rules import check


def check_for_each(
    module: Module, targets: Sequence[str], ptx_version: str | None = None
) -> list[Diagnostic]:
    """Each problem once. With several targets, its details and a note say which of them have it."""
    targets = list(dict.fromkeys(targets))
    if len(targets) < 2:
        return check(module, target=targets[0] if targets else None, ptx_version=ptx_version)
    having: dict[Diagnostic, list[str]] = {}
    for target in targets:
        for each in check(module, target=target, ptx_version=ptx_version):
            having.setdefault(each, []).append(target)
    found = [
        each._replace(
            notes=(*each.notes, *[f"only for {', '.join(own)}"] * (own != targets)),
            details={**each.details, "targets": own},
        )
        for each, own in having.items()
    ]
    return sorted(found, key=lambda each: each.span.start if each.span else 0)
