"""Find the lowest PTX version under which a module passes with its own target, the targets that it
can be built for, and the statements that force each.

examples:
  ptxkit requires kernel.ptx
  ptxkit requires --json kernel.ptx
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import Any

from ptxkit.cli import console
from ptxkit.cli.arguments import add_input, add_json
from ptxkit.cli.choosing import only_input
from ptxkit.cli.console import FINE, FOUND, color_in_messages, print_json
from ptxkit.diagnostics import printable, render_all
from ptxkit.rules import Reason, requires

_REASONS_SHOWN = 10


def configure(parser: ArgumentParser) -> None:
    add_input(parser)
    add_json(parser)


def run(arguments: Namespace) -> int:
    found = only_input(arguments.file, arguments.arch)
    module = found.parse(tolerant=True)
    needs = requires(module)
    if needs.errors:
        console.note(render_all(needs.errors, color=color_in_messages()))
        return FOUND
    if arguments.json:
        document = {
            "source": found.name,
            "version": needs.version,
            "targets": needs.targets,
            "version_reasons": list(map(_record, needs.version_reasons)),
            "target_reasons": list(map(_record, needs.target_reasons)),
        }
        print_json(document)
    else:
        version = needs.version or f"none works for {module.target}"
        print(f"PTX version: {version} (the header says {module.version})")
        _print_reasons(needs.version_reasons)
        print(f"targets: {' '.join(needs.targets) or 'none'} (the header says {module.target})")
        _print_reasons(needs.target_reasons)
    return FINE if needs.version else FOUND


def _print_reasons(reasons: tuple[Reason, ...]) -> None:
    for reason in reasons[:_REASONS_SHOWN]:
        print(printable(f"  {reason.span}: {reason.text}: needs {reason.needs}"))
    if len(reasons) > _REASONS_SHOWN:
        print(f"  ... and {len(reasons) - _REASONS_SHOWN} more, which --json lists")


def _record(reason: Reason) -> dict[str, Any]:
    span = reason.span
    place = {"line": span and span.line, "column": span and span.column}
    return {**place, "text": reason.text, "needs": reason.needs}
