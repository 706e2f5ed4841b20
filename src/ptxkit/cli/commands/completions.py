"""Print a script that completes ptxkit's commands and options in a shell.

examples:
  eval "$(ptxkit completions bash)"
  ptxkit completions zsh > ~/.zfunc/_ptxkit
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

import shtab

from ptxkit.cli.console import FINE
from ptxkit.cli.program import build_parser


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("shell", choices=shtab.SUPPORTED_SHELLS)


def run(arguments: Namespace) -> int:
    parser = build_parser()
    _mark_paths(parser)
    print(shtab.complete(parser, arguments.shell))
    return FINE


def _mark_paths(parser: ArgumentParser) -> None:
    for action in parser._actions:
        if action.metavar in ("FILE", "BINARY", "PATH", "DIR", "A", "B"):
            vars(action)["complete"] = shtab.DIRECTORY if action.metavar == "DIR" else shtab.FILE
        for command in action.choices.values() if isinstance(action.choices, dict) else ():
            _mark_paths(command)
