"""The command line: a file a command, each with `configure(parser)` and `run(arguments)`."""

from ptxkit.cli.program import main, run_process

__all__ = ["main", "run_process"]
