"""Find the lowest PTX version under which each module passes with its own target, the CUDA release
and driver for that version, the targets that its header could name, and the statements that force
each. `ptxkit compat` says whether a whole library loads on a GPU.

examples:
  ptxkit requires kernel.ptx
  ptxkit requires --json --arch sm_90a libfoo.so
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from functools import partial
from typing import NamedTuple

from ptxkit.binary import Input
from ptxkit.cli.arguments import add_inputs, add_json
from ptxkit.cli.batch import Batch, Outcome
from ptxkit.cli.console import FINE, FOUND, color_in_messages, print_json
from ptxkit.diagnostics import printable, render_all
from ptxkit.explore.compat.requires_report import requirements_lines, requirements_record
from ptxkit.rules import requires


class _Reported(NamedTuple):
    name: str
    lines: list[str]
    record: dict[str, object]


def configure(parser: ArgumentParser) -> None:
    add_inputs(parser)
    add_json(parser)


def run(arguments: Namespace) -> int:
    batch = Batch(arguments, partial(_report, color_in_messages()))
    is_alone = batch.only_input() is not None
    if not arguments.json:
        for number, (name, lines, _) in enumerate(batch):
            heading = [] if is_alone else [""] * (number > 0) + [f"== {name}"]
            print(*map(printable, heading + lines), sep="\n")
    elif not is_alone:
        print_json({"modules": [each.record for each in batch]})
    else:
        for each in batch:
            print_json(each.record)
    return batch.status


def _report(color: bool, found: Input) -> Outcome[_Reported]:
    module = found.parse(tolerant=True)
    needs = requires(module)
    if needs.errors:
        return Outcome(None, render_all(needs.errors, color=color), FOUND)
    lines = list(requirements_lines(needs, module))
    reported = _Reported(found.name, lines, requirements_record(needs, module, found.name))
    return Outcome(reported, status=FINE if needs.version else FOUND)
