"""Make one module of several, in which each .extern name has found its definition.

examples:
  ptxkit link kernel.ptx udf.ptx -o linked.ptx
  ptxkit link main.o libdevice_code.a --arch sm_90
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ptxkit.analysis.calls import is_system_call
from ptxkit.binary import Input, load
from ptxkit.cli import console
from ptxkit.cli.arguments import FILE_HELP, add_arch, add_output
from ptxkit.cli.choosing import choose_a_module
from ptxkit.cli.console import FINE, FOUND, color_in_messages
from ptxkit.cli.output import write_output
from ptxkit.diagnostics import printable, quoted, render_all
from ptxkit.edit import link
from ptxkit.edit.linking.units import imports_of


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help=FILE_HELP)
    add_arch(parser)
    add_output(parser)


def run(arguments: Namespace) -> int:
    inputs = [each for path in arguments.files for each in _modules_in(path, arguments.arch)]
    modules = [each.parse(tolerant=True) for each in inputs]
    if problems := [each for module in modules for each in module.diagnostics]:
        console.note(render_all(problems, color=color_in_messages()))
        return FOUND
    try:
        linked = link(*modules)
    except ValueError as conflict:
        console.complain(conflict)
        return FOUND
    write_output(str(linked), arguments.output, inputs=arguments.files)
    for name in imports_of(linked):
        if not is_system_call(name):
            console.note(printable(f"ptxkit: no module defines {quoted(name)}"))
    return FINE


def _modules_in(path: str, arch: str | None) -> list[Input]:
    """All of a library's modules, unless it has the same code for several GPUs."""
    inputs = list(load(path, arch=arch))
    if len({each.arch for each in inputs if each.embedded}) > 1:
        raise choose_a_module(f"{path} holds PTX for several targets", inputs)
    return inputs
