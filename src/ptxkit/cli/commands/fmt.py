"""Print modules in the house layout, or rewrite them in it.

Only white space changes, and comments are kept. A file with errors is left as it is.

examples:
  ptxkit fmt kernel.ptx
  ptxkit fmt --write kernels/
  ptxkit fmt --rename --strip-debug kernel.ptx
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from functools import partial

from ptxkit.binary import Input
from ptxkit.cli import console
from ptxkit.cli.arguments import add_inputs
from ptxkit.cli.batch import Batch, Outcome
from ptxkit.cli.console import FOUND, color_in_messages
from ptxkit.cli.output import write_file
from ptxkit.diagnostics import printable, render_all
from ptxkit.limits import InputError
from ptxkit.source import decode, encode
from ptxkit.syntax import format, parse


def configure(parser: ArgumentParser) -> None:
    add_inputs(parser)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--write", action="store_true", help="replace each file")
    mode.add_argument("--check", action="store_true", help="name the files that would change")
    mode.add_argument("--diff", action="store_true", help="print what would change")
    parser.add_argument(
        "--rename", action="store_true", help="number registers and labels in order of first use"
    )
    parser.add_argument("--strip-debug", action="store_true", help="remove debug information")


def run(arguments: Namespace) -> int:
    is_about_files = arguments.write or arguments.check or arguments.diff
    work = partial(_format, arguments, color_in_messages())
    batch = Batch(arguments, work, wanted="text" if is_about_files else "ptx")
    for path, text in batch:
        if not arguments.write:
            console.write_ptx(text)
            continue
        try:
            write_file(path, encode(text))
        except OSError as problem:
            batch.fail(problem)
    return batch.status


def _format(arguments: Namespace, color: bool, found: Input) -> Outcome[tuple[str, str]]:
    """The file's path, and the text to print or to write there."""
    if arguments.write and (found.embedded or found.path == "-"):
        raise InputError(f"{found.name}: --write needs a file of PTX text")
    before = decode(found.read())
    module = parse(before, tolerant=True, file=found.name)
    if module.diagnostics:
        return Outcome(None, render_all(module.diagnostics, color=color), FOUND)
    if arguments.strip_debug or arguments.rename:
        from ptxkit import edit

        module = edit.strip_debug(module) if arguments.strip_debug else module
        module = edit.rename_canonically(module) if arguments.rename else module
    after = format(module)
    if after == before and (arguments.write or arguments.check or arguments.diff):
        return Outcome()
    if arguments.diff:
        return Outcome((found.path, _patch(found.name, before, after)), status=FOUND)
    if arguments.check:
        return Outcome((found.path, f"would reformat {printable(found.name)}\n"), status=FOUND)
    return Outcome((found.path, after))


def _patch(name: str, before: str, after: str) -> str:
    from ptxkit.explore.compare.patches import unified_diff

    return unified_diff(name, before, after)
