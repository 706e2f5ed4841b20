"""The command line. `program` picks a file of `commands/`; the rest is what commands share."""

from ptxkit.cli.program import main, run_process

__all__ = ["main", "run_process"]
