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
COMMANDS = {
    "parse": "summarise each module, or report its syntax errors",
    "check": "give ptxas's verdict, with better messages",
    "lint": "find races, hangs and slow accesses, with no GPU",
    "fmt": "print or rewrite modules in the house layout",
    "ast": "print a module's tree, readably or as JSON",
    "requires": "find the lowest PTX version, and the targets, that a module needs",
    "compat": "say whether a library, a wheel or PTX will load on a GPU",
    "explain": "explain an instruction, another name of PTX, or a diagnostic's code",
    "info": "list kernels, functions and variables",
    "stats": "count instructions",
    "find": "search for instructions by structure",
    "show": "print one function",
    "cfg": "outline or draw a function's control flow",
    "calls": "outline or draw the call graph",
    "extract": "make a module of some functions and all that they need",
    "link": "make one module of several, resolving what each declares .extern",
    "diff": "compare two modules, function by function",
    "dump": "list the device code in a binary, or write out its PTX",
    "completions": "print a shell's completion script",
}
ALIASES = {"parse": ["parse-file"], "ast": ["print-ast", "output-ast"]}  # ptx-90-parser's names

_EPILOG = """\
examples:
  ptxkit check kernel.ptx
  ptxkit lint kernel.ptx --block 32,8
  ptxkit info libfoo.so
  ptxkit find ld.global --in-loop ~/.triton/cache
  ptxkit COMMAND --help

exit status: 0 fine; 1 errors in the input, a difference, or no match; 2 wrong call or
unreadable file"""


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
    return build_parser(words[0] if words else "").parse_args(words)


def build_parser(chosen: str | None = None) -> ArgumentParser:
    """Only the `chosen` command is imported and configured; with None, all of them are."""
    from argparse import ArgumentParser, RawDescriptionHelpFormatter

    parser = ArgumentParser(
        prog="ptxkit",
        description="Parse, check, explore and edit NVIDIA PTX, with no GPU and no CUDA install.",
        epilog=_EPILOG,
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"ptxkit {ptxkit.__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    named = [name for name in COMMANDS if chosen in (name, *ALIASES.get(name, ()))]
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
