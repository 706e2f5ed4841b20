"""Make a module that assembles, of some functions and all that they need.

examples:
  ptxkit extract library.ptx saxpy
  ptxkit extract library.ptx 'block_sum<float>' histogram -o two.ptx
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ptxkit.cli.arguments import add_input, add_output
from ptxkit.cli.choosing import locate
from ptxkit.cli.output import as_ptxas_wants, write_output
from ptxkit.edit import extract


def configure(parser: ArgumentParser) -> None:
    add_input(parser)
    parser.add_argument("functions", nargs="+", metavar="FUNCTION", help="a name or a pattern")
    add_output(parser)


def run(arguments: Namespace) -> int:
    _, module, functions, status = locate(arguments.file, arguments.arch, *arguments.functions)
    text = as_ptxas_wants(str(extract(module, *functions)))
    write_output(text, arguments.output, inputs=[arguments.file])
    return status
