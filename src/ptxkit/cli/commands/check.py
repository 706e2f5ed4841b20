"""Give ptxas's verdict on each module, and say what is wrong, why, and what would be right.

The full and concise formats go to stderr; json, github and sarif go to stdout.

examples:
  ptxkit check kernel.ptx
  ptxkit check --target sm_75 --target sm_90 --ptx-version 7.8 build/
  ptxkit check --format github --strict kernels/*.ptx
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Container, Sequence
from functools import partial
from itertools import chain

from ptxkit.binary import Input
from ptxkit.cli import console
from ptxkit.cli.arguments import add_inputs
from ptxkit.cli.batch import Batch, Outcome
from ptxkit.cli.console import FINE, FOUND, CommandError, color_in_messages
from ptxkit.cli.findings import add_format, add_list, print_entries
from ptxkit.diagnostics import Severity, printable
from ptxkit.review.checking import check_for_each
from ptxkit.rules.header import known_arch, known_version


def configure(parser: ArgumentParser) -> None:
    add_inputs(parser)
    add_format(parser)
    add_list(parser, "--ignore", "CODE", "drop the diagnostics with this code")
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    add_list(parser, "--target", "sm_XX", "judge as if .target said this")
    parser.add_argument("--ptx-version", metavar="X.Y", help="judge as if .version said this")


def run(arguments: Namespace) -> int:
    try:  # so that a wrong option is one message, before any file is read
        ignored = _codes(arguments.ignore)
        for target in arguments.target:
            known_arch(target)
        if arguments.ptx_version is not None:
            known_version(arguments.ptx_version)
    except ValueError as problem:
        raise CommandError(str(problem)) from None
    batch = Batch(arguments, partial(_check, arguments, ignored, color_in_messages()))
    if arguments.arch and not arguments.target and any(not e.embedded for e in batch.inputs()):
        advice = f"to judge a PTX file for that GPU, give --target {arguments.arch}"
        console.note(printable(f"ptxkit: --arch only chooses among a binary's modules: {advice}"))
    print_entries(arguments.format, chain.from_iterable(batch), batch)
    return batch.status


def _codes(names: list[str]) -> Container[str]:
    if not names:
        return ()
    from ptxkit.lints.codes import codes_named

    return codes_named(names)


def _check(
    arguments: Namespace, ignored: Container[str], color: bool, found: Input
) -> Outcome[Sequence[object]]:
    every = check_for_each(found.parse(tolerant=True), arguments.target, arguments.ptx_version)
    if not every:
        return Outcome()
    from ptxkit.review.reporting import report, sources_of, unsilenced  # most modules pass

    sources = sources_of(found)
    shown = unsilenced((each for each in every if each.code not in ignored), sources)
    fails = any(arguments.strict or each.severity is Severity.ERROR for each in shown)
    entries, text = report(shown, found.name, sources, arguments.format, color=color)
    return Outcome(entries, text, FOUND if fails else FINE)
