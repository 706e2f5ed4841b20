"""A module's `Requirements` and their CUDA releases, as the text and JSON of `requires`."""

from __future__ import annotations

from collections.abc import Iterator

from ptxkit.explore.compat.compat_report import release_record
from ptxkit.explore.compat.releases import Release, first_with_ptx
from ptxkit.explore.compat.verdicts import reach
from ptxkit.isa.targets import Arch, IsaVersion
from ptxkit.nodes import Module
from ptxkit.rules import Reason, Requirements

_REASONS_SHOWN = 10


def requirements_lines(needs: Requirements, module: Module) -> Iterator[str]:
    version = needs.version or f"none works for {module.target}"
    yield f"PTX version: {version} (the header says {module.version})"
    yield from _reason_lines(needs.version_reasons)
    if needs.version and needs.version != module.version:
        yield f"  with .version {needs.version}, it would need {_release(needs.version)}"
    yield f"targets: {' '.join(needs.targets) or 'none'} (the header says {module.target})"
    yield from _reason_lines(needs.target_reasons)
    if target := Arch.parse(module.target or ""):
        yield f"as written, it loads on {reach(target)}; it needs {_release(module.version)}"
        if target.suffix and any(name[-1].isdigit() for name in needs.targets):
            yield f"  nothing in it needs the `{target.suffix}`: change .target to run elsewhere"
        elif target.suffix:
            yield f"  code for {target} does not move on to later generations"


def inline_lines(needs: Requirements) -> Iterator[str]:
    """For a source file, which has no header; nothing if it has no PTX."""
    if needs.version:
        release = _release(needs.version)
        yield f"PTX version: {needs.version}" + f", which needs {release}" * bool(release)
        yield from _reason_lines(needs.version_reasons)
        yield f"targets: {' '.join(needs.targets) or 'none'}"
        yield from _reason_lines(needs.target_reasons)


def requirements_record(needs: Requirements, module: Module, source: str) -> dict[str, object]:
    target = Arch.parse(module.target or "")
    return {
        "source": source,
        "version": needs.version,
        "targets": needs.targets,
        "version_reasons": list(map(_reason_record, needs.version_reasons)),
        "target_reasons": list(map(_reason_record, needs.target_reasons)),
        "release": release_record(_release(needs.version)),
        "as_written": {
            "version": module.version,
            "target": module.target,
            "release": release_record(_release(module.version)),
            "gpus": target and reach(target),
        },
    }


def _release(version: str | None) -> Release | None:
    return first_with_ptx(IsaVersion.parse(version)) if version else None


def _reason_lines(reasons: tuple[Reason, ...]) -> Iterator[str]:
    for reason in reasons[:_REASONS_SHOWN]:
        yield f"  {reason.span}: {reason.text}: needs {reason.needs}"
    if len(reasons) > _REASONS_SHOWN:
        yield f"  ... and {len(reasons) - _REASONS_SHOWN} more, which --json lists"


def _reason_record(reason: Reason) -> dict[str, object]:
    span = reason.span
    place = {"line": span and span.line, "column": span and span.column}
    return {**place, "text": reason.text, "needs": reason.needs}
