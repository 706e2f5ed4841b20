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
from typing import Any, NamedTuple

from ptxkit.analysis import SourceLine
from ptxkit.cli import console
from ptxkit.cli.console import FINE, FOUND, UNUSABLE, CommandError
from ptxkit.cli.display import Display
from ptxkit.cli.survey import Survey, add_survey
from ptxkit.diagnostics import printable
from ptxkit.explore import Hit, find
from ptxkit.explore.demangling import short_name
from ptxkit.explore.patterns import Pattern
from ptxkit.explore.positions import spell_position
from ptxkit.nodes import Function, Module
from ptxkit.nodes.access import spell_out

_NAME_WIDTH = 60


class _Line(NamedTuple):
    """A hit without its tree."""

    line: int | None
    function: str
    statement: str
    source_line: SourceLine | None
    inlined_at: SourceLine | None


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


def _lines(arguments: Namespace, module: Module, functions: list[Function] | None) -> list[_Line]:
    return [
        _Line(
            inst.span.line if inst.span else None, function.name, spell_out(inst), own, inlined_at
        )
        for function, inst, own, inlined_at in _hits(arguments, module, functions)
    ]


def _print_counts(counts: list[tuple[str, int]], *, as_json: bool) -> int:
    total = sum(count for _, count in counts)
    if as_json:
        modules = [{"source": source, "total": count} for source, count in counts]
        print(json.dumps({"total": total, "modules": modules}, indent=2))
    else:
        for source, count in counts:
            print(count if len(counts) == 1 else printable(f"{source}:{count}"))
    return total


def _print_lines(modules: Iterable[tuple[str, list[_Line]]]) -> int:
    display, total = Display(), 0
    for source, lines in modules:
        total += len(lines)
        for line, function, statement, *positions in lines:
            origin = ", inlined at ".join(spell_position(each) for each in positions if each)
            display.line(
                (f"{source}:{line}:", "magenta"),
                (f" {short_name(function, _NAME_WIDTH)}: ", "green"),
                statement,
                (f"  // {origin}", "dim") if origin else "",
            )
    return total


def _print_json(modules: Iterable[tuple[str, list[_Line]]]) -> int:
    """A match a line, as they come: a library may have millions."""
    total = 0
    print("[", end="")
    try:
        for source, lines in modules:
            for line in lines:
                positions = {"source_line": line.source_line, "inlined_at": line.inlined_at}
                record = {"file": source, **line._asdict()}
                record |= {key: each and each._asdict() for key, each in positions.items()}
                print("," if total else "", json.dumps(record), sep="\n  ", end="")
                total += 1
    finally:
        print("\n]" if total else "]")
    return total
