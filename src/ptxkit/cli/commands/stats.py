"""Count instructions, and sum up loads and stores, tensor-core shapes, barriers, atomics, local
memory and fp64. Several modules are counted together.

Counts are static: an instruction counts once, however often it runs. Inlined code counts at
its own line with --by source-line, and at your call of it with --by user-line.

examples:
  ptxkit stats kernel.ptx
  ptxkit stats --by user-line --in-loop --function attention kernel.ptx
  ptxkit stats --by class --jobs 4 libfoo.so
"""

from __future__ import annotations

import os.path
from argparse import ArgumentParser, Namespace
from functools import partial
from math import ceil
from typing import get_args

from ptxkit.analysis import SourceLine
from ptxkit.binary import Input
from ptxkit.cli import console
from ptxkit.cli.console import print_json
from ptxkit.cli.display import Column, Display
from ptxkit.cli.survey import Survey, add_survey
from ptxkit.diagnostics import counted
from ptxkit.explore import InstructionMix, instruction_mix
from ptxkit.explore.mix import (
    UNKNOWN,
    Grouping,
    add_to_mix,
    empty_mix,
    in_access_order,
    local_accesses,
    mix_record,
    ranked,
    special_counts,
)
from ptxkit.explore.source_files import SourceFiles
from ptxkit.explore.wording import cut
from ptxkit.nodes import Function, Module

_BAR = 20
_NARROWEST_CODE, _WIDEST_CODE = 12, 80
_NUMBER = Column(is_number=True)


def configure(parser: ArgumentParser) -> None:
    add_survey(parser)
    parser.add_argument("--by", choices=get_args(Grouping), default="opcode", help="the grouping")
    parser.add_argument("--in-loop", action="store_true", help="only inside a loop")


def run(arguments: Namespace) -> int:
    survey = Survey(arguments, partial(_count, arguments.by, arguments.in_loop))
    mix, modules, code = empty_mix(), [], dict[str, str]()
    for source, (part, lines) in survey:
        code |= lines
        modules.append({"source": source, "total": part.total})
        add_to_mix(mix, part)
    if arguments.format == "json":
        print_json(
            mix_record(mix, arguments.by) | {"in_loop": arguments.in_loop, "modules": modules}
        )
    elif modules:
        display = Display()
        where = modules[0]["source"] if len(modules) == 1 else counted(len(modules), "module")
        what = counted(mix.total, "instruction") + " in loops" * arguments.in_loop
        title = f"{what} in {where}, by {arguments.by}"
        display.line((title, "bold"), (" (static counts)", "dim"))
        _print_counts(display, mix, arguments.by, code)
        _print_summaries(display, mix)
        if arguments.by.endswith("-line") and [*mix.counts] == [UNKNOWN]:
            console.note("ptxkit: warning: there are no source lines: compile with -lineinfo")
    return survey.status


def _count(
    by: Grouping, in_loop: bool, found: Input, module: Module, functions: list[Function] | None
) -> tuple[InstructionMix, dict[str, str]]:
    """With the text of each of the user's lines that can be read."""
    mix = instruction_mix(module, by=by, functions=functions, in_loop=in_loop)
    files, code = SourceFiles(os.path.dirname(found.path)), {}
    for key in mix.counts.keys() - {UNKNOWN} if by == "user-line" else ():
        path, _, line = key.rpartition(":")
        code[key] = (files.text(SourceLine(path, int(line), 0)) or "").strip()
    return mix, code


def _print_counts(
    display: Display, mix: InstructionMix, by: Grouping, code: dict[str, str]
) -> None:
    total, most = mix.total, max(mix.counts.values(), default=0)
    beside = len(f"  {most:,}  100.0%    ") + _BAR
    rows = [
        [
            f"{count:,}",
            f"{count / total:.1%}",
            display.bar(ceil(count * _BAR / most)),
            display.name(key, beside=beside) if by == "function" else key,
        ]
        for key, count in ranked(mix.counts)
    ]
    columns = [_NUMBER, Column("", "dim", True), Column(style="cyan"), Column()]
    if any(code.values()):
        room = display.width - beside - max(map(len, code)) - 2 if display.width else _WIDEST_CODE
        width = max(room, _NARROWEST_CODE)
        rows = [[*row, cut(code.get(row[-1], ""), width)] for row in rows]
        columns.append(Column(style="dim"))
    display.table(columns, rows)


def _print_summaries(display: Display, mix: InstructionMix) -> None:
    rows = [
        [each.space, str(each.bits or "-"), f"{mix.loads[each]:,}", f"{mix.stores[each]:,}"]
        for each in in_access_order(mix.loads | mix.stores)
    ]
    print()
    display.line(("loads and stores", "bold"), "" if rows else ": none")
    numbers = [Column(title, is_number=True) for title in ("bits", "loads", "stores")]
    display.table([Column("space"), *numbers], rows)
    loads, stores = local_accesses(mix.loads), local_accesses(mix.stores)
    local = f"{counted(loads, 'load')}, {counted(stores, 'store')}" if loads or stores else "none"
    display.line(("local memory", "bold"), f": {local}")
    for name, counts in special_counts(mix).items():
        title = name.replace("_", " ")
        display.line((title, "bold"), f": {counts.total():,}" if counts else ": none")
        display.table([_NUMBER, Column()], [[f"{n:,}", key] for key, n in ranked(counts)])
