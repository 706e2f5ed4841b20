"""List the PTX modules in binaries, or write each as a .ptx file.

examples:
  ptxkit dump libfoo.so
  ptxkit dump libfoo.so --arch sm_90 -o ptx/
"""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace

from ptxkit.binary import Input, load, with_file_names
from ptxkit.cli import console
from ptxkit.cli.arguments import add_arch
from ptxkit.cli.console import FINE, UNUSABLE
from ptxkit.cli.output import replace_file
from ptxkit.diagnostics import printable
from ptxkit.limits import InputError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="BINARY", help="a binary, a directory, or -")
    add_arch(parser)
    parser.add_argument("-o", "--output", metavar="DIR", help="write the modules here")


def run(arguments: Namespace) -> int:
    status = FINE

    def report(problem: InputError | OSError) -> None:
        nonlocal status
        status = UNUSABLE
        console.complain(problem)

    for found, name in with_file_names(
        load(*arguments.files, arch=arguments.arch, on_error=report)
    ):
        try:
            text = _text(found)
        except (InputError, OSError) as problem:
            report(problem)
            continue
        if arguments.output:
            os.makedirs(arguments.output, exist_ok=True)
            # A link that is already there is replaced, not followed out of the directory.
            replace_file(path := os.path.join(arguments.output, name), text)
            print(printable(path))
        else:
            print(f"{found.arch or '-':8} {len(text):>12,} bytes  {printable(found.name)}")
    return status


def _text(found: Input) -> bytes:
    """The loader takes any file that it does not know for PTX, and here no parser will object."""
    text = found.read().rstrip(b"\0")
    if not found.embedded and b".version" not in text:
        raise InputError(f"{found.name}: neither PTX, nor a fatbin, an ELF file or an archive")
    return text
