"""Search for instructions by structure: `ld.global` finds `ld.volatile.global.v4.f32`, and no
comment. A pattern may be modifiers alone, as `.f64` is, and may hold `*`, `?` and `[...]`.

Exits 0 if something matches, 1 if nothing does, and 2 if a module cannot be read.

examples:
  ptxkit find ld.global --in-loop kernel.ptx
  ptxkit find .f64 --count ~/.triton/cache
  ptxkit find '*' --register %r12 --function saxpy kernel.ptx
"""

from __future__ import annotations

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from functools import partial
from typing import Any

from ptxkit.cli import console
from ptxkit.cli.console import FINE, FOUND, UNUSABLE, CommandError, print_json
from ptxkit.cli.display import Display
from ptxkit.cli.survey import Survey, add_survey
from ptxkit.diagnostics import printable
from ptxkit.explore import Hit, find
from ptxkit.explore.patterns import Pattern
from ptxkit.explore.search import HitSummary
from ptxkit.explore.wording import short_name
from ptxkit.nodes import Function, Module

_NAME_WIDTH = 60


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("pattern", metavar="PATTERN", help="an opcode and modifiers, or either")
    add_survey(parser)
    parser.add_argument("--register", metavar="NAME", help="only where this is read or written")
    parser.add_argument("--in-loop", action="store_true", help="only inside a loop")
    parser.add_argument("-c", "--count", action="store_true", help="print only how many match")


def run(arguments: Namespace) -> int:
    try:
        if doubt := Pattern(arguments.pattern).doubt():
            console.note(printable(f"ptxkit: warning: {doubt}"))
    except ValueError as problem:
        raise CommandError(str(problem)) from None
    survey: Survey[Any] = Survey(
        arguments, partial(_count if arguments.count else _lines, arguments)
    )
    if arguments.count:
        total = _print_counts(list(survey), as_json=arguments.json)
    else:
        total = (_print_json if arguments.json else _print_lines)(survey)
    return UNUSABLE if survey.status else FINE if total else FOUND


def _hits(arguments: Namespace, module: Module, functions: list[Function] | None) -> list[Hit]:
    filters = {"register": arguments.register, "in_loop": arguments.in_loop}
    return find(module, arguments.pattern, functions=functions, **filters)


def _count(arguments: Namespace, module: Module, functions: list[Function] | None) -> int:
    return len(_hits(arguments, module, functions))


def _lines(
    arguments: Namespace, module: Module, functions: list[Function] | None
) -> list[HitSummary]:
    return list(map(HitSummary.of, _hits(arguments, module, functions)))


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
                (f" {short_name(hit.function, _NAME_WIDTH)}: ", "green"),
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
