"""Make a module that assembles, of some functions and all that they need.

examples:
  ptxkit extract library.ptx saxpy
  ptxkit extract library.ptx 'block_sum<float>' histogram -o two.ptx
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ptxkit.cli import console
from ptxkit.cli.files import write_output
from ptxkit.cli.inputs import add_input, only_input, read_tolerantly
from ptxkit.cli.selection import only_function
from ptxkit.edit import extract


def configure(parser: ArgumentParser) -> None:
    add_input(parser)
    parser.add_argument("functions", nargs="+", metavar="FUNCTION", help="a name or a pattern")
    parser.add_argument("-o", "--output", metavar="PATH", help="write here, not to stdout")


def run(arguments: Namespace) -> int:
    module, messages, status = read_tolerantly(only_input(arguments.file, arguments.arch))
    if messages:
        console.note(messages)
    functions = [only_function(module, pattern) for pattern in arguments.functions]
    write_output(str(extract(module, *functions)), arguments.output)
    return status
