"""Run the language server on stdin and stdout. An editor starts it; see docs/editors.md.

It needs the extra `server`: pip install 'ptxkit[server]'. Settings come from ptxkit.toml, or from
[tool.ptxkit] in pyproject.toml, as for `lint`.

examples:
  ptxkit server
"""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec

from ptxkit.cli import console
from ptxkit.cli.console import CommandError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="the default; some editors pass it")


def run(arguments: Namespace) -> int:
    if find_spec("pygls") is None or find_spec("pygls.lsp.server") is None:
        raise CommandError("the server needs pygls 3: pip install 'ptxkit[server]'")
    if sys.stdin is None:
        raise CommandError("the server needs its standard input")
    if sys.stdin.isatty():
        console.note("ptxkit: this is for an editor to run, and waits for its messages")
    from ptxkit.server.process import serve

    serve()
