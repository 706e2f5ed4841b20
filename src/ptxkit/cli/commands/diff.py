"""Compare two modules function by function, blind to the numbering of registers and labels, to
layout, comments and debug information. In libraries and directories, modules are paired by
what they define. A function whose signature changed is compared with its old self.

Exits 0 if they are the same, 1 if they differ, and 2 if one cannot be read.

examples:
  ptxkit diff yesterday.ptx today.ptx
  ptxkit diff --stat old/cache new/cache
  ptxkit diff --function gemm yesterday.ptx today.ptx
  ptxkit diff --json --arch sm_90 old/libfoo.so new/libfoo.so
"""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Collection, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from ptxkit.analysis import SourceLines
from ptxkit.binary import Input
from ptxkit.binary.loader import name_of
from ptxkit.cli import console
from ptxkit.cli.arguments import FILE_HELP, add_arch, add_format, add_single
from ptxkit.cli.batch import Batch, Outcome
from ptxkit.cli.choosing import choose_a_function
from ptxkit.cli.console import FINE, FOUND, UNUSABLE, CommandError, print_json
from ptxkit.cli.diff_stats import pair_heading, print_stats
from ptxkit.cli.tolerance import Tolerated, read_tolerantly
from ptxkit.diagnostics import printable, quoted
from ptxkit.explore import Difference, SelectionError, diff
from ptxkit.explore.compare.diff_report import DiffStat, difference_lines, difference_record
from ptxkit.explore.selection import matching_names
from ptxkit.nodes import File, Module
from ptxkit.syntax import parse

if TYPE_CHECKING:
    from ptxkit.explore.compare.module_pairs import Fingerprint

_STYLES = {"-": "31", "+": "32", "@": "36", "=": "1", "#": "1;35"}


class _Compared(NamedTuple):
    names: tuple[str | None, str | None]  # of the two modules
    differences: list[Difference]
    new: Module


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("old", metavar="A", help=f"the old build: {FILE_HELP}")
    parser.add_argument("new", metavar="B", help="the new build")
    add_arch(parser)
    add_single(parser, "--function", "NAME", "only these: a name or a pattern")
    parser.add_argument("--stat", action="store_true", help="only how much each function changed")
    add_format(parser)


def run(arguments: Namespace) -> int:
    if arguments.old == arguments.new == "-":
        raise CommandError("only one of the two can be standard input")
    builds = _Builds(arguments)
    if arguments.stat:
        stats = [DiffStat.of(each, *names) for names, found, _ in builds for each in found]
        records: list[dict[str, object]] = [each._asdict() for each in stats]
        if arguments.format != "json":
            print_stats(stats, builds.variants, with_modules=not builds.are_single)
    elif arguments.format == "json":
        records = [difference_record(each, *names) for names, found, _ in builds for each in found]
    else:
        for names, differences, new in builds:
            has_lines = any(isinstance(each, File) for each in new.directives)
            lines_of = partial(difference_lines, new_lines=SourceLines(new) if has_lines else None)
            heading = [] if builds.are_single else [pair_heading(names, builds.variants)]
            _print(chain(heading, *map(lines_of, differences)))
    if arguments.format == "json":
        sides = {"old": name_of(arguments.old), "new": name_of(arguments.new)}
        print_json(sides | {"same": builds.are_same, "differences": records})
    return UNUSABLE if builds.failed else FINE if builds.are_same else FOUND


class _Builds:
    """Iterates over the pairs of modules that differ."""

    def __init__(self, arguments: Namespace) -> None:
        paths = arguments.old, arguments.new
        old, new = (Batch.of(path, arguments.arch, partial(_fingerprint, path)) for path in paths)
        self._pattern: str | None = arguments.function
        self._pairs = [(old.only_input(), new.only_input())]
        self._functions: Collection[str] | None = None
        self.variants: dict[str | None, str] = {}
        self.are_single = all(self._pairs[0])
        if not self.are_single:
            from ptxkit.explore.compare.module_pairs import changed_pairs

            olds, news = list(old), list(new)
            self._pairs = changed_pairs(olds, news)
            self.variants = {e.input.name: e.launch.label for e in (*olds, *news) if e.launch}
            self._choose(name for each in (*olds, *news) for name in each.names)
        self.failed, self.are_same = bool(old.status or new.status), True

    def __iter__(self) -> Iterator[_Compared]:
        for before, after in self._pairs:
            old, new = self._read(before), self._read(after)
            if self.are_single:
                self._choose(each.name for each in (*old.functions, *new.functions))
            if differences := diff(old, new, functions=self._functions):
                self.are_same = False
                names = before.name if before else None, after.name if after else None
                yield _Compared(names, differences, new)

    def _read(self, found: Input | None) -> Module:
        """A missing module counts as empty."""
        module, messages, status = (
            read_tolerantly(found) if found else Tolerated(parse(""), "", FINE)
        )
        if messages:
            console.note(messages)
        self.failed |= bool(status)
        return module

    def _choose(self, names: Iterable[str]) -> None:
        """Among the names of both builds at once, so that an exact one wins wherever it is."""
        if self._pattern is not None:
            known = dict.fromkeys(names)
            self._functions = set(matching_names(known, self._pattern))
            if not self._functions:
                message = f"no function matches {quoted(self._pattern)}"
                raise choose_a_function(SelectionError(message, known))


def _fingerprint(root: str, found: Input) -> Outcome[Fingerprint]:
    from ptxkit.explore.compare.module_pairs import fingerprint

    return Outcome(fingerprint(found, root))


def _print(lines: Iterable[str]) -> None:
    shown = map(printable, lines)
    print("\n".join(map(_painted, shown) if console.has_color(sys.stdout) else shown))


def _painted(line: str) -> str:
    style = _STYLES.get(line[:1])
    return f"\x1b[{style}m{line}\x1b[0m" if style else line
