"""Compare two modules function by function, blind to the numbering of registers and labels, to
layout, comments and debug information. In libraries and directories, modules are paired by
what they define.

Exits 0 if they are the same, 1 if they differ, and 2 if one cannot be read.

examples:
  ptxkit diff yesterday.ptx today.ptx
  ptxkit diff --json --arch sm_90 old/libfoo.so new/libfoo.so
"""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from functools import partial
from itertools import chain

from ptxkit.binary import Input
from ptxkit.binary.loader import name_of
from ptxkit.cli import console
from ptxkit.cli.arguments import FILE_HELP, add_arch, add_json
from ptxkit.cli.batch import Batch, Outcome
from ptxkit.cli.console import FINE, FOUND, UNUSABLE, CommandError, print_json
from ptxkit.cli.tolerance import Tolerated, read_tolerantly
from ptxkit.diagnostics import printable
from ptxkit.explore import Difference, diff
from ptxkit.explore.compare.diff_report import difference_lines, difference_record
from ptxkit.explore.compare.module_pairs import Fingerprint, changed_pairs, fingerprint
from ptxkit.syntax import parse

_STYLES = {"-": "31", "+": "32", "@": "36", "=": "1", "#": "1;35"}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("old", metavar="A", help=FILE_HELP)
    parser.add_argument("new", metavar="B")
    add_arch(parser)
    add_json(parser)


def run(arguments: Namespace) -> int:
    paths = arguments.old, arguments.new
    if paths == ("-", "-"):
        raise CommandError("only one of the two can be standard input")
    old, new = (Batch.of(path, arguments.arch, partial(_fingerprint, path)) for path in paths)
    only = old.only_input(), new.only_input()
    pairs = [only] if all(only) else changed_pairs(list(old), list(new))
    failed, same, records = bool(old.status or new.status), True, []
    for pair in pairs:
        differences, damaged = _compare(*pair)
        failed, same = failed or damaged, same and not differences
        names = [each.name if each else None for each in pair]
        if arguments.json:
            records += [difference_record(each, *names) for each in differences]
        elif differences:
            heading = [] if all(only) else ["## " + " -> ".join(e or "(none)" for e in names)]
            _print(chain(heading, *map(difference_lines, differences)))
    if arguments.json:
        sides = dict(zip(("old", "new"), map(name_of, paths), strict=True))
        print_json(sides | {"same": same, "differences": records})
    return UNUSABLE if failed else FINE if same else FOUND


def _fingerprint(root: str, found: Input) -> Outcome[Fingerprint]:
    return Outcome(fingerprint(found, root))


def _compare(*pair: Input | None) -> tuple[list[Difference], bool]:
    """The differences, and whether a module is damaged. A missing module counts as empty."""
    old, new = (read_tolerantly(e) if e else Tolerated(parse(""), "", FINE) for e in pair)
    for messages in filter(None, (old.messages, new.messages)):
        console.note(messages)
    return diff(old.module, new.module), bool(old.status or new.status)


def _print(lines: Iterable[str]) -> None:
    shown = map(printable, lines)
    print("\n".join(map(_painted, shown) if console.has_color(sys.stdout) else shown))


def _painted(line: str) -> str:
    style = _STYLES.get(line[:1])
    return f"\x1b[{style}m{line}\x1b[0m" if style else line
