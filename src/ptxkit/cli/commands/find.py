"""Search for instructions by structure: `ld.global` finds `ld.volatile.global.v4.f32`, and no
comment. A pattern may be modifiers alone, as `.f64` is, and may hold `*`, `?` and `[...]`.
Several are listed with commas.

Exits 0 if something matches, 1 if nothing does, and 2 if a module cannot be read.

examples:
  ptxkit find ld.global --in-loop kernel.ptx
  ptxkit find ld.global,st.global --exclude .v4,.v2 kernel.ptx
  ptxkit find wgmma include/
  ptxkit find .f64 --count ~/.triton/cache
  ptxkit find '*' --register %r12 --function saxpy kernel.ptx
"""

from __future__ import annotations

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from ptxkit.binary.inputs import Input, SourceInput
from ptxkit.cli import console
from ptxkit.cli.arguments import FILE_OR_SOURCE_HELP, add_sources, add_verbose
from ptxkit.cli.console import FINE, FOUND, UNUSABLE, CommandError, print_json
from ptxkit.cli.display import Display
from ptxkit.cli.survey import Survey, add_survey
from ptxkit.cli.tallies import print_tally
from ptxkit.diagnostics import printable
from ptxkit.explore import find
from ptxkit.explore.patterns import Patterns
from ptxkit.explore.search import HitSummary
from ptxkit.explore.wording import short_name
from ptxkit.nodes import Function, Module

if TYPE_CHECKING:
    from ptxkit.review.sources import Tally

_NAME_WIDTH = 60
_FILTERS = ("exclude", "register", "in_loop")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("pattern", metavar="PATTERN", help="an opcode and modifiers, or either")
    add_survey(parser, help=FILE_OR_SOURCE_HELP)
    help = "not what these match; may be repeated"
    parser.add_argument("--exclude", action="append", default=[], metavar="PATTERN", help=help)
    parser.add_argument("--register", metavar="NAME", help="only where this is read or written")
    parser.add_argument("--in-loop", action="store_true", help="only inside a loop")
    parser.add_argument("-c", "--count", action="store_true", help="print only how many match")
    add_sources(parser)
    add_verbose(parser)


def run(arguments: Namespace) -> int:
    try:
        for doubt in Patterns(arguments.pattern, arguments.exclude).doubts():
            console.note(printable(f"ptxkit: warning: {doubt}"))
    except ValueError as problem:
        raise CommandError(str(problem)) from None
    survey = Survey(arguments, partial(_in_module, arguments), partial(_in_source, arguments))
    tallies = []

    def results() -> Iterator[tuple[str, Any]]:
        for name, (found, tally) in survey:
            tallies.append(tally)
            if not tally or tally.checked:  # most sources have no inline PTX
                yield name, found

    if arguments.count:
        total = _print_counts(list(results()), as_json=arguments.format == "json")
    else:
        total = (_print_json if arguments.format == "json" else _print_lines)(results())
    print_tally(tallies, verbose=arguments.verbose, done="searched")
    return UNUSABLE if survey.status else FINE if total else FOUND


def _in_module(
    arguments: Namespace, found: Input, module: Module, functions: list[Function] | None
) -> tuple[int | list[HitSummary], Tally | None]:
    filters = {name: getattr(arguments, name) for name in _FILTERS}
    hits = find(module, arguments.pattern, functions=functions, **filters)
    return len(hits) if arguments.count else list(map(HitSummary.of, hits)), None


def _in_source(
    arguments: Namespace, found: SourceInput
) -> tuple[int | list[HitSummary], Tally | None]:
    from ptxkit.inline.search import find_in_source
    from ptxkit.review.sources import Tally, source_in

    file = source_in(found)
    filters = {name: getattr(arguments, name) for name in ("function", *_FILTERS)}
    hits, verdicts = find_in_source(file, arguments.pattern, **filters)
    return len(hits) if arguments.count else hits, Tally.of(file, verdicts)


def _print_counts(counts: list[tuple[str, int]], *, as_json: bool) -> int:
    total = sum(count for _, count in counts)
    if as_json:
        modules = [{"source": source, "total": count} for source, count in counts]
        print_json({"total": total, "modules": modules})
    else:
        for source, count in counts:
            print(count if len(counts) == 1 else printable(f"{source}:{count}"))
    return total


def _print_lines(modules: Iterable[tuple[str, list[HitSummary]]]) -> int:
    display, total = Display(), 0
    for source, lines in modules:
        total += len(lines)
        for hit in lines:
            origin = hit.origin()
            display.line(
                (f"{source}:{hit.line}:", "magenta"),
                (f" {short_name(hit.function, _NAME_WIDTH)}: " if hit.function else " ", "green"),
                hit.statement,
                (f"  // {origin}", "dim") if origin else "",
            )
    return total


def _print_json(modules: Iterable[tuple[str, list[HitSummary]]]) -> int:
    """Prints each match as it comes, on one line: a library may have millions."""
    total = 0
    print("[", end="")
    try:
        for source, lines in modules:
            for hit in lines:
                print("," if total else "", json.dumps(hit.record(source)), sep="\n  ", end="")
                total += 1
    finally:
        print("\n]" if total else "]")
    return total
