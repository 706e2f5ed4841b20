"""Give ptxas's verdict on each module, and say what is wrong, why, and what would be right.

The full and concise formats go to stderr; json and github go to stdout.

examples:
  ptxkit check kernel.ptx
  ptxkit check --target sm_75 --ptx-version 7.0 build/
  ptxkit check --format github --strict kernels/*.ptx
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from functools import partial
from typing import Any

from ptxkit.binary import Input
from ptxkit.cli.arguments import add_inputs
from ptxkit.cli.batch import Batch, Outcome
from ptxkit.cli.console import FINE, FOUND, CommandError, color_in_messages, print_json
from ptxkit.diagnostics import (
    Diagnostic,
    Severity,
    counted,
    did_you_mean,
    printable,
    quoted,
    render_all,
    rest_note,
)
from ptxkit.limits import MAX_PRINTED_DIAGNOSTICS
from ptxkit.nodes import Module
from ptxkit.rules import check


def configure(parser: ArgumentParser) -> None:
    add_inputs(parser)
    parser.add_argument("--format", choices=["full", "concise", "json", "github"], default="full")
    parser.add_argument(
        "--ignore",
        action="extend",
        type=lambda codes: codes.split(","),
        default=[],
        metavar="CODE",
        help="drop the diagnostics with this code; may be repeated",
    )
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    parser.add_argument("--target", metavar="sm_XX", help="judge as if .target said this")
    parser.add_argument("--ptx-version", metavar="X.Y", help="judge as if .version said this")


def run(arguments: Namespace) -> int:
    for code in arguments.ignore:
        _refuse_unknown(code)
    try:  # so that a wrong option is one message, before any file is read
        check(Module(), target=arguments.target, ptx_version=arguments.ptx_version)
    except ValueError as problem:
        raise CommandError(str(problem)) from None
    batch = Batch(arguments, partial(_check, arguments, color_in_messages()))
    if arguments.format == "json":
        print_json([record for records in batch for record in records])
    else:
        for lines in batch:
            print(*lines, sep="\n")
    return batch.status


def _refuse_unknown(code: str) -> None:
    from ptxkit.lints.codes import rules_by_code

    if code not in rules_by_code():
        raise CommandError(
            f"no code is called {quoted(code)}", *did_you_mean(code, rules_by_code())
        )


def _check(arguments: Namespace, color: bool, found: Input) -> Outcome[list[Any]]:
    module = found.parse(tolerant=True)
    every = check(module, target=arguments.target, ptx_version=arguments.ptx_version)
    diagnostics = [each for each in every if each.code not in arguments.ignore]
    if not diagnostics:
        return Outcome()
    errors = sum(each.severity is Severity.ERROR for each in diagnostics)
    status = FOUND if errors or arguments.strict else FINE
    shown = diagnostics[:MAX_PRINTED_DIAGNOSTICS]
    rest = rest_note(len(diagnostics))
    if arguments.format == "json":
        return Outcome([_record(each, found.name) for each in shown], "".join(rest), status)
    if arguments.format == "github":
        return Outcome([_annotation(each, found.name) for each in shown], "".join(rest), status)
    if arguments.format == "concise":
        return Outcome(None, "\n".join([*map(str, shown), *rest]), status)
    totals = f"{counted(errors, 'error')}, {counted(len(diagnostics) - errors, 'warning')}"
    report = f"{render_all(diagnostics, color=color)}\n\n{printable(found.name)}: {totals}"
    return Outcome(None, report, status)


def _record(diagnostic: Diagnostic, file: str) -> dict[str, Any]:
    span = diagnostic.span
    place = {key: span and getattr(span, key) for key in ("line", "column", "start", "end")}
    code, severity, message, _, notes = diagnostic
    return {
        "file": file,
        **place,
        "code": code,
        "severity": severity,
        "message": message,
        "notes": notes,
    }


def _annotation(diagnostic: Diagnostic, file: str) -> str:
    """A workflow command of GitHub Actions, escaped as its runner expects."""

    def escaped(text: str, also: str = "") -> str:
        return printable(text).translate({ord(char): f"%{ord(char):02X}" for char in f"%{also}"})

    span = diagnostic.span
    place = f",line={span.line},col={span.column}" if span else ""
    text = "%0A".join(map(escaped, (diagnostic.message, *diagnostic.notes)))
    return (
        f"::{diagnostic.severity} file={escaped(file, ':,')}{place},title={diagnostic.code}::{text}"
    )
