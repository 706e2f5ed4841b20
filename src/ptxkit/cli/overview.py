"""The parsers' own wording: `ptxkit --help`, grouped by aim, and the usage after a wrong call."""

from argparse import ArgumentParser
from collections.abc import Mapping
from typing import Any

_OVERVIEW = """\
usage: ptxkit COMMAND ...

Check, explore and edit NVIDIA PTX, with no GPU and no CUDA install.

{groups}

examples:
  ptxkit check kernel.ptx src/
  ptxkit lint kernel.ptx --block 32,8
  ptxkit info libfoo.so
  ptxkit find ld.global --in-loop ~/.triton/cache
  ptxkit COMMAND --help
  ptxkit --version

exit status: 0 fine; 1 errors in the input, a finding, a difference, or no match;
2 a wrong call or an unreadable file
"""


class ProgramParser(ArgumentParser):
    """argparse can only list commands under one heading."""

    def __init__(self, groups: Mapping[str, Mapping[str, str]]) -> None:
        super().__init__(prog="ptxkit")
        self._groups = groups

    def format_help(self) -> str:
        groups = (
            "\n".join([f"{aim}:", *(f"  {name:<12} {job}" for name, job in commands.items())])
            for aim, commands in self._groups.items()
        )
        return _OVERVIEW.format(groups="\n\n".join(groups))


class CommandParser(ArgumentParser):
    """argparse would answer an unknown option with the program's usage, which lists none."""

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        arguments, strays = super().parse_known_args(args, namespace)
        if strays:
            are_files = "files" in arguments and not any(each.startswith("-") for each in strays)
            advice = "; give the files together, with no option between them" if are_files else ""
            self.error(f"unrecognized arguments: {' '.join(strays)}{advice}")
        return arguments, strays
