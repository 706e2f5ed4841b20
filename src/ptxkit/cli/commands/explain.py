"""Describe an instruction's forms, operands and requirements, or a diagnostic's code.

With no argument, list all instructions and codes.

examples:
  ptxkit explain st
  ptxkit explain cp.async.bulk.tensor
  ptxkit explain undeclared-name
"""

from __future__ import annotations

import textwrap
from argparse import ArgumentParser, Namespace

from ptxkit.cli.console import FINE, CommandError
from ptxkit.diagnostics import did_you_mean, quoted
from ptxkit.inline.codes import ASM_RULES
from ptxkit.isa import table
from ptxkit.isa.description import describe
from ptxkit.lints.codes import explain_code, rules_by_code
from ptxkit.lints.definition import LINTS
from ptxkit.rules.rule import RULES


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("topic", nargs="?", metavar="INSTRUCTION|CODE")


def run(arguments: Namespace) -> int:
    topic, opcodes = arguments.topic, table.index().headings
    if topic is None:
        print(
            _listed("Instructions", sorted(opcodes)),
            _listed("Codes", sorted({each.code for each in (*RULES, *ASM_RULES)})),
            _listed("Lints", sorted({each.code for each in LINTS})),
            sep="\n\n",
        )
    elif opcode := table.opcode_of(topic):
        print(describe(opcode))
    elif explanation := explain_code(topic):
        print(explanation)
    else:
        longer = [f"  {name}" for name in opcodes if name.startswith(f"{topic}.")]
        hints = longer or did_you_mean(topic, [*opcodes, *rules_by_code()])
        raise CommandError(f"no instruction or code is called {quoted(topic)}", *hints)
    return FINE


def _listed(title: str, names: list[str]) -> str:
    text = textwrap.fill(" ".join(names), 98, break_on_hyphens=False)
    return f"{title}:\n{textwrap.indent(text, '  ')}"
