"""Print a one-line summary of each module, or its syntax errors.

examples:
  ptxkit parse kernel.ptx
  nvcc -ptx kernel.cu -o - | ptxkit parse -
"""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ptxkit.binary import Input
from ptxkit.cli.arguments import add_inputs
from ptxkit.cli.batch import Batch, Outcome
from ptxkit.cli.console import FOUND, color_in_messages
from ptxkit.diagnostics import counted, printable, render_all

if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace


def configure(parser: ArgumentParser) -> None:
    add_inputs(parser)


def run(arguments: Namespace) -> int:
    batch = Batch(arguments, partial(_summarize, color_in_messages()))
    for line in batch:
        print(line)
    return batch.status


def _summarize(color: bool, found: Input) -> Outcome[str]:
    module = found.parse(tolerant=True)
    if module.diagnostics:
        return Outcome(None, render_all(module.diagnostics, color=color), FOUND)
    facts = [
        f"PTX {module.version}" if module.version else "no .version",
        module.target or "no .target",
        counted(len(module.kernels), "kernel"),
        counted(len(module.functions) - len(module.kernels), "function"),
        counted(len(module.variables), "variable"),
        counted(sum(1 for _ in module.instructions()), "instruction"),
    ]
    return Outcome(f"{printable(found.name)}: {', '.join(facts)}")
