"""Chooses the command, and turns whatever stops it into one line and an exit status."""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, NoReturn

import ptxkit
from ptxkit.cli import console
from ptxkit.cli.console import CUT_SHORT, INTERRUPTED, UNUSABLE, CommandError
from ptxkit.cli.pipes import outlive_readers
from ptxkit.limits import InputError

if TYPE_CHECKING:
    from argparse import ArgumentParser

# A command's module is imported only when it runs. Its docstring is its help.
GROUPS = {
    "find what is wrong": {
        "check": "give ptxas's verdict, with better messages",
        "lint": "find races, hangs and slow accesses, with no GPU",
        "compat": "say whether a library, a wheel or PTX will load on a GPU",
        "requires": "find the lowest PTX version, and the targets, that a module needs",
    },
    "understand a kernel": {
        "report": "write a page that explores and compares kernels",
        "info": "list kernels, functions and variables",
        "stats": "count instructions",
        "find": "search for instructions by structure",
        "show": "print one function",
        "cfg": "outline or draw a function's control flow",
        "calls": "outline or draw the call graph",
        "diff": "compare two modules, function by function",
        "explain": "explain an instruction, another name of PTX, or a diagnostic's code",
    },
    "change PTX": {
        "fmt": "print or rewrite modules in the house layout",
        "link": "make one module of several, resolving what each declares .extern",
        "extract": "make a module of some functions and all that they need",
    },
    "read files and binaries": {
        "parse": "summarise each module, or report its syntax errors",
        "ast": "print a module's tree, readably or as JSON",
        "dump": "list the device code in a binary, or write out its PTX",
    },
    "set up an editor or a shell": {
        "server": "run the language server, for an editor",
        "completions": "print a shell's completion script",
    },
}
COMMANDS = {name: job for group in GROUPS.values() for name, job in group.items()}
ALIASES = {"parse": ["parse-file"], "ast": ["print-ast", "output-ast"]}  # ptx-90-parser's names


def run_process() -> NoReturn:
    """Runs `main` and exits. The garbage collector stays off, since trees have no cycles."""
    gc.disable()  # a Batch collects between modules
    outlive_readers()
    status = main()
    gc.freeze()  # or Python goes over every object again as it exits
    sys.exit(status)


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    console.prepare()
    try:
        try:
            arguments = read_arguments(words)
            status: int = arguments.run(arguments)
            return status
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        _abandon_output()
        return CUT_SHORT
    except (CommandError, InputError, OSError, MemoryError) as problem:
        console.complain(problem)
        _abandon_output()
        return UNUSABLE


def read_arguments(words: list[str]) -> Any:
    """A plain `parse FILE...` skips argparse, which would take a sixth of a short run."""
    if words[:1] == ["parse"] and words[1:] and not any(word[:1] == "-" for word in words):
        run = import_module("ptxkit.cli.commands.parse").run
        return SimpleNamespace(run=run, files=words[1:], arch=None, jobs=1)
    parser = build_parser(words[0] if words else "")
    if not words:
        parser.exit(UNUSABLE, parser.format_help())
    if not (words[0].startswith("-") or _commands_called(words[0])):
        from ptxkit.diagnostics.wording import did_you_mean, printable

        (advice,) = did_you_mean(words[0], COMMANDS) or ["`ptxkit --help` lists them"]
        parser.error(f"there is no command `{printable(words[0])}`; {advice}")
    return parser.parse_args(words)


def _commands_called(word: str | None) -> list[str]:
    return [name for name in COMMANDS if word in (name, *ALIASES.get(name, ()))]


def build_parser(chosen: str | None = None) -> ArgumentParser:
    """Only the `chosen` command is imported and configured; with None, all of them are."""
    from argparse import RawDescriptionHelpFormatter

    from ptxkit.cli.overview import CommandParser, ProgramParser

    parser = ProgramParser(GROUPS)
    parser.add_argument("--version", action="version", version=f"ptxkit {ptxkit.__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True, parser_class=CommandParser)
    named = _commands_called(chosen)
    for name in named or COMMANDS:
        command = commands.add_parser(
            name,
            aliases=ALIASES.get(name, ()),
            help=COMMANDS[name],
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,  # or a new option could break a script
        )
        if named or chosen is None:
            module = import_module(f"ptxkit.cli.commands.{name}")
            command.description, _, examples = (module.__doc__ or "").partition("examples:")
            command.epilog = f"examples:{examples}"
            command.set_defaults(run=module.run)
            module.configure(command)
        if chosen == "output-ast":  # as in ptx-90-parser
            command.set_defaults(format="json")
    return parser


def _abandon_output() -> None:
    """If stdout is closed or full, keeps Python from failing on it again as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
