"""Explain an instruction, register, directive, state space, type, target or diagnostic's code.

A whole mnemonic is explained modifier by modifier. With no argument, list all the names.

examples:
  ptxkit explain shfl
  ptxkit explain ld.global.nc.v4.f32
  ptxkit explain %tid
  ptxkit explain .reqntid
  ptxkit explain sm_90a
  ptxkit explain --forms st
  ptxkit explain undeclared-name
"""

from __future__ import annotations

import shutil
import textwrap
from argparse import ArgumentParser, Namespace

from ptxkit.cli.console import FINE, CommandError
from ptxkit.diagnostics import did_you_mean, quoted
from ptxkit.isa import table
from ptxkit.isa.description import describe
from ptxkit.lints.codes import explain_code, rules_by_code
from ptxkit.lints.definition import LINTS
from ptxkit.reference import Topic, entries_named, names_of
from ptxkit.reference.lookup import names_mentioning
from ptxkit.reference.terminal import render

_NARROWEST, _WIDEST = 50, 100
_FURTHER = """
`ptxkit explain --forms {0}` says what each form allows and needs.
Give `explain` a whole mnemonic, or one modifier, for what each means."""
_LISTED = [kind for kind in Topic if kind is not Topic.MODIFIER]


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "topic", nargs="?", metavar="INSTRUCTION|CODE", help="or any other name of PTX"
    )
    parser.add_argument(
        "--forms",
        action="store_true",
        help="list an instruction's forms, with all that each allows and needs",
    )


def run(arguments: Namespace) -> int:
    topic = arguments.topic
    width = max(_NARROWEST, min(shutil.get_terminal_size((_WIDEST, 0)).columns, _WIDEST))
    if arguments.forms:
        if not (opcode := table.opcode_of(topic or "")):
            raise CommandError("--forms goes with an instruction, as in `explain --forms ld`")
        print(describe(opcode))
    elif topic is None:
        print(_index(width))
    elif explanation := explain_code(topic):
        print(explanation)
    elif entries := entries_named(topic):
        print("\n\n".join(render(entry, width) for entry in entries))
        if entries[0].is_general and (opcode := table.opcode_of(topic)):
            print(_FURTHER.format(opcode.name))
    else:
        raise _unknown(topic)
    return FINE


def _index(width: int) -> str:
    lints = {each.code for each in LINTS}
    lists = {f"{kind.capitalize()}s": names_of(kind) for kind in _LISTED}
    lists["Codes"] = sorted(rules_by_code().keys() - lints)
    lists["Lints"] = sorted(lints)
    wrapper = textwrap.TextWrapper(width, "  ", "  ", break_on_hyphens=False)
    return "\n\n".join(f"{title}:\n{wrapper.fill(' '.join(lists[title]))}" for title in lists)


def _unknown(topic: str) -> CommandError:
    names = [name for kind in Topic for name in names_of(kind)]
    if longer := [f"  {name}" for name in names if topic and name.startswith(f"{topic}.")]:
        return CommandError(f"{quoted(topic)} is the start of these names:", *longer)
    hints = [f"see {quoted(name)}" for name in names_mentioning(topic)]
    hints = hints or [*did_you_mean(topic, [*names, *rules_by_code()])]
    return CommandError(f"nothing in PTX, and no code, is called {quoted(topic)}", *hints)
