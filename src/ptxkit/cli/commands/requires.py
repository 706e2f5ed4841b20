"""Find the lowest PTX version under which each module passes with its own target, the CUDA release
and driver for that version, the targets that its header could name, and the statements that force
each. `ptxkit compat` says whether a whole library loads on a GPU. For CUDA or Python source,
it gives the needs of the inline PTX.

examples:
  ptxkit requires kernel.ptx
  ptxkit requires --json --arch sm_90a libfoo.so
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from ptxkit.binary import Input
from ptxkit.binary.inputs import SourceInput
from ptxkit.cli.arguments import (
    FILE_OR_SOURCE_HELP,
    add_format,
    add_inputs,
    add_sources,
    add_verbose,
)
from ptxkit.cli.batch import Batch, Outcome
from ptxkit.cli.console import FINE, FOUND, color_in_messages, print_json
from ptxkit.cli.tallies import print_tally
from ptxkit.diagnostics import printable, render_all
from ptxkit.explore.compat.requires_report import (
    inline_lines,
    requirements_lines,
    requirements_record,
)
from ptxkit.nodes import Module
from ptxkit.rules import requires

if TYPE_CHECKING:
    from ptxkit.review.sources import Tally


class _Reported(NamedTuple):
    name: str
    lines: list[str]
    record: dict[str, object]
    tally: Tally | None = None


def configure(parser: ArgumentParser) -> None:
    add_inputs(parser, help=FILE_OR_SOURCE_HELP)
    add_format(parser)
    add_sources(parser)
    add_verbose(parser)


def run(arguments: Namespace) -> int:
    batch = Batch(arguments, partial(_report, color_in_messages()))
    is_alone = batch.only_input() is not None
    tallies = []

    def results() -> Iterator[_Reported]:
        for each in batch:
            tallies.append(each.tally)
            # Most sources have no inline PTX.
            if each.lines or (is_alone and arguments.format == "json"):
                yield each

    if arguments.format != "json":
        for number, (name, lines, _, _) in enumerate(results()):
            heading = [] if is_alone else [""] * (number > 0) + [f"== {name}"]
            print(*map(printable, heading + lines), sep="\n")
    elif not is_alone:
        print_json({"modules": [each.record for each in results()]})
    else:
        for each in results():
            print_json(each.record)
    print_tally(tallies, verbose=arguments.verbose)
    return batch.status


def _report_source(color: bool, found: SourceInput) -> Outcome[_Reported]:
    from ptxkit.inline.examination import SourceExamination
    from ptxkit.inline.needs import source_requires
    from ptxkit.review.sources import Tally, source_in

    file = source_in(found)
    verdicts = SourceExamination(file).verdicts()
    needs = source_requires(file, verdicts)
    if needs.errors:
        return Outcome(None, render_all(needs.errors, color=color), FOUND)
    lines, record = list(inline_lines(needs)), requirements_record(needs, Module(), found.name)
    reported = _Reported(found.name, lines, record, Tally.of(file, verdicts))
    return Outcome(reported, status=FINE if needs.targets else FOUND)


def _report(color: bool, found: Input) -> Outcome[_Reported]:
    if isinstance(found, SourceInput):
        return _report_source(color, found)
    module = found.parse(tolerant=True)
    needs = requires(module)
    if needs.errors:
        return Outcome(None, render_all(needs.errors, color=color), FOUND)
    lines = list(requirements_lines(needs, module))
    reported = _Reported(found.name, lines, requirements_record(needs, module, found.name))
    return Outcome(reported, status=FINE if needs.version else FOUND)
