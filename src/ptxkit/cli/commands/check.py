"""Give ptxas's verdict on each module, and say what is wrong, why, and what would be right.

In CUDA C++ and Python source, it checks the inline PTX, with no compiler.
The full and concise formats go to stderr; json, github and sarif go to stdout.

examples:
  ptxkit check kernel.ptx
  ptxkit check --target sm_90a src/ kernel.cu
  ptxkit check --target sm_75 --target sm_90 --ptx-version 7.8 build/
  ptxkit check --format github --strict kernels/*.ptx
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Container, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from ptxkit.binary import Input
from ptxkit.binary.inputs import SourceInput
from ptxkit.cli.arguments import (
    FILE_OR_SOURCE_HELP,
    add_format,
    add_inputs,
    add_single,
    add_sources,
    add_verbose,
)
from ptxkit.cli.batch import Batch, Outcome
from ptxkit.cli.console import FINE, FOUND, CommandError, color_in_messages
from ptxkit.cli.findings import FINDING_FORMATS, add_list, note_idle_arch, print_entries
from ptxkit.cli.tallies import print_tally
from ptxkit.diagnostics import Severity
from ptxkit.isa.gpus import target_name
from ptxkit.review.checking import check_for_each
from ptxkit.rules.header import known_arch, known_version

if TYPE_CHECKING:
    from ptxkit.review.sources import Tally


def configure(parser: ArgumentParser) -> None:
    add_inputs(parser, help=FILE_OR_SOURCE_HELP)
    add_format(parser, FINDING_FORMATS)
    add_list(parser, "--ignore", "CODE", "drop the diagnostics with this code")
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    add_list(parser, "--target", "sm_XX", "judge as if .target said this")
    add_single(parser, "--ptx-version", "X.Y", "judge as if .version said this")
    add_sources(parser)
    add_verbose(parser)


def run(arguments: Namespace) -> int:
    arguments.target = list(map(target_name, arguments.target))
    try:  # so that a wrong option is one message, before any file is read
        ignored = _codes(arguments.ignore)
        for target in arguments.target:
            known_arch(target)
        if arguments.ptx_version is not None:
            known_version(arguments.ptx_version)
    except ValueError as problem:
        raise CommandError(str(problem)) from None
    batch = Batch(arguments, partial(_check, arguments, ignored, color_in_messages()))
    if not arguments.target:
        note_idle_arch(arguments.arch, batch, "give --target")
    tallies = []

    def entries() -> Iterator[object]:
        for own, tally in batch:
            tallies.append(tally)
            yield from own

    print_entries(arguments.format, entries(), batch)
    print_tally(tallies, verbose=arguments.verbose)
    return batch.status


def _codes(names: list[str]) -> Container[str]:
    if not names:
        return ()
    from ptxkit.lints.codes import codes_named

    return codes_named(names)


def _check(
    arguments: Namespace, ignored: Container[str], color: bool, found: Input
) -> Outcome[tuple[Sequence[object], Tally | None]]:
    header, tally = (arguments.target, arguments.ptx_version), None
    if isinstance(found, SourceInput):
        from ptxkit.review.sources import examine_source

        every, tally = examine_source(found, *header)
    else:
        every = check_for_each(found.parse(tolerant=True), *header)
    if not every:
        return Outcome(((), tally))
    from ptxkit.review.reporting import report, sources_of, unsilenced  # most modules pass

    sources = sources_of(found)
    shown = unsilenced((each for each in every if each.code not in ignored), sources)
    fails = any(arguments.strict or each.severity is Severity.ERROR for each in shown)
    entries, text = report(shown, found.name, sources, arguments.format, color=color)
    return Outcome((entries, tally), text, FOUND if fails else FINE)
