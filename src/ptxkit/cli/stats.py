"""Count instructions, and sum up loads and stores, tensor-core shapes, barriers, atomics, local
memory and fp64. Several modules are counted together.

Counts are static: an instruction counts once, however often it runs.

examples:
  ptxkit stats kernel.ptx
  ptxkit stats --by source-line --function attention kernel.ptx
  ptxkit stats --by class --jobs 4 libfoo.so
"""

from __future__ import annotations

import json
from argparse import ArgumentParser, Namespace
from collections import Counter
from functools import partial
from math import ceil
from typing import Any, get_args

from ptxkit.cli.display import Column, Display
from ptxkit.cli.survey import Survey, add_survey
from ptxkit.diagnostics import counted
from ptxkit.explore import InstructionMix, instruction_mix
from ptxkit.explore.mix import Grouping, empty_mix
from ptxkit.explore.traits import Access
from ptxkit.nodes import Function, Module

_BAR = 20
_NUMBER = Column(is_number=True)
_SUMMARIES = {
    name.replace("_", " "): name for name in ("tensor_cores", "barriers", "atomics", "fp64")
}


def configure(parser: ArgumentParser) -> None:
    add_survey(parser)
    parser.add_argument("--by", choices=get_args(Grouping), default="opcode", help="the grouping")


def run(arguments: Namespace) -> int:
    survey = Survey(arguments, partial(_count, arguments.by))
    mix, modules = empty_mix(), []
    for source, part in survey:
        modules.append({"source": source, "total": part.total})
        for name, counter in part._asdict().items():
            getattr(mix, name).update(counter)
    if arguments.json:
        print(json.dumps(_record(mix, arguments.by) | {"modules": modules}, indent=2))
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


def _record(mix: InstructionMix, by: Grouping) -> dict[str, Any]:
    def accesses(counts: Counter[Access]) -> list[dict[str, Any]]:
        return [each._asdict() | {"count": counts[each]} for each in sorted(counts, key=_order)]

    return {
        "total": mix.total,
        "by": by,
        "counts": dict(_ranked(mix.counts)),
        "loads": accesses(mix.loads),
        "stores": accesses(mix.stores),
        "local_memory": {"loads": _local(mix.loads), "stores": _local(mix.stores)},
        **{name: dict(_ranked(getattr(mix, name))) for name in _SUMMARIES.values()},
    }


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
        for key, count in _ranked(mix.counts)
    ]
    display.table([_NUMBER, Column("", "dim", True), Column(style="cyan"), Column()], rows)


def _print_summaries(display: Display, mix: InstructionMix) -> None:
    rows = [
        [each.space, str(each.bits or "-"), f"{mix.loads[each]:,}", f"{mix.stores[each]:,}"]
        for each in sorted(mix.loads | mix.stores, key=_order)
    ]
    print()
    display.line(("loads and stores", "bold"), "" if rows else ": none")
    numbers = [Column(title, is_number=True) for title in ("bits", "loads", "stores")]
    display.table([Column("space"), *numbers], rows)
    loads, stores = _local(mix.loads), _local(mix.stores)
    local = f"{counted(loads, 'load')}, {counted(stores, 'store')}" if loads or stores else "none"
    display.line(("local memory", "bold"), f": {local}")
    for title, name in _SUMMARIES.items():
        counts: Counter[str] = getattr(mix, name)
        display.line((title, "bold"), f": {counts.total():,}" if counts else ": none")
        display.table([_NUMBER, Column()], [[f"{n:,}", key] for key, n in _ranked(counts)])


def _ranked(counts: Counter[str]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))


def _order(access: Access) -> tuple[str, int]:
    return access.space, access.bits or 0


def _local(accesses: Counter[Access]) -> int:
    return sum(count for access, count in accesses.items() if access.space == "local")
