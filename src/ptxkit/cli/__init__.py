"""The command line: a file a command, each with `configure(parser)` and `run(arguments)`."""

from ptxkit.cli.program import main

__all__ = ["main"]
