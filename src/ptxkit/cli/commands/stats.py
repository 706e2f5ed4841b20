"""Count instructions, and sum up loads and stores, tensor-core shapes, barriers, atomics, local
memory and fp64. Several modules are counted together.

Counts are static: an instruction counts once, however often it runs.

examples:
  ptxkit stats kernel.ptx
  ptxkit stats --by source-line --function attention kernel.ptx
  ptxkit stats --by class --jobs 4 libfoo.so
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from functools import partial
from math import ceil
from typing import get_args

from ptxkit.cli.console import print_json
from ptxkit.cli.display import Column, Display
from ptxkit.cli.survey import Survey, add_survey
from ptxkit.diagnostics import counted
from ptxkit.explore import InstructionMix, instruction_mix
from ptxkit.explore.mix import (
    Grouping,
    add_to_mix,
    empty_mix,
    in_access_order,
    local_accesses,
    mix_record,
    ranked,
    special_counts,
)
from ptxkit.nodes import Function, Module

_BAR = 20
_NUMBER = Column(is_number=True)


def configure(parser: ArgumentParser) -> None:
    add_survey(parser)
    parser.add_argument("--by", choices=get_args(Grouping), default="opcode", help="the grouping")


def run(arguments: Namespace) -> int:
    survey = Survey(arguments, partial(_count, arguments.by))
    mix, modules = empty_mix(), []
    for source, part in survey:
        modules.append({"source": source, "total": part.total})
        add_to_mix(mix, part)
    if arguments.json:
        print_json(mix_record(mix, arguments.by) | {"modules": modules})
    elif modules:
        display = Display()
        where = modules[0]["source"] if len(modules) == 1 else counted(len(modules), "module")
        title = f"{counted(mix.total, 'instruction')} in {where}, by {arguments.by}"
        display.line((title, "bold"), (" (static counts)", "dim"))
        _print_counts(display, mix, arguments.by)
        _print_summaries(display, mix)
    return survey.status


def _count(by: Grouping, module: Module, functions: list[Function] | None) -> InstructionMix:
    return instruction_mix(module, by=by, functions=functions)


def _print_counts(display: Display, mix: InstructionMix, by: Grouping) -> None:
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
    display.table([_NUMBER, Column("", "dim", True), Column(style="cyan"), Column()], rows)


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
