"""Write one HTML page that explores kernels: a table of them, source beside PTX, control flow,
findings, and each access's banks or sectors. It opens offline, and makes no request.

The page holds the source lines that the PTX refers to, unless --no-source is given. Findings are
those of `lint`, with the same settings. ptxas runs for real registers if the input is small.

examples:
  ptxkit report kernel.ptx --block 32,8 --open
  ptxkit report ~/.triton/cache --resources -j 8 -o kernels.html
  ptxkit report --against old/libfoo.so new/libfoo.so --arch sm_90 -o changes.html
"""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from ptxkit.binary import Input
from ptxkit.binary.loader import name_of
from ptxkit.cli import console, progress
from ptxkit.cli.arguments import add_inputs, add_single, byte_count
from ptxkit.cli.batch import Batch, Outcome
from ptxkit.cli.console import FINE, FOUND, UNUSABLE, CommandError
from ptxkit.cli.lint_options import add_lint_options, blocks_of, refuse_idle_blocks, settings_of
from ptxkit.cli.output import InputGuard, write_output
from ptxkit.diagnostics import counted, printable, quoted
from ptxkit.isa.gpus import known_gpu
from ptxkit.report.comparison import compare
from ptxkit.report.document import page
from ptxkit.report.measuring import MOST_UNASKED, Measuring
from ptxkit.report.modules import ModuleReport, Order, report_module
from ptxkit.report.notices import listed, not_shown, sources_in_words
from ptxkit.report.source_access import is_named_as_source, project_folders
from ptxkit.resources.ptxas import INSTALL, find_ptxas
from ptxkit.review.baseline import read_baseline
from ptxkit.review.linting import OtherModules, Request

_DEFAULT_OUTPUT = "ptxkit-report.html"
_MOST_NOTICES = 10


class _Build(Batch[ModuleReport]):
    """The modules of the new build, or of the old."""

    def __init__(self, arguments: Namespace, paths: list[str]) -> None:
        super().__init__(Namespace(**vars(arguments) | {"files": paths}), lambda _: Outcome())
        self.paths, self._arch = paths, arguments.arch
        self.failures: list[str] = []
        self.title = listed([*map(name_of, paths)])

    def fail(self, problem: Exception) -> None:
        super().fail(problem)
        self.failures.append(f"not read: {console.message_of(problem)}")

    def reports(self, order: Order) -> list[ModuleReport]:
        if len(inputs := self.inputs()) > 1:
            others = OtherModules(self.paths, self._arch, inputs)
            order = order._replace(lint=order.lint._replace(defined_elsewhere=others))
        self.work = partial(_report, order._replace(roots=self.paths))
        return sorted(self, key=_variants_together)


def _variants_together(report: ModuleReport) -> tuple[object, ...]:
    """Triton's cache is in the order of its hashes. Other modules keep their order."""
    return (report.launch.name or "", report.launch.rank) if report.launch else ()


def configure(parser: ArgumentParser) -> None:
    add_inputs(parser)
    help = f"where to write, or - for stdout; {_DEFAULT_OUTPUT} if not given"
    parser.add_argument("-o", "--output", metavar="PATH", default=_DEFAULT_OUTPUT, help=help)
    parser.add_argument("--open", action="store_true", help="open it in a browser")
    add_single(parser, "--against", "OLD", "show what has changed since this build")
    add_single(parser, "--function", "NAME", "only these: a name or a pattern")
    parser.add_argument("--no-source", action="store_true", help="put no source line in the page")
    parser.add_argument(
        "--source-dir",
        action="append",
        default=[],
        metavar="DIR",
        help="look for source here too, and allow what lies here into the page; may be repeated",
    )
    add_lint_options(parser)
    group = parser.add_argument_group("real resources")
    either = group.add_mutually_exclusive_group()
    either.add_argument("--resources", action="store_true", help="run ptxas, whatever it takes")
    either.add_argument("--no-resources", action="store_true", help="do not run it for them")
    group.add_argument("--gpu", metavar="sm_XX", help="on this GPU, not the module's target")
    help = "that a launch gives each block"
    group.add_argument("--dynamic-shared", type=byte_count, metavar="BYTES", help=help)


def run(arguments: Namespace) -> int:
    against = [] if arguments.against is None else [arguments.against]
    paths, output = [*arguments.files, *against], arguments.output
    settings, blocks = settings_of(arguments), blocks_of(arguments)
    read = [*paths, *filter(None, (arguments.config, settings.baseline))]
    _check_call(arguments, read)
    new, *old = builds = [_Build(arguments, each) for each in (arguments.files, against) if each]
    measuring = _measuring(arguments, max(sum(e.size for e in each.inputs()) for each in builds))
    searched = tuple(Path(each).resolve() for each in arguments.source_dir)
    order = Order(
        Request(settings, blocks, read_baseline(settings.baseline) if settings.baseline else {}),
        arguments.function,
        None if isinstance(measuring, str) else measuring,
        None if arguments.no_source else (*project_folders(paths), *searched),
        searched,
        is_compared=bool(old),
    )
    reports = new.reports(order)
    comparison = compare(old[0].title, old[0].reports(order), reports) if old else None
    every = [*reports, *(comparison.old if comparison else ())]
    status = max(each.status for each in builds)
    if status == UNUSABLE and not (reports and (not comparison or comparison.old)):
        raise CommandError("no page is written, since nothing could be read for it")
    if not every:
        raise CommandError(f"no function matches {quoted(arguments.function)}")
    if arguments.function is None:
        refuse_idle_blocks(blocks, (each.linted for each in every))

    notices = [*not_shown(every), *([measuring] if isinstance(measuring, str) else [])]
    failures = [line for each in builds for line in each.failures]
    text = page(
        new.title, reports, comparison, failures + notices, has_source=not arguments.no_source
    )
    write_output(text, output, inputs=read)
    for line in _closing_lines(output, reports, every, notices):
        console.note(printable(f"ptxkit: {line}"))
    if arguments.open:
        _open(output)
    return status


def _check_call(arguments: Namespace, read: list[str]) -> None:
    """All that can be known before the work, which may take minutes."""
    output = arguments.output
    if arguments.against == "-" and "-" in arguments.files:
        raise CommandError("only one of the two builds can be standard input")
    for folder in (each for each in arguments.source_dir if not os.path.isdir(each)):
        raise CommandError(f"--source-dir: {folder} is not a directory")
    if not output:
        raise CommandError("-o needs a path, or - for stdout")
    if output == "-":
        if arguments.open:
            raise CommandError("--open needs a file, not stdout")
    elif os.path.isdir(output) or not os.path.isdir(os.path.dirname(output) or "."):
        problem = "this is a directory" if os.path.isdir(output) else "its directory does not exist"
        raise CommandError(f"{output}: {problem}")
    else:
        InputGuard(read).refuse(output)
        if os.path.isfile(output) and is_named_as_source(Path(output).resolve()):
            raise CommandError(f"{output}: this is source code, so it is not overwritten")


def _measuring(arguments: Namespace, size: int) -> Measuring | str:
    """How to run ptxas, or the notice that it is not run."""
    gpu, shared = arguments.gpu, arguments.dynamic_shared
    is_asked_for = arguments.resources or gpu is not None or shared is not None
    missing = "real registers, spills and occupancy are not shown"
    if arguments.no_resources:
        if is_asked_for:
            raise CommandError("--gpu and --dynamic-shared do not go with --no-resources")
        return f"{missing}: `--no-resources` was given"
    try:
        if gpu is not None:
            known_gpu(gpu)
    except ValueError as fault:
        raise CommandError(f"--gpu: {fault}") from None
    if not find_ptxas():
        if is_asked_for:
            raise CommandError(f"real resources need ptxas: {INSTALL}")
        return f"{missing}, for want of ptxas: {INSTALL}"
    if size > MOST_UNASKED and not is_asked_for:
        return f"{missing}, since ptxas is slow on this much PTX: `--resources` runs it"
    return Measuring(gpu, shared, is_asked_for)


def _report(order: Order, found: Input) -> Outcome[ModuleReport]:
    report = report_module(order, found, progress.say)
    if not (report and report.errors):
        return Outcome(report, "", FINE)
    message = f"ptxkit: {found.name} has {counted(report.errors, 'error')}: see the page"
    return Outcome(report, printable(message), FOUND)


def _closing_lines(
    output: str, new: Sequence[ModuleReport], every: Sequence[ModuleReport], notices: list[str]
) -> Iterator[str]:
    yield from notices[:_MOST_NOTICES]
    if len(notices) > _MOST_NOTICES:
        yield f"the page lists {len(notices) - _MOST_NOTICES:,} more such notes"
    yield from sources_in_words(every)
    kernels = sum(unit["kind"] == "kernel" for each in new for unit in each.summary["units"])
    findings = sum(len(each.summary["findings"]) for each in new)
    where = "the page" if output == "-" else output
    yield f"wrote {where}: {counted(kernels, 'kernel')}, {counted(findings, 'finding')}"


def _open(path: str) -> None:
    import webbrowser

    if not webbrowser.open(address := Path(path).resolve().as_uri()):
        console.note(f"ptxkit: no browser could be started: open {address}")
