"""List the PTX and the machine code in binaries, or write each PTX module as a .ptx file.

examples:
  ptxkit dump libfoo.so
  ptxkit dump --json foo.whl
  ptxkit dump libfoo.so --arch sm_90 -o ptx/
"""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace

from ptxkit.binary import Input, with_file_names
from ptxkit.binary.inputs import is_ptx
from ptxkit.cli.arguments import add_arch, add_format
from ptxkit.cli.batch import Batch, Outcome
from ptxkit.cli.console import CommandError, print_json
from ptxkit.cli.output import InputGuard, as_ptxas_wants, replace_file
from ptxkit.diagnostics import printable
from ptxkit.explore.contents import entry_line, entry_record
from ptxkit.limits import InputError
from ptxkit.source import decode, encode


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="BINARY", help="a binary, a directory, or -")
    add_arch(parser)
    add_format(parser)
    parser.add_argument("-o", "--output", metavar="DIR", help="write the modules here")
    parser.set_defaults(jobs=1)


def run(arguments: Namespace) -> int:
    if arguments.output and os.path.isfile(arguments.output):
        raise CommandError(f"{arguments.output}: this is a file, and --output takes a directory")
    batch = Batch(arguments, _read, wanted="ptx" if arguments.output else "all")
    names, guard = dict(with_file_names(batch.inputs())), InputGuard(arguments.files)
    records = []
    for found, text in batch:
        size, path = len(text) if is_ptx(found) else found.size, None
        if arguments.output:
            os.makedirs(arguments.output, exist_ok=True)
            try:
                _write(path := os.path.join(arguments.output, names[found]), text, guard)
            except (CommandError, OSError) as problem:
                batch.fail(problem)
                continue
        if arguments.format == "json":
            records.append(entry_record(found, size) | {"output": path})
        else:
            print(printable(path or entry_line(found, size)))
    if arguments.format == "json":
        print_json({"entries": records})
    return batch.status


def _read(found: Input) -> Outcome[tuple[Input, bytes]]:
    """The loader takes any file that it does not know for PTX, and here no parser will object."""
    if not is_ptx(found):
        return Outcome((found, b""))
    text = encode(as_ptxas_wants(decode(found.read())))
    if not found.embedded and (b".version" not in text or b"\0" in text):
        raise InputError(f"{found.name}: neither PTX, nor a kind of binary that ptxkit reads")
    return Outcome((found, text))


def _write(path: str, text: bytes, guard: InputGuard) -> None:
    """A link that is already there is replaced, not followed out of the directory."""
    if os.path.isfile(path) and not os.path.islink(path) and os.path.getsize(path) == len(text):
        with open(path, "rb") as file:
            if file.read() == text:  # as when a directory is dumped into itself again
                return
    guard.refuse(path)
    replace_file(path, text)
