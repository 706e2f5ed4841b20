"""Find races, hangs and slow accesses in modules that ptxas accepts, with no GPU.

The full and concise formats go to stderr; json, github and sarif go to stdout. Settings come from
ptxkit.toml, or from [tool.ptxkit] in pyproject.toml. `ptxkit explain CODE` describes a finding.

examples:
  ptxkit lint kernel.ptx --block 32,8
  ptxkit lint build/ --block 256 --block transpose=32,8 --select correctness
  ptxkit lint build/ --write-baseline accepted.json
  ptxkit lint build/ --baseline accepted.json --format sarif
"""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial

from ptxkit.binary import Input
from ptxkit.cli import console
from ptxkit.cli.arguments import FILE_OR_SOURCE_HELP, add_format, add_inputs, add_sources
from ptxkit.cli.batch import Batch, Outcome
from ptxkit.cli.console import FINE, FOUND, UNUSABLE, CommandError, color_in_messages
from ptxkit.cli.findings import FINDING_FORMATS, note_idle_arch, print_entries
from ptxkit.cli.lint_options import add_lint_options, blocks_of, refuse_idle_blocks, settings_of
from ptxkit.cli.output import write_output
from ptxkit.cli.tallies import print_tally
from ptxkit.diagnostics import counted, printable
from ptxkit.limits import InputError
from ptxkit.review.baseline import baseline_text, read_baseline
from ptxkit.review.linting import (
    Linted,
    OtherModules,
    Request,
    coverage_in_words,
    lint_input,
    not_examined,
)
from ptxkit.review.settings import (
    Settings,
)


def configure(parser: ArgumentParser) -> None:
    # `--write-baseline` may have taken the only FILE.
    add_inputs(parser, nargs="*", help=FILE_OR_SOURCE_HELP)
    add_format(parser, FINDING_FORMATS)
    add_sources(parser)
    add_lint_options(parser)
    parser.add_argument(
        "--write-baseline",
        nargs="?",
        const="",
        metavar="PATH",
        help="accept all present findings: write them here, or to the --baseline",
    )
    parser.add_argument(
        "-v", "--verbose", action="store_true", help="say what was not examined, and why"
    )


def run(arguments: Namespace) -> int:
    if arguments.baseline and arguments.write_baseline:
        arguments.files, arguments.write_baseline = [arguments.write_baseline, *arguments.files], ""
    if not arguments.files:
        raise CommandError("give a FILE to lint")
    settings, blocks = settings_of(arguments), blocks_of(arguments)
    output = _baseline_to_write(arguments.write_baseline, settings)
    baseline = read_baseline(settings.baseline) if settings.baseline and not output else {}
    request = Request(settings, blocks, baseline, bool(output), (), arguments.format)
    batch = Batch(arguments, partial(_lint, request, arguments.verbose))
    note_idle_arch(arguments.arch, batch, "use check --target")
    if len(inputs := batch.inputs()) > 1:
        request = request._replace(
            defined_elsewhere=OtherModules(arguments.files, arguments.arch, inputs)
        )
    batch.work = partial(_lint, request._replace(color=color_in_messages()), arguments.verbose)
    results: list[Linted] = []

    def entries() -> Iterator[object]:
        for each in batch:
            results.append(each)
            yield from each.report.entries

    print_entries(arguments.format, entries(), batch, lambda: not_examined(results))
    print_tally((each.tally for each in results), verbose=arguments.verbose)
    for line in _closing_lines(results, arguments, is_writing=bool(output)):
        console.note(printable(f"ptxkit: {line}"))
    refuse_idle_blocks(blocks, results)
    if output:
        read = [*arguments.files, *filter(None, [arguments.config])]
        _write_baseline(output, results, batch, read)
    return batch.status


def _baseline_to_write(option: str | None, settings: Settings) -> str | None:
    if option is None:
        return None
    if not (path := option or settings.baseline):
        raise CommandError("--write-baseline needs a path, or a --baseline to replace")
    if os.path.isfile(path) and os.path.getsize(path):
        try:
            read_baseline(path)
        except InputError:
            raise CommandError(
                f"{path}: this is not a baseline, so it is not overwritten"
            ) from None
    return path


def _lint(request: Request, verbose: bool, found: Input) -> Outcome[Linted]:
    linted = lint_input(request, found)
    lines = [linted.report.text, *map(printable, coverage_in_words(linted) if verbose else ())]
    return Outcome(linted, "\n".join(filter(None, lines)), FOUND if linted.codes else FINE)


def _closing_lines(results: list[Linted], arguments: Namespace, is_writing: bool) -> Iterator[str]:
    yield from not_examined(results, hint=not arguments.verbose)
    if not is_writing and (known := sum(each.in_baseline for each in results)):
        yield f"{counted(known, 'finding')} in the baseline, not shown"
    codes = [code for each in results for code in each.codes]
    if codes and arguments.format == "full":
        yield f"for more on a finding, try `ptxkit explain {codes[0]}`"


def _write_baseline(
    path: str, results: list[Linted], batch: Batch[Linted], files: list[str]
) -> None:
    if batch.status == UNUSABLE:
        raise CommandError(f"{path} is not written, since an input could not be read")
    write_output(baseline_text((each.name, each.accepted) for each in results), path, inputs=files)
    total = sum(len(each.accepted) for each in results)
    console.note(printable(f"ptxkit: wrote {counted(total, 'finding')} to {path}"))
